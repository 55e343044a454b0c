package io.coveymq.journal;

import java.util.List;
import java.util.Map;

/**
 * Blobs and named values, changed in atomic batches.
 *
 * <p>A change takes effect in memory at once and joins the open batch, which {@link #endBatch}
 * closes. After a crash the store holds a prefix of the closed batches, at least up to {@link
 * #durablePosition}. A batch may be of any size.
 *
 * <p>One owner makes all calls, except those marked "any thread". The store keeps the arrays that
 * it is given and hands out its own, so nobody may change them. A failed write, sync or read throws
 * {@link StoreException}, and so does every later call that needs the disk.
 */
public interface Store extends AutoCloseable {
  /** The most slots that one blob may have. */
  int MAX_SLOTS = 1 << 24;

  /** Hands over, once, what the store held when it was opened. */
  Contents takeContents();

  /** The blobs, by rising id, and the named values. */
  record Contents(List<Blob> blobs, Map<String, byte[]> values) {}

  /**
   * Whether new data of this size fits. Removals, state changes and small values need not ask: they
   * draw on reserved space, so that a full store can be drained.
   */
  boolean hasRoom(long bytes);

  /** Adds a blob that survives restarts. The head is read only after one, and is never cached. */
  Blob add(byte[] head, byte[] body, int slots);

  /**
   * Adds a blob that is gone after a restart. It touches the disk only while the bodies in memory
   * exceed their budget, and changes to it never make a batch wait for a sync.
   */
  Blob addTransient(byte[] body, int slots);

  byte[] head(Blob blob);

  /** The body, from memory or else from disk with its checksum verified. */
  byte[] body(Blob blob);

  /** Sets a slot's state, which must not be negative. */
  void setState(Blob blob, int slot, int state);

  void remove(Blob blob, int slot);

  void putValue(String key, byte[] value);

  void removeValue(String key);

  /**
   * Closes the open batch.
   *
   * @return the position that must be durable for the batch to survive a crash, or 0 if it changed
   *     nothing that survives one
   */
  long endBatch();

  /** Hands the closed batches to the system, unsynced, so that they outlive this process. */
  void flush();

  /**
   * Makes every batch closed before this call durable, in one sync shared with concurrent callers.
   * Returns at once if they already are. Any thread, also while the owner makes changes.
   */
  void sync();

  /** Every batch up to this position is durable. Any thread. */
  long durablePosition();

  /**
   * Does a short step of compaction between two batches, if any is due.
   *
   * @return whether more is due now
   */
  boolean compactStep();

  /**
   * Does the slow file work, such as preparing the next segment and deleting old ones, and syncs if
   * that needs it. Any one thread, also while the owner makes changes. The store stays correct,
   * though slower and larger, if this is called rarely.
   */
  void maintainFiles();

  /** Bytes appended since the store was opened. */
  long bytesWritten();

  /** Syncs, and releases the files. */
  @Override
  void close();
}
