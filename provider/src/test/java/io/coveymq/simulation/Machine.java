package io.coveymq.simulation;

import io.coveymq.engine.QueueManager;
import io.coveymq.journal.FakeDisk;
import io.coveymq.journal.JournalOptions;
import io.coveymq.journal.JournalStore;
import io.coveymq.journal.Store;
import io.coveymq.journal.StoreException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Instant;
import java.util.Random;

/** The real queue manager and journal, with a disk and a clock that the simulation controls. */
final class Machine {
  /** The queue manager has stopped, for a reason that the simulation gave it. */
  static final class Crash extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  final FakeDisk disk;

  /** Whether the disk is small enough to fill up. */
  final boolean tight;

  private final JournalOptions options;
  private final long capacityBytes;
  private Instant now = Instant.parse("2030-01-01T00:00:00Z");
  private Store store;
  private QueueManager manager;
  private boolean squeezed;
  private boolean refusedRoom;

  Machine(Random random) {
    int segmentBytes = 4096 << random.nextInt(2);
    disk = new FakeDisk(random.nextLong());
    tight = random.nextInt(3) == 0;
    capacityBytes = (long) segmentBytes * (tight ? 10 + random.nextInt(8) : 100_000);
    options =
        JournalOptions.defaults()
            .withSegmentBytes(segmentBytes)
            .withCacheBytes(random.nextBoolean() ? random.nextInt(3000) : 1 << 20)
            .withJournalId(random.nextLong());
  }

  /** Throws {@link StoreException} if the journal refuses to open for no planned reason. */
  void start() {
    squeeze(false);
    try {
      store = JournalStore.open(disk.mount(), options);
      manager = QueueManager.withoutThreads(watched(store), () -> now, "SIM");
    } catch (StoreException e) {
      throw disk.hasFailed() ? new Crash() : e;
    }
    checkRunning();
  }

  QueueManager manager() {
    return manager;
  }

  void passMillis(long millis) {
    now = now.plusMillis(millis);
  }

  /** Lets something else take, or give back, all the free space. */
  void squeeze(boolean on) {
    squeezed = on;
    disk.setCapacity(on ? disk.usedBytes() : capacityBytes);
  }

  void maintainFiles() {
    try {
      store.maintainFiles();
    } catch (StoreException e) {
      // The queue manager learns of it from its next use of the store.
      manager.tick();
    }
  }

  /** Whether the store had room whenever it was asked, since the last call. */
  boolean takeHadRoom() {
    boolean had = !refusedRoom;
    refusedRoom = false;
    return had;
  }

  /** A queue manager must stop if its disk has failed, and for no other reason. */
  void checkRunning() {
    Throwable cause = manager.stopped().handle((none, failure) -> failure).getNow(null);
    if (cause == null) {
      if (disk.hasFailed()) {
        throw new AssertionError("The queue manager runs on after a failure of its disk");
      }
      return;
    }
    String why = String.valueOf(cause.getMessage());
    boolean outOfSpace = why.contains("No space left") || why.contains("disk is full");
    if (cause.getCause() instanceof StoreException
        && (disk.hasFailed() || (squeezed && outOfSpace))) {
      throw new Crash();
    }
    throw new AssertionError("The queue manager stopped by itself: " + why, cause);
  }

  /** The model has no bytes to count, so it is told what the store said about room. */
  private Store watched(Store real) {
    return (Store)
        Proxy.newProxyInstance(
            Store.class.getClassLoader(),
            new Class<?>[] {Store.class},
            (proxy, method, arguments) -> {
              try {
                Object result = method.invoke(real, arguments);
                refusedRoom |= method.getName().equals("hasRoom") && result.equals(false);
                return result;
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }
}
