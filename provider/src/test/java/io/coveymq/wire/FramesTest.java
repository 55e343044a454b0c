package io.coveymq.wire;

import static org.assertj.core.api.Assertions.assertThat;

import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Mqpmr;
import io.coveymq.protocol.Answer;
import io.coveymq.protocol.Call;
import io.coveymq.protocol.Copy;
import io.coveymq.protocol.Event;
import io.coveymq.protocol.Request;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FramesTest {
  @Test
  void everyRequestSurvivesATripByteByByte() {
    assertThat(SampleFrames.REQUESTS.stream().<Class<?>>map(Object::getClass))
        .containsOnly(Request.class.getPermittedSubclasses());

    byte[] bytes = SampleFrames.encodeCalls(SampleFrames.calls());

    List<Call> calls = SampleFrames.decode(bytes, 1, CallFrames::read);
    assertThat(calls).usingRecursiveComparison().isEqualTo(SampleFrames.calls());
    // That comparison cannot tell records without fields apart.
    assertThat(SampleFrames.encodeCalls(calls)).isEqualTo(bytes);
  }

  @Test
  void everyEventSurvivesATripByteByByte() {
    assertThat(SampleFrames.ANSWERS.stream().<Class<?>>map(Object::getClass))
        .containsOnly(Answer.class.getPermittedSubclasses());

    byte[] bytes = SampleFrames.encodeEvents(SampleFrames.events());

    assertThat(SampleFrames.decode(bytes, 1, new EventFrames()::read))
        .usingRecursiveComparison()
        .isEqualTo(SampleFrames.events());
  }

  @Test
  void fiftyCopiesOfAMessageCrossTheWireOnce() {
    var writer = new EventFrames();
    var frames = new FrameQueue();
    long bytes = 0;
    for (int round = 0; round < 2; round++) {
      var message = new byte[4096];
      for (int member = 0; member < 50; member++) {
        var copy = new Copy(Mqor.queue("ORDERS.REGION." + member), member, Mqpmr.NONE, 4, true);
        writer.write(new Event.Delivery(member, member, message, copy, "ann", 0, false, 0), frames);
      }
      bytes = SampleFrames.drain(frames).length;
    }

    assertThat(bytes).isLessThan(4096 + 50 * 16);
  }

  @Test
  void aLinkWithOneConsumerKeepsOnlyItsLastMessage() {
    byte[] first = {1};
    var recent = new RecentMessages();
    for (byte[] message : List.of(first, new byte[] {2}, first)) {
      recent.onDelivery(7);
      assertThat(recent.distanceOrAdd(message)).isZero();
    }

    recent.onDelivery(8);

    assertThat(recent.distanceOrAdd(first)).isOne();
  }

  @Test
  void backReferencesStayRightWhileMessagesAreDroppedAndForgotten() {
    var random = new Random(1);
    List<byte[]> pool = new ArrayList<>();
    List<byte[]> sent = new ArrayList<>();
    var writer = new EventFrames();
    byte[] bytes =
        SampleFrames.encode(
            frames -> {
              for (int i = 0; i < 4000; i++) {
                if (pool.isEmpty() || random.nextBoolean()) {
                  pool.add(
                      new byte[random.nextInt(200) == 0 ? random.nextInt(5 << 20) : 1 + i % 900]);
                  random.nextBytes(pool.get(pool.size() - 1));
                }
                sent.add(pool.get(pool.size() - 1 - random.nextInt(Math.min(pool.size(), 300))));
                writer.write(SampleFrames.delivery(random.nextInt(600), sent.get(i)), frames);
                if (random.nextInt(700) == 0) {
                  writer.forgetMessages();
                }
              }
            });

    List<Event> events = SampleFrames.decode(bytes, 70_001, new EventFrames()::read);

    assertThat(events.stream().map(event -> ByteBuffer.wrap(((Event.Delivery) event).message())))
        .isEqualTo(sent.stream().map(ByteBuffer::wrap).toList());
  }

  @Test
  void aClaimedLengthTakesNoMemoryUntilItsBytesCome() {
    var buffer = new FrameBuffer();
    buffer.room().put(SampleFrames.encode(frames -> {})).putInt(FrameBuffer.FRAME_BYTES);
    assertThat(buffer.next(FrameBuffer.FRAME_BYTES)).isNotNull();

    assertThat(buffer.next(FrameBuffer.FRAME_BYTES)).isNull();

    assertThat(buffer.room().capacity()).isLessThan(4096);
  }
}
