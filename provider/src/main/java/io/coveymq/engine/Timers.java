package io.coveymq.engine;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The entries that expire, or come out of hiding, at a set time. */
final class Timers {
  private final NavigableSet<Entry> expiring =
      new TreeSet<>(
          Comparator.<Entry>comparingLong(entry -> entry.message.expiresAtMillis)
              .thenComparingLong(entry -> entry.sequence));
  private final NavigableSet<Alarm> hidden =
      new TreeSet<>(
          Comparator.comparingLong(Alarm::atMillis)
              .thenComparingLong(alarm -> alarm.entry().sequence));

  /** A delivery time may be years away, too long to keep an entry that has been removed. */
  private final Map<Entry, Alarm> delays = new HashMap<>();

  /** Void unless the entry still has the state in which it was hidden. */
  record Alarm(long atMillis, Entry entry, Entry.State state) {}

  void watchExpiry(Entry entry) {
    if (entry.message.expiresAtMillis != 0) {
      expiring.add(entry);
    }
  }

  /** The entry is about to be removed. */
  void forget(Entry entry) {
    if (entry.message.expiresAtMillis != 0) {
      expiring.remove(entry);
    }
    if (entry.state == Entry.State.DELAYED) {
      Alarm alarm = delays.remove(entry);
      if (alarm != null) {
        hidden.remove(alarm);
      }
    }
  }

  void wakeAt(long millis, Entry entry) {
    var alarm = new Alarm(millis, entry, entry.state);
    hidden.add(alarm);
    if (entry.state == Entry.State.DELAYED) {
      delays.put(entry, alarm);
    }
  }

  @Nullable Entry pollExpired(long nowMillis) {
    return nextExpiryMillis() <= nowMillis ? expiring.pollFirst() : null;
  }

  @Nullable Alarm pollAlarm(long nowMillis) {
    Alarm alarm = nextAlarmMillis() <= nowMillis ? hidden.pollFirst() : null;
    if (alarm != null) {
      delays.remove(alarm.entry());
    }
    return alarm;
  }

  long nextDueMillis() {
    return Math.min(nextExpiryMillis(), nextAlarmMillis());
  }

  void clear() {
    expiring.clear();
    hidden.clear();
    delays.clear();
  }

  private long nextExpiryMillis() {
    return expiring.isEmpty() ? Long.MAX_VALUE : expiring.first().message.expiresAtMillis;
  }

  private long nextAlarmMillis() {
    return hidden.isEmpty() ? Long.MAX_VALUE : hidden.first().atMillis();
  }
}
