package io.coveymq.wire;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;

/** The writes that wait for the end of the listener's round of reads, or for it to pause. */
final class Writes {
  private final Queue<Runnable> due = new ConcurrentLinkedQueue<>();
  private final Runnable runNext = this::runNext;

  /** Any thread. Each write has a task of its own, so that one that fails holds up no other. */
  void add(Runnable write, Executor loop) {
    due.add(write);
    loop.execute(runNext);
  }

  /** Runs those that are due now, ahead of their tasks. For the listener's thread. */
  void runEarly() {
    for (int left = due.size(); left > 0; left--) {
      runNext();
    }
  }

  private void runNext() {
    Runnable write = due.poll();
    if (write != null) {
      write.run();
    }
  }
}
