package io.coveymq.server;

import io.coveymq.Covey;
import io.coveymq.group.GroupSettings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that make a server a member of a queue-sharing group. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class GroupOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--group",
      paramLabel = "NAME",
      description = "Join this queue-sharing group, or create it.")
  private @Nullable String name;

  @Option(
      names = "--group-url",
      paramLabel = "JDBC_URL",
      description = "The group's database, as jdbc:postgresql://HOST/DATABASE?user=NAME.")
  private @Nullable String url;

  @Option(
      names = "--group-password-file",
      paramLabel = "FILE",
      description =
          "A file whose first line is the database's password. Default: "
              + Covey.GROUP_PASSWORD_VARIABLE
              + ".")
  private @Nullable Path passwordFile;

  /** Null for a queue manager on its own. */
  @Nullable GroupSettings settings(Terminal terminal) {
    if (name == null && url == null && passwordFile == null) {
      return null;
    }
    if (name == null || url == null) {
      throw new ParameterException(
          command.commandLine(), "a member needs both --group and --group-url");
    }
    String password = terminal.password(passwordFile, Covey.GROUP_PASSWORD_VARIABLE);
    try {
      GroupSettings settings = GroupSettings.of(name, url);
      return password == null ? settings : settings.withPassword(password);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(command.commandLine(), "--group-url: " + e.getMessage(), e);
    }
  }
}
