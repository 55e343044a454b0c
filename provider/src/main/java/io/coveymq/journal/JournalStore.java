package io.coveymq.journal;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** The durable store: a log of segments in one directory. See docs/storage.md. */
public final class JournalStore implements Store {
  /** The most that one blob or value may hold. */
  static final int MAX_BYTES = 1 << 30;

  /** About a second's worth, at the rate that a queue manager maintains its files. */
  private static final int CALLS_PER_CHECKPOINT = 100;

  private final Disk disk;
  private final SegmentFiles files;
  private final Fault fault = new Fault();
  private final Log log;
  private final Compactor compactor;
  private final BodyCache cache;
  private Contents contents;
  private long nextId;
  private int segmentOfLastBatch;

  private final Object maintenance = new Object();
  private long maintenanceCalls;
  private long closedAtLastMaintenance;
  private boolean closed;

  private JournalStore(Disk disk, SegmentFiles files, Replay replay, long end, long cacheBytes) {
    this.disk = disk;
    this.files = files;
    this.log = new Log(replay.entries, end, files, fault);
    this.compactor = new Compactor(log, files);
    this.cache = new BodyCache(cacheBytes);
    this.contents = replay.contents();
    this.nextId = replay.highestId() + 1;
  }

  /**
   * Opens the journal in a directory, and creates either if it is missing.
   *
   * @throws StoreException if the journal is in use, damaged or out of reach
   */
  public static JournalStore open(Path directory, JournalOptions options) {
    try {
      return open(DirectoryDisk.writable(directory), options);
    } catch (IOException e) {
      throw cannotOpen(directory.toString(), e);
    }
  }

  /** Opens the journal on a disk, which it closes when it is closed or fails to open. */
  public static JournalStore open(Disk disk, JournalOptions options) {
    Recovery recovery =
        new Recovery(
            disk,
            damage -> {
              throw damage.refusal();
            });
    List<Closeable> opened = new ArrayList<>(List.of(disk, recovery));
    try {
      if (!Recovery.holdsJournal(disk)) {
        Manifest.create(disk, options.journalId().orElseGet(ThreadLocalRandom.current()::nextLong));
      }
      recovery.read();
      recovery.closeSegmentsPastEnd();
      Manifest manifest = recovery.recoveredManifest();
      long end = manifest.durablePosition();
      List<Segment> segments = recovery.replay.entries.segments();
      TailRepair.run(segments, recovery.knownDurable(), end);
      SegmentFiles files = new SegmentFiles(disk, manifest, segments, options.segmentBytes());
      opened.add(files);
      files.start();
      if (segments.isEmpty()) {
        segments.add(files.takeNext());
      }
      return new JournalStore(disk, files, recovery.replay, end, options.cacheBytes());
    } catch (IOException e) {
      throw closeAfter(cannotOpen(disk.describe(""), e), opened);
    } catch (RuntimeException e) {
      throw closeAfter(e, opened);
    }
  }

  static StoreException cannotOpen(String directory, IOException cause) {
    return new StoreException("Cannot open the journal in " + directory + ": " + cause, cause);
  }

  private static RuntimeException closeAfter(RuntimeException failure, List<Closeable> opened) {
    try {
      closeInReverse(opened);
    } catch (IOException e) {
      failure.addSuppressed(e);
    }
    return failure;
  }

