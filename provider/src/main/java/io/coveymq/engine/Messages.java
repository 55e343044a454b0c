package io.coveymq.engine;

import io.coveymq.group.SharedBlob;
import io.coveymq.journal.Blob;
import io.coveymq.mqi.Mqmd;
import java.util.ArrayList;
import java.util.List;

/** Carries messages through their lives, keeping queues, store and timers in step. */
final class Messages {
  private static final int TIMERS_PER_STEP = 2000;

  private final Ledger ledger;
  private final StepClock clock;
  private final DueReports reports;
  private long lastSequence;

  Messages(Ledger ledger, StepClock clock, DueReports reports) {
    this.ledger = ledger;
    this.clock = clock;
    this.reports = reports;
  }

  /**
   * Stores an admitted put. One in a unit of work stays out of the journal until {@link #harden},
   * so that a restart finds nothing to undo.
   */
  Arrival store(
      byte[] bytes, Mqmd descriptor, String userId, List<Placement> placements, boolean staged) {
    byte[] head = MessageHead.encode(descriptor, userId, placements);
    Blob blob =
        head == null || staged
            ? ledger.addTransient(bytes, placements.size())
            : ledger.add(head, bytes, placements.size());
    var message = new StoredMessage(blob, descriptor, userId);
    List<Entry> entries = new ArrayList<>(placements.size());
    for (Placement placement : placements) {
      entries.add(new Entry(message, entries.size(), placement, descriptor));
    }
    var arrival = new Arrival(message, entries, descriptor.deliverAtMillis());
    arrival.unwrittenHead = staged ? head : null;
    return arrival;
  }

  /** Writes a staged put to the journal or the group. */
  void harden(Arrival arrival, boolean prepared) {
    byte[] head = arrival.unwrittenHead;
    if (head == null) {
      return;
    }
    byte[] bytes = ledger.body(arrival.message);
    arrival.entries.forEach(ledger::remove);
    arrival.unwrittenHead = null;
    if (arrival.isShared()) {
      SharedBlob blob = ledger.group.add(head, bytes, arrival.entries.size(), prepared);
      blob.attach(arrival);
      arrival.message.blob = blob;
    } else {
      arrival.message.blob = ledger.add(head, bytes, arrival.entries.size());
    }
  }

  /** Commits a put. */
  void publish(Arrival arrival, boolean followsSync) {
    harden(arrival, false);
    arrival.message.followsSync = followsSync;
    for (Entry entry : arrival.entries) {
      if (entry.queue.deleted) {
        remove(entry);
      } else {
        if (!entry.queue.definition.transmission()) {
          reports.note(entry, DueReports.Kind.ARRIVAL);
        }
        entry.queue.committedPuts++;
        enqueue(entry, arrival.deliverAtMillis);
        ledger.mark(entry);
      }
    }
  }

  /** Puts a pending entry on its queue. */
  void enqueue(Entry entry, long deliverAtMillis) {
    if (entry.message.arrivedAtMillis == 0) {
      entry.message.arrivedAtMillis = clock.nowMillis();
    }
    entry.queue.append(entry, ++lastSequence);
    if (deliverAtMillis > clock.nowMillis()) {
      hide(entry, Entry.State.DELAYED, deliverAtMillis);
    } else {
      offer(entry);
    }
  }

  /** Hands an entry to a unit of work, or to a get that removes it next. */
  void take(Entry entry) {
    entry.queue.groups.taken(entry);
    entry.queue.move(entry, Entry.State.TAKEN);
  }

  /** Commits a get. */
  void consume(Entry entry) {
    entry.queue.committedGets++;
    if (!entry.queue.definition.transmission()) {
      reports.note(entry, DueReports.Kind.DELIVERY);
    }
    remove(entry);
  }

  /** Gives back a reserved or taken entry, at once or after a pause. */
  void release(Entry entry, boolean seen, long pauseMillis) {
    if (entry.state == Entry.State.GONE) {
      return;
    }
    if (entry.queue.deleted) {
      remove(entry);
      return;
    }
    entry.redelivered |= seen;

    if (pauseMillis > 0) {
      hide(entry, Entry.State.BACKING_OFF, clock.nowMillis() + pauseMillis);
    } else {
      offer(entry);
    }
    ledger.mark(entry);
  }

  void remove(Entry entry) {
    entry.queue.home.timers().forget(entry);
    entry.queue.move(entry, Entry.State.GONE);
    ledger.remove(entry);
  }

  long oldestAgeMillis(LocalQueue queue) {
    return queue.oldestAgeMillis(clock.nowMillis());
  }

  /** Removes all that no unit of work holds. */
  void clear(LocalQueue queue) {
    queue.consumers.forEach(QueueConsumer::recall);
    for (Entry entry : queue.lanes.snapshot()) {
      if (entry.state != Entry.State.TAKEN) {
        remove(entry);
      }
    }
  }

  /** Ends delays and expires messages. Returns whether more are due than one step may handle. */
  boolean tick(Timers timers) {
    for (int left = TIMERS_PER_STEP; left > 0; left--) {
      Entry expired = timers.pollExpired(clock.nowMillis());
      if (expired != null) {
        expire(expired);
        continue;
      }
      Timers.Alarm alarm = timers.pollAlarm(clock.nowMillis());
      if (alarm == null) {
        return false;
      }
      if (alarm.entry().state == alarm.state()) {
        offer(alarm.entry());
        ledger.mark(alarm.entry());
      }
    }
    return true;
  }

  /** Makes an entry available, in memory. */
  void offer(Entry entry) {
    entry.queue.move(entry, Entry.State.AVAILABLE);
    entry.queue.home.timers().watchExpiry(entry);
  }

  /** An entry that a consumer holds, here or elsewhere, expires when it is given back. */
  private void expire(Entry entry) {
    if (entry.state == Entry.State.RESERVED) {
      if (entry.holder != null) {
        entry.holder.recall();
      }
    } else if (entry.state != Entry.State.TAKEN) {
      reports.note(entry, DueReports.Kind.EXPIRY);
      remove(entry);
    }
  }

  private void hide(Entry entry, Entry.State state, long untilMillis) {
    entry.queue.move(entry, state);
    entry.queue.home.timers().wakeAt(untilMillis, entry);
    entry.queue.home.timers().watchExpiry(entry);
  }
}
