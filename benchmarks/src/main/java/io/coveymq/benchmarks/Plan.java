package io.coveymq.benchmarks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** What each client JVM is to measure. */
final class Plan {
  @Option(
      names = {"-w", "--workloads"},
      split = ",",
      paramLabel = "NAME",
      description = {
        "Any of ${COMPLETION-CANDIDATES}.",
        "Default: the first nine, or in PostgreSQL durable1, durable16, batch and xa."
      })
  private List<Workload> chosen = List.of();

  @Option(names = "--survey", description = "Run all the workloads after the first nine.")
  private boolean survey;

  @Option(
      names = "--transport",
      paramLabel = "KIND",
      description = "One of ${COMPLETION-CANDIDATES}. Default: TCP.")
  Address.Transport transport = Address.Transport.TCP;

  @Option(
      names = "--pace",
      paramLabel = "WORKLOAD=RATE",
      description = "Like --latency, but at this rate a second. Give one for each workload.")
  Map<Workload, Double> paces = new EnumMap<>(Workload.class);

  @Option(
      names = "--postgres",
      description = "Store in a new PostgreSQL: Covey's shared queues, and the peers' JDBC stores.")
  boolean postgres;

  @Option(
      names = "--two-members",
      description = {
        "With --postgres: Covey's producers use one member and its consumers another,",
        "and XA sessions alternate. Also times a message to an idle consumer."
      })
  boolean twoMembers;

  @Option(
      names = "--progress",
      description = "Print the rate and the tables' size each minute, for a long --measure.")
  boolean progress;

  @Option(
      names = "--acknowledge",
      split = ",",
      paramLabel = "MODE",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: both.")
  List<Acknowledge> modes = List.of(Acknowledge.values());

  @Option(
      names = "--warm-up",
      paramLabel = "SECONDS",
      description = "Unmeasured time for each provider, divided among the workloads. Default: 40.")
  double warmUpSeconds = 40;

  @Option(
      names = "--measure",
      paramLabel = "SECONDS",
      description = "Measured time for each figure, after a quarter as much lead-in. Default: 8.")
  double measureSeconds = 8;

  @Option(
      names = "--connections",
      paramLabel = "LAYOUT",
      description = {
        "SHARED: one for producers and one for consumers. SEPARATE: one for each session.",
        "Default: SHARED for Covey, and for each peer whichever suits it."
      })
  @Nullable Layout layout;

  @Option(
      names = "--delivery",
      paramLabel = "STYLE",
      description = "RECEIVE or LISTENER. Default: LISTENER for fanout and rpc, otherwise RECEIVE.")
  @Nullable Delivery delivery;

  static Plan parse(String[] args, int from) {
    return CommandLine.populateCommand(new Plan(), Arrays.copyOfRange(args, from, args.length));
  }

  /** The queues that a server needs for this plan. */
  List<String> queues() {
    return Stream.concat(Stream.of(Workload.DURABLE1), workloads().stream())
        .distinct()
        .flatMap(workload -> workload.queues().stream())
        .collect(Collectors.toCollection(() -> new ArrayList<>(Churn.QUEUES)));
  }

  List<Workload> workloads() {
    if (!chosen.isEmpty()) {
      return chosen;
    }
    if (survey) {
      return Workload.SURVEY;
    }
    return postgres
        ? List.of(Workload.DURABLE1, Workload.DURABLE16, Workload.BATCH, Workload.XA)
        : Workload.MAIN;
  }

  double leadInSeconds() {
    return progress ? 0 : measureSeconds / 4;
  }

  /** The parts in which a figure is measured. */
  int slices() {
    return progress ? (int) Math.ceil(measureSeconds / 60) : 8;
  }

  List<Acknowledge> modes(Workload workload) {
    return workload.modes().stream().filter(modes::contains).toList();
  }

  /** The options that give another JVM this plan. */
  List<String> arguments() {
    List<String> arguments = new ArrayList<>();
    workloads().forEach(workload -> arguments.add("--workloads=" + workload.name()));
    modes.forEach(mode -> arguments.add("--acknowledge=" + mode));
    Stream.ofNullable(layout).forEach(given -> arguments.add("--connections=" + given));
    Stream.ofNullable(delivery).forEach(given -> arguments.add("--delivery=" + given));
    paces.forEach((workload, rate) -> arguments.add("--pace=" + workload.name() + "=" + rate));
    arguments.add("--transport=" + transport);
    arguments.add("--progress=" + progress);
    arguments.add("--warm-up=" + warmUpSeconds);
    arguments.add("--measure=" + measureSeconds);
    return arguments;
  }
}
