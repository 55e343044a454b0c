package io.coveymq.wire;

import io.coveymq.mqi.CommandResult;
import io.coveymq.mqi.Completion;
import io.coveymq.mqi.Decoder;
import io.coveymq.mqi.Encoder;
import io.coveymq.mqi.Reason;
import io.coveymq.protocol.Answer;
import io.coveymq.protocol.BranchId;
import io.coveymq.protocol.Copy;
import io.coveymq.protocol.Event;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/** The answers inside reply frames. A row's position is its tag, so new rows go at the end. */
final class AnswerFrames {
  /** The frame's own length is the only bound on these lists. */
  private static final int ANY = Integer.MAX_VALUE;

  static final FrameTable<Answer> ANSWERS =
      new FrameTable<Answer>("answer")
          .row(Answer.DONE)
          .row(
              Answer.Refused.class,
              (refused, out) -> out.putInt(refused.reason().code()).putString(refused.detail()),
              in -> new Answer.Refused(Reason.of(in.getInt()), in.getString()))
          .row(
              Answer.Connected.class,
              (connected, out) -> {
                out.putString(connected.queueManagerName());
                CallFrames.writeUuid(connected.storeId(), out);
                CallFrames.writeUuid(connected.runId(), out);
                UUID groupId = connected.groupId();
                out.putBoolean(groupId != null);
                if (groupId != null) {
                  CallFrames.writeUuid(groupId, out);
                }
                out.putBoolean(connected.groupAway());
              },
              in ->
                  new Answer.Connected(
                      in.getString(),
                      CallFrames.readUuid(in),
                      CallFrames.readUuid(in),
                      in.getBoolean() ? CallFrames.readUuid(in) : null,
                      in.getBoolean()))
          .row(
              Answer.Opened.class,
              (opened, out) -> {
                opened.completion().writeTo(out);
                out.putString(opened.resolvedName());
              },
              in -> new Answer.Opened(Completion.readFrom(in), in.getString()))
          .row(
              Answer.PutDone.class,
              (done, out) -> {
                done.completion().writeTo(out);
                out.putInt(done.room()).putInt(done.roomBodyBytes());
              },
              in -> new Answer.PutDone(Completion.readFrom(in), in.getInt(), in.getInt()))
          .row(
              Answer.Browsed.class,
              (browsed, out) -> {
                FrameTable.writeList(browsed.messages(), out, AnswerFrames::writeBrowsed);
                out.putBoolean(browsed.end());
              },
              in ->
                  new Answer.Browsed(
                      FrameTable.readList(in, ANY, AnswerFrames::readBrowsed), in.getBoolean()))
          .row(
              Answer.Commanded.class,
              (commanded, out) ->
                  FrameTable.writeList(commanded.results(), out, AnswerFrames::writeResult),
              in -> new Answer.Commanded(FrameTable.readList(in, ANY, AnswerFrames::readResult)))
          .row(
              Answer.XaDone.class,
              (done, out) -> out.putInt(done.code()).putString(done.detail()),
              in -> new Answer.XaDone(in.getInt(), in.getString()))
          .row(
              Answer.InDoubt.class,
              (inDoubt, out) -> FrameTable.writeList(inDoubt.branches(), out, BranchId::writeTo),
              in -> new Answer.InDoubt(FrameTable.readList(in, ANY, BranchId::readFrom)))
          .row(Answer.Outcome.class, AnswerFrames::writeOutcome, AnswerFrames::readOutcome)
          .row(
              Answer.NoDeedAfter.class,
              (none, out) -> out.putLong(none.call()),
              in -> new Answer.NoDeedAfter(in.getLong()))
          .row(
              Answer.LastBatch.class,
              (last, out) -> out.putFixedLong(last.batchId()),
              in -> new Answer.LastBatch(in.getFixedLong()));

  private AnswerFrames() {}

  private static void writeBrowsed(Event.Delivery delivery, Encoder out) {
    out.putInt(delivery.handle()).putLong(delivery.serial());
    delivery.copy().writeTo(out.putBytes(delivery.message()));
    out.putString(delivery.userId()).putInt(delivery.backoutCount());
    out.putBoolean(delivery.redelivered()).putLong(delivery.lifetimeMillis());
  }

  private static Event.Delivery readBrowsed(Decoder in) {
    return new Event.Delivery(
        in.getInt(),
        in.getLong(),
        in.getBytes(),
        Copy.readFrom(in),
        in.getString(),
        in.getInt(),
        in.getBoolean(),
        in.getLong());
  }

  private static void writeResult(CommandResult result, Encoder out) {
    out.putInt(result.line()).putBoolean(result.ok()).putString(result.text());
    FrameTable.writeList(
        result.rows(),
        out,
        (row, to) -> {
          to.putInt(row.size());
          row.forEach((name, value) -> to.putString(name).putString(value));
        });
  }

  private static CommandResult readResult(Decoder in) {
    return new CommandResult(
        in.getInt(),
        in.getBoolean(),
        in.getString(),
        FrameTable.readList(in, ANY, AnswerFrames::readRow));
  }

  private static Map<String, String> readRow(Decoder in) {
    Map<String, String> row = new LinkedHashMap<>();
    for (int left = in.getCount(); left > 0; left--) {
      row.put(in.getString(), in.getString());
    }
    return Collections.unmodifiableMap(row);
  }

  private static void writeOutcome(Answer.Outcome outcome, Encoder out) {
    Completion completion = outcome.completion();
    out.putLong(outcome.lastCall()).putBoolean(completion != null);
    if (completion != null) {
      completion.writeTo(out);
    }
    out.putLong(outcome.lastFailedCall());
  }

  private static Answer.Outcome readOutcome(Decoder in) {
    return new Answer.Outcome(
        in.getLong(), in.getBoolean() ? Completion.readFrom(in) : null, in.getLong());
  }
}
