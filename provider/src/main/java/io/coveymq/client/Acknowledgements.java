package io.coveymq.client;

import io.coveymq.protocol.Answer;
import io.coveymq.protocol.Event;
import io.coveymq.protocol.Request;
import java.util.ArrayList;
import java.util.List;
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

  private record Interrupted(long callId, ClientConsumer consumer, Event.Delivery delivery) {}

  private final Exchange exchange;
  private final Lane lane;
  private final List<Interrupted> interrupted = new ArrayList<>();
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

  /**
   * Warns the consumers of the messages that a break may bring back. An acknowledgement that a
   * successful deed followed has arrived, and that deed may have put the very same message again.
   */
  void settle(long lastDeedCall) {
    for (Interrupted one : interrupted) {
      if (one.callId() > lastDeedCall) {
        one.consumer().expectAgain(one.delivery());
      }
    }
    interrupted.clear();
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
      interrupted.add(new Interrupted(call.id, consumer, delivery));
    } else if (refusal != null) {
      LOG.warn("COV5005 An acknowledged message may come again: {}", refusal.detail());
    }
  }
}
