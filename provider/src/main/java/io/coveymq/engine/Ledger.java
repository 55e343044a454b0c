package io.coveymq.engine;

import io.coveymq.group.SharedBlob;
import io.coveymq.journal.Blob;
import io.coveymq.journal.Store;
import io.coveymq.journal.StoreException;
import io.coveymq.mqi.Decoder;
import io.coveymq.mqi.Encoder;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Reason;
import java.util.Map;
import java.util.function.BiConsumer;

/** The engine's changes to the store, counted so that an answer knows whether it needs a sync. */
final class Ledger implements Values {
  private static final int FORMAT_VERSION = 1;

  // A slot's state is these two flags, and above them the backout count.
  private static final int SEEN = 1;
  private static final int TAKEN_AGAIN = 2;
  private static final int COUNT_SHIFT = 2;
  static final int MAX_BACKOUT_COUNT = Integer.MAX_VALUE >> COUNT_SHIFT;

  final GroupLedger group;
  private final Store store;
  private long durableChanges;
  private boolean flushDue;

  Ledger(Store store, GroupLedger group) {
    this.group = group;
    this.store = store;
  }

  /** Starts a stored value or a message's head. */
  static Encoder newRecord() {
    return newRecord(0);
  }

  /** For one that is expected to be this much longer than usual. */
  static Encoder newRecord(int moreBytes) {
    return new Encoder(128 + moreBytes).putByte(FORMAT_VERSION);
  }

  static Decoder openRecord(byte[] bytes) {
    var in = new Decoder(bytes);
    int version = in.getByte();
    if (version != FORMAT_VERSION) {
      throw new StoreException(
          "the journal holds a record of format " + version + "; open it with a newer Covey");
    }
    return in;
  }

  /** Passes on each recovered value whose key has the prefix. */
  static void forEachRecord(
      Map<String, byte[]> values, String prefix, BiConsumer<String, Decoder> action) {
    values.entrySet().stream()
        .filter(value -> value.getKey().startsWith(prefix))
        .sorted(Map.Entry.comparingByKey())
        .forEach(value -> action.accept(value.getKey(), openRecord(value.getValue())));
  }

  long durableChanges() {
    return durableChanges;
  }

  /** Makes the step's changes outlive this process, even if it halts as soon as the step ends. */
  void flushWithStep() {
    flushDue = true;
  }

  /** See {@link Store#endBatch}. */
  long endBatch() {
    long position = store.endBatch();
    if (flushDue) {
      flushDue = false;
      store.flush();
    }
    return position;
  }

  void checkRoom(long bytes) {
    if (!store.hasRoom(bytes)) {
      throw new MqException(
          Reason.Q_SPACE_NOT_AVAILABLE,
          "the queue manager has no space for " + bytes + " more bytes; consume or free some");
    }
  }

  @Override
  public void putValue(String key, Encoder value) {
    durableChanges++;
    store.putValue(key, value.toArray());
  }

  @Override
  public void removeValue(String key) {
    durableChanges++;
    store.removeValue(key);
  }

  Blob add(byte[] head, byte[] body, int slots) {
    durableChanges++;
    return store.add(head, body, slots);
  }

  Blob addTransient(byte[] body, int slots) {
    return store.addTransient(body, slots);
  }

  byte[] body(StoredMessage message) {
    return message.blob instanceof SharedBlob blob ? group.body(blob) : store.body(message.blob);
  }

  /**
   * Stores the entry's backout count, whether a consumer may have seen it, and whether one has
   * taken it again. A first take changes none of these, and so costs no write.
   */
  void mark(Entry entry) {
    if (entry.queue.shared) {
      group.mark(entry, false);
    } else if (entry.isDurable()) {
      boolean taken = entry.state == Entry.State.TAKEN;
      boolean seen = entry.redelivered || taken || entry.state == Entry.State.RESERVED;
      int flags = (seen ? SEEN : 0) | (entry.redelivered && taken ? TAKEN_AGAIN : 0);
      int state = entry.backoutCount << COUNT_SHIFT | flags;
      if (entry.message.blob.state(entry.slot) != state) {
        durableChanges++;
        store.setState(entry.message.blob, entry.slot, state);
      }
    }
  }

  /** Gives a recovered entry what {@link #mark} stored. */
  static void restoreMarks(Entry entry) {
    int state = entry.message.blob.state(entry.slot);
    entry.backoutCount = state >> COUNT_SHIFT;
    entry.redelivered = (state & SEEN) != 0;
  }

  /** Whether a unit of work held the recovered entry, on a delivery after its first. */
  static boolean wasTakenAgain(Entry entry) {
    return (entry.message.blob.state(entry.slot) & TAKEN_AGAIN) != 0;
  }

  void remove(Entry entry) {
    if (entry.message.blob instanceof SharedBlob blob) {
      group.remove(blob, entry.slot);
    } else {
      durableChanges += entry.isDurable() ? 1 : 0;
      store.remove(entry.message.blob, entry.slot);
    }
  }
}
