package io.coveymq.wire;

import io.coveymq.mqi.Decoder;
import io.coveymq.mqi.Encoder;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Mqpmr;
import io.coveymq.protocol.Copy;
import io.coveymq.protocol.Event;
import org.jspecify.annotations.Nullable;

/**
 * The frames that a queue manager sends. Deliveries refer back to earlier ones, so each end of a
 * link has an instance, which either writes or reads.
 */
final class EventFrames {
  /** A refusal of the link itself comes as the reply to this call. */
  static final long NO_CALL = 0;

  private static final int REPLY = 0;
  private static final int RECALL = 1;
  private static final int DELIVERY = 2;
  private static final int BIND = 3;

  private static final int PERSISTENT = 1;
  private static final int REDELIVERED = 2;
  private static final int NEW_ORIGIN = 4;
  private static final int NEW_MESSAGE = 8;

  /** Handles are consecutive, so a connection's consumers seldom share a slot. */
  private static final int ORIGIN_SLOTS = 256;

  /** What seldom changes between one consumer's deliveries. */
  private record Origin(Mqor destination, String userId) {}

  private final @Nullable Origin[] origins = new Origin[ORIGIN_SLOTS];
  private final RecentMessages recent = new RecentMessages();
  private long lastSerial;

  void write(Event event, FrameQueue frames) {
    Encoder out = frames.begin();
    if (event instanceof Event.Delivery delivery) {
      writeDelivery(delivery, out.putByte(DELIVERY), frames);
    } else if (event instanceof Event.Reply reply) {
      AnswerFrames.ANSWERS.write(reply.answer(), out.putByte(REPLY).putLong(reply.callId()));
      frames.end();
    } else if (event instanceof Event.Recall recall) {
      out.putByte(RECALL).putInt(recall.handle());
      frames.end();
    } else {
      out.putByte(BIND);
      frames.end();
    }
  }

  Event read(Decoder in) {
    int tag = in.getByte();
    Event event =
        switch (tag) {
          case REPLY -> new Event.Reply(in.getLong(), AnswerFrames.ANSWERS.read(in));
          case RECALL -> new Event.Recall(in.getInt());
          case BIND -> new Event.Bind();
          case DELIVERY -> readDelivery(in);
          default -> throw new IllegalArgumentException("unknown event " + tag);
        };
    return FrameTable.whole(event, in);
  }

  /** Lets the writer release the messages that it could refer to. The reader need not know. */
  void forgetMessages() {
    recent.clear();
  }

  private void writeDelivery(Event.Delivery delivery, Encoder out, FrameQueue frames) {
    Copy copy = delivery.copy();
    int slot = Math.floorMod(delivery.handle(), ORIGIN_SLOTS);
    var origin = new Origin(copy.destination(), delivery.userId());
    boolean newOrigin = !origin.equals(origins[slot]);
    recent.onDelivery(delivery.handle());
    int distance = recent.distanceOrAdd(delivery.message());
    out.putInt(delivery.handle())
        .putByte(
            (copy.persistent() ? PERSISTENT : 0)
                | (delivery.redelivered() ? REDELIVERED : 0)
                | (newOrigin ? NEW_ORIGIN : 0)
                | (distance == 0 ? NEW_MESSAGE : 0));
    if (newOrigin) {
      origins[slot] = origin;
      origin.destination().writeTo(out);
      out.putString(origin.userId());
    }
    copy.overrides().writeTo(out.putInt(copy.idOffset()));
    out.putByte(copy.priority()).putInt(delivery.backoutCount()).putLong(delivery.lifetimeMillis());
    out.putLong(delivery.serial() - lastSerial);
    lastSerial = delivery.serial();
    if (distance == 0) {
      frames.endWith(delivery.message());
    } else {
      out.putInt(distance);
      frames.end();
    }
  }

  private Event.Delivery readDelivery(Decoder in) {
    int handle = in.getInt();
    int flags = in.getByte();
    int slot = Math.floorMod(handle, ORIGIN_SLOTS);
    if ((flags & NEW_ORIGIN) != 0) {
      origins[slot] = new Origin(Mqor.readFrom(in), in.getString());
    }
    Origin origin = origins[slot];
    if (origin == null) {
      throw new IllegalArgumentException("a delivery refers to a destination that was never sent");
    }
    var copy =
        new Copy(
            origin.destination(),
            in.getInt(),
            Mqpmr.readFrom(in),
            in.getByte(),
            (flags & PERSISTENT) != 0);
    int backoutCount = in.getInt();
    long lifetimeMillis = in.getLong();
    lastSerial += in.getLong();
    recent.onDelivery(handle);
    byte[] message =
        (flags & NEW_MESSAGE) != 0 ? recent.add(in.getBytes()) : recent.at(in.getInt());
    boolean redelivered = (flags & REDELIVERED) != 0;
    return new Event.Delivery(
        handle,
        lastSerial,
        message,
        copy,
        origin.userId(),
        backoutCount,
        redelivered,
        lifetimeMillis);
  }
}
