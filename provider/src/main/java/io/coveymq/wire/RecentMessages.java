package io.coveymq.wire;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The last messages that crossed a link. Both ends add the same messages and drop the oldest by the
 * same rule, so a further copy can be sent as a distance back.
 */
final class RecentMessages {
  private static final int MESSAGES = 256;
  private static final int BUDGET_BYTES = 4 << 20;
  private static final int HINTS = 4 * MESSAGES;

  private final byte[] @Nullable [] ring = new byte[MESSAGES][];

  /** By identity hash, where in the ring the array was last put. A collision costs a resend. */
  private final byte[] hints = new byte[HINTS];

  private int nextSlot;
  private int count;
  private int bytes;
  private int lastHandle;

  /** Copies go to different consumers, so a link that has served only one keeps one message. */
  private int mostMessages;

  /** Call first, for each delivery. */
  void onDelivery(int handle) {
    if (handle != lastHandle || mostMessages == 0) {
      mostMessages = mostMessages == 0 ? 1 : MESSAGES;
      lastHandle = handle;
    }
  }

  /** How far back this very array is, from 1; or else zero, and it is added. */
  int distanceOrAdd(byte[] message) {
    int hint = Math.floorMod(System.identityHashCode(message), HINTS);
    int slot = Byte.toUnsignedInt(hints[hint]);
    if (ring[slot] == message) {
      return Math.floorMod(nextSlot - 1 - slot, MESSAGES) + 1;
    }
    hints[hint] = (byte) nextSlot;
    add(message);
    return 0;
  }

  byte[] add(byte[] message) {
    if (message.length <= BUDGET_BYTES) {
      while (count == mostMessages || bytes + message.length > BUDGET_BYTES) {
        bytes -= at(count).length;
        ring[slotAt(count--)] = null;
      }
      ring[nextSlot] = message;
      nextSlot = (nextSlot + 1) % MESSAGES;
      bytes += message.length;
      count++;
    }
    return message;
  }

  byte[] at(int distance) {
    if (distance < 1 || distance > count) {
      throw new IllegalArgumentException(
          "a delivery refers to the message " + distance + " back, of " + count);
    }
    return Objects.requireNonNull(ring[slotAt(distance)]);
  }

  void clear() {
    Arrays.fill(ring, null);
    count = 0;
    bytes = 0;
  }

  private int slotAt(int distance) {
    return Math.floorMod(nextSlot - distance, MESSAGES);
  }
}
