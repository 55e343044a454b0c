package io.coveymq.client;

import io.coveymq.mqi.MqConsumer;
import io.coveymq.mqi.MqSession;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The threads that serve a connection's listening sessions. One that has finished with a session
 * goes on to the next that is ready, which costs far less than waking a thread for each. Any
 * listener may block, so before calling one a thread makes sure that another attends to the rest.
 */
final class ListenerThreads {
  private static final Logger LOG = LoggerFactory.getLogger(ListenerThreads.class);

  private final Exchange exchange;
  private final Consumer<String> failConnection;

  /** Where the attending thread waits. */
  private final Lane lane = new Lane(0);

  private final ArrayDeque<Member> ready = new ArrayDeque<>();
  private final Runnable work = this::work;
  private @Nullable ExecutorService threads;
  private int members;
  private int idleMembers;
  private boolean warnedOfThreads;

  /** Whether some thread waits for the next ready session, or is on its way to it. */
  private boolean attended;

  /** A listening session: idle, ready or being served. */
  private final class Member {
    final ClientSession session;
    final MqSession.Server server;
    final Waiters.Waiter watch = new Waiters.Waiter(this::isDue, this::onDue);
    List<MqConsumer> consumers = List.of();
    boolean idle;

    Member(ClientSession session, MqSession.Server server) {
      this.session = session;
      this.server = server;
    }

    private boolean isDue() {
      return idle && session.needsAttention(consumers);
    }

    private void onDue() {
      idle = false;
      idleMembers--;
      ready.add(this);
      exchange.waiters.touch(lane);
    }
  }

  ListenerThreads(Exchange exchange, Consumer<String> failConnection) {
    this.exchange = exchange;
    this.failConnection = failConnection;
  }

  /** The session must have been woken, so that its server is asked for its consumers. */
  void add(ClientSession session, MqSession.Server server) {
    if (members++ == 0) {
      threads = Executors.newCachedThreadPool(ListenerThreads::newThread);
    }
    var member = new Member(session, server);
    exchange.waiters.addStanding(session.lane, member.watch);
    ready.add(member);
    exchange.waiters.touch(lane);
    ExecutorService summoned = summonIfNeeded();
    if (summoned != null) {
      try {
        summoned.execute(work);
      } catch (OutOfMemoryError noThread) {
        cancelSummons(noThread);
        if (members == 1) {
          ready.remove(member);
          remove(member);
          throw noThread;
        }
      }
    }
  }

  private void work() {
    try {
      exchange.run(this::serveWhileNeeded);
    } catch (RuntimeException | Error e) {
      exchange.run(() -> giveUp(e));
      LOG.error("COV5008 Calling the message listeners failed, which ends their connection", e);
    }
  }

  private void serveWhileNeeded() {
    exchange.waiters.onArrival();
    attended = false;
    while (!ready.isEmpty() || attend()) {
      advance(ready.remove());
    }
  }

  /**
   * A call was cut short, so nobody knows which messages the connection holds. Its end gives them
   * all back, and tells the application.
   */
  private void giveUp(Throwable failure) {
    failConnection.accept("calling its message listeners failed with " + failure);
    while (!ready.isEmpty()) {
      remove(ready.remove());
    }
  }

  /** Waits for a session to be ready. Returns false if this thread is not needed for that. */
  private boolean attend() {
    if (attended) {
      return false;
    }
    attended = true;
    exchange.await(lane, () -> !ready.isEmpty() || idleMembers == 0, Exchange.FOR_EVER, false);
    attended = false;
    return !ready.isEmpty();
  }

  private void advance(Member member) {
    ClientSession session = member.session;
    if (session.lane.closed || exchange.isEnded()) {
      remove(member);
    } else if (session.takeWake()) {
      serve(member, null);
    } else {
      MqConsumer consumer = session.nextWithResult(member.consumers);
      if (consumer == null) {
        requeue(member);
      } else {
        serve(member, consumer);
      }
    }
  }

  private void serve(Member member, @Nullable MqConsumer consumer) {
    ExecutorService summoned = summonIfNeeded();
    List<MqConsumer> next = null;
    try {
      exchange.unlock();
      if (summoned != null) {
        startOrDoWithout(summoned);
      }
      next = member.server.serve(consumer);
    } finally {
      exchange.lock();
      if (next == null) {
        remove(member);
      } else {
        member.consumers = next;
        requeue(member);
      }
    }
  }

  private void requeue(Member member) {
    if (member.session.needsAttention(member.consumers)) {
      ready.add(member);
    } else {
      member.idle = true;
      idleMembers++;
      exchange.outbox.onWait();
    }
  }

  private void remove(Member member) {
    exchange.waiters.removeStanding(member.session.lane, member.watch);
    if (--members == 0) {
      Objects.requireNonNull(threads).shutdown();
    }
  }

  /** Returns where the caller must start one more thread, or null. */
  private @Nullable ExecutorService summonIfNeeded() {
    if (attended || (ready.isEmpty() && idleMembers == 0)) {
      return null;
    }
    attended = true;
    exchange.waiters.expectArrival();
    return Objects.requireNonNull(threads);
  }

  private void startOrDoWithout(ExecutorService summoned) {
    try {
      summoned.execute(work);
    } catch (OutOfMemoryError noThread) {
      exchange.run(() -> cancelSummons(noThread));
    }
  }

  /** Otherwise every flush of the connection would be left to a thread that never comes. */
  private void cancelSummons(OutOfMemoryError noThread) {
    attended = false;
    exchange.waiters.onArrival();
    if (!warnedOfThreads) {
      warnedOfThreads = true;
      LOG.warn("COV5007 Cannot start a thread for message listeners: {}", noThread.getMessage());
    }
  }

  private static Thread newThread(Runnable task) {
    var thread = new Thread(task, "covey-message-listener");
    // A program that has set its listeners may let its main method return.
    thread.setDaemon(false);
    return thread;
  }
}
