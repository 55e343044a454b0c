package io.coveymq.server;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.coveymq.mqi.Limits;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The lines of an input of any size, one in memory at a time. A stream is first copied to a
 * temporary file, so that it too can be checked to its end before any line is used.
 */
final class Lines implements Closeable {
  private final Input input;
  private final FileChannel file;
  private final ByteBuffer buffer = ByteBuffer.allocate(64 << 10).limit(0);
  private byte[] line = new byte[256];
  private boolean afterReturn;
  private long number;

  private Lines(Input input, FileChannel file) {
    this.input = input;
    this.file = file;
  }

  static Lines open(Input input) throws IOException {
    Path named = input.file();
    if (named != null && Files.isRegularFile(named)) {
      return new Lines(input, FileChannel.open(named));
    }
    var copy = FileChannel.open(Files.createTempFile("covey", null), READ, WRITE, DELETE_ON_CLOSE);
    try (InputStream in = input.open()) {
      in.transferTo(Channels.newOutputStream(copy));
      return new Lines(input, copy.position(0));
    } catch (IOException e) {
      copy.close();
      throw e;
    }
  }

  /** Reads every line, and goes back to the first. Returns how many there are. */
  long check() throws IOException {
    long count = 0;
    while (next() != null) {
      count++;
    }
    file.position(0);
    afterReturn = false;
    number = 0;
    return count;
  }

  /** Without its line ending. Null at the end. */
  @Nullable String next() throws IOException {
    int next = read();
    if (afterReturn && next == '\n') {
      next = read();
    }
    if (next < 0) {
      return null;
    }
    number++;
    int length = 0;
    for (; next >= 0 && next != '\n' && next != '\r'; next = read()) {
      if (length == Limits.BODY_BYTES) {
        throw Input.tooLarge(place());
      } else if (length == line.length) {
        line = Arrays.copyOf(line, Math.min(2 * length, Limits.BODY_BYTES));
      }
      line[length++] = (byte) next;
    }
    afterReturn = next == '\r';
    try {
      return Input.decode(ByteBuffer.wrap(line, 0, length));
    } catch (CharacterCodingException e) {
      throw new CommandFailure(place() + " is not UTF-8 text; save it as UTF-8", e);
    }
  }

  /** That of the last line read, from 1. */
  long number() {
    return number;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private int read() throws IOException {
    if (!buffer.hasRemaining()) {
      file.read(buffer.clear());
      buffer.flip();
    }
    return buffer.hasRemaining() ? Byte.toUnsignedInt(buffer.get()) : -1;
  }

  private String place() {
    return "line " + number + " of " + input;
  }
}
