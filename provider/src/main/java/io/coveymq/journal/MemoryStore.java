package io.coveymq.journal;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A store that survives nothing: blobs stay on the heap, within a budget. */
public final class MemoryStore implements Store {
  /** Roughly what a blob costs beside its bytes, so that empty ones cannot fill the heap. */
  private static final int BLOB_OVERHEAD_BYTES = 128;

  private static final byte[] EMPTY = {};

  private final long budgetBytes;
  private long usedBytes;
  private long nextId = 1;

  private static final class MemoryBlob extends StoredBlob {
    byte[] head;

    MemoryBlob(long id, byte[] head, byte[] body, int slots) {
      super(id, slots, body.length, false);
      this.head = head;
      this.cachedBody = body;
    }

    long heapBytes() {
      return (long) BLOB_OVERHEAD_BYTES + head.length + bodyLength();
    }
  }

  public MemoryStore(long budgetBytes) {
    this.budgetBytes = budgetBytes;
  }

  @Override
  public Contents takeContents() {
    return new Contents(List.of(), Map.of());
  }

  @Override
  public boolean hasRoom(long bytes) {
    return bytes <= budgetBytes - usedBytes;
  }

  @Override
  public Blob add(byte[] head, byte[] body, int slots) {
    MemoryBlob blob = new MemoryBlob(nextId++, head, body, slots);
    usedBytes += blob.heapBytes();
    return blob;
  }

  @Override
  public Blob addTransient(byte[] body, int slots) {
    return add(EMPTY, body, slots);
  }

  @Override
  public byte[] head(Blob blob) {
    return ((MemoryBlob) StoredBlob.live(blob)).head;
  }

  @Override
  public byte[] body(Blob blob) {
    return Objects.requireNonNull(StoredBlob.live(blob).cachedBody);
  }

  @Override
  public void setState(Blob blob, int slot, int state) {
    StoredBlob.live(blob).change(slot, StoredBlob.checkState(state));
  }

  @Override
  public void remove(Blob blob, int slot) {
    MemoryBlob stored = (MemoryBlob) blob;
    stored.change(slot, Blob.REMOVED);
    if (stored.liveSlots() == 0) {
      usedBytes -= stored.heapBytes();
      stored.head = EMPTY;
      stored.cachedBody = null;
    }
  }

  // Values are read only after a restart, so there is no reason to keep them.

  @Override
  public void putValue(String key, byte[] value) {}

  @Override
  public void removeValue(String key) {}

  @Override
  public long endBatch() {
    return 0;
  }

  @Override
  public void flush() {}

  @Override
  public void sync() {}

  @Override
  public long durablePosition() {
    return 0;
  }

  @Override
  public boolean compactStep() {
    return false;
  }

  @Override
  public void maintainFiles() {}

  @Override
  public long bytesWritten() {
    return 0;
  }

  @Override
  public void close() {}
}
