package io.coveymq.ra;

import io.coveymq.jms.ContainerJms;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Names;
import io.coveymq.mqi.Reason;
import io.coveymq.mqi.Source;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import jakarta.resource.spi.work.HintsContext;
import jakarta.resource.spi.work.Work;
import jakarta.resource.spi.work.WorkContext;
import jakarta.resource.spi.work.WorkContextProvider;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one message-driven bean connected. It is one long-running work, which tries again after any
 * failure and is the first worker of each connection's {@link Crew}.
 */
final class Activation implements Work, WorkContextProvider {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(Activation.class);
  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final long LONGEST_PAUSE_MILLIS = 2000;

  /** A failure after a run of this length is news, even if it is the same as the last. */
  private static final long STEADY_NANOS = TimeUnit.SECONDS.toNanos(5);

  /** Deployment waits this long for a first attempt, so a new subscription misses nothing. */
  private static final long FIRST_ATTEMPT_MILLIS = 2000;

  private final transient Deployment deployment;
  private final transient MessageEndpointFactory endpoints;
  private final CoveyActivationSpec spec;
  private final transient Reception reception;
  private final String name;
  private final transient CountDownLatch attempted = new CountDownLatch(1);
  private final transient CountDownLatch released = new CountDownLatch(1);
  private transient volatile @Nullable Plan plan;
  private transient volatile @Nullable Crew crew;
  private volatile @Nullable String obstacle = "its first connection";
  private volatile boolean standingBy;
  private String logged = "";
  private boolean waitIsInLog;

  private record Plan(Target target, Source source) {}

  Activation(Deployment deployment, MessageEndpointFactory endpoints, CoveyActivationSpec spec)
      throws ResourceException {
    Class<?> bean = endpoints.getEndpointClass();
    AnnotatedProperties.check(bean);
    this.deployment = deployment;
    this.endpoints = endpoints;
    this.spec = spec;
    this.reception = Reception.of(spec);
    this.name =
        "%s on %s"
            .formatted(
                bean == null ? "A bean" : bean.getSimpleName(),
                Names.quote(reception.destination()));
  }

  void start() throws ResourceException {
    try {
      plan();
    } catch (NamingException e) {
      LOG.debug("The server may bind the name later", e);
    }
    deployment.workManager().scheduleWork(this);
    waitFor(attempted, FIRST_ATTEMPT_MILLIS);
  }

  @Override
  public List<WorkContext> getWorkContexts() {
    var hints = new HintsContext();
    hints.setHint(HintsContext.LONGRUNNING_HINT, true);
    return List.of(hints);
  }

  @Override
  public void run() {
    long pauseMillis = FIRST_PAUSE_MILLIS;
    while (!isReleased()) {
      long startNanos = System.nanoTime();
      try {
        receive();
      } catch (ResourceException | NamingException | JMSException | RuntimeException | Error e) {
        if (obstacle == null && System.nanoTime() - startNanos > STEADY_NANOS) {
          logged = "";
          pauseMillis = FIRST_PAUSE_MILLIS;
        }
        report(e);
      }
      attempted.countDown();
      if (!waitFor(released, pauseMillis)) {
        break;
      }
      pauseMillis = Math.min(2 * pauseMillis, LONGEST_PAUSE_MILLIS);
    }
    standingBy = false;
    obstacle = "the server has ended its work";
  }

  /** Begins to stop. Deliveries in progress go on. */
  @Override
  public void release() {
    released.countDown();
    Crew present = crew;
    if (present != null) {
      present.dismiss();
    }
  }

  void awaitEnd() {
    Crew present = crew;
    if (present != null) {
      present.close();
    }
  }

  void sweep() {
    Crew present = crew;
    if (present != null) {
      present.sweep();
    }
  }

  boolean isFor(MessageEndpointFactory someEndpoints, ActivationSpec someSpec) {
    return endpoints.equals(someEndpoints) && spec.equals(someSpec);
  }

  boolean isAiling() {
    return obstacle != null && !standingBy;
  }

  String status() {
    String cause = obstacle;
    return name + (cause == null ? " is receiving" : " waits: " + cause);
  }

  private Plan plan() throws ResourceException, NamingException {
    Plan known = plan;
    if (known == null) {
      Target target = spec.target(deployment.target());
      known =
          new Plan(
              reception.tagged(target),
              reception.source(endpoints.getActivationName(), target.clientId()));
      plan = known;
    }
    return known;
  }

  private void receive() throws ResourceException, NamingException, JMSException {
    Plan known = plan();
    var jms = new ContainerJms(known.target().url());
    boolean transacted = Endpoint.isTransacted(endpoints);
    int mode = transacted ? Session.SESSION_TRANSACTED : reception.sessionMode();
    Connections.Line line = deployment.connections().openOrShare(known.target());
    try (var hired =
        new Crew(
            name,
            reception,
            deployment.workManager(),
            line,
            () -> furtherLine(known.target(), line),
            connection ->
                new Endpoint(
                    endpoints,
                    jms.feed(connection, known.source(), mode),
                    transacted,
                    deployment.server()))) {
      crew = hired;
      if (!isReleased()) {
        line.claimClientId();
        hired.lead(this::onReceiving);
      }
    } finally {
      crew = null;
    }
  }

  /**
   * On a shared link, each worker's answers wait for the syncs of the others. Over a network the
   * workers share one all the same, so that all of them are at the same member of a group.
   */
  private Connections.Line furtherLine(Target target, Connections.Line first) {
    return target.url().isEmbedded() && target.clientId() == null
        ? deployment.connections().open(target)
        : first.share();
  }

  private void onReceiving() {
    obstacle = null;
    attempted.countDown();
    if (waitIsInLog) {
      waitIsInLog = false;
      LOG.info("COV5203 {}", status());
    }
  }

  private void report(Throwable failure) {
    String cause =
        failure instanceof MqException ? String.valueOf(failure.getMessage()) : failure.toString();
    standingBy =
        failure instanceof MqException refusal
            && refusal.reason() == Reason.CONN_TAG_IN_USE
            && !refusal.detail().endsWith("in doubt");
    obstacle = cause;
    if (!cause.equals(logged) && !isReleased()) {
      logged = cause;
      waitIsInLog = true;
      if (standingBy) {
        LOG.info("COV5204 {}", status());
      } else {
        LOG.warn("COV5202 {}", status(), failure instanceof MqException ? null : failure);
      }
    }
  }

  private boolean isReleased() {
    return released.getCount() == 0;
  }

  /** Returns false if interrupted, which is how a server ends its threads. */
  private static boolean waitFor(CountDownLatch latch, long millis) {
    try {
      boolean unused = latch.await(millis, TimeUnit.MILLISECONDS);
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
