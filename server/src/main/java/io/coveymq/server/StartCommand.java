package io.coveymq.server;

import io.coveymq.CoveyUrl;
import io.coveymq.engine.QueueManager;
import io.coveymq.mqi.CommandResult;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Names;
import io.coveymq.mqsc.Script;
import io.coveymq.server.web.WebServer;
import io.coveymq.wire.Listener;
import io.coveymq.wire.ListenerSettings;
import io.coveymq.wire.Tls;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "start", description = "Run a queue manager as a server, until SIGTERM or Ctrl-C.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class StartCommand implements Callable<Integer> {
  private static final Logger LOG = LoggerFactory.getLogger(StartCommand.class);

  private final Terminal terminal;

  @Spec private CommandSpec command;

  @Option(names = "--data", paramLabel = "DIR", description = "Made if missing. Default: data.")
  private Path data = Path.of("data");

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The queue manager's name. Default: the one in DIR, or else QM1.")
  private @Nullable String name;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "0 picks a free port. Default: ${DEFAULT-VALUE}.")
  private int port = CoveyUrl.DEFAULT_PORT;

  @Option(
      names = "--bind",
      paramLabel = "ADDR",
      description = "Any but a loopback address needs users and TLS. Default: 127.0.0.1.")
  private InetAddress address = InetAddress.getLoopbackAddress();

  @Option(names = "--mqsc", paramLabel = "FILE", description = "Run this before opening the port.")
  private @Nullable Path scriptFile;

  @Mixin private GroupOptions group;

  @Mixin private ConsoleOptions consoleOptions;

  @Option(
      names = "--max-connections",
      paramLabel = "N",
      description = "Turn away clients beyond this number. Default: ${DEFAULT-VALUE}.")
  private int maxConnections = ListenerSettings.DEFAULTS.maxConnections();

  @Mixin private ServerTls tlsOptions;

  StartCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    checkOptions();
    Tls tls = tlsOptions.load(terminal);
    var settings =
        new ListenerSettings(tls, maxConnections, ListenerSettings.DEFAULTS.connectMillis());
    String script = scriptFile == null ? "" : new Input(terminal.in(), scriptFile).text();
    requireSuccess(Script.vet(script), "nothing in it was run");
    try (QueueManager manager = QueueManager.start(data, name, group.settings(terminal))) {
      requireSuccess(manager.command(script), "its other commands were run");
      requireUsersForOtherHosts(manager);
      try (Listener listener =
              Listener.start(manager, new InetSocketAddress(address, port), settings);
          WebServer console = consoleOptions.open(manager, address, tls)) {
        return serve(manager, listener, console);
      }
    }
  }

  private void checkOptions() {
    Ports.check(command, "--port", port);
    consoleOptions.check();
    if (maxConnections < 1) {
      throw new ParameterException(command.commandLine(), "--max-connections must be at least 1");
    } else if (!address.isLoopbackAddress() && !tlsOptions.isOn()) {
      throw new ParameterException(
          command.commandLine(),
          "--bind "
              + address.getHostAddress()
              + " is not a loopback address. Serving other hosts needs users and TLS; give"
              + " --key-store");
    }
    try {
      if (name != null) {
        Names.checkQueueManager(name);
      }
    } catch (MqException e) {
      throw new ParameterException(command.commandLine(), "--name: " + e.detail(), e);
    }
  }

  private void requireUsersForOtherHosts(QueueManager manager) {
    if (!address.isLoopbackAddress()) {
      if (!manager.hasUsers()) {
        throw new CommandFailure(
            "serving other hosts needs users; add one with 'covey user add NAME --data "
                + data
                + "'");
      }
      manager.keepLastUser();
    }
  }

  /** What an earlier start defined is no failure, or a restart after a crash would be refused. */
  private void requireSuccess(List<CommandResult> results, String consequence) {
    List<CommandResult> failures =
        results.stream().filter(result -> !result.ok() && !result.foundExisting()).toList();
    failures.forEach(failure -> terminal.warn(Scripts.describe(failure)));
    if (!failures.isEmpty()) {
      throw new CommandFailure("not started, because of " + scriptFile + "; " + consequence);
    }
    long kept = results.stream().filter(CommandResult::foundExisting).count();
    if (kept > 0) {
      terminal.warn(
          "%s: kept %d of its objects as they were, since they exist; REPLACE redefines one"
              .formatted(scriptFile, kept));
    }
  }

  private int serve(QueueManager manager, Listener listener, @Nullable WebServer console) {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  LOG.info("COV9001 {} is stopping", manager.name());
                  // In this order, so that the last answers still reach their clients.
                  manager.close();
                  listener.close();
                  LOG.info("COV9002 {} has stopped", manager.name());
                },
                "covey-shutdown"));
    terminal.println(
        "listening on "
            + NetUtil.toSocketAddressString(NetUtil.toAddressString(address), listener.port()));
    if (console != null) {
      terminal.println("console on " + console.url());
    }
    try {
      manager.stopped().join();
      return ExitCode.OK;
    } catch (CompletionException e) {
      // The queue manager has logged the cause.
      return ExitCode.SOFTWARE;
    }
  }
}
