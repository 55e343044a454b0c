package io.coveymq.engine;

import io.coveymq.catalog.QueueDefinition;
import io.coveymq.catalog.Resolution;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Reason;
import io.coveymq.protocol.Copy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries and consumers of a queue or a subscription, kept consistent as entries move. */
@SuppressWarnings("EnumOrdinal") // The counts are an array by state, which is never stored.
final class LocalQueue {
  /** Names it in the journal. */
  final String key;

  final Lanes lanes = new Lanes();
  final Indexes indexes = new Indexes(lanes);
  final Floor floor = new Floor(lanes);
  final Groups groups;

  final List<QueueConsumer> consumers = new ArrayList<>();

  /** The consumers with room, in the order of their turns. */
  final Deque<QueueConsumer> hungry = new ArrayDeque<>();

  /** The consumers that must be told whether there is a message. */
  final List<QueueConsumer> polling = new ArrayList<>();

  final QueueAccess access;
  final Home home;

  /** Whether it is this member's copy of a queue of the group. */
  final boolean shared;

  QueueDefinition definition;
  boolean deleted;

  /** How its own name last resolved, and the catalog's version then. */
  @Nullable Resolution resolution;

  long resolvedAtVersion;

  /** The agent's or channel's place in it, if it is a transmission queue that one serves. */
  @Nullable Pickup pickup;

  /** The user who made it from a model, until the queue manager stops. */
  @Nullable String maker;

  /** Likewise, the fingerprint of the open that did so. */
  long origin;

  /** Whether it is on the agenda. */
  boolean scheduled;

  /** The puts and gets that this queue manager has committed since it loaded the queue. */
  long committedPuts;

  long committedGets;

  private final boolean durable;

  private final long[] counts = new long[Entry.State.values().length];

  LocalQueue(String key, QueueDefinition definition, boolean durable, Home home) {
    this.key = key;
    this.definition = definition;
    this.durable = durable;
    this.home = home;
    this.shared = home.claims() != null;
    this.access = new QueueAccess(key, home.claims());
    this.groups = new Groups(this::rewindAll, key, home.claims());
  }

  /** Whether such a copy survives a restart here. */
  boolean keeps(Copy copy) {
    return shared || (durable && copy.persistent());
  }

  int laneOf(Copy copy) {
    return definition.fifo() ? definition.defaultPriority() : copy.priority();
  }

  long count(Entry.State state) {
    return counts[state.ordinal()];
  }

  /** As in IBM MQ, uncommitted puts count and uncommitted gets do not. */
  long depth() {
    return count(Entry.State.PENDING)
        + count(Entry.State.AVAILABLE)
        + count(Entry.State.RESERVED)
        + count(Entry.State.DELAYED)
        + count(Entry.State.BACKING_OFF);
  }

  MqException full() {
    return new MqException(
        Reason.Q_FULL,
        "queue %s is full, at %d messages; consume some, or raise its MAXDEPTH"
            .formatted(key, definition.maxDepth()));
  }

  long uncommitted() {
    return count(Entry.State.PENDING) + count(Entry.State.TAKEN);
  }

  /** How long the oldest message that nobody has got has been here; zero if there is none. */
  long oldestAgeMillis(long nowMillis) {
    long oldestMillis = nowMillis;
    Lanes.Cursor cursor = lanes.newCursor();
    for (int lane = lanes.highest(); lane >= 0; lane = lanes.below(lane)) {
      Entry first = cursor.peek(lane);
      while (first != null && first.state == Entry.State.TAKEN) {
        cursor.pass(first);
        first = cursor.peek(lane);
      }
      if (first != null) {
        oldestMillis = Math.min(oldestMillis, first.message.arrivedAtMillis);
      }
    }
    return nowMillis - oldestMillis;
  }

  /** Counts a put from the moment that it is admitted, before it has an entry. */
  void addPending(int change) {
    counts[Entry.State.PENDING.ordinal()] += change;
  }

  void schedule() {
    if (!scheduled && !consumers.isEmpty()) {
      scheduled = true;
      home.agenda().add(this);
    }
  }

  /** Gives a pending entry its place at the end. The caller then moves it to its first state. */
  void append(Entry entry, long sequence) {
    entry.sequence = sequence;
    lanes.append(entry);
    indexes.onAppended();
  }

  void move(Entry entry, Entry.State next) {
    groups.moving(entry, next);
    floor.moving(entry, next);
    boolean passable = entry.state != Entry.State.PENDING;
    counts[entry.state.ordinal()]--;
    counts[next.ordinal()]++;
    entry.state = next;
    if (next != Entry.State.RESERVED && next != Entry.State.TAKEN) {
      entry.holder = null;
    }
    if (next == Entry.State.AVAILABLE) {
      offer(entry, passable);
    } else if (next == Entry.State.GONE && passable) {
      lanes.remove(entry);
      indexes.remove(entry);
    }
  }

  private void offer(Entry entry, boolean passable) {
    if (pickup != null) {
      pickup.offered(entry);
    }
    schedule();
    boolean outranksSome = lanes.below(entry.lane) >= 0;
    if (!passable && !outranksSome) {
      return;
    }
    for (QueueConsumer consumer : consumers) {
      boolean overtakes = consumer.holdsBelow(entry.lane);
      if ((overtakes || consumer.cursor.hasPassed(entry)) && consumer.filter.test(entry)) {
        consumer.cursor.rewindTo(entry);
        if (overtakes) {
          consumer.recall();
        }
      }
    }
  }

  private void rewindAll(Entry entry) {
    consumers.forEach(consumer -> consumer.cursor.rewindTo(entry));
    schedule();
  }
}
