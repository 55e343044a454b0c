package io.coveymq.mqsc;

import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Names;
import io.coveymq.mqi.Reason;
import io.coveymq.mqi.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A command while it is compiled. Its compiler takes the parameters that it knows, and {@link
 * #finish} refuses any that are left.
 */
final class Command {
  private static final Map<String, String> VERB_SYNONYMS =
      Map.of("DEF", "DEFINE", "ALT", "ALTER", "DIS", "DISPLAY", "STA", "START");
  private static final Map<String, String> OBJECT_SYNONYMS =
      Map.of(
          "Q",
          "QUEUE",
          "QL",
          "QLOCAL",
          "QA",
          "QALIAS",
          "QM",
          "QMODEL",
          "QR",
          "QREMOTE",
          "QS",
          "QSTATUS",
          "CHL",
          "CHANNEL",
          "CHS",
          "CHSTATUS",
          "LSTR",
          "LISTENER");
  private static final Map<String, String> KEYWORD_SYNONYMS = Map.of("TARGQ", "TARGET");

  private final String verb;
  private final Parameter object;
  private final Map<String, Parameter> remaining = new LinkedHashMap<>();
  private final Set<String> known = new HashSet<>();
  private final Set<String> meaningless = new HashSet<>();
  private final List<String> ignored = new ArrayList<>();

  private final boolean hashesPasswords;
  private String refusal = "";

  Command(List<Parameter> parameters, boolean hashesPasswords) {
    this.hashesPasswords = hashesPasswords;
    if (parameters.size() < 2 || !parameters.get(0).values().isEmpty()) {
      throw error("a command begins with a verb and an object, such as DEFINE QLOCAL(ORDERS)");
    }
    verb = standard(parameters.get(0), VERB_SYNONYMS).keyword();
    object = standard(parameters.get(1), OBJECT_SYNONYMS);
    for (Parameter given : parameters.subList(2, parameters.size())) {
      Parameter parameter = standard(given, KEYWORD_SYNONYMS);
      if (remaining.put(parameter.keyword(), parameter) != null) {
        throw error(describe(parameter.keyword()) + " is given twice");
      }
    }
  }

  /** A fault in a command's text. */
  static MqException error(String cause) {
    return new MqException(Reason.OPTIONS_ERROR, cause);
  }

  static MqException unknown(String what, String word, Collection<String> known) {
    return error(
        "unknown "
            + what
            + " "
            + Names.quote(word)
            + "; the nearest is "
            + Spelling.nearest(word, known));
  }

  static String standardVerb(String word) {
    return VERB_SYNONYMS.getOrDefault(word, word);
  }

  /** The keywords that have been looked for, other than to ignore them. */
  SortedSet<String> meaningfulKeywords() {
    SortedSet<String> keywords = new TreeSet<>(known);
    keywords.removeAll(meaningless);
    return keywords;
  }

  String verb() {
    return verb;
  }

  /** The object's type, with its name as the value. */
  Parameter object() {
    return object;
  }

  String name() {
    return object.value().stripTrailing();
  }

  /** False where the slow hash would be wasted, since the command will not be carried out. */
  boolean hashesPasswords() {
    return hashesPasswords;
  }

  /** Notes that the command, though it may be good MQSC, must fail when it is run. */
  void refuse(String cause) {
    refusal = refusal.isEmpty() ? cause : refusal;
  }

  /** Empty unless it is refused. */
  String refusal() {
    return refusal;
  }

  /** The parameter, which is not taken. */
  @Nullable Parameter peek(String keyword) {
    return remaining.get(keyword);
  }

  boolean has(String keyword) {
    return peek(keyword) != null;
  }

  @Nullable Parameter take(String keyword) {
    known.add(keyword);
    return remaining.remove(keyword);
  }

  @Nullable String value(String keyword) {
    Parameter parameter = take(keyword);
    return parameter == null ? null : parameter.value();
  }

  /** The keyword's value, which must be one of the choices; null if it is not given. */
  @Nullable String choice(String keyword, List<String> choices) {
    String value = value(keyword);
    String word = value == null ? null : value.toUpperCase(Locale.ROOT);
    if (word != null && !choices.contains(word)) {
      throw error(keyword + ": " + Names.quote(word) + " is not " + String.join(" or ", choices));
    }
    return word;
  }

  /** Whether the keyword, which takes no value, is given. */
  boolean flag(String keyword) {
    Parameter parameter = take(keyword);
    if (parameter != null) {
      parameter.checkBare();
    }
    return parameter != null;
  }

  /** Whether the keyword is given with no value. It is not taken. */
  boolean isBare(String keyword) {
    Parameter parameter = remaining.get(keyword);
    return parameter != null && parameter.values().isEmpty();
  }

  /** True for the keyword, false for it with NO in front, and null for neither. */
  @Nullable Boolean toggle(String keyword) {
    boolean on = flag(keyword);
    boolean off = flag("NO" + keyword);
    if (on && off) {
      throw error("give " + keyword + " or NO" + keyword + ", not both");
    }
    return (on || off) ? on : null;
  }

  boolean isOn(String keyword) {
    return Boolean.TRUE.equals(toggle(keyword));
  }

  /** Whether a DELETE accepts an object that is already gone. */
  boolean ignoresState() {
    return "YES".equals(choice("IGNSTATE", List.of("YES", "NO")));
  }

  /** Takes the keyword, if it is given, and reports it as having no effect. */
  @Nullable Parameter ignore(String keyword) {
    meaningless.add(keyword);
    Parameter parameter = take(keyword);
    if (parameter != null) {
      ignored.add(keyword);
    }
    return parameter;
  }

  /** Reports the whole command as having no effect. */
  void ignoreAll() {
    remaining.clear();
    ignored.clear();
    ignored.add(verb + " " + object.keyword());
  }

  List<String> ignored() {
    return ignored;
  }

  void finish() {
    if (remaining.isEmpty()) {
      return;
    }
    String keyword = remaining.keySet().iterator().next();
    String hint = known.isEmpty() ? "" : "; the nearest is " + Spelling.nearest(keyword, known);
    throw error(describe(keyword) + " is unknown to " + verb + " " + object.keyword() + hint);
  }

  /**
   * A stray word in a command about a user or a channel may be a password that lost its
   * parentheses.
   */
  private String describe(String keyword) {
    boolean secret =
        object.keyword().equals("USER")
            || (object.keyword().equals("CHANNEL") && !hasValue(keyword));
    return secret ? "a parameter" : Names.quote(keyword);
  }

  private boolean hasValue(String keyword) {
    Parameter parameter = remaining.get(keyword);
    return parameter != null && !parameter.values().isEmpty();
  }

  private static Parameter standard(Parameter parameter, Map<String, String> synonyms) {
    String keyword = synonyms.get(parameter.keyword());
    return keyword == null
        ? parameter
        : new Parameter(keyword, parameter.values(), parameter.quoted());
  }
}
