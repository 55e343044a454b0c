package io.coveymq.client;

import io.coveymq.client.Routes.Fit;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Reason;
import io.coveymq.protocol.Answer;
import io.coveymq.protocol.Call;
import io.coveymq.protocol.Link;
import io.coveymq.protocol.Request;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * After a break, finds the same queue manager again, or another member of its group, and resumes.
 * It runs on a worker thread.
 */
final class Reconnection {
  private static final Logger LOG = LoggerFactory.getLogger(Reconnection.class);
  private static final long FIRST_DELAY_NANOS = 20_000_000;
  private static final long ASK_AGAIN_NANOS = 200_000_000;

  /** How long a connection that may move stays with a member that has lost its group. */
  private static final long STAY_NANOS = 1_000_000_000;

  private final ClientConnection connection;
  private final Exchange exchange;
  private final Routes routes;
  private final ConnectionSettings settings;
  private final Request connect;
  private boolean running;
  private volatile String lastProblem = "";

  Reconnection(
      ClientConnection connection, Routes routes, ConnectionSettings settings, Request connect) {
    this.connection = connection;
    this.exchange = connection.exchange;
    this.routes = routes;
    this.settings = settings;
    this.connect = connect;
  }

  /** For a connection that may use any member. */
  static Fit fitOfMember(Answer.Connected member) {
    return member.groupAway() ? Fit.LAST_RESORT : Fit.GOOD;
  }

  void begin(String cause) {
    lastProblem = cause;
    if (settings.reconnectTimeoutMillis() == 0) {
      connection.fail(cause);
    } else if (!running) {
      running = true;
      if (!connection.peer().groupAway()) {
        LOG.warn(
            "COV5001 Lost the link to {} ({}); reconnecting", connection.queueManagerName(), cause);
      }
      exchange.upkeep.offload(this::reconnectOrFail);
    }
  }

  /** Sees to what a link still needs, if its member has lost the group. */
  void watch(Link link, InterruptedCalls interrupted) {
    if (!interrupted.areSettled() || wantsAnotherMember()) {
      exchange.upkeep.offload(() -> exchange.run(() -> awaitGroup(link, interrupted)));
    }
  }

  private void awaitGroup(Link link, InterruptedCalls interrupted) {
    long startNanos = System.nanoTime();
    while (!interrupted.areSettled() || wantsAnotherMember()) {
      if (exchange.await(exchange.lane, () -> !exchange.isOn(link), ASK_AGAIN_NANOS, false)) {
        return;
      }
      interrupted.askOutcomes();
      if (!exchange.isOn(link)) {
        return;
      }
      interrupted.settle();
      if (wantsAnotherMember()
          && exchange.calls.isEmpty()
          && System.nanoTime() - startNanos > STAY_NANOS) {
        exchange.breakLink(link, "it cannot reach its group");
        return;
      }
    }
  }

  /** A member that regains its group cuts such a link, so its first answer holds for the link. */
  private boolean wantsAnotherMember() {
    return connection.peer().groupAway()
        && connection.canMove()
        && routes.areSeveral()
        && settings.reconnectTimeoutMillis() > 0;
  }

  private void reconnectOrFail() {
    try {
      reconnect();
    } catch (RuntimeException e) {
      fail("reconnecting was refused: " + Exchange.describe(e));
    } catch (Error e) {
      // Nothing else would ever resume the connection, or end the gets that wait on it.
      fail("reconnecting failed with " + e);
    }
  }

  private void reconnect() {
    long deadlineNanos =
        System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(settings.reconnectTimeoutMillis());
    long longestDelayNanos = TimeUnit.MILLISECONDS.toNanos(settings.reconnectDelayMillis());
    long delayNanos = Math.min(FIRST_DELAY_NANOS, longestDelayNanos);
    while (!tryEachRoute()) {
      long leftNanos = deadlineNanos - System.nanoTime();
      if (leftNanos <= 0) {
        fail(
            "it did not come back within the reconnectTimeoutMillis of %d (%s)"
                .formatted(settings.reconnectTimeoutMillis(), lastProblem));
        return;
      }
      // The jitter keeps a restarted server's clients from arriving all at once.
      long pauseNanos =
          Math.min(leftNanos, ThreadLocalRandom.current().nextLong(delayNanos / 2, delayNanos));
      if (exchange.get(() -> exchange.await(exchange.lane, exchange::isEnded, pauseNanos, false))) {
        return;
      }
      delayNanos = Math.min(2 * delayNanos, longestDelayNanos);
    }
  }

  /** Returns whether the connection has resumed or ended. */
  private boolean tryEachRoute() {
    if (connection.canMove()) {
      routes.preferAnother();
    }
    Routes.Round round =
        routes.tryEach(
            () -> new Call(exchange.get(exchange::nextCallId), 0, true, connect), this::fit);
    Handshake handshake = round.handshake();
    if (handshake != null) {
      return exchange.get(() -> resume(handshake));
    }
    lastProblem = round.problems();
    LOG.debug("Could not reconnect: {}", lastProblem);
    if (round.onlyOtherData()) {
      fail(lastProblem + "; open a new connection to use it");
    }
    return round.onlyOtherData();
  }

  private Fit fit(Answer.Connected found) {
    Answer.Connected former = connection.peer();
    UUID groupId = former.groupId();
    boolean sameGroup = groupId != null && groupId.equals(found.groupId());
    if (sameGroup && connection.canMove()) {
      return fitOfMember(found);
    }
    if (found.storeId().equals(former.storeId())) {
      return Fit.GOOD;
    }
    boolean replaced = found.queueManagerName().equals(former.queueManagerName());
    return sameGroup && !replaced ? Fit.OTHER_MEMBER : Fit.OTHER_DATA;
  }

  private boolean resume(Handshake handshake) {
    if (isOver()) {
      handshake.link().close();
      return true;
    }
    connection.attach(handshake);
    if (handshake.peer().groupId() != null) {
      // This fences the old link, on whichever member that is.
      exchange.tell(exchange.lane, new Request.AskOutcome(), Urgency.LATER);
    }
    if (!holdTag(handshake.link())) {
      return isOver();
    }
    connection.restore();
    var interrupted = new InterruptedCalls(connection);
    interrupted.askOutcomes();
    if (!exchange.hasLink()) {
      return isOver();
    }
    interrupted.settle();
    running = false;
    exchange.resume();
    if (!handshake.peer().groupAway()) {
      LOG.info(
          "COV5002 Reconnected to {} at {}",
          connection.queueManagerName(),
          handshake.route().name());
    }
    watch(handshake.link(), interrupted);
    return true;
  }

  /** Nothing else may come back before the tag, which a dead member keeps until its lease ends. */
  private boolean holdTag(Link link) {
    if (settings.tag() != null) {
      Answer.Refused refusal =
          exchange.callIfLinked(exchange.lane, new Request.HoldTag(settings.tag())).refusal();
      if (refusal != null) {
        MqException cause = refusal.toException();
        if (cause.reason() == Reason.CONN_TAG_NOT_USABLE) {
          throw cause;
        }
        exchange.breakLink(link, Exchange.describe(cause));
      }
    }
    return exchange.hasLink();
  }

  private boolean isOver() {
    return exchange.lane.closed || exchange.isEnded();
  }

  private void fail(String why) {
    exchange.run(() -> connection.fail(why));
  }
}
