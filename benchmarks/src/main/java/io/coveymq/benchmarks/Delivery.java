package io.coveymq.benchmarks;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** How a long-lived consumer gets its messages. */
enum Delivery {
  RECEIVE,
  LISTENER;

  static final int POLL_MILLIS = 200;

  /** What is done with each message. */
  interface Handler {
    void accept(Message message) throws JMSException;
  }

  static void listen(MessageConsumer consumer, Handler handler, Trial trial) throws JMSException {
    consumer.setMessageListener(
        message -> {
          try {
            handler.accept(message);
          } catch (JMSException | RuntimeException e) {
            trial.fail(e);
          }
        });
  }

  /**
   * Returns the task that hands messages to the handler until the work is done or the trial fails.
   * A listener is set at once, because Classic reorders messages that arrive while one is being
   * set.
   */
  Trial.Task prepare(MessageConsumer consumer, Handler handler, BooleanSupplier done, Trial trial)
      throws JMSException {
    if (this == LISTENER) {
      listen(consumer, handler, trial);
    }
    return () -> {
      while (!done.getAsBoolean() && !trial.hasFailed()) {
        if (this == LISTENER) {
          TimeUnit.MILLISECONDS.sleep(POLL_MILLIS);
        } else {
          Message message = consumer.receive(POLL_MILLIS);
          if (message != null) {
            handler.accept(message);
          }
        }
      }
    };
  }
}
