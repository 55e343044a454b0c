package io.coveymq.mqi;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A descriptor, properties and a body. The sender encodes it once, and everybody after shares those
 * bytes: the properties are decoded when first read, and the body is never copied.
 */
public final class MqMessage {
  /** The property that holds JMSType. */
  public static final String TYPE_PROPERTY = "JMSType";

  private static final int FORMAT_VERSION = 1;

  private final Mqmd descriptor;
  private final ByteBuffer body;

  /** Ends with the encoded properties and the body, if the message was decoded. */
  private final byte @Nullable [] encoded;

  private final int propertiesStart;
  private volatile @Nullable Map<String, @Nullable Object> properties;

  private MqMessage(Mqmd descriptor, ByteBuffer body, byte @Nullable [] encoded, int start) {
    this.descriptor = descriptor;
    this.body = body;
    this.encoded = encoded;
    this.propertiesStart = start;
  }

  /**
   * Neither the properties nor the body is copied before the put, so leave them alone until then.
   *
   * @param properties values of the {@link TypedValues} types
   */
  public static MqMessage of(
      Mqmd descriptor, Map<String, ? extends @Nullable Object> properties, ByteBuffer body) {
    var message = new MqMessage(descriptor, body.slice(), null, 0);
    message.properties = Collections.<String, @Nullable Object>unmodifiableMap(properties);
    return message;
  }

  public static MqMessage of(Mqmd descriptor, byte[] body) {
    return of(descriptor, Map.of(), ByteBuffer.wrap(body));
  }

  /** A text message, which JMS programs receive as a {@code TextMessage}. */
  public static MqMessage of(Mqmd descriptor, String text) {
    return of(
        descriptor.toBuilder().format(Mqmd.FORMAT_STRING).build(),
        Utf8.encode(text, "the body", Reason.MD_ERROR));
  }

  /** Keeps the array. Throws 2026 unless it begins with a descriptor. */
  public static MqMessage decode(byte[] encoded) {
    try {
      var in = new Decoder(encoded);
      int version = in.getByte();
      if (version != FORMAT_VERSION) {
        throw new IllegalArgumentException("its format has the unknown version " + version);
      }
      Mqmd descriptor = Mqmd.readFrom(in);
      int propertiesStart = in.skip(in.getCount());
      ByteBuffer body = ByteBuffer.wrap(encoded, in.position(), in.remaining());
      return new MqMessage(descriptor, body, encoded, propertiesStart);
    } catch (IllegalArgumentException e) {
      throw malformed(e);
    }
  }

  /** Throws 2031 past the {@link Limits}. */
  public byte[] encode() {
    var header = new Encoder(192).putByte(FORMAT_VERSION);
    descriptor.writeTo(header);
    if (properties().isEmpty()) {
      header.putInt(0);
    } else {
      var values = new Encoder(128);
      TypedValues.writeMap(values, properties());
      header.putBytes(values.toArray());
    }
    checkSize("descriptor and properties", header.length(), Limits.HEADER_BYTES);
    checkSize("body", bodyLength(), Limits.BODY_BYTES);
    return ByteBuffer.allocate(header.length() + bodyLength())
        .put(header.view())
        .put(body.duplicate())
        .array();
  }

  public Mqmd descriptor() {
    return descriptor;
  }

  public MqMessage withDescriptor(Mqmd replacement) {
    var message = new MqMessage(replacement, body, encoded, propertiesStart);
    message.properties = properties;
    return message;
  }

  /** Unmodifiable. Throws 2026 if the sender encoded them wrongly. */
  public Map<String, @Nullable Object> properties() {
    Map<String, @Nullable Object> known = properties;
    if (known == null) {
      known = decodeProperties();
      properties = known;
    }
    return known;
  }

  /** A new read-only view, from position zero. */
  public ByteBuffer body() {
    return body.slice().asReadOnlyBuffer();
  }

  public int bodyLength() {
    return body.remaining();
  }

  /** A copy of the body. */
  public byte[] bytes() {
    var copy = new byte[bodyLength()];
    body.get(body.position(), copy);
    return copy;
  }

  /** The body, read as UTF-8. */
  public String text() {
    return encoded == null
        ? new String(bytes(), StandardCharsets.UTF_8)
        : new String(encoded, body.position(), bodyLength(), StandardCharsets.UTF_8);
  }

  private Map<String, @Nullable Object> decodeProperties() {
    if (encoded == null || propertiesStart == body.position()) {
      return Collections.emptyMap();
    }
    try {
      return Collections.<String, @Nullable Object>unmodifiableMap(
          TypedValues.readMap(new Decoder(encoded, propertiesStart, body.position())));
    } catch (IllegalArgumentException e) {
      throw malformed(e);
    }
  }

  private static void checkSize(String part, int bytes, int limit) {
    if (bytes > limit) {
      throw new MqException(
          Reason.MSG_TOO_BIG_FOR_Q_MGR,
          "the message has " + bytes + " bytes of " + part + "; the limit is " + limit);
    }
  }

  private static MqException malformed(IllegalArgumentException cause) {
    return new MqException(Reason.MD_ERROR, "malformed message: " + cause.getMessage(), cause);
  }
}
