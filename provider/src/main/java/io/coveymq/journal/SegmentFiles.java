package io.coveymq.journal;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;

/**
 * The life of segment files: spare, prepared, in the log, retired, and spare again. A segment is in
 * the manifest before it gets a record, and out of it before its file is reused. Any thread; the
 * slow work holds this object's monitor, which the writer needs only if nothing is prepared.
 */
final class SegmentFiles implements Closeable {
  private static final int FIRST_SEGMENT_BYTES = 256 << 10;
  private static final int GROWTH = 4;
  private static final int MIN_SEGMENTS_PER_VOLUME = 32;

  /** Spares let a store be drained even after something else has filled the volume. */
  private static final int MIN_SPARES = 2;

  private static final int MAX_SPARES = 4;

  /** The log's syncs queue behind these at the disk, so a whole segment would stall them. */
  private static final int ZEROS_PER_SYNC_BYTES = 512 << 10;

  private static final Pattern SPARE_NAME = Pattern.compile("journal-[0-9]\\.spare");

  /** A segment whose file may be reused once the log is durable up to the position. */
  private record Retired(Segment segment, long position) {}

  /** The size that segments grow to. */
  final int segmentBytes;

  private final Disk disk;
  private final DiskFile manifestFile;
  private final Deque<String> spares = new ArrayDeque<>();
  private final AtomicReference<Segment> prepared = new AtomicReference<>();
  private final Queue<Retired> retired = new ConcurrentLinkedQueue<>();
  private Manifest manifest;
  private int newestSegmentBytes;
  private volatile boolean writerWaits;
  private volatile int spareCount;
  private volatile long freeBytes;

  SegmentFiles(Disk disk, Manifest manifest, List<Segment> log, int maxSegmentBytes)
      throws IOException {
    this.disk = disk;
    this.manifest = manifest;
    long volumeBytes = disk.freeBytes() + log.stream().mapToLong(s -> s.capacityBytes).sum();
    long share = Long.highestOneBit(volumeBytes / MIN_SEGMENTS_PER_VOLUME);
    this.segmentBytes = (int) Math.min(maxSegmentBytes, Math.max(FIRST_SEGMENT_BYTES, share));
    this.newestSegmentBytes = log.isEmpty() ? 0 : log.get(log.size() - 1).capacityBytes;
    this.manifestFile = disk.open(Manifest.NAME);
  }

  /** Stores the recovered manifest, then clears away the files that it does not list. */
  synchronized void start() throws IOException {
    manifest.write(manifestFile);
    for (String name : disk.list()) {
      int number = Segment.number(name);
      if (SPARE_NAME.matcher(name).matches()) {
        if (fitAsSpare(name)) {
          spares.add(name);
        }
      } else if (number > 0 && (number < manifest.firstSegment() || number > lastSegment())) {
        disk.delete(name);
      }
    }
    // A new manifest's name must be durable before any segment's, or it would seem to be lost.
    disk.syncNames();
    measure();
  }

  /** The volume's free bytes, when they were last measured. */
  long freeBytes() {
    return freeBytes;
  }

  long measureFreeBytes() throws IOException {
    long measured = disk.freeBytes();
    freeBytes = measured;
    return measured;
  }

  /** Free bytes, and those that spare and prepared files hold for the log. */
  long headroomBytes() {
    Segment next = prepared.get();
    return freeBytes + (long) spareCount * segmentBytes + (next == null ? 0 : next.capacityBytes);
  }

  boolean hasPrepared() {
    return prepared.get() != null;
  }

  /** The segment after the one that was last taken. */
  Segment takeNext() throws IOException {
    Segment next = prepared.getAndSet(null);
    if (next != null) {
      return next;
    }
    writerWaits = true;
    synchronized (this) {
      prepare(0);
      next = prepared.getAndSet(null);
    }
    writerWaits = false;
    if (next == null) {
      throw new IOException("The disk is full, and the reserved space is used up");
    }
    return next;
  }

