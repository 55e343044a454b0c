package io.coveymq.server;

import io.coveymq.mqi.Limits;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file or, for none or {@code -}, standard input. */
record Input(InputStream standardInput, @Nullable Path file) {
  Input {
    file = Path.of("-").equals(file) ? null : file;
  }

  InputStream open() throws IOException {
    return file == null ? standardInput : new FileInputStream(file.toFile());
  }

  /** All of it, up to a message's size. */
  byte[] bytes() {
    try (InputStream in = open()) {
      byte[] bytes = in.readNBytes(Limits.BODY_BYTES + 1);
      if (bytes.length > Limits.BODY_BYTES) {
        throw tooLarge(toString());
      }
      return bytes;
    } catch (IOException e) {
      throw new CommandFailure("cannot read " + e.getMessage(), e);
    }
  }

  /** The advice says what to do about input that is not UTF-8. */
  String text(String advice) {
    try {
      return decode(ByteBuffer.wrap(bytes()));
    } catch (CharacterCodingException e) {
      throw new CommandFailure(this + " is not UTF-8 text; " + advice, e);
    }
  }

  String text() {
    return text("save it as UTF-8");
  }

  /** A byte order mark is no part of the text. */
  static String decode(ByteBuffer bytes) throws CharacterCodingException {
    String text = StandardCharsets.UTF_8.newDecoder().decode(bytes).toString();
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  static CommandFailure tooLarge(String what) {
    return new CommandFailure(
        what + " is larger than the limit of " + Limits.BODY_BYTES + " bytes");
  }

  @Override
  public String toString() {
    return file == null ? "standard input" : file.toString();
  }
}
