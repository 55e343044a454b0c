package io.coveymq.server;

import io.coveymq.mqi.CommandResult;
import java.util.stream.Collectors;

/** Reads the results of MQSC commands. */
final class Scripts {
  private Scripts() {}

  /** A string literal, as both MQSC and selectors write one. */
  static String quote(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** The outcome, then an indented line for each object displayed. */
  static String describe(CommandResult result) {
    var text = new StringBuilder("line " + result.line() + ": ");
    text.append(result.ok() ? "" : "FAILED ").append(result.text());
    for (var row : result.rows()) {
      text.append(
          row.entrySet().stream()
              .map(attribute -> attribute.getKey() + "(" + oneLine(attribute.getValue()) + ")")
              .collect(Collectors.joining(" ", "\n    ", "")));
    }
    return text.toString();
  }

  /** A selector may hold a line break, and must not pass for another row. */
  private static String oneLine(String value) {
    return value.replace("\n", "\\u000a");
  }
}
