package io.coveymq.mqsc;

import io.coveymq.mqi.Names;
import io.coveymq.mqsc.Action.Reply;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a DISPLAY asks for: which names, which rows of those (WHERE) and which columns. */
final class Listing {
  private static final Pattern NUMBER = Pattern.compile("-?[0-9]{1,30}(\\.[0-9]{1,30})?");

  private final String objectType;
  private final String pattern;
  private final Set<String> shown;
  private final Predicate<Map<String, String>> filter;

  /**
   * @param keys the columns that identify a row, and are always shown
   * @param columns the others, which are all shown unless the command names some
   */
  Listing(Command command, List<String> keys, Collection<String> columns) {
    objectType = command.object().keyword();
    pattern = command.object().values().isEmpty() ? "*" : command.name();
    if (pattern.indexOf('*') >= 0 && pattern.indexOf('*') < pattern.length() - 1) {
      throw Command.error("a generic name has one '*', at its end");
    }
    List<String> everyColumn = Stream.concat(keys.stream(), columns.stream()).toList();
    Parameter where = command.take("WHERE");
    filter = where == null ? row -> true : filter(where.values(), everyColumn);

    List<String> asked = everyColumn.stream().filter(command::flag).toList();
    boolean all = command.flag("ALL") || (asked.isEmpty() && command.ignored().isEmpty());
    shown = new HashSet<>(all ? columns : asked);
    shown.addAll(keys);
    if (where != null) {
      shown.add(where.values().get(0));
    }
  }

  /** Null if it is generic. */
  @Nullable String exactName() {
    return pattern.endsWith("*") ? null : pattern;
  }

  boolean includes(String name) {
    return matches(pattern, name);
  }

  /** Filters the rows of the included names. It is an error if an exact name has none. */
  Reply reply(List<Map<String, String>> rows) {
    if (rows.isEmpty() && exactName() != null) {
      throw ObjectCommands.missing(objectType, pattern);
    }
    List<Map<String, String>> found = rows.stream().filter(filter).map(this::project).toList();
    return new Reply(count(found), found);
  }

  static String count(List<Map<String, String>> rows) {
    return rows.size() + " found";
  }

  private Map<String, String> project(Map<String, String> row) {
    Map<String, String> projected = new LinkedHashMap<>(row);
    projected.keySet().retainAll(shown);
    return Collections.unmodifiableMap(projected);
  }

  private static Predicate<Map<String, String>> filter(List<String> where, List<String> columns) {
    if (where.size() != 3) {
      throw Command.error("WHERE takes an attribute, an operator and a value: (CURDEPTH GT 0)");
    }
    String column = where.get(0);
    if (!columns.contains(column)) {
      throw Command.unknown("attribute", column, columns);
    }
    Predicate<String> test = test(where.get(1), where.get(2).stripTrailing());
    return row -> row.containsKey(column) && test.test(row.get(column));
  }

  private static Predicate<String> test(String operator, String operand) {
    return switch (operator) {
      case "LK" -> value -> matches(operand, value);
      case "NL" -> value -> !matches(operand, value);
      case "EQ" -> value -> compare(value, operand) == 0;
      case "NE" -> value -> compare(value, operand) != 0;
      case "LT" -> ordered(operand, order -> order < 0);
      case "LE" -> ordered(operand, order -> order <= 0);
      case "GT" -> ordered(operand, order -> order > 0);
      case "GE" -> ordered(operand, order -> order >= 0);
      default ->
          throw Command.error(Names.quote(operator) + " is not EQ, NE, LT, LE, GT, GE, LK or NL");
    };
  }

  private static Predicate<String> ordered(String operand, IntPredicate accepted) {
    // As text, 5K would come between 59 and 6.
    boolean misspeltNumber = !isNumber(operand) && operand.matches("[0-9].*");
    return value -> {
      if (misspeltNumber && isNumber(value)) {
        throw Command.error("WHERE: " + Names.quote(operand) + " is not a number");
      }
      return accepted.test(compare(value, operand));
    };
  }

  private static int compare(String value, String operand) {
    return isNumber(value) && isNumber(operand)
        ? new BigDecimal(value).compareTo(new BigDecimal(operand))
        : value.compareTo(operand);
  }

  private static boolean isNumber(String text) {
    return NUMBER.matcher(text).matches();
  }

  private static boolean matches(String generic, String text) {
    return generic.endsWith("*")
        ? text.regionMatches(0, generic, 0, generic.length() - 1)
        : text.equals(generic);
  }
}
