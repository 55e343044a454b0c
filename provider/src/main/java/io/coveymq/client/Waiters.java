package io.coveymq.client;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The threads that are blocked on one connection. One of them, the reader, waits on the link, and
 * the others are parked. A thread is woken only when it can go on, or to become the reader.
 */
final class Waiters {
  /** One blocked thread, or a standing wait that has none. */
  static final class Waiter {
    private final Thread thread = Thread.currentThread();
    private final BooleanSupplier canGoOn;
    private final @Nullable Runnable inPlaceOfWaking;
    private boolean parked;
    private boolean woken;

    Waiter(BooleanSupplier canGoOn, @Nullable Runnable inPlaceOfWaking) {
      this.canGoOn = canGoOn;
      this.inPlaceOfWaking = inPlaceOfWaking;
    }
  }

  private final Runnable wakeReader;
  private final Set<Waiter> parked = new LinkedHashSet<>();
  private final Set<Waiter> standing = new LinkedHashSet<>();
  private final List<Lane> touched = new ArrayList<>();
  private @Nullable List<Thread> toUnpark;
  private @Nullable Waiter reader;

  /** Threads that were woken and have not yet run. Each is sure to take and release the lock. */
  private int coming;

  Waiters(Runnable wakeReader) {
    this.wakeReader = wakeReader;
  }

  boolean hasReader() {
    return reader != null;
  }

  void setReader(@Nullable Waiter waiter) {
    reader = waiter;
  }

  boolean othersComing() {
    return coming > 0;
  }

  /** A thread is being started, and will call {@link #onArrival} once it has the lock. */
  void expectArrival() {
    coming++;
  }

  void onArrival() {
    coming--;
  }

  void addStanding(Lane lane, Waiter waiter) {
    lane.waiters.add(waiter);
    standing.add(waiter);
  }

  void removeStanding(Lane lane, Waiter waiter) {
    lane.waiters.remove(waiter);
    standing.remove(waiter);
  }

  void beforePark(Waiter waiter) {
    waiter.parked = true;
    parked.add(waiter);
  }

  void afterPark(Waiter waiter) {
    if (waiter.woken) {
      waiter.woken = false;
      coming--;
    } else {
      unlist(waiter);
    }
  }

  /** Notes that the lane's waiters may be able to go on. */
  void touch(Lane lane) {
    if (!lane.touched && !lane.waiters.isEmpty()) {
      lane.touched = true;
      touched.add(lane);
    }
  }

  void wakeTouched() {
    for (int i = 0; i < touched.size(); i++) {
      Lane lane = touched.get(i);
      lane.touched = false;
      for (int j = 0; j < lane.waiters.size(); j++) {
        wakeIfAble(lane.waiters.get(j));
      }
    }
    touched.clear();
  }

  /** For a change that concerns the whole connection. */
  void wakeAll() {
    standing.forEach(this::wakeIfAble);
    List.copyOf(parked).forEach(this::wakeIfAble);
    if (reader != null) {
      wakeIfAble(reader);
    }
  }

  /** Wakes a parked thread if nobody reads for them, and nobody is coming who would see to it. */
  void ensureReader() {
    if (reader == null && coming == 0 && !parked.isEmpty()) {
      wake(parked.iterator().next());
    }
  }

  /** The threads to unpark once the lock is free, or null for none. */
  @Nullable List<Thread> takeWoken() {
    List<Thread> woken = toUnpark;
    toUnpark = null;
    return woken;
  }

  private void wakeIfAble(Waiter waiter) {
    if (!waiter.woken && waiter.canGoOn.getAsBoolean()) {
      if (waiter.inPlaceOfWaking != null) {
        waiter.inPlaceOfWaking.run();
      } else if (waiter == reader) {
        wakeReader.run();
      } else {
        wake(waiter);
      }
    }
  }

  private void unlist(Waiter waiter) {
    waiter.parked = false;
    parked.remove(waiter);
  }

  private void wake(Waiter waiter) {
    if (waiter.parked) {
      unlist(waiter);
      waiter.woken = true;
      coming++;
      if (toUnpark == null) {
        toUnpark = new ArrayList<>();
      }
      toUnpark.add(waiter.thread);
    }
  }
}
