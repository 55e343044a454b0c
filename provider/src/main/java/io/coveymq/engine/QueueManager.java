package io.coveymq.engine;

import io.coveymq.group.GroupSettings;
import io.coveymq.journal.JournalOptions;
import io.coveymq.journal.JournalStore;
import io.coveymq.journal.Store;
import io.coveymq.mqi.CommandResult;
import io.coveymq.mqsc.Script;
import io.coveymq.mqsc.Statement;
import io.coveymq.protocol.BriefLock;
import io.coveymq.protocol.Link;
import io.coveymq.protocol.Service;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A running queue manager. Its callers drive it: each takes the lock for one short step, and syncs
 * outside it. Any thread may call.
 *
 * <p>If the store fails, or a step ends in an error of Covey's own, the queue manager stops at once
 * and leaves that step's batch unfinished. A restart then finds only what was whole.
 */
public final class QueueManager implements Service, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(QueueManager.class);

  /** A sync that is quicker than this costs a caller less than handing it to another thread. */
  private static final long QUICK_SYNC_NANOS = 400_000;

  private static final long HEALTHY_ROOM_BYTES = 1 << 20;

  private final ReentrantLock lock = new BriefLock();
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();
  private final AtomicBoolean syncClaimed = new AtomicBoolean();
  private final Store store;
  private final Engine engine;
  private final Gathering gathering = new Gathering(4 * QUICK_SYNC_NANOS);
  private final Upkeep upkeep = new Upkeep(this, gathering);
  private volatile @Nullable GroupAgent groupAgent;
  private volatile boolean running = true;

  private QueueManager(
      Store store, InstantSource clock, @Nullable String name, @Nullable String groupName) {
    this.store = store;
    try {
      engine = new Engine(store, clock, name, groupName);
      engine.endStep();
      store.sync();
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
  }

  /**
   * Opens the journal in a directory, which is made if need be.
   *
   * @param name null for the name that the data already has, or else QM1
   */
  public static QueueManager start(Path directory, @Nullable String name) {
    return start(directory, name, null);
  }

  /** Also joins a queue-sharing group, unless that is null. */
  public static QueueManager start(
      Path directory, @Nullable String name, @Nullable GroupSettings group) {
    return start(JournalStore.open(directory, JournalOptions.defaults()), name, group);
  }

  /** Starts on a store, which it closes when it stops. */
  public static QueueManager start(Store store, @Nullable String name) {
    return start(store, name, null);
  }

  /** Throws 2345 if it has never been in the group, and cannot reach it. */
  public static QueueManager start(
      Store store, @Nullable String name, @Nullable GroupSettings group) {
    return start(store, InstantSource.system(), name, group);
  }

  /** Likewise, with the clock for expiry, delays and retries. */
  public static QueueManager start(
      Store store, InstantSource clock, @Nullable String name, @Nullable GroupSettings group) {
    var manager = new QueueManager(store, clock, name, group == null ? null : group.groupName());
    manager.upkeep.start(store);
    if (group != null) {
      var agent = new GroupAgent(manager, manager.engine, store, group);
      manager.groupAgent = agent;
      try {
        agent.start();
      } catch (RuntimeException e) {
        manager.stop(null);
        throw e;
      }
    }
    manager.step(manager.engine::backOutInterrupted);
    manager.step(() -> manager.engine.moving.startSenders(manager));
    return manager;
  }

  /**
   * Makes a queue manager that does nothing by itself. The caller runs {@link #tick}, {@link
   * #syncNow} and {@link Store#maintainFiles}, so the same calls always give the same history.
   */
  public static QueueManager withoutThreads(
      Store store, InstantSource clock, @Nullable String name) {
    var manager = new QueueManager(store, clock, name, null);
    manager.step(manager.engine::backOutInterrupted);
    return manager;
  }

  public String name() {
    return engine.identity.name();
  }

  /** Completes once it has stopped: exceptionally, if a failure stopped it. */
  public CompletableFuture<Void> stopped() {
    return stopped.copy();
  }

  /** Whether connections have to sign on, and need authorities. */
  public boolean hasUsers() {
    return !engine.users.isEmpty();
  }

  /** Empty while all is well. */
  public Set<Ailment> ailments() {
    Set<Ailment> found = EnumSet.noneOf(Ailment.class);
    locked(
        () -> {
          if (!store.hasRoom(HEALTHY_ROOM_BYTES)) {
            found.add(Ailment.STORE_FULL);
          }
          if (engine.ledger.group.isConfigured() && !engine.ledger.group.isAvailable()) {
            found.add(Ailment.GROUP_UNREACHABLE);
          }
        });
    return running ? found : EnumSet.of(Ailment.STOPPED);
  }

  /**
   * Until it stops, refuses to delete its last user, which would give everybody every authority.
   */
  public void keepLastUser() {
    engine.users.keepLast();
  }

  /** Runs an MQSC script with every authority, and returns once its changes are durable. */
  public List<CommandResult> command(String script) {
    List<Statement> statements = Script.parse(script, name(), true);
    var operator = new OperatorSink(name());
    var connection = new Connection(engine.outbox.open(operator), true);
    step(() -> engine.runAsOperator(connection, statements));
    syncNow();
    if (!running) {
      operator.close();
    }
    return operator.awaitResults();
  }

  /** A link within this JVM. Its connection signs on like any other. */
  public Link openLink() {
    return new EmbeddedLink(this);
  }

  @Override
  public Endpoint attach(EventSink sink) {
    return attach(sink, false);
  }

  LinkEnd attach(EventSink sink, boolean inProcess) {
    var connection = new Connection(engine.outbox.open(sink), inProcess);
    connection.host = sink.host();
    step(() -> engine.connections.attach(connection));
    if (!running) {
      sink.close();
    }
    upkeep.wake();
    return new LinkEnd(this, engine, connection, upkeep, gathering, sink);
  }

  @Override
  public boolean needsSync() {
    return engine.outbox.isHolding();
  }

  @Override
  public void sync() {
    if (!needsSync()) {
      return;
    }
    if (callerSyncs()) {
      syncNow();
    } else {
      upkeep.wake();
    }
  }

  @Override
  public long syncDelayNanos() {
    return callerSyncs() ? gathering.delayNanos(System.nanoTime()) : 0;
  }

  /** Syncs on the caller's thread, and sends the events that waited for it. */
  public void syncNow() {
    guarded(
        () -> {
          long before = store.durablePosition();
          Gathering.Start start = gathering.onSyncStart(System.nanoTime());
          store.sync();
          if (store.durablePosition() != before) {
            gathering.onSyncEnd(start, System.nanoTime());
          }
        });
    if (needsSync()) {
      locked(() -> engine.outbox.release(store.durablePosition()));
    }
  }

  /** Does a step of what time has made due, and of compaction. Returns whether more is due. */
  public boolean tick() {
    var more = new AtomicBoolean();
    step(() -> more.set(engine.tick()));
    locked(() -> more.set(store.compactStep() || more.get() || engine.hasUnfinishedSearch()));
    return more.get();
  }

  /** Ends every link, backing out its uncommitted work, and closes the store. */
  @Override
  public void close() {
    engine.moving.endSenders();
    engine.moving.awaitSenders();
    step(engine.moving.agent::end);
    step(() -> engine.ledger.group.inTurn(() -> engine.connections.all().forEach(this::dismiss)));
    GroupAgent agent = groupAgent;
    if (agent != null) {
      agent.leave();
    }
    syncNow();
    stop(null);
    upkeep.awaitEnd();
  }

  /** Empty outside a group. */
  String groupName() {
    return engine.queues.catalog.group().name();
  }

  boolean isRunning() {
    return running;
  }

  boolean isContended() {
    return lock.hasQueuedThreads();
  }

  boolean hasLinks() {
    return ask(() -> !engine.connections.isEmpty());
  }

  boolean holdsVolatileMessages() {
    return ask(engine::holdsVolatileMessages);
  }

  /** Runs one step, and returns whether its events wait for a sync. */
  boolean step(Runnable action) {
    return ask(
        () -> {
          engine.beginStep();
          action.run();
          boolean held = engine.endStep();
          if (engine.hasUnfinishedSearch()) {
            upkeep.wake();
          }
          return held;
        });
  }

  /** Runs something that may find the store broken. */
  void guarded(Runnable action) {
    try {
      if (running) {
        action.run();
      }
    } catch (RuntimeException | Error e) {
      stop(e);
    }
  }

  /** Syncs, unless another caller is at it or company is expected. Returns whether it did. */
  boolean trySync() {
    if (syncClaimed.get() || syncDelayNanos() > 0 || !syncClaimed.compareAndSet(false, true)) {
      return false;
    }
    try {
      syncNow();
    } finally {
      syncClaimed.set(false);
    }
    return true;
  }

  boolean callerSyncs() {
    return gathering.usualSyncNanos() < QUICK_SYNC_NANOS || !upkeep.isStarted();
  }

  private void locked(Runnable action) {
    ask(
        () -> {
          action.run();
          return true;
        });
  }

  /** False once the queue manager has stopped. */
  private boolean ask(BooleanSupplier question) {
    lock.lock();
    try {
      return running && question.getAsBoolean();
    } catch (RuntimeException | Error e) {
      stop(e);
      return false;
    } finally {
      lock.unlock();
    }
  }

  private void dismiss(Connection connection) {
    engine.connections.end(connection, false);
    connection.line.end();
  }

  private void stop(@Nullable Throwable failure) {
    lock.lock();
    try {
      if (!running) {
        return;
      }
      running = false;
      engine.connections.all().forEach(connection -> connection.line.cut());
      engine.outbox.cutWaiting();
    } finally {
      lock.unlock();
    }
    engine.moving.endSenders();
    upkeep.stop();
    GroupAgent agent = groupAgent;
    if (agent != null) {
      agent.abort();
    }
    Throwable cause = failure;
    try {
      store.close();
    } catch (RuntimeException e) {
      cause = failure != null ? failure : e;
    }
    if (cause == null) {
      stopped.complete(null);
    } else {
      LOG.error("COV1001 Queue manager {} has stopped: {}", name(), cause.getMessage(), cause);
      stopped.completeExceptionally(cause);
    }
  }
}
