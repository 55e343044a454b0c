package io.coveymq.engine;

/**
 * Says how long to put off a sync, so that callers who would take turns share it. It waits until as
 * many calls have come as the last sync answered, and for no longer than a sync usually takes. So a
 * lone caller never waits. Any thread.
 */
final class Gathering {
  /** Callers who are not back within this many syncs' time are not expected any more. */
  private static final int PROMPT_SYNCS = 3;

  /** A wait in vain shows callers who do not depend on their answers, and is not soon repeated. */
  private static final int SYNCS_OF_PROBATION = 8;

  /** The start of a sync, which will answer the calls that have come so far. */
  record Start(long calls, long nanos) {}

  private final long longestNanos;
  private long calls;
  private long answeredCalls;
  private long expectedCalls;
  private long waitingSinceNanos;
  private long syncedAtNanos;
  private boolean waited;
  private int probation;
  private volatile long usualNanos;

  /** A longer sync counts as this long, so that one stall does not change the policy. */
  Gathering(long longestNanos) {
    this.longestNanos = longestNanos;
  }

  long usualSyncNanos() {
    return usualNanos;
  }

  /** So many more calls wait for a sync. Returns whether they were the last that it expected. */
  synchronized boolean onCalls(int count, long nowNanos) {
    if (calls == answeredCalls) {
      waitingSinceNanos = nowNanos;
    }
    calls += count;
    return calls >= expectedCalls && calls - count < expectedCalls;
  }

  synchronized Start onSyncStart(long nowNanos) {
    return new Start(calls, nowNanos);
  }

  /** Call before the answers leave. */
  synchronized void onSyncEnd(Start start, long nowNanos) {
    usualNanos = usualNanos + (Math.min(nowNanos - start.nanos(), longestNanos) - usualNanos) / 16;
    // Another thread's sync may have been this very one.
    if (start.calls() > answeredCalls) {
      boolean inVain = waited && start.calls() < expectedCalls;
      probation = inVain ? SYNCS_OF_PROBATION : Math.max(0, probation - 1);
      expectedCalls = probation > 0 ? 0 : calls + start.calls() - answeredCalls;
      answeredCalls = start.calls();
      waited = false;
      syncedAtNanos = nowNanos;
      waitingSinceNanos = nowNanos;
    }
  }

  /** How much longer the next sync should wait. Ask again after each call. */
  synchronized long delayNanos(long nowNanos) {
    if (calls == answeredCalls || calls >= expectedCalls) {
      return 0;
    }
    long nanos =
        Math.min(
            usualNanos - (nowNanos - waitingSinceNanos),
            PROMPT_SYNCS * usualNanos - (nowNanos - syncedAtNanos));
    waited |= nanos > 0;
    return Math.max(0, nanos);
  }
}
