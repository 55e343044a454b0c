package io.coveymq.engine;

import io.coveymq.mqi.Completion;
import io.coveymq.mqi.Decoder;
import io.coveymq.mqi.Encoder;
import io.coveymq.protocol.Answer;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Each session's last deed, stored atomically with the deed itself, so that a client whose answer
 * was lost can look it up. See {@link Answer.Outcome}. A deed that touched the group is stored
 * there, where every member can read it.
 */
final class Outcomes {
  /** Put and removed in one turn, it tells the other members that a connection is here now. */
  static final String FENCE_PREFIX = "fence:";

  private static final String PREFIX = "out:";
  private static final long KEPT_MILLIS = Duration.ofHours(24).toMillis();
  private static final long SWEEP_MILLIS = Duration.ofMinutes(1).toMillis();
  private static final Answer.Outcome NO_DEED = new Answer.Outcome(0, null, 0);

  private final Ledger ledger;
  private final GroupLedger group;
  private final StepClock clock;
  private final Map<String, History> histories = new LinkedHashMap<>();
  private long sweptAtMillis;

  private static final class History {
    /** The last deed that was private. */
    Answer.Outcome last = NO_DEED;

    /** The last deed of this run, even if its turn then failed. */
    long lastAttemptedCall;

    long lastFailedCall;
    boolean stored;

    /** Whether this is all of its history, so that it can be told while the group is away. */
    boolean whole;

    /** When its session's link broke, or zero while it has one. */
    long orphanedAtMillis;
  }

  Outcomes(Ledger ledger, StepClock clock, Map<String, byte[]> recovered) {
    this.ledger = ledger;
    this.group = ledger.group;
    this.clock = clock;
    Ledger.forEachRecord(recovered, PREFIX, this::recover);
  }

  static String keyOf(UUID connection, int session) {
    return PREFIX + connection + ":" + session;
  }

  /** The completion is that of a put that failed for some of its destinations. */
  void succeeded(
      Session session, long call, @Nullable Completion partial, boolean durable, boolean shared) {
    History history = historyOf(session);
    var outcome = new Answer.Outcome(call, partial, history.lastFailedCall);
    history.lastAttemptedCall = call;
    history.whole = !shared;
    if (partial != null) {
      history.lastFailedCall = call;
    }
    if (shared) {
      group.putValue(session.outcomeKey, encode(outcome));
      return;
    }
    history.last = outcome;
    if (durable) {
      ledger.putValue(session.outcomeKey, encode(outcome));
      history.stored = true;
    }
  }

  void failed(Session session, long call) {
    historyOf(session).lastFailedCall = call;
  }

  /** Also fences the connection's earlier link on any other member. */
  Answer lookUp(Session session) {
    History history = historyOf(session);
    if (!history.whole && group.isConfigured() && !group.isAvailable()) {
      return new Answer.NoDeedAfter(history.lastAttemptedCall);
    }
    group.putValue(FENCE_PREFIX + session.connection.id, Ledger.newRecord());
    group.removeValue(FENCE_PREFIX + session.connection.id);
    byte[] stored = group.value(session.outcomeKey);
    Answer.Outcome shared = stored == null ? NO_DEED : decode(Ledger.openRecord(stored));
    return shared.lastCall() > history.last.lastCall() ? shared : history.last;
  }

  void forget(Session session) {
    History history = histories.remove(session.outcomeKey);
    if (history != null && history.stored) {
      ledger.removeValue(session.outcomeKey);
    }
    if (group.isInTurn()) {
      group.removeValue(session.outcomeKey);
    }
  }

  void orphan(Session session) {
    History history = histories.get(session.outcomeKey);
    if (history != null) {
      history.orphanedAtMillis = clock.nowMillis();
      history.whole &= session.connection.bound;
    }
  }

  /** A day of broken links can leave many histories, so it seldom looks at them all. */
  void sweep() {
    if (Math.abs(clock.nowMillis() - sweptAtMillis) < SWEEP_MILLIS) {
      return;
    }
    sweptAtMillis = clock.nowMillis();
    histories
        .entrySet()
        .removeIf(
            entry -> {
              History history = entry.getValue();
              boolean stale = history.orphanedAtMillis != 0 && isStale(history.orphanedAtMillis);
              if (stale && history.stored) {
                ledger.removeValue(entry.getKey());
              }
              return stale;
            });
  }

  void sweepShared() {
    group
        .valuesUnder(PREFIX)
        .forEach(
            (key, value) -> {
              Decoder in = Ledger.openRecord(value);
              decode(in);
              if (isStale(in.getLong())) {
                group.removeValue(key);
              }
            });
  }

  private boolean isStale(long sinceMillis) {
    return sinceMillis + KEPT_MILLIS < clock.nowMillis();
  }

  private History historyOf(Session session) {
    History history = histories.computeIfAbsent(session.outcomeKey, key -> new History());
    history.orphanedAtMillis = 0;
    return history;
  }

  private void recover(String key, Decoder in) {
    var history = new History();
    history.stored = true;
    history.last = decode(in);
    history.lastFailedCall =
        history.last.completion() != null ? history.last.lastCall() : history.last.lastFailedCall();
    // However long the queue manager was down, a waiting client gets time to ask.
    history.orphanedAtMillis = Math.max(in.getLong(), clock.nowMillis() - KEPT_MILLIS / 2);
    histories.put(key, history);
  }

  private Encoder encode(Answer.Outcome outcome) {
    Completion partial = outcome.completion();
    Encoder out = Ledger.newRecord().putLong(outcome.lastCall()).putBoolean(partial != null);
    if (partial != null) {
      partial.writeTo(out);
    }
    return out.putLong(outcome.lastFailedCall()).putLong(clock.nowMillis());
  }

  /** Leaves the time unread. */
  private static Answer.Outcome decode(Decoder in) {
    return new Answer.Outcome(
        in.getLong(), in.getBoolean() ? Completion.readFrom(in) : null, in.getLong());
  }
}
