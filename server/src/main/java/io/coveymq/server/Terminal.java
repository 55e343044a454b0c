package io.coveymq.server;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import io.coveymq.mqi.PasswordFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A process's streams and environment. Text goes out as UTF-8 that no terminal will act on. */
record Terminal(
    InputStream in, OutputStream out, PrintStream err, Map<String, String> environment) {
  private static final Gson JSON =
      new GsonBuilder().disableHtmlEscaping().serializeNulls().create();

  static String json(@Nullable Object value) {
    return JSON.toJson(value);
  }

  /** The file's first line or, with no file, the variable's value. */
  @Nullable String password(@Nullable Path file, String variable) {
    return file == null
        ? environment.get(variable)
        : PasswordFile.firstLine(new Input(in, file).text());
  }

  /** Whether a person types its input. */
  @SuppressWarnings("SystemConsoleNull") // Other releases of Java do return null.
  boolean isInteractive() {
    java.io.Console console = System.console();
    if (console == null || !in.equals(System.in)) {
      return false;
    }
    try {
      // Java 22 to 24 have a console even in a pipeline.
      return (boolean) java.io.Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException beforeJava22) {
      return true;
    }
  }

  /** Asks without echo, if {@link #isInteractive}. Empty at the end of the input. */
  String askSecret(String prompt) {
    char[] typed = Objects.requireNonNull(System.console()).readPassword(prompt);
    return typed == null ? "" : new String(typed);
  }

  void println(String text) {
    write(encode(text));
  }

  /** Prints one line. JSON reads the escapes of {@link #println} as the characters they replace. */
  void printJson(Object value) {
    println(json(value));
  }

  /** Returns only once the operating system has the bytes. */
  void write(byte[] bytes) {
    try {
      out.write(bytes);
      out.flush();
    } catch (IOException e) {
      throw new CommandFailure("cannot write to standard output: " + e.getMessage(), e);
    }
  }

  void warn(String text) {
    err.writeBytes(encode("covey: " + text));
  }

  private static byte[] encode(String line) {
    var inert = new StringBuilder(line.length() + 1);
    int copied = 0;
    for (int i = 0; i < line.length(); i++) {
      if (isActive(line.charAt(i)) && !line.startsWith("\r\n", i)) {
        inert.append(line, copied, i).append(escape(line.charAt(i)));
        copied = i + 1;
      }
    }
    return inert
        .append(line.substring(copied))
        .append('\n')
        .toString()
        .getBytes(StandardCharsets.UTF_8);
  }

  /** Controls other than tabs and line feeds, and the marks that reorder displayed text. */
  private static boolean isActive(char c) {
    return (Character.isISOControl(c) && c != '\t' && c != '\n')
        || (c >= 0x202A && c <= 0x202E)
        || (c >= 0x2066 && c <= 0x2069);
  }

  private static String escape(char c) {
    return "\\u" + HexFormat.of().toHexDigits(c);
  }
}
