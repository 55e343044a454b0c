package io.coveymq.client;

import io.coveymq.client.Pending.OnBreak;
import io.coveymq.mqi.Completion;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.MqMessage;
import io.coveymq.mqi.Mqpmo;
import io.coveymq.mqi.Mqpmr;
import io.coveymq.mqi.Mqrr;
import io.coveymq.mqi.Pacing;
import io.coveymq.mqi.Persistence;
import io.coveymq.mqi.PutOption;
import io.coveymq.mqi.PutResult;
import io.coveymq.mqi.Reason;
import io.coveymq.protocol.Answer;
import io.coveymq.protocol.Request;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends a session's puts, decides which of them wait, and bounds those that do not. */
final class PutPipeline {
  private static final Logger LOG = LoggerFactory.getLogger(PutPipeline.class);
  private static final int OPEN_PUTS = 4096;
  private static final int OPEN_BYTES = 8 << 20;
  private static final Mqrr BROKEN_UNIT =
      Mqrr.failed(Reason.BACKED_OUT, "the link broke, which backed out the unit of work");

  private final Exchange exchange;
  private final Lane lane;
  private final UnitOfWork unit;
  private int openPuts;
  private long openBytes;

  /** The first non-persistent put that failed after its caller had gone on, and how many did. */
  private @Nullable Put refusedLate;

  private int lateRefusals;

  PutPipeline(Exchange exchange, Lane lane, UnitOfWork unit) {
    this.exchange = exchange;
    this.lane = lane;
    this.unit = unit;
  }

  /** Takes the lock, once the message is encoded. */
  PutResult put(PutTarget target, MqMessage message, Mqpmo options, Pacing pacing) {
    Stamp stamp = Stamp.of(message.descriptor(), options, target.size());
    var put = new Put(target, stamp);
    Request.Put request;
    try {
      target.descriptor.check();
      options.check(target.descriptor.isList());
      request =
          new Request.Put(
              target.handle,
              target.hasHandle() ? null : target.descriptor,
              message.withDescriptor(stamp.descriptor()).encode(),
              stamp.distinctIds(),
              stamp.overrides(),
              options.has(PutOption.SYNCPOINT),
              options.has(PutOption.ALL_OR_NOTHING),
              options.duplicateKey(),
              false);
    } catch (MqException e) {
      put.completion = target.refused(Mqrr.failed(e));
      return put;
    }
    exchange.lock();
    try {
      send(put, request, message.bodyLength(), pacing);
    } finally {
      exchange.unlock();
    }
    return put;
  }

  void throwLateRefusal() {
    if (refusedLate != null) {
      throw takeLateRefusal(refusedLate);
    }
  }

  /** For a closed session, which has no next call to throw it from. */
  void logLateRefusal() {
    if (refusedLate != null) {
      LOG.warn("COV5004 {}", takeLateRefusal(refusedLate).getMessage());
    }
  }

  private void send(Put put, Request.Put request, int bodyBytes, Pacing pacing) {
    PutTarget target = put.target;
    throwLateRefusal();
    if (target.refusal() == null) {
      if (openPuts >= OPEN_PUTS || openBytes >= OPEN_BYTES) {
        exchange.callIfLinked(lane, new Request.Ping());
      }
      exchange.awaitReady(lane);
    }
    Mqrr unusable = target.refusal();
    if (unusable != null) {
      put.completion = target.refused(unusable);
      return;
    }
    Persistence persistence = put.stamp.descriptor().persistence();
    boolean persistent = persistence == Persistence.PERSISTENT;
    put.unawaited =
        pacing == Pacing.PIPELINED
            && !target.hasFailedMembers()
            && (request.syncpoint()
                || (persistence == Persistence.NOT_PERSISTENT
                    && !exchange.isInProcess()
                    && target.takeRoom(bodyBytes, request.message().length)));
    OnBreak lookUp = persistent ? OnBreak.LOOK_UP_DURABLE : OnBreak.LOOK_UP;
    var call = new Pending(lane, request, request.syncpoint() ? OnBreak.MOOT : lookUp);
    boolean waits = !put.unawaited && pacing != Pacing.ASYNCHRONOUS;
    Urgency unhurried = put.unawaited && request.syncpoint() ? Urgency.LATER : Urgency.STREAMED;
    put.call = call.whenEnded(put::onEnd);
    exchange.submit(call, !put.unawaited, waits ? Urgency.NOW : unhurried);
    openPuts++;
    openBytes += request.message().length;
    if (request.syncpoint()) {
      unit.addPut(persistent);
    }
    if (waits) {
      exchange.finish(call);
      put.outcome();
    }
  }