  /** Closes them all, even if one fails. */
  private static void closeInReverse(List<Closeable> opened) throws IOException {
    IOException failure = null;
    for (int i = opened.size() - 1; i >= 0; i--) {
      try {
        opened.get(i).close();
      } catch (IOException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public Contents takeContents() {
    Contents taken = contents;
    contents = new Contents(List.of(), Map.of());
    return taken;
  }

  @Override
  public boolean hasRoom(long bytes) {
    return compactor.hasRoom(bytes);
  }

  @Override
  public Blob add(byte[] head, byte[] body, int slots) {
    checkSize((long) head.length + body.length);
    StoredBlob blob = new StoredBlob(nextId++, slots, body.length, true);
    log.writeBlob(blob, head, body);
    keep(blob, body);
    return blob;
  }

  /** Adds a blob of another journal, with its id and states. */
  void addCopy(Blob original, byte[] head, byte[] body) {
    StoredBlob blob = new StoredBlob(original.id(), original.slots(), body.length, true);
    for (int slot = 0; slot < blob.slots(); slot++) {
      blob.change(slot, original.state(slot));
    }
    log.writeBlob(blob, head, body);
  }

  /** Keeps ids up to this one from being given out after a restart: values may still name them. */
  void reserveIds(long highestId) {
    log.writeSlot(new StoredBlob(highestId + 1, 1, 0, true), 0, Blob.REMOVED);
  }

  @Override
  public Blob addTransient(byte[] body, int slots) {
    checkSize(body.length);
    StoredBlob blob = new StoredBlob(nextId++, slots, body.length, false);
    keep(blob, body);
    return blob;
  }

  @Override
  public byte[] head(Blob blob) {
    return log.readHead(StoredBlob.live(blob));
  }

  @Override
  public byte[] body(Blob blob) {
    StoredBlob stored = StoredBlob.live(blob);
    byte[] body = stored.cachedBody;
    if (body == null) {
      body = log.readBody(stored);
      if (stored.liveSlots() > 1) {
        keep(stored, body);
      }
    }
    return body;
  }

  @Override
  public void setState(Blob blob, int slot, int state) {
    change((StoredBlob) blob, slot, StoredBlob.checkState(state));
  }

  @Override
  public void remove(Blob blob, int slot) {
    change((StoredBlob) blob, slot, Blob.REMOVED);
  }

  @Override
  public void putValue(String key, byte[] value) {
    checkSize(3L * key.length() + value.length);
    log.putValue(key, value);
  }

  @Override
  public void removeValue(String key) {
    log.removeValue(key);
  }

  @Override
  public long endBatch() {
    if (!log.isBatchOpen()) {
      return 0;
    }
    long position = log.commit();
    if (Segment.number(position) != segmentOfLastBatch) {
      segmentOfLastBatch = Segment.number(position);
      compactWhileCritical();
    }
    return position;
  }

  @Override
  public void flush() {
    log.buffer.writeTo(log.commits.closed());
  }

  @Override
  public void sync() {
    log.commits.sync();
  }

  @Override
  public long durablePosition() {
    return log.commits.durable();
  }

  @Override
  public boolean compactStep() {
    fault.check();
    if (log.isBatchOpen()) {
      throw new IllegalStateException("Compaction must wait for the end of the open batch");
    }
    return compactor.step() && compactor.isDue();
  }

  @Override
  public void maintainFiles() {
    synchronized (maintenance) {
      if (closed) {
        return;
      }
      fault.check();
      // A batch that nobody waits for, such as a lazy acknowledgement, is synced one call later.
      if (closedAtLastMaintenance > durablePosition()) {
        sync();
      }
      closedAtLastMaintenance = log.commits.closed();
      reclaim();
      try {
        if (Segment.offset(log.buffer.written()) > log.buffer.segment().capacityBytes / 4) {
          files.prepare(durablePosition());
        }
        files.replenish();
        if (++maintenanceCalls % CALLS_PER_CHECKPOINT == 0) {
          files.checkpoint(durablePosition());
        }
      } catch (IOException e) {
        throw cannotMaintain(e);
      }
    }
  }

  @Override
  public long bytesWritten() {
    return log.bytesWritten();
  }

  /** Drops a batch that is still open. After a failure it only releases the files. */
  @Override
  public void close() {
    synchronized (maintenance) {
      if (closed) {
        return;
      }
      closed = true;
    }
    List<Closeable> opened = new ArrayList<>(List.of(disk, files));
    log.entries.segments().forEach(segment -> opened.add(segment.file));
    Closeable everything = () -> closeInReverse(opened);
    try (everything) {
      if (!fault.isRaised()) {
        sync();
        files.reclaim(durablePosition());
      }
    } catch (IOException e) {
      throw cannotMaintain(e);
    } finally {
      fault.raise(new StoreException("The journal in " + disk.describe("") + " is closed"));
    }
  }

  private void change(StoredBlob blob, int slot, int state) {
    blob.change(slot, state);
    if (blob.liveSlots() == 0) {
      cache.drop(blob);
      log.entries.release(blob);
    }
    if (blob.durable) {
      log.writeSlot(blob, slot, state);
    }
  }

  private void keep(StoredBlob blob, byte[] body) {
    if (body.length > 0) {
      cache.add(blob, body);
    }
    for (StoredBlob old = cache.excess(); old != null; old = cache.excess()) {
      if (old.position == 0) {
        if (!compactor.hasRoom(old.bodyLength())) {
          // The body has nowhere to go, and a caller who asks hasRoom adds no more.
          return;
        }
        log.writeBlob(old, Log.EMPTY, requireNonNull(old.cachedBody));
      }
      cache.drop(old);
    }
  }

  /** Keeps a fast drain of a full store from using up the reserve before compaction catches up. */
  private void compactWhileCritical() {
    while (compactor.isCritical()) {
      reclaim();
      if (!compactor.isCritical() || !compactor.step()) {
        return;
      }
    }
  }

  private void reclaim() {
    if (files.hasRetired()) {
      sync();
      try {
        files.reclaim(durablePosition());
      } catch (IOException e) {
        throw cannotMaintain(e);
      }
    }
  }

  private StoreException cannotMaintain(IOException cause) {
    return fault.raise("maintain the files in " + disk.describe(""), cause);
  }

  private static void checkSize(long bytes) {
    if (bytes > MAX_BYTES) {
      throw new IllegalArgumentException("A blob or value holds at most 1 GiB, not " + bytes);
    }
  }
}