  /** Prepares the next segment, unless that is done or the disk has no room for it. */
  synchronized void prepare(long durablePosition) throws IOException {
    if (hasPrepared()) {
      return;
    }
    if (spares.isEmpty()) {
      long grown = Math.max(FIRST_SEGMENT_BYTES, (long) newestSegmentBytes * GROWTH);
      long bytes = Math.min(Math.min(grown, segmentBytes), measureFreeBytes());
      if (bytes < JournalOptions.MIN_SEGMENT_BYTES || !createSpare((int) bytes)) {
        return;
      }
    }
    int number = lastSegment() + 1;
    String spare = spares.remove();
    try (DiskFile file = disk.open(spare)) {
      Segment.writeHeader(file, manifest.journalId(), number);
      file.sync();
    }
    disk.rename(spare, Segment.name(number));
    disk.syncNames();
    store(manifest.firstSegment(), number, durablePosition);
    Segment segment = new Segment(disk, manifest.journalId(), number);
    newestSegmentBytes = segment.capacityBytes;
    prepared.set(segment);
    measure();
  }

  /** Adds one spare, if the log has grown to full-size segments and has too few. */
  synchronized void replenish() throws IOException {
    if (newestSegmentBytes >= segmentBytes
        && spares.size() < MIN_SPARES
        && measureFreeBytes() >= segmentBytes) {
      createSpare(segmentBytes);
    }
    measure();
  }

  /** Gives up the oldest segment, as of a position in a later one. */
  void retire(Segment segment, long position) {
    retired.add(new Retired(segment, position));
  }

  boolean hasRetired() {
    return !retired.isEmpty();
  }

  /** Recycles or deletes the retired segments that a crash can no longer make necessary. */
  synchronized void reclaim(long durablePosition) throws IOException {
    int first = manifest.firstSegment();
    for (Retired next : retired) {
      if (next.position() > durablePosition) {
        break;
      }
      first = next.segment().number + 1;
    }
    int reclaimed = first - manifest.firstSegment();
    store(first, lastSegment(), durablePosition);
    for (int i = 0; i < reclaimed; i++) {
      Segment segment = retired.remove().segment();
      segment.file.close();
      String name = Segment.name(segment.number);
      if (fitAsSpare(name)) {
        String spare = unusedSpareName();
        disk.rename(name, spare);
        spares.add(spare);
      }
    }
    measure();
  }

  /** Records how far the log is durable, so that damage up to there is never taken for a tear. */
  synchronized void checkpoint(long durablePosition) throws IOException {
    store(manifest.firstSegment(), lastSegment(), durablePosition);
  }

  @Override
  public synchronized void close() throws IOException {
    try (manifestFile) {
      for (Retired next : retired) {
        next.segment().file.close();
      }
      Segment next = prepared.get();
      if (next != null) {
        next.file.close();
      }
    }
  }

  private int lastSegment() {
    return manifest.lastSegment();
  }

  private void store(int first, int last, long durablePosition) throws IOException {
    long durable = Math.max(durablePosition, manifest.durablePosition());
    Manifest changed = new Manifest(manifest.journalId(), first, last, durable);
    if (!changed.equals(manifest)) {
      changed.write(manifestFile);
      manifest = changed;
    }
  }

  /** Cuts the file to a spare's size; deletes it instead if it is too small, or not needed. */
  private boolean fitAsSpare(String name) throws IOException {
    if (spares.size() < MAX_SPARES) {
      try (DiskFile file = disk.open(name)) {
        if (file.size() >= segmentBytes) {
          file.truncate(segmentBytes);
          return true;
        }
      }
    }
    disk.delete(name);
    return false;
  }

  /** Zeros are written because a sync within written blocks need not touch the file's metadata. */
  private boolean createSpare(int bytes) throws IOException {
    String name = unusedSpareName();
    try (DiskFile file = disk.create(name)) {
      for (int at = 0; at < bytes; at += ZEROS_PER_SYNC_BYTES) {
        Segment.writeZeros(file, at, Math.min(bytes, at + ZEROS_PER_SYNC_BYTES));
        if (!writerWaits) {
          file.sync();
        }
      }
    } catch (IOException e) {
      if (disk.list().contains(name)) {
        long shortBytes = bytes - measureFreeBytes();
        disk.delete(name);
        if (shortBytes > 0) {
          // Something else took the space since it was measured. The log itself is unharmed.
          return false;
        }
      }
      throw e;
    }
    return spares.add(name);
  }

  private String unusedSpareName() {
    for (int i = 0; ; i++) {
      String name = "journal-" + i + ".spare";
      if (!spares.contains(name)) {
        return name;
      }
    }
  }

  private void measure() throws IOException {
    spareCount = spares.size();
    measureFreeBytes();
  }
}
