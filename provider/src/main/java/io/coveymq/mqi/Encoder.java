package io.coveymq.mqi;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Writes numbers and text compactly into a growing array. {@link Decoder} reads them back. */
public final class Encoder {
  private static final int LONGEST_NUMBER_BYTES = 10;

  private byte[] bytes;
  private int length;

  public Encoder(int expectedBytes) {
    bytes = new byte[expectedBytes];
  }

  public Encoder putByte(int value) {
    makeRoom(1);
    bytes[length++] = (byte) value;
    return this;
  }

  public Encoder putBoolean(boolean value) {
    return putByte(value ? 1 : 0);
  }

  /** The constant's place in the list, as one byte. */
  public <E extends Enum<E>> Encoder putEnum(E value, List<E> constants) {
    return putByte(constants.indexOf(value));
  }

  /** Eight bytes, for values with no bias to the small. */
  public Encoder putFixedLong(long value) {
    makeRoom(Long.BYTES);
    ByteBuffer.wrap(bytes).putLong(length, value);
    length += Long.BYTES;
    return this;
  }

  /** One byte for -64 to 63, and one more for each further seven bits. */
  public Encoder putLong(long value) {
    makeRoom(LONGEST_NUMBER_BYTES);
    long rest = (value << 1) ^ (value >> 63);
    while ((rest & ~0x7FL) != 0) {
      bytes[length++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    bytes[length++] = (byte) rest;
    return this;
  }

  public Encoder putInt(int value) {
    return putLong(value);
  }

  /** The length, then the bytes. */
  public Encoder putBytes(byte[] value) {
    putInt(value.length).makeRoom(value.length);
    System.arraycopy(value, 0, bytes, length, value.length);
    length += value.length;
    return this;
  }

  public Encoder putString(String value) {
    return value.isEmpty() ? putInt(0) : putBytes(value.getBytes(StandardCharsets.UTF_8));
  }

  public int length() {
    return length;
  }

  /** What has been written, without a copy; valid until the next write or {@link #clear}. */
  public ByteBuffer view() {
    return ByteBuffer.wrap(bytes, 0, length);
  }

  public void clear() {
    length = 0;
  }

  public byte[] toArray() {
    return Arrays.copyOf(bytes, length);
  }

  private void makeRoom(int count) {
    if (bytes.length - length < count) {
      bytes = Arrays.copyOf(bytes, Math.max(bytes.length * 2, length + count));
    }
  }
}
