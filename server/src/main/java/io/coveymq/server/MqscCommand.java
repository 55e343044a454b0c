package io.coveymq.server;

import io.coveymq.mqi.CommandResult;
import io.coveymq.mqsc.Script;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "mqsc", description = "Run an MQSC script, and print each command's result.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class MqscCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "The script. Default: standard input, or a prompt at a terminal.")
  private @Nullable Path file;

  @Option(
      names = "--verify",
      description = "Check the script and run nothing. Needs no queue manager.")
  private boolean verify;

  @Mixin private Target target;

  @Option(names = "--json", description = "Print each result as a line of JSON.")
  private boolean json;

  MqscCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    if (file == null && !verify && terminal.isInteractive()) {
      try (Administrator administrator = target.administer(terminal, true)) {
        Prompt.run(terminal, command -> print(administrator.run(command)));
      }
      return ExitCode.OK;
    }
    var script = new Input(terminal.in(), file);
    List<CommandResult> results = verify ? Script.verify(script.text()) : run(script);
    print(results);
    long failures = results.stream().filter(result -> !result.ok()).count();
    if (failures > 0) {
      throw new CommandFailure(failures + " of " + results.size() + " commands failed");
    }
    return ExitCode.OK;
  }

  private List<CommandResult> run(Input script) {
    target.check(terminal);
    String text = script.text();
    try (Administrator administrator = target.administer(terminal, true)) {
      return administrator.run(text);
    }
  }

  private void print(List<CommandResult> results) {
    for (CommandResult result : results) {
      terminal.println(json ? Terminal.json(result) : Scripts.describe(result));
    }
  }
}
