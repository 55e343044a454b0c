package io.coveymq.jms;

import io.coveymq.jms.error.JmsErrors;
import io.coveymq.jms.message.Messages;
import io.coveymq.mqi.MqConsumer;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Received;
import io.coveymq.mqi.Settlement;
import io.coveymq.mqi.Source;
import jakarta.jms.Destination;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.Queue;
import jakarta.jms.QueueReceiver;
import jakarta.jms.Topic;
import jakarta.jms.TopicSubscriber;
import org.jspecify.annotations.Nullable;

/** A consumer of a queue or a subscription. */
final class CoveyConsumer implements QueueReceiver, TopicSubscriber {
  private final CoveySession session;
  private final Destination destination;
  private final Source source;
  private final Inlet inlet;
  private volatile @Nullable MessageListener listener;

  CoveyConsumer(CoveySession session, Destination destination, Source source) throws JMSException {
    this.session = session;
    this.destination = destination;
    this.source = source;
    inlet = Calls.get(() -> new Inlet(session.mq(), source));
  }

  /** Turns a JMS timeout, in which zero means for ever, into a wait of {@code mqi}. */
  static long waitMillis(long timeoutMillis) {
    return timeoutMillis == 0 ? MqConsumer.WAIT_UNLIMITED : Math.max(0, timeoutMillis);
  }

  @Override
  public Queue getQueue() throws JMSException {
    checkOpen();
    return (Queue) destination;
  }

  @Override
  public Topic getTopic() throws JMSException {
    checkOpen();
    return (Topic) destination;
  }

  @Override
  public boolean getNoLocal() throws JMSException {
    checkOpen();
    return source.noLocal();
  }

  @Override
  public @Nullable String getMessageSelector() throws JMSException {
    checkOpen();
    return Sources.selectorOf(source);
  }

  @Override
  public @Nullable MessageListener getMessageListener() throws JMSException {
    checkOpen();
    return listener;
  }

  @Override
  public void setMessageListener(@Nullable MessageListener replacement) throws JMSException {
    checkOpen();
    session.connection().checkAllowed(Restriction.LISTENER);
    Calls.run(() -> session.work().giveBack(inlet));
    listener = replacement;
    session.dispatcher().setListener(inlet, replacement);
  }

  @Override
  public @Nullable Message receive() throws JMSException {
    return receive(0);
  }

  @Override
  public @Nullable Message receive(long timeoutMillis) throws JMSException {
    return receiveWithin(waitMillis(timeoutMillis));
  }

  @Override
  public @Nullable Message receiveNoWait() throws JMSException {
    return receiveWithin(0);
  }

  /** Where the session acknowledges by itself, a message of another type stays next in line. */
  <T> @Nullable T receiveBody(Class<T> type, long waitMillis) throws JMSException {
    UnitOfWork work = session.work();
    // Inside a listener, an acknowledgement would take that listener's message with it.
    Settlement settlement =
        session.dispatcher().inListener() ? Settlement.SYNCPOINT : Calls.get(work::settlement);
    Received received = get(waitMillis, Settlement.SYNCPOINT);
    if (received == null) {
      return null;
    }
    try {
      T body = Messages.receiveBody(session.toMessage(received), type);
      work.acknowledge(settlement);
      return body;
    } catch (JMSException | RuntimeException | Error e) {
      if (e instanceof MqException failure) {
        throw JmsErrors.checked(failure);
      }
      if (settlement != Settlement.SYNCPOINT) {
        work.refuse(inlet, received);
      }
      throw e;
    }
  }

  @Override
  public void close() throws JMSException {
    if (isClosed()) {
      return;
    }
    session.dispatcher().remove(inlet);
    inlet.close();
    if (!session.connection().hasEnded()) {
      Calls.run(() -> session.work().giveBack(inlet));
    }
  }

  private @Nullable Message receiveWithin(long waitMillis) throws JMSException {
    Received received = get(waitMillis, Calls.get(session.work()::settlement));
    return received == null ? null : session.toMessage(received);
  }

  private @Nullable Received get(long waitMillis, Settlement settlement) throws JMSException {
    checkOpen();
    if (listener != null) {
      throw new IllegalStateException("a consumer with a message listener cannot also receive");
    }
    try {
      return session.work().get(inlet, waitMillis, settlement);
    } catch (MqException e) {
      if (isClosed()) {
        return null;
      }
      throw JmsErrors.checked(e);
    }
  }

  private boolean isClosed() {
    return inlet.isClosed() || session.isClosed();
  }

  private void checkOpen() throws IllegalStateException {
    if (isClosed()) {
      throw Calls.closed("consumer");
    }
  }
}
