package io.coveymq.engine;

import io.coveymq.mqi.Decoder;
import io.coveymq.mqi.Encoder;
import io.coveymq.mqi.Mqmd;
import io.coveymq.protocol.Copy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a restart needs to put a message back on its queues without reading its body.
 *
 * @param slots one for each slot of the blob; null for a copy that does not survive a restart
 */
record MessageHead(Mqmd descriptor, String userId, List<@Nullable Slot> slots) {
  private static final int USUAL_SLOT_BYTES = 24;

  /** A copy, and the key of the queue that holds it. */
  record Slot(String queueKey, Copy copy) {}

  /** Null if no copy is durable. */
  static byte @Nullable [] encode(Mqmd descriptor, String userId, List<Placement> placements) {
    boolean durable = false;
    for (Placement placement : placements) {
      durable |= placement.isDurable();
    }
    if (!durable) {
      return null;
    }
    Encoder out = Ledger.newRecord(USUAL_SLOT_BYTES * placements.size());
    descriptor.writeTo(out);
    out.putString(userId).putInt(placements.size());
    for (Placement placement : placements) {
      out.putBoolean(placement.isDurable());
      if (placement.isDurable()) {
        placement.copy().writeTo(out);
        String key = placement.queue().key;
        out.putString(key.equals(placement.copy().destination().objectName()) ? "" : key);
      }
    }
    return out.toArray();
  }

  static MessageHead decode(byte[] bytes) {
    Decoder in = Ledger.openRecord(bytes);
    Mqmd descriptor = Mqmd.readFrom(in);
    String userId = in.getString();
    List<@Nullable Slot> slots = new ArrayList<>();
    for (int left = in.getCount(); left > 0; left--) {
      slots.add(in.getBoolean() ? readSlot(in) : null);
    }
    return new MessageHead(descriptor, userId, slots);
  }

  private static Slot readSlot(Decoder in) {
    Copy copy = Copy.readFrom(in);
    String key = in.getString();
    return new Slot(key.isEmpty() ? copy.destination().objectName() : key, copy);
  }
}
