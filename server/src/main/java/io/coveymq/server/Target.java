package io.coveymq.server;

import io.coveymq.Covey;
import io.coveymq.engine.QueueManager;
import io.coveymq.journal.JournalInspector;
import io.coveymq.mqi.MqConnection;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say which queue manager a tool uses, and as whom. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Target {
  private static final String PASSWORD_VARIABLE = "COVEY_PASSWORD";

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(names = "--url", paramLabel = "URL", description = "A server, as covey[s]://HOST:PORT.")
  private @Nullable String url;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Run the queue manager in this directory for the length of the command.")
  private @Nullable Path data;

  @Option(
      names = "--user",
      paramLabel = "NAME",
      description = "Sign on, with the password in " + PASSWORD_VARIABLE + " or --password-file.")
  private @Nullable String user;

  @Option(
      names = "--password-file",
      paramLabel = "FILE",
      description = "A file whose first line is the password.")
  private @Nullable Path passwordFile;

  /** Refuses a wrong call before the tool waits for its input. */
  void check(Terminal terminal) {
    if ((url == null) == (data == null)) {
      throw wrong("give either --url URL for a server, or --data DIR to run without one");
    } else if (user == null && passwordFile != null) {
      throw wrong("--password-file needs --user");
    } else if (user != null
        && passwordFile == null
        && !terminal.environment().containsKey(PASSWORD_VARIABLE)) {
      throw wrong(
          "--user needs a password: set " + PASSWORD_VARIABLE + ", or give --password-file");
    }
  }

  /** Only a tool that defines things may make a queue manager, so that a typo leaves none. */
  MqConnection connect(Terminal terminal, boolean mayCreate) {
    check(terminal);
    checkExists(mayCreate);
    String where = url != null ? url : "covey:file:" + escape(String.valueOf(data));
    if (user == null) {
      return Covey.connect(where);
    }
    String password = terminal.password(passwordFile, PASSWORD_VARIABLE);
    return Covey.connect(where, user, Objects.requireNonNull(password));
  }

  /** Whoever can open a queue manager's directory owns it, and so needs no sign-on to run MQSC. */
  Administrator administer(Terminal terminal, boolean mayCreate) {
    check(terminal);
    if (data == null || user != null) {
      MqConnection connection = connect(terminal, mayCreate);
      return new Administrator(connection::command, connection::close);
    }
    checkExists(mayCreate);
    QueueManager manager = QueueManager.start(data, null);
    return new Administrator(manager::command, manager::close);
  }

  private void checkExists(boolean mayCreate) {
    if (data != null && !mayCreate && !JournalInspector.holdsJournal(data)) {
      throw new CommandFailure(
          "there is no queue manager in "
              + data
              + "; 'covey put --create' or 'covey mqsc' makes one");
    }
  }

  private static String escape(String path) {
    return URLEncoder.encode(path, StandardCharsets.UTF_8).replace("+", "%20").replace("%2F", "/");
  }

  private ParameterException wrong(String cause) {
    return new ParameterException(command.commandLine(), cause);
  }
}
