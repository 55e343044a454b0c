package io.coveymq.client;

import io.coveymq.protocol.Answer;
import io.coveymq.protocol.Event;
import io.coveymq.protocol.Request;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A session's automatic acknowledgements, until they are known to have arrived. That of a
 * persistent message overlaps the application's work, and holds up the next hand-over, so only the
 * last such message is ever in doubt. The others hold up nothing, and any later reply confirms
 * them.
 */
final class Acknowledgements {
  private static final Logger LOG = LoggerFactory.getLogger(Acknowledgements.class);

  private final Exchange exchange;
  private final Lane lane;
  private @Nullable Pending outstanding;

  Acknowledgements(Exchange exchange, Lane lane) {
    this.exchange = exchange;
    this.lane = lane;
  }

  /** Sends the call that removes the delivery for good. */
  void send(Request removal, ClientConsumer consumer, Event.Delivery delivery, Urgency urgency) {
    boolean persistent = delivery.copy().persistent();
    if (!persistent && exchange.isInProcess()) {
      exchange.tell(lane, removal, urgency);
      return;
    }
    var call = new Pending(lane, removal, Pending.OnBreak.MOOT);
    if (persistent) {
      outstanding = call;
    }
    exchange.submit(call.whenEnded(ended -> onEnd(ended, consumer, delivery)), persistent, urgency);
    if (!persistent && exchange.calls.retain(delivery.message().length)) {
      exchange.submit(
          new Pending(lane, new Request.Ping(), Pending.OnBreak.MOOT), true, Urgency.LATER);
    }
  }

  boolean isOutstanding() {
    return outstanding != null;
  }

  void awaitDurable() {
    if (outstanding != null) {
      exchange.finish(outstanding);
    }
  }

  private void onEnd(Pending call, ClientConsumer consumer, Event.Delivery delivery) {
    if (call == outstanding) {
      outstanding = null;
    }
    Answer.Refused refusal = call.refusal();
    if (call.interrupted) {
      consumer.expectAgain(delivery);
    } else if (refusal != null) {
      LOG.warn("COV5005 An acknowledged message may come again: {}", refusal.detail());
    }
  }
}
