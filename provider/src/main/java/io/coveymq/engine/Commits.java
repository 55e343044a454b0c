package io.coveymq.engine;

import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Reason;
import java.util.LinkedHashMap;
import java.util.Map;

/** Commits units of work. */
final class Commits {
  private final Ledger ledger;
  private final Messages messages;
  private final DuplicateKeys duplicateKeys;
  private final Delegations delegations;

  Commits(Ledger ledger, Messages messages, DuplicateKeys duplicateKeys, Delegations delegations) {
    this.ledger = ledger;
    this.messages = messages;
    this.duplicateKeys = duplicateKeys;
    this.delegations = delegations;
  }

  /** Throws unless the unit can commit. */
  void check(UnitOfWork unit) {
    if (unit.doom != null) {
      throw unit.doom.toException();
    }
    unit.duplicateKeys.forEach(duplicateKeys::checkStillUnused);
    if (unit.shared) {
      sharedGrowth(unit).forEach(Commits::checkStillTakes);
    }
    long bytes = 0;
    for (Arrival put : unit.puts) {
      if (!put.isShared() && put.unwrittenHead != null) {
        bytes += put.unwrittenHead.length + put.message.blob.bodyLength();
      }
    }
    if (bytes > 0) {
      ledger.checkRoom(bytes);
    }
  }

  /** Stores a checked unit's puts, hidden. */
  void prepare(UnitOfWork unit) {
    unit.puts.forEach(put -> messages.harden(put, true));
  }

  /**
   * Commits a checked unit, and returns whether its outcome must survive a restart. A persistent
   * message counts even on a temporary queue, since its sender would take no record for a backout.
   */
  boolean commit(UnitOfWork unit) {
    return commit(unit, Map.of());
  }

  /** The tags, as a branch holds them, stay in use until any private part is settled. */
  boolean commit(UnitOfWork unit, Map<String, String> tags) {
    if (unit.shared) {
      UnitOfWork privatePart = unit.splitOffPrivate();
      if (!privatePart.isEmpty()) {
        prepare(privatePart);
        delegations.commitWithThisTurn(privatePart, tags);
      }
    }
    boolean durable = !unit.duplicateKeys.isEmpty();
    for (Entry entry : unit.gets) {
      durable |= entry.isDurable();
      if (unit.deadLetters) {
        messages.remove(entry);
      } else {
        messages.consume(entry);
      }
    }
    for (Arrival put : unit.puts) {
      durable = durable || put.isDurable() || put.isPersistent();
    }
    for (Arrival put : unit.puts) {
      messages.publish(put, durable);
    }
    unit.duplicateKeys.forEach(duplicateKeys::commit);
    unit.clear();
    return durable;
  }

  /** For each shared queue that the unit puts to, its puts less its gets. */
  private static Map<LocalQueue, Integer> sharedGrowth(UnitOfWork unit) {
    Map<LocalQueue, Integer> growth = new LinkedHashMap<>();
    for (Arrival put : unit.puts) {
      if (put.isShared()) {
        put.entries.forEach(entry -> growth.merge(entry.queue, 1, Integer::sum));
      }
    }
    unit.gets.forEach(entry -> growth.computeIfPresent(entry.queue, (queue, net) -> net - 1));
    return growth;
  }

  /**
   * Another member sees no put before its commit, and so may delete or fill its queue. Without
   * growth, a backout would leave the queue no less full.
   */
  private static void checkStillTakes(LocalQueue queue, int growth) {
    if (queue.deleted && !queue.key.startsWith(Topics.PREFIX)) {
      throw new MqException(Reason.Q_DELETED, "queue " + queue.key + " has been deleted");
    }
    if (growth > 0 && queue.depth() > queue.definition.maxDepth()) {
      throw queue.full();
    }
  }
}
