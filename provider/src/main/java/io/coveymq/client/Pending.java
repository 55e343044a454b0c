package io.coveymq.client;

import io.coveymq.mqi.MqException;
import io.coveymq.protocol.Answer;
import io.coveymq.protocol.Request;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A call whose end somebody cares about. It ends once, with an answer or a failure. */
final class Pending {
  /** What becomes of a call whose link breaks before the answer. */
  enum OnBreak {
    /** The break does as much as the call would have; it ends as done. */
    MOOT,
    /** Doing it twice does no harm, so it is sent again. */
    REPEAT,
    /** It fails at once, with its outcome unknown. */
    FAIL,
    /** The queue manager is asked what became of it, and knows unless it has restarted. */
    LOOK_UP,
    /** Likewise, but it changes something persistent, so the answer survives a restart. */
    LOOK_UP_DURABLE
  }

  final Lane lane;
  final OnBreak onBreak;
  Request request;

  /** These two are of the latest attempt. */
  long id;

  @Nullable UUID runId;

  /** Whether a link broke under it. */
  boolean interrupted;

  /** Whether its outcome was lost with all else that is not persistent. */
  boolean lostInRestart;

  private Consumer<Pending> onEnd = ended -> {};
  private @Nullable Answer answer;
  private @Nullable MqException failure;
  private volatile boolean done;

  Pending(Lane lane, Request request, OnBreak onBreak) {
    this.lane = lane;
    this.request = request;
    this.onBreak = onBreak;
  }

  /** Runs as the call ends, so before any later event or break is seen. */
  Pending whenEnded(Consumer<Pending> action) {
    onEnd = action;
    return this;
  }

  /** Likewise, unless it was refused or failed. */
  Pending whenAccepted(Consumer<Answer> action) {
    return whenEnded(
        ended -> {
          if (answer != null && !(answer instanceof Answer.Refused)) {
            action.accept(answer);
          }
        });
  }

  void answer(Answer given) {
    if (!done) {
      answer = given;
      end();
    }
  }

  void fail(MqException cause) {
    if (!done) {
      failure = cause;
      end();
    }
  }

  /** Needs no lock; nor, once it is true, do the methods that tell the result. */
  boolean isDone() {
    return done;
  }

  boolean isLookedUp() {
    return onBreak == OnBreak.LOOK_UP || onBreak == OnBreak.LOOK_UP_DURABLE;
  }

  @Nullable MqException failure() {
    return failure;
  }

  /** Null unless the queue manager refused the call. */
  Answer.@Nullable Refused refusal() {
    return answer instanceof Answer.Refused refused ? refused : null;
  }

  /** The answer, which may be a refusal. Throws the failure. */
  Answer result() {
    if (answer == null) {
      throw failure == null ? new IllegalStateException("no answer yet") : rethrown(failure);
    }
    return answer;
  }

  /** A copy with the stack of the thread that learns of a failure, which another thread found. */
  static MqException rethrown(MqException failure) {
    return new MqException(failure.reason(), failure.detail(), failure.getCause());
  }

  private void end() {
    done = true;
    onEnd.accept(this);
  }
}
