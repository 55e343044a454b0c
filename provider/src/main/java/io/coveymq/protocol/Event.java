package io.coveymq.protocol;

import io.coveymq.mqi.MqMessage;
import io.coveymq.mqi.Received;

/** What a queue manager sends to a client. */
public sealed interface Event {
  /** The answer to the call with this id. */
  record Reply(long callId, Answer answer) implements Event {}

  /**
   * A message read ahead for a consumer, to be handed over in the order of arrival.
   *
   * @param serial tells it from an equal message, and stays the same for as long as it is queued
   * @param message the same array for every copy of one message, while that is in memory
   * @param lifetimeMillis how long until it expires, or zero if it never does
   */
  @SuppressWarnings("ArrayRecordComponent") // Shared, never changed and never compared.
  record Delivery(
      int handle,
      long serial,
      byte[] message,
      Copy copy,
      String userId,
      int backoutCount,
      boolean redelivered,
      long lifetimeMillis)
      implements Event {
    public Received decode() {
      MqMessage shared = MqMessage.decode(message);
      return new Received(
          shared.withDescriptor(copy.applyTo(shared.descriptor())),
          copy.destination(),
          userId,
          backoutCount,
          redelivered);
    }
  }

  /**
   * The client must drop the consumer's untaken deliveries and send {@link Request.Returned}, even
   * if there are none and even while the application is busy. No delivery follows until then.
   */
  record Recall(int handle) implements Event {}

  /**
   * A group member is about to carry out the connection's first call on something private, and
   * holds the calls until {@link Request.Bound} arrives. From now on the connection may resume only
   * on this member's store, since no other could say what became of such calls.
   */
  record Bind() implements Event {}
}
