package io.coveymq.mqsc;

import io.coveymq.catalog.PasswordHash;
import io.coveymq.mqi.CommandResult;
import io.coveymq.mqi.MqException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Splits MQSC text into commands, and checks each as far as is possible without a queue manager.
 */
public final class Script {
  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final String ANY_MANAGER = "QM1";
  private static final Pattern END =
      Pattern.compile("(END|EXIT|QUIT)[\\s;]*+", Pattern.CASE_INSENSITIVE);

  private Script() {}

  /**
   * Never throws: a malformed command becomes a statement that fails. Each password costs a slow
   * {@link PasswordHash}, so call this with no lock held.
   *
   * @param managerName what {@code +QMNAME+} stands for
   * @param hashesPasswords false makes the commands that set passwords fail
   */
  public static List<Statement> parse(String text, String managerName, boolean hashesPasswords) {
    List<Statement> statements = new ArrayList<>();
    Iterator<String> lines = text.lines().iterator();
    var command = new StringBuilder();
    int firstLine = 0;
    char continuation = 0;
    for (int number = 1; lines.hasNext(); number++) {
      String line = stripTrailing(withoutMark(lines.next()));
      if (line.isEmpty() || line.startsWith("*")) {
        continue;
      }
      if (continuation == 0) {
        if (isEnd(line)) {
          break;
        }
        firstLine = number;
      }
      command.append(continuation == '+' ? stripLeading(line) : line);
      char last = line.charAt(line.length() - 1);
      if (last == '+' || last == '-') {
        continuation = last;
        command.setLength(command.length() - 1);
      } else {
        continuation = 0;
        statements.add(compile(firstLine, command.toString(), managerName, hashesPasswords));
        command.setLength(0);
      }
    }
    if (continuation != 0) {
      statements.add(
          Statement.malformed(
              firstLine, Command.error("the script ends after a continuation sign")));
    }
    return statements;
  }

  /** Checks each command's syntax, and remarks on those that Covey would refuse. Nothing is run. */
  public static List<CommandResult> verify(String text) {
    return parse(text, ANY_MANAGER, false).stream().map(Statement::verify).toList();
  }

  /** Like {@link #verify}, but a command that Covey would refuse fails. */
  public static List<CommandResult> vet(String text) {
    return parse(text, ANY_MANAGER, false).stream().map(Statement::vet).toList();
  }

  /** Whether the line ends a script. */
  public static boolean isEnd(String line) {
    return END.matcher(stripLeading(line)).matches();
  }

  /** On any line, since scripts are joined from several files. */
  private static String withoutMark(String line) {
    return line.startsWith(BYTE_ORDER_MARK) ? line.substring(1) : line;
  }

  private static String stripLeading(String line) {
    return line.substring((int) line.chars().takeWhile(Lexer::isBlank).count());
  }

  private static String stripTrailing(String line) {
    int end = line.length();
    while (end > 0 && Lexer.isBlank(line.charAt(end - 1))) {
      end--;
    }
    return line.substring(0, end);
  }

  private static Statement compile(
      int line, String text, String managerName, boolean hashesPasswords) {
    try {
      List<Parameter> parameters = Inserts.expand(Lexer.parameters(text), managerName);
      return Statement.compile(line, new Command(parameters, hashesPasswords));
    } catch (MqException e) {
      return Statement.malformed(line, e);
    }
  }
}
