package io.coveymq.protocol;

import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Polls for a moment before its thread blocks, since waking an idle core costs more than a quick
 * answer takes. It polls only while one quick exchange follows another, offers the core to other
 * threads between polls, and rests once they have wanted it for long. One thread at a time.
 */
public final class Spinner {
  /** The longest poll, and the longest time from one answer to the next that counts as quick. */
  private static final long SPIN_NANOS = 150_000;

  /**
   * Polling uses up a thread's share of its core, so that a busy neighbour can then hold it up for
   * milliseconds. That is worth risking only for a caller that does nothing but wait for answers.
   */
  private static final int QUICK_IN_A_ROW = 8;

  /** Losing the core for this long shows busy neighbours, among whom a sleeper is served sooner. */
  private static final long CROWDED_NANOS = 150_000;

  /** It rests this many times as long as it lost the core for, which bounds the share so lost. */
  private static final int REST_FACTOR = 20;

  /**
   * So much rest is waived after a calm spell, since any program has a busy moment now and then.
   */
  private static final long WAIVED_REST_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  private static final long LONGEST_REST_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  /** A look that does not block. */
  public interface Poll<E extends Exception> {
    boolean hasArrived() throws E;
  }

  private final LongSupplier clockNanos;
  private long restUntilNanos;
  private long answeredAtNanos;
  private int quickAnswers;

  public Spinner(LongSupplier clockNanos) {
    this.clockNanos = clockNanos;
    this.answeredAtNanos = clockNanos.getAsLong();
    this.restUntilNanos = answeredAtNanos - WAIVED_REST_NANOS;
  }

  /** Begins a wait, which {@link #endWait} ends. Returns false if the thread must block. */
  public <E extends Exception> boolean beginWait(Poll<E> poll, long timeoutNanos) throws E {
    return quickAnswers == QUICK_IN_A_ROW && spin(poll, Math.min(timeoutNanos, SPIN_NANOS));
  }

  public void endWait() {
    long nowNanos = clockNanos.getAsLong();
    boolean quick = nowNanos - answeredAtNanos < SPIN_NANOS;
    quickAnswers = quick ? Math.min(quickAnswers + 1, QUICK_IN_A_ROW) : 0;
    answeredAtNanos = nowNanos;
  }

  /** Polls for at most this long, and returns whether something arrived. */
  @SuppressWarnings("ThreadPriorityCheck") // The yield changes only the speed.
  public <E extends Exception> boolean spin(Poll<E> poll, long nanos) throws E {
    long startNanos = clockNanos.getAsLong();
    for (long now = startNanos; now - startNanos < nanos && now - restUntilNanos >= 0; ) {
      Thread.yield();
      long lostNanos = clockNanos.getAsLong() - now;
      now += lostNanos;
      if (lostNanos > CROWDED_NANOS) {
        long creditNanos = Math.min(now - lostNanos - restUntilNanos, WAIVED_REST_NANOS);
        restUntilNanos = now + Math.min(REST_FACTOR * lostNanos, LONGEST_REST_NANOS) - creditNanos;
      }
      if (poll.hasArrived()) {
        return true;
      }
    }
    return false;
  }
}
