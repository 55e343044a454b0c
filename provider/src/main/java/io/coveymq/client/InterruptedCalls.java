package io.coveymq.client;

import io.coveymq.client.Pending.OnBreak;
import io.coveymq.mqi.Completion;
import io.coveymq.mqi.Reason;
import io.coveymq.protocol.Answer;
import io.coveymq.protocol.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Settles, over one new link, the calls that a break left without an answer. Connecting has fenced
 * the old link, so what the queue manager now says about them is final. A member that has lost its
 * group may be unable to say; then those sessions wait, and the others go on.
 */
final class InterruptedCalls {
  /** The answer to a commit that never reached the queue manager. */
  static final Answer.Refused NOT_COMMITTED =
      new Answer.Refused(Reason.CONNECTION_BROKEN, "the link broke before the commit");

  private final Exchange exchange;
  private final ClientConnection connection;
  private final Map<Lane, Answer> outcomes = new HashMap<>();
  private final List<Pending> waiting = new ArrayList<>();

  InterruptedCalls(ClientConnection connection) {
    this.exchange = connection.exchange;
    this.connection = connection;
  }

  boolean areSettled() {
    return waiting.isEmpty();
  }

  /**
   * Waits for the answers, and so for every call before them. A closed session is left out, since
   * the queue manager may have forgotten its outcome.
   */
  void askOutcomes() {
    outcomes.clear();
    exchange.calls.interrupted().stream()
        .filter(call -> call.isLookedUp() && !call.lane.closed)
        .map(call -> call.lane)
        .distinct()
        .toList()
        .forEach(this::askOutcome);
    exchange.callIfLinked(exchange.lane, new Request.Ping());
  }

  /** Needs the answers to {@link #askOutcomes}. Calls that are sent again keep their order. */
  void settle() {
    List<Pending> calls = List.copyOf(exchange.calls.interrupted());
    exchange.calls.interrupted().clear();
    connection.sessions.forEach(session -> session.lane.unsettled = false);
    exchange.lane.unsettled = false;
    waiting.clear();
    for (Pending call : calls) {
      Answer known = outcomes.get(call.lane);
      if (call.isLookedUp() && known instanceof Answer.Outcome outcome) {
        settle(call, outcome);
      } else if (call.isLookedUp() && !call.lane.unsettled && neverRan(call, known)) {
        notDone(call);
      } else if (call.isLookedUp() && !call.lane.closed) {
        call.lane.unsettled = true;
        waiting.add(call);
      } else if (call.isLookedUp()) {
        call.fail(PendingCalls.unknownOutcome("the link broke, and the session was closed"));
      } else {
        repeat(call);
      }
    }
    exchange.calls.interrupted().addAll(waiting);
    exchange.waiters.wakeAll();
  }

  private void askOutcome(Lane lane) {
    var ask = new Pending(lane, new Request.AskOutcome(), OnBreak.MOOT);
    ask.whenAccepted(answer -> outcomes.put(lane, answer));
    exchange.submit(ask, true, Urgency.LATER);
  }

  private void settle(Pending call, Answer.Outcome outcome) {
    Completion partial = outcome.completion();
    if (call.id == outcome.lastCall()) {
      call.answer(partial == null ? Answer.DONE : new Answer.PutDone(partial, 0, 0));
    } else if (call.id < outcome.lastCall()) {
      if (call.id > outcome.lastFailedCall()) {
        call.answer(Answer.DONE);
      } else {
        call.fail(PendingCalls.unknownOutcome("the link broke, and it or a later put was refused"));
      }
    } else if (call.onBreak == OnBreak.LOOK_UP && metRestart(call)) {
      call.lostInRestart = true;
      call.fail(
          PendingCalls.unknownOutcome(
              "the queue manager restarted, and keeps no record of what is not persistent"));
    } else {
      notDone(call);
    }
  }

  private boolean neverRan(Pending call, @Nullable Answer known) {
    return known instanceof Answer.NoDeedAfter none
        && call.id > none.call()
        && connection.peer().runId().equals(call.runId);
  }

  private void notDone(Pending call) {
    if (call.request instanceof Request.Put put) {
      call.request = metRestart(call) ? put.afterRestart() : put;
      repeat(call);
    } else {
      call.answer(NOT_COMMITTED);
    }
  }

  /** A group stores every outcome, and a connection that can move has done nothing private. */
  private boolean metRestart(Pending call) {
    return !connection.canMove() && !connection.peer().runId().equals(call.runId);
  }

  private void repeat(Pending call) {
    if (call.lane.closed) {
      call.answer(new Answer.Refused(Reason.HCONN_ERROR, "the session was closed"));
    } else {
      exchange.submit(call, true, Urgency.NOW);
    }
  }
}
