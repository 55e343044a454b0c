package io.coveymq.engine;

import io.coveymq.mqi.Mqor;
import io.coveymq.protocol.Shipment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Takes one mover's entries from a transmission queue, in their order, as batches. */
final class Pickup {
  private static final int BATCH_BYTES = 4 << 20;

  final LocalQueue queue;
  private final Predicate<Mqor> wanted;
  private final Runnable bell;
  private final Lanes.Cursor cursor;
  private boolean drained;

  /** The bell is rung for the first entry that it wants after it has taken all. */
  Pickup(LocalQueue queue, Predicate<Mqor> wanted, Runnable bell) {
    this.queue = queue;
    this.wanted = wanted;
    this.bell = bell;
    this.cursor = queue.lanes.newCursor();
  }

  void offered(Entry entry) {
    if (wanted.test(entry.copy.destination())) {
      cursor.rewindTo(entry);
      if (drained) {
        drained = false;
        bell.run();
      }
    }
  }

  boolean isDrained() {
    return drained;
  }

  /** Gets the next entries in the unit of work. The copies of one message stay together. */
  List<Shipment> take(UnitOfWork unit, int mostCopies, Ledger ledger, long nowMillis) {
    List<Shipment> batch = new ArrayList<>();
    StoredMessage last = null;
    long bytes = 0;
    Lanes lanes = queue.lanes;
    for (int lane = lanes.highest(); lane >= 0; lane = lanes.below(lane)) {
      for (Entry entry; (entry = queue.floor.peek(cursor, lane)) != null; ) {
        if (entry.state == Entry.State.AVAILABLE
            && wanted.test(entry.copy.destination())
            && !entry.message.isExpired(nowMillis)) {
          if (entry.message != last) {
            bytes += entry.bytes();
            if (last != null && (unit.size >= mostCopies || bytes > BATCH_BYTES)) {
              return batch;
            }
            last = entry.message;
            batch.add(new Shipment(ledger.body(last), last.userId, new ArrayList<>(1)));
          }
          batch.get(batch.size() - 1).copies().add(entry.copy);
          queue.groups.reserved(entry, null);
          queue.move(entry, Entry.State.TAKEN);
          unit.add(entry);
        }
        cursor.pass(entry);
      }
    }
    drained = true;
    return batch;
  }
}
