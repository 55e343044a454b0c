package io.coveymq.engine;

import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Spares a queue's readers the entries that are not available. Its edge only ever moves on, so each
 * entry is passed once, in whatever order the entries behind it wake or are given back.
 */
final class Floor {
  private final Lanes.Cursor edge;

  /**
   * The available entries that the edge has passed. Empty while a queue is simply read in order.
   */
  private final NavigableSet<Lanes.Node> behind =
      new TreeSet<>(
          Comparator.<Lanes.Node>comparingInt(node -> node.lane)
              .thenComparingLong(node -> node.sequence));

  private long hidden;

  Floor(Lanes lanes) {
    this.edge = lanes.newCursor();
  }

  /** The entry is about to leave the state that it has, for the next one. */
  void moving(Entry entry, Entry.State next) {
    hidden += (next.isHidden() ? 1 : 0) - (entry.state.isHidden() ? 1 : 0);
    if (next == Entry.State.AVAILABLE) {
      if (entry.state != Entry.State.PENDING && edge.hasPassed(entry)) {
        behind.add(entry);
      }
    } else if (entry.state == Entry.State.AVAILABLE && !behind.isEmpty()) {
      behind.remove(entry);
    }
  }

  /** The reader's next entry in the lane. It leaves out none that is available. */
  @Nullable Entry peek(Lanes.Cursor reader, int lane) {
    Entry first = edge.peek(lane);
    // An entry that nobody wants must not hold the edge back from the hidden ones after it.
    if (hidden > 0
        && first != null
        && first.state == Entry.State.AVAILABLE
        && reader.hasPassed(first)) {
      behind.add(first);
      edge.pass(first);
      first = edge.peek(lane);
    }
    for (; first != null && first.state != Entry.State.AVAILABLE; first = edge.peek(lane)) {
      edge.pass(first);
    }
    if (!behind.isEmpty()
        && behind.higher(reader.lastPassed(lane)) instanceof Entry entry
        && entry.lane == lane) {
      return entry;
    }
    reader.catchUp(edge, lane);
    return reader.peek(lane);
  }
}