  private MqException takeLateRefusal(Put put) {
    Mqrr why = put.failure == null ? put.outcome().overall() : Mqrr.failed(put.failure);
    String others = lateRefusals > 1 ? " (and " + (lateRefusals - 1) + " more after it)" : "";
    refusedLate = null;
    lateRefusals = 0;
    return MqException.late(
        why.reason(),
        "an earlier put failed, that of message %s%s, and this call did nothing: %s"
            .formatted(put.messageId(0), others, why.detail()));
  }

  /** One put. Once it has ended it no longer holds the message. */
  private final class Put implements PutResult {
    private final PutTarget target;
    private final Stamp stamp;
    private boolean unawaited;
    private @Nullable Pending call;
    private volatile @Nullable Completion completion;
    private volatile @Nullable MqException failure;

    Put(PutTarget target, Stamp stamp) {
      this.target = target;
      this.stamp = stamp;
    }

    @Override
    public Mqpmr record(int index) {
      return stamp.recordOf(Objects.checkIndex(index, target.size()));
    }

    @Override
    public boolean isDone() {
      return completion != null || failure != null;
    }

    @Override
    public Completion completion() {
      Completion known = completion;
      if (known == null || !known.isOk()) {
        exchange.run(this::awaitEnd);
      }
      return outcome();
    }

    private Completion outcome() {
      MqException cause = failure;
      if (cause != null) {
        throw Pending.rethrown(cause);
      }
      return Objects.requireNonNull(completion);
    }

    private void awaitEnd() {
      Pending open = call;
      if (open != null) {
        if (unawaited) {
          exchange.submit(new Pending(lane, new Request.Ping(), OnBreak.MOOT), true, Urgency.NOW);
        }
        exchange.finish(open);
      }
      // The caller learns of it here, so no later call need throw it.
      if (refusedLate == this && lateRefusals == 1) {
        refusedLate = null;
        lateRefusals = 0;
      }
    }

    private void onEnd(Pending ended) {
      var request = (Request.Put) ended.request;
      call = null;
      openPuts--;
      openBytes -= request.message().length;
      boolean succeeded = false;
      if (ended.failure() != null) {
        failure = ended.failure();
      } else {
        Completion result =
            request.syncpoint() && ended.interrupted
                ? target.refused(BROKEN_UNIT)
                : completionOf(ended.result());
        succeeded = result.isOk();
        if (!succeeded) {
          target.onRefusal(result);
        }
        completion = result;
      }
      if (!succeeded) {
        target.revokeRoom();
        if (unawaited && !request.syncpoint() && !ended.lostInRestart && !exchange.isEnded()) {
          noteLateRefusal();
        }
      }
    }

    private Completion completionOf(Answer answer) {
      if (answer instanceof Answer.PutDone done) {
        target.grantRoom(done);
        // A put that is sent again may find that its handle could not be restored.
        Mqrr unusable = done.completion().isOk() ? null : target.refusal();
        return unusable != null
                && done.completion().responses().get(0).reason() == Reason.HOBJ_ERROR
            ? target.refused(unusable)
            : done.completion();
      }
      if (answer instanceof Answer.Refused refused) {
        Mqrr unusable = refused.reason() == Reason.HOBJ_ERROR ? target.refusal() : null;
        return target.refused(
            unusable == null ? Mqrr.failed(refused.reason(), refused.detail()) : unusable);
      }
      return target.succeeded();
    }

    private void noteLateRefusal() {
      if (lateRefusals++ == 0) {
        refusedLate = this;
      }
      if (lane.closed) {
        logLateRefusal();
      }
    }
  }
}
