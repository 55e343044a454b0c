package io.coveymq.mqi;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The encoding of property values: null, Boolean, Byte, Short, Character, Integer, Long, Float,
 * Double, String and byte[].
 */
public final class TypedValues {
  private TypedValues() {}

  public static void write(Encoder out, @Nullable Object value) {
    if (value == null) {
      out.putByte('0');
    } else if (value instanceof String text) {
      out.putByte('T').putBytes(Utf8.encode(text, "a value", Reason.MD_ERROR));
    } else if (value instanceof Integer number) {
      out.putByte('I').putInt(number);
    } else if (value instanceof Long number) {
      out.putByte('J').putLong(number);
    } else if (value instanceof Boolean flag) {
      out.putByte('Z').putBoolean(flag);
    } else if (value instanceof Double number) {
      out.putByte('D').putFixedLong(Double.doubleToRawLongBits(number));
    } else if (value instanceof Float number) {
      out.putByte('F').putInt(Float.floatToRawIntBits(number));
    } else if (value instanceof Short number) {
      out.putByte('S').putInt(number);
    } else if (value instanceof Byte number) {
      out.putByte('B').putByte(number);
    } else if (value instanceof Character character) {
      out.putByte('C').putInt(character);
    } else if (value instanceof byte[] bytes) {
      out.putByte('[').putBytes(bytes);
    } else {
      throw new MqException(
          Reason.PROPERTY_TYPE_ERROR,
          value.getClass().getName() + " is not a primitive's wrapper, String or byte[]");
    }
  }

  public static @Nullable Object read(Decoder in) {
    int type = in.getByte();
    return switch (type) {
      case '0' -> null;
      case 'T' -> in.getString();
      case 'I' -> in.getInt();
      case 'J' -> in.getLong();
      case 'Z' -> in.getBoolean();
      case 'D' -> Double.longBitsToDouble(in.getFixedLong());
      case 'F' -> Float.intBitsToFloat(in.getInt());
      case 'S' -> (short) in.getInt();
      case 'B' -> (byte) in.getByte();
      case 'C' -> (char) in.getInt();
      case '[' -> in.getBytes();
      default -> throw new IllegalArgumentException("unknown type of value: " + type);
    };
  }

  public static void writeMap(Encoder out, Map<String, ? extends @Nullable Object> values) {
    out.putInt(values.size());
    values.forEach(
        (name, value) -> {
          try {
            write(out.putBytes(Utf8.encode(name, "the name", Reason.MD_ERROR)), value);
          } catch (MqException e) {
            throw new MqException(
                e.reason(), Names.quote(name) + " cannot be sent: " + e.detail(), e);
          }
        });
  }

  /** Returns a map that the caller may change, in the order written. */
  public static Map<String, @Nullable Object> readMap(Decoder in) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    for (int left = in.getCount(); left > 0; left--) {
      values.put(in.getString(), read(in));
    }
    return values;
  }
}
