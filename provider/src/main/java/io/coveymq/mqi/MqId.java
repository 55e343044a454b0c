package io.coveymq.mqi;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A message, correlation or group id: 24 bytes, and the text that they were made from, if any.
 *
 * <p>Ids are equal when their bytes are. Text too long for the bytes must match as well, so two
 * long ids with a common beginning are never confused.
 */
public final class MqId implements Serializable {
  public static final int LENGTH = 24;

  /** MQMI_NONE, MQCI_NONE and MQGI_NONE. */
  public static final MqId NONE = new MqId(0, 0, 0, "", false);

  private static final long serialVersionUID = 1L;
  private static final String PREFIX = "ID:";
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final long PROCESS_HIGH = RANDOM.nextLong();
  private static final long PROCESS_LOW = (long) RANDOM.nextInt() << 32;
  private static final AtomicLong GENERATED = new AtomicLong();

  private final long high;
  private final long middle;
  private final long low;
  private final String text;
  private final boolean cut;

  private MqId(long high, long middle, long low, String text, boolean cut) {
    this.high = high;
    this.middle = middle;
    this.low = low;
    this.text = text;
    this.cut = cut;
  }

  /** A new id: 96 random bits for this process, a 64-bit count, and 32 bits for a list member. */
  public static MqId generate() {
    long count = GENERATED.incrementAndGet();
    return new MqId(PROCESS_HIGH, PROCESS_LOW | count >>> 32, count << 32, "", false);
  }

  /** Up to 24 bytes, padded with zeros. */
  public static MqId of(byte[] bytes) {
    if (bytes.length > LENGTH) {
      throw new MqException(
          Reason.MD_ERROR, "an id holds at most " + LENGTH + " bytes, not " + bytes.length);
    }
    return fit(bytes, "");
  }

  /** {@code ID:} and up to 48 hex digits give those bytes; any other text gives its UTF-8. */
  public static MqId of(String text) {
    int digits = text.length() - PREFIX.length();
    boolean hex =
        text.startsWith(PREFIX)
            && digits > 0
            && digits <= 2 * LENGTH
            && digits % 2 == 0
            && isHexFrom(PREFIX.length(), text);
    return fit(
        hex
            ? HexFormat.of().parseHex(text, PREFIX.length(), text.length())
            : Utf8.encode(text, "the id", Reason.MD_ERROR),
        text);
  }

  private static boolean isHexFrom(int start, String text) {
    for (int i = start; i < text.length(); i++) {
      if (!HexFormat.isHexDigit(text.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  private static MqId fit(byte[] bytes, String text) {
    ByteBuffer fitted = ByteBuffer.wrap(Arrays.copyOf(bytes, LENGTH));
    return new MqId(
        fitted.getLong(), fitted.getLong(), fitted.getLong(), text, bytes.length > LENGTH);
  }

  /** The id that a list's member gets from this generated one, which member 0 keeps. */
  public MqId forMember(int index) {
    return index == 0 ? this : new MqId(high, middle, low + index, "", false);
  }

  public boolean isNone() {
    return (high | middle | low) == 0 && !cut;
  }

  public byte[] bytes() {
    return ByteBuffer.allocate(LENGTH).putLong(high).putLong(middle).putLong(low).array();
  }

  /** A well-mixed hash that agrees with {@link #equals}. Journals store it, so it never changes. */
  public long fingerprint() {
    long hash = mix(mix(mix(high) + middle) + low);
    for (int i = 0; cut && i < text.length(); i++) {
      hash = mix(hash + text.charAt(i));
    }
    return hash;
  }

  private static long mix(long value) {
    long mixed = (value ^ value >>> 32) * 0x9E3779B97F4A7C15L;
    return mixed ^ mixed >>> 29;
  }

  public void writeTo(Encoder out) {
    if (!text.isEmpty()) {
      out.putByte(2).putString(text);
    } else if (isNone()) {
      out.putByte(0);
    } else {
      out.putByte(1).putFixedLong(high).putFixedLong(middle).putFixedLong(low);
    }
  }

  public static MqId readFrom(Decoder in) {
    int form = in.getByte();
    return switch (form) {
      case 0 -> NONE;
      case 1 -> new MqId(in.getFixedLong(), in.getFixedLong(), in.getFixedLong(), "", false);
      case 2 -> of(in.getString());
      default -> throw new IllegalArgumentException("unknown form of id: " + form);
    };
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MqId id
        && high == id.high
        && middle == id.middle
        && low == id.low
        && cut == id.cut
        && (!cut || text.equals(id.text));
  }

  @Override
  public int hashCode() {
    return Long.hashCode(fingerprint());
  }

  /** The text that the id was made from, or else {@code ID:} and 48 hex digits. */
  @Override
  public String toString() {
    return text.isEmpty() ? PREFIX + HexFormat.of().formatHex(bytes()) : text;
  }
}
