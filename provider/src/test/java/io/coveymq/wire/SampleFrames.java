package io.coveymq.wire;

import io.coveymq.mqi.AccountingToken;
import io.coveymq.mqi.CloseOption;
import io.coveymq.mqi.CommandResult;
import io.coveymq.mqi.Completion;
import io.coveymq.mqi.ConnectionTag;
import io.coveymq.mqi.Decoder;
import io.coveymq.mqi.MqId;
import io.coveymq.mqi.MqMessage;
import io.coveymq.mqi.Mqmd;
import io.coveymq.mqi.Mqod;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Mqpmr;
import io.coveymq.mqi.Mqrr;
import io.coveymq.mqi.OpenOption;
import io.coveymq.mqi.Reason;
import io.coveymq.mqi.Source;
import io.coveymq.protocol.Answer;
import io.coveymq.protocol.BranchId;
import io.coveymq.protocol.Call;
import io.coveymq.protocol.Copy;
import io.coveymq.protocol.Event;
import io.coveymq.protocol.Request;
import io.coveymq.protocol.Shipment;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;

/** One value of every frame, and the steps between values and bytes. */
final class SampleFrames {
  static final Mqor QUEUE = Mqor.queue("ÖRDERS", "QM2");
  static final Mqpmr OVERRIDES =
      new Mqpmr(MqId.generate(), MqId.of("c"), MqId.NONE, 7, AccountingToken.of(new byte[] {1}));
  static final byte[] MESSAGE =
      MqMessage.of(
              Mqmd.builder().override(OVERRIDES).replyTo(QUEUE).build(),
              Map.of("text", "x", "number", 1L, "bytes", new byte[3], "real", 0.5),
              ByteBuffer.allocate(20))
          .encode();

  private static final Source SOURCE = new Source(Mqor.topic("a/#"), "x=1", "s", true, false, true);
  private static final BranchId BRANCH = new BranchId(7, "0a0b", "0c");
  private static final Completion PARTIAL =
      Completion.of(true, List.of(Mqrr.OK, Mqrr.failed(Reason.Q_FULL, "B is full")), 1);

  static final List<Request> REQUESTS =
      List.of(
          new Request.Connect(new UUID(1, 2), "ann", "secret", true),
          new Request.Disconnect(),
          new Request.Ping(),
          new Request.SetClientId("shop"),
          new Request.CreateTemporary(QUEUE),
          new Request.DeleteTemporary(QUEUE),
          new Request.Unsubscribe("s"),
          new Request.Command("DISPLAY QMGR"),
          new Request.CloseSession(),
          new Request.AskOutcome(),
          new Request.Open(1, Mqod.list("A", "B"), Set.of(OpenOption.BROWSE)),
          new Request.Close(2, CloseOption.DELETE),
          new Request.Put(3, null, MESSAGE, true, List.of(), false, true, "", true),
          new Request.Put(
              0, Mqod.of(QUEUE), MESSAGE, false, List.of(OVERRIDES), true, false, "k", false),
          new Request.Consume(4, 1, SOURCE),
          new Request.Want(5),
          new Request.Take(6, true),
          new Request.Skip(7),
          new Request.Returned(8),
          new Request.OpenBrowser(9, 1, SOURCE),
          new Request.Browse(10),
          new Request.Commit(true),
          new Request.Backout("why"),
          new Request.Xa(Request.XaVerb.END, BRANCH, 1 << 26, 30),
          new Request.XaRecover(),
          new Request.HoldTag(new ConnectionTag("t", ConnectionTag.Kind.SERIALIZE_QSG)),
          new Request.Bound(),
          new Request.OpenChannel("TO.QM2", "QM1", new UUID(1, 2)),
          new Request.Transfer(
              7,
              List.of(
                  new Shipment(MESSAGE, "ann", List.of(new Copy(QUEUE, 2, OVERRIDES, 9, true))))));

  static final List<Answer> ANSWERS =
      List.of(
          Answer.DONE,
          new Answer.Refused(Reason.Q_FULL, "full"),
          new Answer.Connected("QM1", new UUID(1, 2), new UUID(3, 4), null, false),
          new Answer.Connected("QM1", new UUID(1, 2), new UUID(3, 4), new UUID(5, 6), true),
          new Answer.Opened(PARTIAL, "A"),
          new Answer.PutDone(PARTIAL, 5, 6),
          new Answer.Browsed(List.of(delivery(1, MESSAGE)), true),
          new Answer.Commanded(
              List.of(new CommandResult(1, true, "ok", List.of(Map.of("a", "b"))))),
          new Answer.XaDone(-4, "unknown"),
          new Answer.InDoubt(List.of(BRANCH)),
          new Answer.Outcome(9, PARTIAL, 8),
          new Answer.Outcome(0, null, 0),
          new Answer.NoDeedAfter(7),
          new Answer.LastBatch(7));

  private SampleFrames() {}

  static List<Call> calls() {
    return REQUESTS.stream().map(request -> new Call(1L << 40, 3, true, request)).toList();
  }

  static List<Event> events() {
    List<Event> events = new ArrayList<>();
    ANSWERS.forEach(answer -> events.add(new Event.Reply(5, answer)));
    events.addAll(List.of(delivery(1, MESSAGE), delivery(1, MESSAGE), new Event.Recall(4)));
    events.add(new Event.Bind());
    return events;
  }

  static Event.Delivery delivery(int handle, byte[] message) {
    var copy = new Copy(QUEUE, 2, OVERRIDES, 9, true);
    return new Event.Delivery(handle, 70_000L * handle, message, copy, "ann", 3, true, 1000);
  }

  static byte[] encodeCalls(List<Call> calls) {
    return encode(frames -> calls.forEach(call -> CallFrames.write(call, frames)));
  }

  static byte[] encodeEvents(List<? extends Event> events) {
    var writer = new EventFrames();
    return encode(frames -> events.forEach(event -> writer.write(event, frames)));
  }

  /** A greeting, then the frames. */
  static byte[] encode(Consumer<FrameQueue> writer) {
    var frames = new FrameQueue();
    Greeting.ours(60_000).write(frames);
    writer.accept(frames);
    return drain(frames);
  }

  static byte[] drain(FrameQueue frames) {
    var bytes = new ByteArrayOutputStream();
    for (ByteBuffer chunk; (chunk = frames.poll()) != null; ) {
      bytes.write(chunk.array(), chunk.position(), chunk.remaining());
    }
    return bytes.toByteArray();
  }

  /** Reads the frames behind the greeting, as they would come in pieces of this length. */
  static <T> List<T> decode(byte[] bytes, int pieceBytes, Function<Decoder, T> reader) {
    var buffer = new FrameBuffer();
    List<T> values = new ArrayList<>();
    Greeting greeting = null;
    for (int at = 0; at < bytes.length; ) {
      ByteBuffer room = buffer.room();
      int length = Math.min(Math.min(pieceBytes, room.remaining()), bytes.length - at);
      room.put(bytes, at, length);
      at += length;
      for (Decoder frame; (frame = buffer.next(FrameBuffer.FRAME_BYTES)) != null; ) {
        if (greeting == null) {
          greeting = Greeting.read(frame);
        } else {
          values.add(reader.apply(frame));
        }
      }
    }
    return values;
  }
}
