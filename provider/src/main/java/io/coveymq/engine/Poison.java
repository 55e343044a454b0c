package io.coveymq.engine;

import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Mqrr;
import io.coveymq.mqi.Reason;
import io.coveymq.mqi.Received;
import java.util.List;
import java.util.stream.Stream;

/** Slows down, and in the end moves aside, the messages that keep being backed out. */
record Poison(
    Ledger ledger,
    Messages messages,
    DueReports reports,
    DeadLetters deadLetters,
    Commits commits) {
  private static final int IMMEDIATE_REDELIVERIES = 3;
  private static final long FIRST_PAUSE_MILLIS = 1000;
  private static final int MAX_DOUBLINGS = 5;
  private static final int MAX_CAUSE_CHARACTERS = 2000;

  /** Counts a backout, and returns the entry to its queue or moves it aside. */
  void giveBack(Entry entry, String cause, boolean backOff) {
    entry.backoutCount = Math.min(Ledger.MAX_BACKOUT_COUNT, entry.backoutCount + 1);
    LocalQueue queue = entry.queue;
    boolean exempt =
        queue.deleted
            || queue.definition.transmission()
            || queue.key.equals(deadLetters.queueName());
    int late = entry.backoutCount - IMMEDIATE_REDELIVERIES;
    long pauseMillis =
        backOff && !exempt && late > 0
            ? FIRST_PAUSE_MILLIS << Math.min(late - 1, MAX_DOUBLINGS)
            : 0;
    int threshold = queue.definition.backoutThreshold();
    if (exempt || threshold == 0 || entry.backoutCount < threshold) {
      messages.release(entry, true, pauseMillis);
      return;
    }
    List<Mqor> refuges =
        Stream.of(queue.definition.backoutQueue(), deadLetters.queueName())
            .filter(name -> !name.isEmpty() && !name.equals(queue.key))
            .map(Mqor::queue)
            .toList();
    deadLetters.whenReachable(
        refuges,
        () -> {
          if (!moveAside(entry, cause, refuges)) {
            messages.release(entry, true, pauseMillis);
          }
        });
  }

  private boolean moveAside(Entry entry, String cause, List<Mqor> refuges) {
    Received received = entry.read(ledger);
    Mqrr why =
        Mqrr.failed(
            Reason.BACKOUT_THRESHOLD_REACHED,
            cause.isEmpty()
                ? "backed out " + entry.backoutCount + " times"
                : cause.substring(0, Math.min(cause.length(), MAX_CAUSE_CHARACTERS)));
    var move = new UnitOfWork();
    move.deadLetters = true;
    for (Mqor refuge : refuges) {
      if (deadLetters.put(refuge, received, why, move)) {
        reports.note(entry, DueReports.Kind.EXCEPTION);
        move.add(entry);
        commits.commit(move);
        return true;
      }
    }
    return false;
  }
}
