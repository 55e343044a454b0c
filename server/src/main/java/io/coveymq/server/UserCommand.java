package io.coveymq.server;

import io.coveymq.mqi.CommandResult;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "user", description = "Add, remove or list users.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class UserCommand implements Callable<Integer> {
  private static final String PASSWORD_VARIABLE = "COVEY_NEW_PASSWORD";

  private final Terminal terminal;

  @Spec private CommandSpec command;

  @Parameters(index = "0", paramLabel = "ACTION", description = "add, remove or list.")
  private String action;

  @Parameters(index = "1", arity = "0..1", paramLabel = "NAME", description = "Case-sensitive.")
  private @Nullable String name;

  @Option(
      names = "--new-password-file",
      paramLabel = "FILE",
      description =
          "Its first line is the password; - is standard input. Default: "
              + PASSWORD_VARIABLE
              + ", or else a prompt.")
  private @Nullable Path passwordFile;

  @Option(
      names = "--certificate",
      description = "The user has no password, and signs on with a certificate for CN=NAME.")
  private boolean certificate;

  @Option(names = "--replace", description = "Change the password of a user who exists.")
  private boolean replace;

  @Mixin private Target target;

  @Option(names = "--json", description = "Print the result as a line of JSON.")
  private boolean json;

  UserCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    target.check(terminal);
    String script = script();
    CommandResult result;
    try (Administrator administrator = target.administer(terminal, action.equals("add"))) {
      result = administrator.run(script).get(0);
    }
    if (!result.ok()) {
      throw new CommandFailure(result.text().replace("add REPLACE", "give --replace"));
    } else if (json) {
      terminal.printJson(result);
    } else if (action.equals("list")) {
      result.rows().forEach(row -> row.values().forEach(terminal::println));
    } else {
      terminal.println(result.text());
    }
    return ExitCode.OK;
  }

  private String script() {
    if (!action.equals("add") && (certificate || replace || passwordFile != null)) {
      throw wrong("--certificate, --replace and --new-password-file are for 'user add'");
    } else if (certificate && passwordFile != null) {
      throw wrong("give --certificate or --new-password-file, not both");
    } else if (action.equals("list") && name == null) {
      return "DISPLAY USER(*)";
    } else if (action.equals("remove") && name != null) {
      return "DELETE USER" + quoted(name);
    } else if (action.equals("add") && name != null) {
      return "DEFINE USER"
          + quoted(name)
          + (certificate ? " CERTIFICATE" : " PASSWORD" + quoted(password()))
          + (replace ? " REPLACE" : "");
    }
    throw wrong("give 'add NAME', 'remove NAME' or 'list'");
  }

  private String password() {
    String given = terminal.password(passwordFile, PASSWORD_VARIABLE);
    if (given != null) {
      return given;
    }
    if (!terminal.isInteractive()) {
      throw wrong(
          "a user needs a password: set " + PASSWORD_VARIABLE + ", or give --new-password-file");
    }
    String typed = terminal.askSecret("Password: ");
    if (!typed.equals(terminal.askSecret("Again: "))) {
      throw new CommandFailure("the two passwords differ");
    }
    return typed;
  }

  /** A line break is the one thing that could end the value, and begin another command. */
  private String quoted(String text) {
    if (text.isEmpty() || text.chars().anyMatch(Character::isISOControl)) {
      throw wrong("a name or password may not be empty, or hold a control character");
    }
    return "(" + Scripts.quote(text) + ")";
  }

  private ParameterException wrong(String cause) {
    return new ParameterException(command.commandLine(), cause);
  }
}
