package io.coveymq.mqi;

/** The rules for the names of queues, queue managers and topics. */
public final class Names {
  /** Begins the name of every temporary queue and topic. */
  public static final String TEMPORARY_PREFIX = "COVEY.TEMP.";

  private static final int QUOTED_CHARACTERS = 300;

  private Names() {}

  public static boolean isTemporary(String name) {
    return name.startsWith(TEMPORARY_PREFIX);
  }

  /** Returns the name if a queue can have it, or else throws 2152. */
  public static String checkQueue(String name) {
    return check(name, "queue", Reason.OBJECT_NAME_ERROR);
  }

  /** Returns the name if a queue manager can have it, or else throws 2153. */
  public static String checkQueueManager(String name) {
    return check(name, "queue manager", Reason.OBJECT_Q_MGR_NAME_ERROR);
  }

  /** Returns the topic string if it is of legal length and printable, or else throws 2425. */
  public static String checkTopic(String name) {
    checkLength(name, "topic", Reason.TOPIC_STRING_ERROR);
    if (name.chars().anyMatch(Character::isISOControl)) {
      throw new MqException(
          Reason.TOPIC_STRING_ERROR, "topic name " + quote(name) + " holds a control character");
    }
    Utf8.encode(name, "the topic name", Reason.TOPIC_STRING_ERROR);
    return name;
  }

  /** Quotes a user's text for an error or a log: on one line, and cut if it is very long. */
  public static String quote(String text) {
    var quoted = new StringBuilder("'");
    text.codePoints()
        .limit(QUOTED_CHARACTERS)
        .forEach(
            c -> {
              if (isInvisible(c)) {
                quoted.append(String.format("\\u%04x", c));
              } else {
                quoted.appendCodePoint(c);
              }
            });
    return quoted.append(text.length() > QUOTED_CHARACTERS ? "...'" : "'").toString();
  }

  private static boolean isInvisible(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL, Character.FORMAT, Character.SURROGATE -> true;
      default -> c != ' ' && Character.isSpaceChar(c);
    };
  }

  private static String check(String name, String kind, Reason reason) {
    checkLength(name, kind, reason);
    for (int i = 0; i < name.length(); ) {
      int c = name.codePointAt(i);
      if (!Character.isLetterOrDigit(c) && "./_%-:".indexOf(c) < 0) {
        throw new MqException(
            reason,
            String.format(
                "%s name %s holds %s at position %d; use letters, digits and . / _ %% - :",
                kind, quote(name), quote(Character.toString(c)), i + 1));
      }
      i += Character.charCount(c);
    }
    if (name.contains("://")) {
      throw new MqException(reason, kind + " name " + quote(name) + " may not hold '://'");
    }
    return name;
  }

  private static void checkLength(String name, String kind, Reason reason) {
    if (name.isEmpty() || name.length() > Limits.NAME_CHARACTERS) {
      throw new MqException(
          reason,
          String.format(
              "%s name %s has %d characters; it needs 1 to %d",
              kind, quote(name), name.length(), Limits.NAME_CHARACTERS));
    }
  }
}
