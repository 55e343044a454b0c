package io.coveymq.engine;

import io.coveymq.mqi.MqId;
import io.coveymq.mqi.Mqmd;
import io.coveymq.mqi.Received;
import io.coveymq.protocol.Copy;
import io.coveymq.protocol.Event;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One copy of a message on one queue. */
final class Entry extends Lanes.Node {
  enum State {
    /** Put, and not yet committed. */
    PENDING,
    AVAILABLE,
    /** Read ahead by its holder, which has not reported handing it over. */
    RESERVED,
    /** Got in a unit of work that has not ended. */
    TAKEN,
    /** Hidden until its delivery time. */
    DELAYED,
    /** Hidden for a while after repeated backouts. */
    BACKING_OFF,
    GONE;

    boolean isHidden() {
      return this == DELAYED || this == BACKING_OFF;
    }
  }

  final StoredMessage message;
  final int slot;
  final LocalQueue queue;
  final Copy copy;

  /** The fingerprint of its group id, or zero. */
  final long group;

  final IdIndex.Link messageIdLink;
  final IdIndex.@Nullable Link correlationIdLink;

  State state = State.PENDING;
  int backoutCount;
  boolean redelivered;
  @Nullable QueueConsumer holder;

  Entry(StoredMessage message, int slot, Placement placement, Mqmd shared) {
    super(placement.queue().laneOf(placement.copy()));
    this.message = message;
    this.slot = slot;
    this.queue = placement.queue();
    this.copy = placement.copy();
    MqId groupId = Objects.requireNonNullElse(copy.overrides().groupId(), shared.groupId());
    MqId correlationId =
        Objects.requireNonNullElse(copy.overrides().correlationId(), shared.correlationId());
    this.group = groupId.isNone() ? 0 : groupId.fingerprint() | 1;
    this.messageIdLink = new IdIndex.Link(this, copy.messageId(shared));
    this.correlationIdLink = correlationId.isNone() ? null : new IdIndex.Link(this, correlationId);
  }

  boolean isDurable() {
    return queue.keeps(copy);
  }

  int bytes() {
    return message.blob.bodyLength();
  }

  Event.Delivery toDelivery(int handle, Ledger ledger, long nowMillis) {
    long expiresAt = message.expiresAtMillis;
    return new Event.Delivery(
        handle,
        (message.blob.id() << Short.SIZE) + slot,
        ledger.body(message),
        copy,
        message.userId,
        backoutCount,
        redelivered,
        expiresAt == 0 ? 0 : Math.max(1, expiresAt - nowMillis));
  }

  Received read(Ledger ledger) {
    return toDelivery(0, ledger, 0).decode();
  }
}
