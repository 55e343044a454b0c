package io.coveymq.engine;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps each message group of a queue with one consumer, and in order. */
final class Groups {
  /** Begins the claim on a group, which goes on with its fingerprint and its queue's key. */
  static final String CLAIM_PREFIX = "group:";

  /** Past this many, the group that has been idle longest is free to move. */
  private static final int REMEMBERED = 100_000;

  private final Map<Long, Group> groups = new LinkedHashMap<>(16, 0.75f, true);
  private final Consumer<Entry> rewind;
  private final String queueKey;
  private final @Nullable Claims claims;

  private static final class Group {
    final long fingerprint;

    /** Null for a group that is in doubt, or with another member. */
    @Nullable QueueConsumer owner;

    /** Mere read-ahead does not bind a group, so that a recall can move it. */
    boolean bound;

    boolean boundElsewhere;
    int inFlight;
    int backingOff;

    /** For each lane, the first entry that some consumer had to pass over. */
    final Map<Byte, Entry> firstSkipped = new HashMap<>();

    Group(long fingerprint) {
      this.fingerprint = fingerprint;
    }

    boolean isIdle() {
      return inFlight == 0 && backingOff == 0 && !boundElsewhere;
    }
  }

  /** The action makes every consumer look at the queue again from an entry on. */
  Groups(Consumer<Entry> rewind, String queueKey, @Nullable Claims claims) {
    this.queueKey = queueKey;
    this.claims = claims;
    this.rewind = rewind;
  }

  /** Whether the consumer may have the entry now. If not, it is rewound when that may change. */
  boolean admit(Entry entry, QueueConsumer consumer) {
    Group group = find(entry);
    if (group == null || (group.backingOff == 0 && mayOwn(group.owner, consumer))) {
      return true;
    }
    group.firstSkipped.merge(entry.lane, entry, (a, b) -> a.sequence < b.sequence ? a : b);
    return false;
  }

  /** Whether the entry's group would be free if the entry were recalled. */
  boolean couldMove(Entry entry) {
    Group group = find(entry);
    return group == null || !group.bound;
  }

  void reserved(Entry entry, @Nullable QueueConsumer consumer) {
    if (entry.group == 0) {
      return;
    }
    Group group = groups.computeIfAbsent(entry.group, Group::new);
    group.owner = consumer;
    group.inFlight++;
    // Two for each that may be added, so that an excess shrinks again.
    for (int left = 2; left > 0 && groups.size() > REMEMBERED; left--) {
      forgetOldest();
    }
  }

  /** A busy group goes to the back, or it would shield all the idle ones behind it. */
  private void forgetOldest() {
    Group oldest = groups.values().iterator().next();
    groups.remove(oldest.fingerprint);
    if (oldest.isIdle()) {
      bind(oldest, false);
      revisit(oldest);
    } else {
      groups.put(oldest.fingerprint, oldest);
    }
  }

  void taken(Entry entry) {
    Group group = find(entry);
    if (group != null) {
      bind(group, true);
    }
  }

  /** The entry is about to leave the state that it has, for the next one. */
  void moving(Entry entry, Entry.State next) {
    Group group = find(entry);
    if (group == null || next == Entry.State.RESERVED || next == Entry.State.TAKEN) {
      return;
    }
    if (entry.state == Entry.State.RESERVED || entry.state == Entry.State.TAKEN) {
      group.inFlight--;
      if (next == Entry.State.GONE && entry.message.lastInGroup) {
        bind(group, false);
      }
    } else if (entry.state == Entry.State.BACKING_OFF && --group.backingOff == 0) {
      revisit(group);
    }
    if (next == Entry.State.BACKING_OFF) {
      group.backingOff++;
    }
    if (release(group)) {
      groups.remove(entry.group);
    }
  }

  void boundElsewhere(long fingerprint, boolean bound) {
    Group group = groups.computeIfAbsent(fingerprint, Group::new);
    group.boundElsewhere = bound;
    if (release(group)) {
      groups.remove(fingerprint);
    }
  }

  void consumerClosed() {
    groups.values().removeIf(this::release);
  }

  private boolean release(Group group) {
    boolean free = group.isIdle() && (!group.bound || group.owner == null || group.owner.closed);
    if (free) {
      bind(group, false);
      revisit(group);
    }
    return free;
  }

  private void bind(Group group, boolean bound) {
    if (group.bound != bound && claims != null) {
      claims.set(CLAIM_PREFIX + group.fingerprint + ":" + queueKey, bound);
    }
    group.bound = bound;
  }

  private void revisit(Group group) {
    group.firstSkipped.values().forEach(rewind);
    group.firstSkipped.clear();
  }

  private @Nullable Group find(Entry entry) {
    return entry.group == 0 ? null : groups.get(entry.group);
  }

  /** A session that opens a consumer for each get must not wait for its own transaction. */
  private static boolean mayOwn(@Nullable QueueConsumer owner, QueueConsumer consumer) {
    return owner == consumer
        || (owner != null && owner.closed && owner.session == consumer.session);
  }
}
