package io.coveymq.wire;

import io.coveymq.mqi.Decoder;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the bytes that arrive into frames. It grows with the bytes received, never with the length
 * that a frame claims. Malformed input throws {@link IllegalArgumentException}.
 */
final class FrameBuffer {
  /** Room for the longest message with the longest list. */
  static final int FRAME_BYTES = 128 << 20;

  /** The limit for a peer that has not yet connected. */
  static final int OPENING_FRAME_BYTES = 16 << 10;

  private static final int FIRST_BYTES = 1 << 10;
  private static final int GROWTH = 4;

  /** Bounds the native buffer through which a read is copied. */
  private static final int READ_BYTES = 128 << 10;

  /** The unread bytes run from {@link #start} to the position. */
  private ByteBuffer buffer = ByteBuffer.allocate(FIRST_BYTES);

  private int start;
  private boolean magicSeen;

  /** Where to put the next bytes: from the position, which the caller advances, to the limit. */
  ByteBuffer room() {
    int unread = buffer.position() - start;
    int capacity = buffer.capacity();
    if (buffer.position() == capacity && (capacity < READ_BYTES || unread > capacity / 2)) {
      moveTo(ByteBuffer.allocate(capacity < READ_BYTES ? 2 * capacity : grownBytes(unread)));
    } else if (start > 0 && unread <= READ_BYTES / 2 && capacity > 2 * READ_BYTES) {
      moveTo(ByteBuffer.allocate(READ_BYTES));
    } else if (start > 0 && unread <= capacity / 2) {
      buffer.flip().position(start).compact();
      start = 0;
    }
    return buffer.limit(Math.min(buffer.capacity(), buffer.position() + READ_BYTES));
  }

  /** The next whole frame, valid until {@link #room} is called; null if it has not all come. */
  @Nullable Decoder next(int limitBytes) {
    int unread = buffer.position() - start - Integer.BYTES;
    if (unread < 0) {
      return null;
    }
    int length = buffer.getInt(start);
    if (!magicSeen) {
      Greeting.checkMagic(length);
      magicSeen = true;
      start += Integer.BYTES;
      return next(limitBytes);
    }
    if (length < 0 || length > limitBytes) {
      throw new IllegalArgumentException(
          "a frame of " + Integer.toUnsignedString(length) + " bytes; the limit is " + limitBytes);
    }
    if (unread < length) {
      return null;
    }
    start += Integer.BYTES + length;
    return new Decoder(buffer.array(), start - length, start);
  }

  /** Each move copies what has come, so the steps are longer while a long frame is arriving. */
  private int grownBytes(int unread) {
    return Math.max(unread + unread / 2, Math.min(GROWTH * unread, buffer.getInt(start)))
        + READ_BYTES;
  }

  private void moveTo(ByteBuffer target) {
    buffer = target.put(buffer.flip().position(start));
    start = 0;
  }
}
