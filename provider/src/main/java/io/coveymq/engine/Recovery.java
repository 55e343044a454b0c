package io.coveymq.engine;

import io.coveymq.journal.Blob;
import io.coveymq.journal.Progress;
import io.coveymq.journal.Store;
import io.coveymq.mqi.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts what a store held back on its queues, and into its prepared branches. */
final class Recovery {
  private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);

  private final Store store;
  private final Map<String, Integer> strayCopies = new HashMap<>();
  private final Function<String, @Nullable LocalQueue> queueByKey;
  private final Messages messages;
  private final Map<Long, UnitOfWork> preparedPuts = new HashMap<>();
  private final Map<Branch.Place, UnitOfWork> preparedGets = new HashMap<>();
  private final UnitOfWork interrupted = new UnitOfWork();
  private final HeadReader heads = new HeadReader();

  Recovery(Store store, Function<String, @Nullable LocalQueue> queueByKey, Messages messages) {
    this.store = store;
    this.queueByKey = queueByKey;
    this.messages = messages;
  }

  /** Returns the gets that a crash cut short and that count as backed out. */
  UnitOfWork run(Store.Contents contents, Consumer<Branch> branches, DuplicateKeys duplicateKeys) {
    List<Branch.Stored> records = new ArrayList<>();
    Ledger.forEachRecord(
        contents.values(),
        Branch.PREFIX,
        (key, in) -> {
          Branch.Stored stored = Branch.decode(in);
          UnitOfWork unit = stored.branch().unit;
          stored.putBlobIds().forEach(id -> preparedPuts.put(id, unit));
          stored.gets().forEach(place -> preparedGets.put(place, unit));
          stored.keys().forEach(duplicateKey -> duplicateKeys.hold(duplicateKey, unit));
          records.add(stored);
          branches.accept(stored.branch());
        });
    var progress = Progress.of("Restoring the queues", contents.blobs().size(), "messages");
    for (Blob blob : contents.blobs()) {
      restore(blob);
      progress.advance();
    }
    records.forEach(this::forgetMissing);
    strayCopies.forEach(
        (queue, count) ->
            LOG.error(
                "COV1002 {} messages are kept for {}, which is not defined; define it and restart",
                count,
                Names.quote(queue)));
    return interrupted;
  }

  private void restore(Blob blob) {
    MessageHead head = MessageHead.decode(store.head(blob));
    StoredMessage message = heads.messageOf(blob, head);
    List<Entry> entries = new ArrayList<>();
    for (int slot = 0; slot < blob.slots(); slot++) {
      if (blob.state(slot) == Blob.REMOVED) {
        continue;
      }
      MessageHead.Slot stored = head.slots().get(slot);
      LocalQueue queue = stored == null ? null : queueByKey.apply(stored.queueKey());
      if (stored == null || queue == null) {
        dropOrKeep(blob, slot, stored);
      } else {
        Entry entry = heads.entryOf(message, slot, queue, stored.copy(), head);
        Ledger.restoreMarks(entry);
        entries.add(entry);
      }
    }
    long deliverAtMillis = head.descriptor().deliverAtMillis();
    UnitOfWork putter = preparedPuts.get(blob.id());
    if (putter != null) {
      putter.add(new Arrival(message, entries, deliverAtMillis));
    } else {
      entries.forEach(entry -> enqueue(entry, deliverAtMillis));
    }
  }

  /**
   * Deleting a queue leaves behind only what a unit of work had got or prepared. Any other copy
   * without a queue has lost its definition to damage, and waits for it to come back.
   */
  private void dropOrKeep(Blob blob, int slot, MessageHead.@Nullable Slot stored) {
    if (stored == null || blob.state(slot) != 0 || preparedPuts.containsKey(blob.id())) {
      store.remove(blob, slot);
    } else {
      strayCopies.merge(stored.queueKey(), 1, Integer::sum);
    }
  }

  /** The store may give the id of a blob that is gone to a new one, which is not the branch's. */
  private void forgetMissing(Branch.Stored stored) {
    Branch branch = stored.branch();
    if (branch.unit.puts.stream().filter(Arrival::isDurable).count() < stored.putBlobIds().size()
        || branch.unit.gets.size() < stored.gets().size()) {
      store.putValue(branch.key(), branch.encode().toArray());
    }
  }

  private void enqueue(Entry entry, long deliverAtMillis) {
    UnitOfWork getter = preparedGets.get(new Branch.Place(entry.message.blob.id(), entry.slot));
    if (getter == null && Ledger.wasTakenAgain(entry)) {
      getter = interrupted;
    }
    messages.enqueue(entry, getter == null ? deliverAtMillis : 0);
    if (getter != null) {
      entry.queue.groups.reserved(entry, null);
      messages.take(entry);
      getter.add(entry);
    }
  }
}
