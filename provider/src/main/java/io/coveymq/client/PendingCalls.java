package io.coveymq.client;

import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Reason;
import io.coveymq.protocol.Answer;
import io.coveymq.protocol.Event;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Matches replies to a connection's calls, and keeps the calls that a break has left open. */
final class PendingCalls {
  private static final int RETAINED_BYTES = 1 << 20;

  /** Roughly what a retained delivery takes beside its message. */
  private static final int OVERHEAD_BYTES = 512;

  private final Waiters waiters;
  private final Map<Long, Pending> awaited = new HashMap<>();
  private final ArrayDeque<Pending> unawaited = new ArrayDeque<>();
  private final List<Pending> interrupted = new ArrayList<>();
  private int retainedBytes;

  PendingCalls(Waiters waiters) {
    this.waiters = waiters;
  }

  void add(Pending call, boolean isAwaited) {
    if (isAwaited) {
      awaited.put(call.id, call);
    } else {
      unawaited.add(call);
    }
  }

  /** Counts a message that is kept until the next reply. Returns whether to ask for one now. */
  boolean retain(int messageBytes) {
    retainedBytes += messageBytes + OVERHEAD_BYTES;
    boolean full = retainedBytes >= RETAINED_BYTES;
    if (full) {
      retainedBytes = 0;
    }
    return full;
  }

  boolean isEmpty() {
    return awaited.isEmpty() && unawaited.isEmpty();
  }

  /** Events keep their order, so any reply shows that the silent calls before it succeeded. */
  void onReply(Event.Reply reply) {
    while (!unawaited.isEmpty() && unawaited.getFirst().id <= reply.callId()) {
      Pending call = unawaited.removeFirst();
      answer(call, call.id == reply.callId() ? reply.answer() : Answer.DONE);
    }
    Pending call = awaited.remove(reply.callId());
    if (call != null) {
      answer(call, reply.answer());
    }
  }

  void onBreak(String cause) {
    List<Pending> open = new ArrayList<>(unawaited);
    open.addAll(awaited.values());
    open.sort(Comparator.comparingLong(call -> call.id));
    unawaited.clear();
    awaited.clear();
    open.forEach(call -> interrupt(call, cause));
  }

  void interrupt(Pending call, String cause) {
    call.interrupted = true;
    switch (call.onBreak) {
      case MOOT -> call.answer(Answer.DONE);
      case FAIL -> call.fail(unknownOutcome("the link broke (" + cause + ")"));
      case REPEAT, LOOK_UP, LOOK_UP_DURABLE -> interrupted.add(call);
    }
  }

  /** The calls that a new link must settle, in their order. The caller removes those it does. */
  List<Pending> interrupted() {
    interrupted.removeIf(Pending::isDone);
    return interrupted;
  }

  /** Ends the interrupted calls, as no link will settle them. */
  void abandon(MqException failure) {
    interrupted().forEach(call -> giveUp(call, failure));
    interrupted.clear();
  }

  static void giveUp(Pending call, MqException why) {
    boolean matters = call.isLookedUp() || call.onBreak == Pending.OnBreak.FAIL;
    call.fail(matters ? unknownOutcome(why.detail()) : why);
  }

  static MqException unknownOutcome(String why) {
    return new MqException(
        Reason.CALL_INTERRUPTED,
        "the call may or may not have taken effect: " + why + "; check before you repeat it");
  }

  private void answer(Pending call, Answer answer) {
    call.answer(answer);
    waiters.touch(call.lane);
  }
}
