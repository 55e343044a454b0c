package io.coveymq.engine;

import io.coveymq.group.GroupSettings;
import io.coveymq.group.Membership;
import io.coveymq.journal.Store;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Reason;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that keeps a queue manager in its group. It alone waits for the database. */
final class GroupAgent {
  private static final Logger LOG = LoggerFactory.getLogger(GroupAgent.class);
  private static final long REJOIN_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private final QueueManager manager;
  private final Engine engine;
  private final Turns turns;
  private final Gathering gathering;
  private final Store store;
  private final GroupSettings settings;
  private final Thread thread;
  private volatile @Nullable Membership membership;
  private volatile boolean leaving;
  private String lastProblem = "";
  private long idleNanos;
  private Gathering.Start turnStart = new Gathering.Start(0, 0);

  GroupAgent(QueueManager manager, Engine engine, Store store, GroupSettings settings) {
    this.manager = manager;
    this.engine = engine;
    this.turns = engine.turns;
    this.gathering = engine.admission.gathering;
    this.store = store;
    this.settings = settings;
    this.thread =
        new Thread(() -> manager.guarded(this::run), "covey-" + manager.name() + "-group");
    thread.setDaemon(true);
  }

  /**
   * A member that has been in the group before starts without it, and serves its private queues.
   */
  void start() {
    try {
      takeTurn(join(), false);
    } catch (MqException e) {
      if (e.reason() != Reason.CF_NOT_AVAILABLE || engine.groupId == null) {
        throw e;
      }
      lose(e);
    }
    thread.start();
  }

  /** Takes a last turn, for what the links that have just ended give back. */
  void leave() {
    leaving = true;
    Membership present = membership;
    if (present != null) {
      present.wake();
    }
    LockSupport.unpark(thread);
    Upkeep.join(thread);
  }

  void abort() {
    Membership present = membership;
    if (present != null) {
      present.close();
    }
  }

  private void run() {
    while (manager.isRunning()) {
      boolean last = leaving;
      Membership present = membership;
      if (present == null && last) {
        break;
      }
      try {
        present = present != null ? present : join();
        takeTurn(present, last);
        if (last) {
          present.leave();
          break;
        }
        awaitWork(present);
      } catch (MqException e) {
        lose(e);
        LockSupport.parkNanos(REJOIN_PAUSE_NANOS);
      }
    }
    abort();
  }

  private void awaitWork(Membership present) {
    long nanos = idleNanos;
    do {
      present.idle(nanos);
      nanos = gathering.delayNanos(System.nanoTime());
    } while (nanos > 0);
  }

  private Membership join() {
    Membership joined = settings.join(manager.name(), engine.identity.storeId(), engine.runId);
    membership = joined;
    manager.step(() -> engine.adoptGroup(joined.groupId()));
    if (!joined.groupId().equals(engine.groupId)) {
      throw new MqException(
          Reason.Q_MGR_NAME_ERROR,
          manager.name()
              + " has work in doubt that only its former group can decide; join that one first");
    }
    manager.step(() -> turns.joined(joined));
    lastProblem = "";
    LOG.info("COV4000 {} has joined group {}", manager.name(), settings.groupName());
    return joined;
  }

  private void takeTurn(Membership present, boolean last) {
    present.begin();
    manager.step(
        () -> {
          turnStart = gathering.onSyncStart(System.nanoTime());
          turns.run(present);
          if (last) {
            turns.leave(present);
          }
        });
    // The private parts that this turn decides must be prepared for good before it commits.
    store.sync();
    if (!manager.isRunning()) {
      return;
    }
    present.commit();
    gathering.onSyncEnd(turnStart, System.nanoTime());
    manager.step(
        () -> {
          turns.committed();
          idleNanos = turns.idleNanos();
        });
    manager.sync();
  }

  private void lose(MqException cause) {
    if (!cause.detail().equals(lastProblem) && manager.isRunning()) {
      lastProblem = cause.detail();
      LOG.error(
          "COV4001 {} is out of group {}: {}", manager.name(), settings.groupName(), lastProblem);
    }
    if (membership != null) {
      abort();
      membership = null;
      manager.step(() -> turns.lost(cause.detail()));
      manager.sync();
    }
  }
}
