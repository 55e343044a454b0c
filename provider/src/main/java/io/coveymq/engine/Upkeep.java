package io.coveymq.engine;

import io.coveymq.journal.Store;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * A queue manager's own threads: one for timers and slow syncs, one for the journal's files, and
 * one that comes and goes for passwords. None of them keeps the JVM alive.
 */
final class Upkeep {
  private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
  private static final long TICK_WITHOUT_LINKS_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
  private static final long GIVE_WAY_NANOS = TimeUnit.MICROSECONDS.toNanos(100);

  /** Long enough for the journal to note how far it is durable, before the threads slow down. */
  private static final int TICKS_TO_SETTLE = 200;

  private final QueueManager manager;
  private final Gathering gathering;
  private final ExecutorService passwords =
      new ThreadPoolExecutor(
          0,
          1,
          1,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          task -> newThread("sign-on", task),
          new ThreadPoolExecutor.DiscardPolicy());
  private volatile List<Thread> threads = List.of();
  private volatile long tickNanos = TICK_NANOS;

  Upkeep(QueueManager manager, Gathering gathering) {
    this.gathering = gathering;
    this.manager = manager;
  }

  void start(Store store) {
    threads =
        List.of(newThread("timer", this::keepTime), newThread("files", () -> keepFiles(store)));
    threads.forEach(Thread::start);
  }

  boolean isStarted() {
    return !threads.isEmpty();
  }

  /** Has the timer thread look for work now. */
  void wake() {
    if (isStarted()) {
      LockSupport.unpark(threads.get(0));
    }
  }

  void checkPassword(Runnable check) {
    passwords.execute(check);
  }

  void stop() {
    passwords.shutdown();
    threads.forEach(LockSupport::unpark);
  }

  void awaitEnd() {
    threads.forEach(Upkeep::join);
  }

  static void join(Thread thread) {
    try {
      if (thread != Thread.currentThread()) {
        thread.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void keepTime() {
    long ticksWithoutLinks = 0;
    while (manager.isRunning()) {
      boolean more = manager.tick();
      if (manager.needsSync()) {
        awaitCompany();
        manager.syncNow();
      }
      if (!more && !manager.needsSync()) {
        ticksWithoutLinks = manager.hasLinks() ? 0 : ticksWithoutLinks + 1;
        tickNanos = ticksWithoutLinks < TICKS_TO_SETTLE ? TICK_NANOS : TICK_WITHOUT_LINKS_NANOS;
        LockSupport.parkNanos(tickNanos);
      } else if (more && manager.isContended()) {
        LockSupport.parkNanos(GIVE_WAY_NANOS);
      }
    }
  }

  /** Each call that needs the sync wakes this thread. */
  private void awaitCompany() {
    for (long nanos; (nanos = gathering.delayNanos(System.nanoTime())) > 0; ) {
      LockSupport.parkNanos(nanos);
    }
  }

  private void keepFiles(Store store) {
    while (manager.isRunning()) {
      manager.guarded(store::maintainFiles);
      LockSupport.parkNanos(tickNanos);
    }
  }

  private Thread newThread(String role, Runnable task) {
    var thread = new Thread(task, "covey-" + manager.name() + "-" + role);
    thread.setDaemon(true);
    return thread;
  }
}
