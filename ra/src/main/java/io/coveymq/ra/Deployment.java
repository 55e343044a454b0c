package io.coveymq.ra;

import jakarta.resource.ResourceException;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.UnavailableException;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import jakarta.resource.spi.work.WorkManager;
import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** All that an adapter has between its start and its stop. */
final class Deployment {
  private static final long SWEEP_MILLIS = 1000;

  /** The running deployments of this archive that have a URL. */
  private static final List<Deployment> WITH_TARGET = new CopyOnWriteArrayList<>();

  private final Connections connections = new Connections();
  private final List<Activation> activations = new CopyOnWriteArrayList<>();
  private final Map<CoveyActivationSpec, RecoveryResource> recovery = new ConcurrentHashMap<>();
  private final BootstrapContext server;
  private final WorkManager workManager;
  private final Timer timer;
  private final @Nullable Target target;
  private final @Nullable Health health;

  private Deployment(BootstrapContext server, @Nullable Target target) throws UnavailableException {
    this.server = server;
    this.workManager = server.getWorkManager();
    this.timer = server.createTimer();
    this.target = target;
    this.health = target == null ? null : new Health(connections, target, activations);
  }

  static Deployment start(BootstrapContext server, @Nullable Target target, String script)
      throws ResourceException {
    var deployment = new Deployment(server, target);
    try {
      deployment.begin(script);
      return deployment;
    } catch (ResourceException | RuntimeException e) {
      deployment.stop();
      throw e;
    }
  }

  /**
   * For each factory that an annotation defines, WildFly starts the adapter again with none of its
   * properties. So one without a URL stands for the one that has a URL, if there is just one.
   */
  Deployment serving() {
    List<Deployment> others = List.copyOf(WITH_TARGET);
    return target == null && others.size() == 1 ? others.get(0) : this;
  }

  Connections connections() {
    return connections;
  }

  @Nullable Target target() {
    return target;
  }

  BootstrapContext server() {
    return server;
  }

  WorkManager workManager() {
    return workManager;
  }

  void activate(MessageEndpointFactory endpoints, CoveyActivationSpec spec)
      throws ResourceException {
    var activation = new Activation(this, endpoints, spec);
    activation.start();
    activations.add(activation);
  }

  void deactivate(MessageEndpointFactory endpoints, ActivationSpec spec) {
    for (Activation activation : List.copyOf(activations)) {
      if (activation.isFor(endpoints, spec) && activations.remove(activation)) {
        activation.release();
        activation.awaitEnd();
      }
    }
  }

  XAResource recoveryFor(CoveyActivationSpec spec) {
    return recovery.computeIfAbsent(
        spec, unused -> new RecoveryResource(connections, () -> spec.target(target)));
  }

  void stop() {
    timer.cancel();
    WITH_TARGET.remove(this);
    if (health != null) {
      health.unregister();
    }
    activations.forEach(Activation::release);
    activations.forEach(Activation::awaitEnd);
    activations.clear();
    connections.close();
    if (target != null && target.url().isEmbedded()) {
      HostedQueueManager.stop(target.url());
    }
    BundledDriver.deregister();
  }

  private void begin(String script) throws ResourceException {
    if (target != null && target.url().isEmbedded()) {
      HostedQueueManager.start(connections, target, script);
    }
    if (health != null) {
      health.register();
      WITH_TARGET.add(this);
    }
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            activations.forEach(Activation::sweep);
          }
        },
        SWEEP_MILLIS,
        SWEEP_MILLIS);
  }
}
