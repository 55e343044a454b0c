package io.coveymq.engine;

import io.coveymq.protocol.Event;
import io.coveymq.protocol.Service;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Holds each link's events, in order, until the journal is durable as far as they need. */
final class Outbox {
  private final List<Line> written = new ArrayList<>();
  private final List<Line> waiting = new ArrayList<>();
  private volatile boolean holding;
  private long lastPosition;

  private long lastHeldPosition;
  private long lastTurn;
  private long endedTurn;
  private long releasedTurn;

  /** The turn is the one whose commit the events wait for, or zero. */
  private record Parcel(long position, long turn, List<Event> events) {}

  /** The events of one link. */
  final class Line {
    private final Service.EventSink sink;
    private final Deque<Parcel> held = new ArrayDeque<>();
    private List<Event> fresh = new ArrayList<>();
    private boolean freshNeedsSync;
    private boolean isWritten;
    private boolean ending;
    private boolean cut;

    private Line(Service.EventSink sink) {
      this.sink = sink;
    }

    void add(Event event, boolean afterSync) {
      if (!ending) {
        fresh.add(event);
        freshNeedsSync |= afterSync;
        enlist();
      }
    }

    /** Makes later events wait for the running turn's commit, even if the turn adds none. */
    void awaitTurn() {
      enlist();
    }

    /** Ends the link once the events added so far have gone. */
    void end() {
      ending = true;
      enlist();
    }

    /** Ends the link now, and drops what is held. */
    void cut() {
      ending = true;
      if (!cut) {
        cut = true;
        sink.close();
      }
    }

    boolean isCut() {
      return cut;
    }

    private void enlist() {
      if (!isWritten) {
        isWritten = true;
        written.add(this);
      }
    }

    private void send(List<Event> events) {
      if (!cut && !events.isEmpty()) {
        sink.send(events);
      }
    }

    /** Returns whether nothing is held any more. */
    private boolean release(long durablePosition) {
      List<Event> events = null;
      while (!held.isEmpty()
          && held.element().position() <= durablePosition
          && held.element().turn() <= endedTurn) {
        List<Event> next = held.remove().events();
        if (events == null) {
          events = next;
        } else {
          events.addAll(next);
        }
      }
      if (events != null) {
        send(events);
      }
      if (held.isEmpty() && ending) {
        cut();
      }
      return held.isEmpty();
    }
  }

  Line open(Service.EventSink sink) {
    return new Line(sink);
  }

  /** Whether some event waits for a sync. Any thread. */
  boolean isHolding() {
    return holding;
  }

  /**
   * Sends or holds the events of the step that has just ended.
   *
   * @param position the end of its batch, or zero
   * @param inTurn whether they must also wait for {@link #confirmTurn}
   * @return whether some wait for a sync
   */
  boolean endStep(long position, long durablePosition, boolean inTurn) {
    long turn = inTurn ? ++lastTurn : 0;
    lastPosition = Math.max(lastPosition, position);
    boolean heldAny = false;
    for (Line line : written) {
      long needed = line.freshNeedsSync ? lastPosition : 0;
      if (needed <= durablePosition && line.held.isEmpty() && !inTurn) {
        line.send(line.fresh);
        line.fresh.clear();
        line.release(durablePosition);
      } else {
        if (line.held.isEmpty()) {
          waiting.add(line);
        }
        line.held.add(new Parcel(needed, turn, line.fresh));
        line.fresh = new ArrayList<>();
        lastHeldPosition = Math.max(lastHeldPosition, needed);
        heldAny |= lastHeldPosition > durablePosition;
      }
      line.freshNeedsSync = false;
      line.isWritten = false;
    }
    written.clear();
    if (heldAny) {
      holding = true;
    }
    if (releasedTurn != endedTurn) {
      releasedTurn = endedTurn;
      release(durablePosition);
    }
    return heldAny;
  }

  void release(long durablePosition) {
    waiting.removeIf(line -> line.release(durablePosition));
    holding = !waiting.isEmpty() && lastHeldPosition > durablePosition;
  }

  /** The turn's events go as this step ends. */
  void confirmTurn() {
    endedTurn = lastTurn;
  }

  /** Cuts the links that wait for the failed turn. */
  void abortTurn() {
    for (Line line : waiting) {
      if (line.held.stream().anyMatch(parcel -> parcel.turn() > endedTurn)) {
        line.cut();
      }
    }
    endedTurn = lastTurn;
  }

  /** Ends the links that still wait, for a sync that will never come. */
  void cutWaiting() {
    waiting.forEach(Line::cut);
    written.forEach(Line::cut);
  }
}
