package io.coveymq.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The benchmark's command line: runs each provider in turn and prints the report. */
@Command(
    name = "benchmarks/run",
    sortOptions = false,
    usageHelpWidth = 100,
    description = "Measures Covey, Apache Artemis and ActiveMQ Classic with the same JMS code.",
    footer = "%nIn a JVM argument, {provider} stands for the provider's name.")
public final class Comparison implements Callable<Integer> {
  private static final List<Workload> PACED =
      List.of(Workload.STREAM, Workload.DURABLE1, Workload.DURABLE16);

  @Option(
      names = {"-p", "--providers"},
      split = ",",
      paramLabel = "NAME",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  private List<Provider> providers = List.of(Provider.values());

  @Mixin private Plan plan = new Plan();

  @Mixin private Launcher launcher = new Launcher();

  @Option(
      names = "--latency",
      description = {
        "Then time each message at half the better peer's rate, while the journal compacts.",
        "For stream, durable1 and durable16."
      })
  private boolean latency;

  @Option(
      names = "--floor",
      description = "Instead, time bare round trips over loopback, without and with a sync.")
  private boolean floor;

  @Option(
      names = "--growth",
      description = "Instead, show Covey's time and memory at ten times the usual sizes.")
  private boolean growth;

  @Option(
      names = "--first-message",
      description = "Instead, time an embedded broker from JVM start to its first message.")
  private boolean firstMessage;

  @Option(
      names = "--bridge",
      description = {
        "Instead, move persistent messages between two servers: by Covey's channel and by",
        "Artemis's core bridge, or with --postgres by IGQ and by a bridge into the JDBC store."
      })
  private boolean bridge;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private Comparison() {}

  /** Exits with 1 if any figure is missing because its trial failed. */
  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Comparison()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    String mistake = findMistake();
    if (mistake != null) {
      System.err.println(mistake);
      return CommandLine.ExitCode.USAGE;
    }
    if (floor) {
      try (Scratch scratch = new Scratch(launcher.data, Provider.COVEY)) {
        System.out.println("round trips: " + Floor.roundTrips(scratch.path(), false, plan));
        System.out.println("with a sync: " + Floor.roundTrips(scratch.path(), true, plan));
      }
      return CommandLine.ExitCode.OK;
    }
    if (growth) {
      return showGrowth();
    }
    if (bridge) {
      return new Bridging(launcher, plan).compare(providers)
          ? CommandLine.ExitCode.OK
          : CommandLine.ExitCode.SOFTWARE;
    }
    if (firstMessage) {
      timeFirstMessage(Provider.COVEY);
      timeFirstMessage(Provider.ARTEMIS);
      return CommandLine.ExitCode.OK;
    }
    if (!plan.paces.isEmpty()) {
      return showLatency() ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
    }
    List<Result> results = new ArrayList<>();
    for (Provider provider : providers) {
      launcher.run(provider, plan).forEach(line -> results.add(Result.parse(line)));
    }
    Report report = new Report(providers, plan, results);
    System.out.printf(
        "%nJava %s, %s, %d cores, heaps of %s; %s s of warm-up, %s s for each figure%n%n%s",
        Runtime.version(),
        System.getProperty("os.arch"),
        Runtime.getRuntime().availableProcessors(),
        launcher.heap,
        plan.warmUpSeconds,
        plan.measureSeconds,
        report.table());
    boolean complete = report.isComplete();
    if (complete && latency) {
      for (Workload workload : plan.workloads()) {
        plan.paces.put(workload, report.betterPeer(workload, plan.modes(workload).get(0)) / 2);
      }
      complete = showLatency();
    }
    return complete ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
  }

  private @Nullable String findMistake() {
    if (plan.measureSeconds <= 0 || plan.warmUpSeconds < 0 || launcher.syncDelayMillis < 0) {
      return "--measure must be positive, and --warm-up and --sync-delay must not be negative";
    }
    if (plan.twoMembers && !plan.postgres) {
      return "--two-members needs --postgres";
    }
    boolean embedded = plan.transport == Address.Transport.EMBEDDED;
    if ((plan.postgres && embedded)
        || (launcher.syncDelayMillis > 0 && (plan.postgres || embedded))) {
      return "--postgres, --sync-delay and --transport=EMBEDDED exclude each other";
    }
    if (latency
        && (!PACED.containsAll(plan.workloads()) || providers.equals(List.of(Provider.COVEY)))) {
      return "--latency needs a peer, and --workloads from " + PACED;
    }
    if (!plan.paces.isEmpty()
        && !(PACED.containsAll(plan.workloads())
            && plan.paces.keySet().containsAll(plan.workloads()))) {
      return "--pace needs a rate for each of --workloads, which must be from " + PACED;
    }
    return null;
  }

  /** Returns whether every trial succeeded. */
  private boolean showLatency() throws Exception {
    List<String> rows = new ArrayList<>();
    for (Provider provider : providers) {
      rows.addAll(launcher.run(provider, plan));
    }
    System.out.printf("%n%s%n", LatencyReport.table(rows));
    return rows.size() == providers.size() * plan.workloads().size();
  }

  private int showGrowth() throws IOException, InterruptedException {
    try (Scratch scratch = new Scratch(launcher.data, Provider.COVEY)) {
      List<String> command = launcher.jvmArguments(Provider.COVEY);
      command.add(0, Jvm.tool("java"));
      command.addAll(List.of(Growth.class.getName(), scratch.path().toString()));
      return new ProcessBuilder(command).inheritIO().start().waitFor();
    }
  }

  private void timeFirstMessage(Provider provider) throws IOException, InterruptedException {
    try (Scratch scratch = new Scratch(launcher.data, provider)) {
      System.out.println(FirstMessage.time(provider, launcher.classPath(provider), scratch.path()));
    }
  }
}
