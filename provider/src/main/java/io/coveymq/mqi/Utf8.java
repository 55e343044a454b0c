package io.coveymq.mqi;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Keeps text from changing on its way: UTF-8 would turn half a surrogate pair into {@code ?}. */
public final class Utf8 {
  private Utf8() {}

  /**
   * The text's bytes, if they give it back.
   *
   * @param what names the text in the refusal, which does not show it
   */
  public static byte[] encode(String text, String what, Reason otherwise) {
    // For the usual short or ASCII text, this is faster than a CharsetEncoder that reports errors.
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    String read = new String(bytes, StandardCharsets.UTF_8);
    if (!read.equals(text)) {
      int position = Arrays.mismatch(read.toCharArray(), text.toCharArray()) + 1;
      throw new MqException(
          otherwise,
          what
              + " has half a surrogate pair at position "
              + position
              + ", which UTF-8 cannot hold; was it cut inside a character?");
    }
    return bytes;
  }

  /** For an explanation, which is better changed than lost. */
  public static String mend(String text) {
    return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
  }
}
