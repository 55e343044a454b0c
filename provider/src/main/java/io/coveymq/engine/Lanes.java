package io.coveymq.engine;

import io.coveymq.mqi.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A queue's committed entries: for each priority, a list in the order of arrival. An entry keeps
 * its place while it is read ahead or got, so giving it back restores the order at no cost.
 */
final class Lanes {
  static final int COUNT = Limits.HIGHEST_PRIORITY + 1;

  private final Node[] heads = new Node[COUNT];
  private int occupied;

  /** A place in a circular list. */
  static class Node {
    final byte lane;

    /** Rises along a lane; zero for its head. */
    long sequence;

    private Node previous = this;
    private Node next = this;

    Node(int lane) {
      this.lane = (byte) lane;
    }

    /** A removed node keeps its way back, so that cursors resting on it need no repair. */
    private boolean isRemoved() {
      return next == this && previous != this;
    }
  }

  /** For each lane, the last node that a reader has passed. */
  final class Cursor {
    private final Node[] passed = heads.clone();

    @Nullable Entry peek(int lane) {
      Node node = passed[lane];
      while (node.isRemoved()) {
        node = node.previous;
        passed[lane] = node;
      }
      return node.next instanceof Entry entry ? entry : null;
    }

    void pass(Entry entry) {
      passed[entry.lane] = entry;
    }

    Node lastPassed(int lane) {
      return passed[lane];
    }

    boolean hasPassed(Entry entry) {
      return passed[entry.lane].sequence >= entry.sequence;
    }

    void rewindTo(Entry entry) {
      if (hasPassed(entry)) {
        passed[entry.lane] = ((Node) entry).previous;
      }
    }

    void catchUp(Cursor other, int lane) {
      if (other.passed[lane].sequence > passed[lane].sequence) {
        passed[lane] = other.passed[lane];
      }
    }
  }

  Lanes() {
    Arrays.setAll(heads, Node::new);
  }

  Cursor newCursor() {
    return new Cursor();
  }

  void append(Node node) {
    Node head = heads[node.lane];
    node.previous = head.previous;
    node.next = head;
    head.previous.next = node;
    head.previous = node;
    occupied |= 1 << node.lane;
  }

  void remove(Node node) {
    node.previous.next = node.next;
    node.next.previous = node.previous;
    if (node.previous == node.next) {
      occupied &= ~(1 << node.lane);
    }
    node.next = node;
  }

  /** The highest lane below this one that has entries, or -1. */
  int below(int lane) {
    return Integer.SIZE - 1 - Integer.numberOfLeadingZeros(occupied & ((1 << lane) - 1));
  }

  int highest() {
    return below(COUNT);
  }

  List<Entry> snapshot() {
    List<Entry> entries = new ArrayList<>();
    for (Node head : heads) {
      for (Node node = head.next; node instanceof Entry entry; node = node.next) {
        entries.add(entry);
      }
    }
    return entries;
  }
}
