package io.coveymq.simulation;

import io.coveymq.mqi.Reason;
import io.coveymq.protocol.BranchId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;

/**
 * What a queue manager should hold and answer, in plain lists and with no disk.
 *
 * @param reserved by client, the message that is on its way there
 * @param locals by client, its local unit of work
 * @param keys the committed duplicate keys, each with its queue
 * @param deeds by client, the call id of its last put or commit that must survive a restart
 */
record Model(
    Map<String, Definition> queues,
    List<Item> available,
    Map<Integer, Item> reserved,
    Map<Integer, Unit> locals,
    Map<BranchId, Branch> branches,
    Set<String> keys,
    Map<Integer, Long> deeds,
    AtomicLong ranks) {
  static final String DEAD_LETTERS = "SYSTEM.DEAD.LETTER.QUEUE";

  record Definition(int maxDepth, boolean putEnabled, int backoutThreshold) {
    String put() {
      return putEnabled ? "ENABLED" : "DISABLED";
    }

    String displayed() {
      return maxDepth + " " + put() + " " + backoutThreshold;
    }
  }

  record Unit(List<Item> puts, List<Item> gets, Set<String> keys) {
    Unit() {
      this(new ArrayList<>(), new ArrayList<>(), new HashSet<>());
    }

    boolean isEmpty() {
      return puts.isEmpty() && gets.isEmpty() && keys.isEmpty();
    }

    Stream<Item> items() {
      return Stream.concat(puts.stream(), gets.stream());
    }

    void clear() {
      puts.clear();
      gets.clear();
      keys.clear();
    }
  }

  enum Phase {
    STARTED,
    ENDED,
    PREPARED,
    FORCED_COMMIT,
    FORCED_BACKOUT;

    boolean isStored() {
      return this != STARTED && this != ENDED;
    }
  }

  /** The client matters until the branch is prepared. */
  record Branch(Unit unit, Phase phase, int client) {}

  record Put(
      Item.Message message,
      List<String> queues,
      boolean syncpoint,
      boolean allOrNothing,
      String key) {}

  Model(AtomicLong ranks) {
    this(
        new TreeMap<>(),
        new ArrayList<>(),
        new TreeMap<>(),
        new TreeMap<>(),
        new LinkedHashMap<>(),
        new HashSet<>(),
        new TreeMap<>(),
        ranks);
  }

  /** What a restart must find if everything so far has reached the disk. */
  Model afterCrash() {
    Model next = new Model(ranks);
    next.queues.putAll(queues);
    next.keys.addAll(keys);
    next.deeds.putAll(deeds);
    List<Item> taken = new ArrayList<>();
    locals.values().forEach(unit -> taken.addAll(unit.gets));
    branches.forEach(
        (id, branch) -> {
          Unit unit = branch.unit;
          if (branch.phase.isStored()) {
            Unit kept =
                new Unit(
                    survivors(unit.puts.stream()),
                    survivors(unit.gets.stream().map(Item::delivered)),
                    new HashSet<>(unit.keys));
            next.branches.put(id, new Branch(kept, branch.phase, -1));
          } else {
            taken.addAll(unit.gets);
          }
        });
    List<Item> given = new ArrayList<>(reserved.values());
    taken.stream().filter(item -> !item.seen()).forEach(given::add);
    next.available.addAll(
        survivors(Stream.concat(available.stream(), given.stream().map(Item::delivered))));
    List<Item> takenAgain = survivors(taken.stream().filter(Item::seen));
    // Ranks that follow from the state alone, so that equal states stay equal.
    var lastRank =
        new AtomicLong(
            Stream.of(next.onQueues(), next.units().flatMap(Unit::items), takenAgain.stream())
                .flatMap(items -> items)
                .mapToLong(Item::storedPlace)
                .max()
                .orElse(0));
    takenAgain.forEach(item -> next.giveBack(item, lastRank));
    next.available.sort(Comparator.comparingLong(Item::storedPlace));
    return next;
  }

  private static List<Item> survivors(Stream<Item> items) {
    List<Item> kept = new ArrayList<>(items.filter(Item::persistent).map(Item::restarted).toList());
    kept.sort((a, b) -> Long.compare(a.storedPlace(), b.storedPlace()));
    return kept;
  }

  View view() {
    Map<String, String> definitions = new TreeMap<>();
    queues.forEach((name, queue) -> definitions.put(name, queue.displayed()));
    Map<String, String> inDoubt = new TreeMap<>();
    branches.forEach(
        (id, branch) -> {
          if (branch.phase.isStored()) {
            Unit unit = branch.unit;
            inDoubt.put("" + id, branch.phase + " " + unit.puts.size() + " " + unit.gets.size());
          }
        });
    return new View(
        definitions, onQueues().sorted(Item.DELIVERY_ORDER).map(Item::visible).toList(), inDoubt);
  }

  /** The branch that the client is working in, or null. */
  BranchId startedBy(int client) {
    for (Map.Entry<BranchId, Branch> entry : branches.entrySet()) {
      if (entry.getValue().phase == Phase.STARTED && entry.getValue().client == client) {
        return entry.getKey();
      }
    }
    return null;
  }

  Unit unitOf(int client) {
    BranchId id = startedBy(client);
    return id != null ? branches.get(id).unit : locals.computeIfAbsent(client, c -> new Unit());
  }

  List<Reason> put(int client, long call, Put put, boolean room) {
    if (!room) {
      return Collections.nCopies(put.queues.size(), Reason.Q_SPACE_NOT_AVAILABLE);
    }
    Unit open = put.syncpoint ? unitOf(client) : null;
    Unit admitted = new Unit();
    List<Reason> reasons = new ArrayList<>();
    put.queues.forEach(queue -> reasons.add(admit(put, queue, open, admitted)));
    if (put.allOrNothing && reasons.stream().anyMatch(reason -> reason != Reason.NONE)) {
      reasons.replaceAll(reason -> reason == Reason.NONE ? Reason.BACKED_OUT : reason);
    } else if (open == null) {
      commitAsDeed(client, call, admitted);
    } else {
      open.puts.addAll(admitted.puts);
      open.keys.addAll(admitted.keys);
    }
    return reasons;
  }

  private Reason admit(Put put, String name, Unit open, Unit admitted) {
    Definition queue = queues.get(name);
    if (queue == null) {
      return Reason.UNKNOWN_OBJECT_NAME;
    }
    String key = put.key + "@" + name;
    if (keys.contains(key) || (open != null && open.keys.contains(key))) {
      return Reason.NONE;
    }
    if (units().anyMatch(unit -> unit.keys.contains(key))) {
      return Reason.OBJECT_IN_USE;
    }
    if (!queue.putEnabled) {
      return Reason.PUT_INHIBITED;
    }
    Stream<Item> counted = Stream.concat(onQueues(), units().flatMap(unit -> unit.puts.stream()));
    if (counted.filter(item -> item.queue().equals(name)).count() >= queue.maxDepth) {
      return Reason.Q_FULL;
    }
    admitted.puts.add(new Item(put.message, name));
    if (!put.key.isEmpty()) {
      admitted.keys.add(key);
    }
    return Reason.NONE;
  }

  Item.Visible reserve(int client, String queue) {
    Item next =
        available.stream()
            .filter(item -> item.queue().equals(queue))
            .min(Item.DELIVERY_ORDER)
            .orElseThrow();
    available.remove(next);
    reserved.put(client, next);
    return next.visible();
  }

  void take(int client, boolean syncpoint) {
    Item item = reserved.remove(client);
    if (syncpoint) {
      unitOf(client).gets.add(item);
    }
  }

  /** Without room, the unit is backed out instead. */
  void commit(int client, long call, Unit unit, boolean room) {
    if (room) {
      commitAsDeed(client, call, unit);
    } else {
      backOut(unit);
    }
  }

  void backOut(Unit unit) {
    unit.gets.forEach(item -> giveBack(item, ranks));
    unit.clear();
  }

  private void giveBack(Item item, AtomicLong lastRank) {
    Definition queue = queues.get(item.queue());
    int threshold = queue == null ? 0 : queue.backoutThreshold;
    if (threshold > 0 && item.backouts() + 1 >= threshold) {
      available.add(new Item(item.message(), DEAD_LETTERS).committedAt(lastRank.incrementAndGet()));
    } else {
      available.add(item.backedOut());
    }
  }

  void cutLink(int client) {
    Item item = reserved.remove(client);
    if (item != null) {
      available.add(item.delivered());
    }
    backOut(locals.getOrDefault(client, new Unit()));
    for (BranchId id : List.copyOf(branches.keySet())) {
      if (!branches.get(id).phase.isStored() && branches.get(id).client == client) {
        backOut(branches.remove(id).unit);
      }
    }
  }

  void move(BranchId id, Phase phase) {
    branches.compute(id, (key, branch) -> new Branch(branch.unit, phase, branch.client));
  }

  int prepare(BranchId id, boolean room) {
    Unit unit = branches.get(id).unit;
    if (!room || unit.isEmpty()) {
      backOut(branches.remove(id).unit);
      return room ? XAResource.XA_RDONLY : XAException.XA_RBROLLBACK;
    }
    unit.puts.replaceAll(item -> item.storedAt(ranks.incrementAndGet()));
    move(id, Phase.PREPARED);
    return XAResource.XA_OK;
  }

  /** The transaction manager's second phase. */
  int complete(BranchId id, boolean commit) {
    Branch branch = branches.get(id);
    if (branch == null) {
      return XAException.XAER_NOTA;
    }
    if (branch.phase == Phase.FORCED_COMMIT || branch.phase == Phase.FORCED_BACKOUT) {
      return branch.phase == Phase.FORCED_COMMIT ? XAException.XA_HEURCOM : XAException.XA_HEURRB;
    }
    settle(branches.remove(id).unit, commit);
    return XAResource.XA_OK;
  }

  void force(BranchId id, boolean commit) {
    settle(branches.get(id).unit, commit);
    move(id, commit ? Phase.FORCED_COMMIT : Phase.FORCED_BACKOUT);
  }

  /** Returns false if a unit of work stands in the way. */
  boolean clear(String queue) {
    if (units().flatMap(Unit::items).anyMatch(item -> item.queue().equals(queue))) {
      return false;
    }
    available.removeIf(item -> item.queue().equals(queue));
    return true;
  }

  private void commitAsDeed(int client, long call, Unit unit) {
    if (!unit.keys.isEmpty() || unit.items().anyMatch(Item::persistent)) {
      deeds.put(client, call);
    }
    settle(unit, true);
  }

  private void settle(Unit unit, boolean commit) {
    if (commit) {
      unit.puts.forEach(item -> available.add(item.committedAt(ranks.incrementAndGet())));
      keys.addAll(unit.keys);
      unit.clear();
    } else {
      backOut(unit);
    }
  }

  private Stream<Item> onQueues() {
    return Stream.concat(available.stream(), reserved.values().stream());
  }

  private Stream<Unit> units() {
    return Stream.concat(locals.values().stream(), branches.values().stream().map(Branch::unit));
  }
}
