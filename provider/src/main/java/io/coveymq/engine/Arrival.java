package io.coveymq.engine;

import io.coveymq.group.SharedBlob;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A message that has been put, with its entries, until its unit of work ends. */
final class Arrival {
  final StoredMessage message;
  final List<Entry> entries;
  final long deliverAtMillis;

  /** Set while the message has durable copies, and is not in the journal yet. */
  byte @Nullable [] unwrittenHead;

  Arrival(StoredMessage message, List<Entry> entries, long deliverAtMillis) {
    this.message = message;
    this.entries = entries;
    this.deliverAtMillis = deliverAtMillis;
  }

  /** The arrival that a shared blob holds, with an entry for each of its slots. */
  static Arrival of(SharedBlob blob) {
    return (Arrival) Objects.requireNonNull(blob.attachment());
  }

  /** Its entries are either all shared or all private. */
  boolean isShared() {
    return !entries.isEmpty() && entries.get(0).queue.shared;
  }

  boolean isPersistent() {
    return entries.stream().anyMatch(entry -> entry.copy.persistent());
  }

  boolean isDurable() {
    for (Entry entry : entries) {
      if (entry.isDurable()) {
        return true;
      }
    }
    return false;
  }
}
