package io.coveymq.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.coveymq.Covey;
import io.coveymq.journal.MemoryStore;
import io.coveymq.mqi.MqConnection;
import io.coveymq.mqi.MqConsumer;
import io.coveymq.mqi.MqId;
import io.coveymq.mqi.MqMessage;
import io.coveymq.mqi.MqSession;
import io.coveymq.mqi.Mqmd;
import io.coveymq.mqi.Mqod;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Mqpmo;
import io.coveymq.mqi.Persistence;
import io.coveymq.mqi.Settlement;
import io.coveymq.mqi.Source;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A walk over the hidden messages for each one that wakes would take these past the time-out. */
@Timeout(value = 40, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HiddenEntriesTest {
  private static final int COUNT = 200_000;

  private final AtomicLong nowMillis = new AtomicLong(System.currentTimeMillis());
  private final QueueManager manager =
      QueueManager.start(
          new MemoryStore(256 << 20), () -> Instant.ofEpochMilli(nowMillis.get()), null, null);
  private final MqConnection connection = Covey.connectTo(manager, "", "");
  private final MqSession session = connection.openSession();

  @BeforeEach
  void define() {
    assertThat(manager.command("DEFINE QLOCAL(A) MAXDEPTH(999999) BOTHRESH(0)").get(0).ok())
        .isTrue();
  }

  @AfterEach
  void stop() {
    connection.close();
    manager.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "JMSCorrelationID IS NULL"})
  void messagesWithRandomDelaysComeWhenDueAndThenInTheOrderOfSending(String selector) {
    if (!selector.isEmpty()) {
      put(-1, Mqmd.builder().correlationId(MqId.of(new byte[] {1})));
    }
    List<Integer> byDueTime = new ArrayList<>(IntStream.range(0, COUNT).boxed().toList());
    Collections.shuffle(byDueTime, new Random(1));
    var dueMillis = new long[COUNT];
    for (int place = 0; place < COUNT; place++) {
      dueMillis[byDueTime.get(place)] = nowMillis.get() + 1 + place / 2;
    }
    for (int number = 0; number < COUNT; number++) {
      put(number, Mqmd.builder().deliverAtMillis(dueMillis[number]));
    }
    MqConsumer consumer = session.consume(Source.of(Mqor.queue("A"), selector));

    for (int place = 0; place < COUNT; place += 2) {
      advance(1);
      assertThat(take(consumer, 3, Settlement.AT_ONCE))
          .isEqualTo(byDueTime.subList(place, place + 2).stream().sorted().toList());
    }
  }

  @Test
  void messagesInBackOffComeAgainInTheirOrder() {
    int batch = 50;
    int count = 1000 * batch;
    IntStream.range(0, count).forEach(number -> put(number, Mqmd.builder()));
    MqConsumer consumer = session.consume(Source.queue("A"));
    for (int millis = 0; millis < 1000; millis++) {
      for (int backouts = 0; backouts < 4; backouts++) {
        assertThat(take(consumer, batch, Settlement.SYNCPOINT)).startsWith(millis * batch);
        session.backout();
      }
      advance(1);
    }

    for (int first = 0; first < count; first += batch) {
      assertThat(take(consumer, batch, Settlement.AT_ONCE))
          .isEqualTo(IntStream.range(first, first + batch).boxed().toList());
      advance(1);
    }
  }

  private void put(int number, Mqmd.Builder descriptor) {
    Mqmd built = descriptor.persistence(Persistence.NOT_PERSISTENT).build();
    session
        .put1(Mqod.queue("A"), MqMessage.of(built, Integer.toString(number)), Mqpmo.DEFAULT)
        .completion()
        .orThrow();
  }

  private void advance(long millis) {
    nowMillis.addAndGet(millis);
    manager.tick();
  }

  private static List<Integer> take(MqConsumer consumer, int most, Settlement settlement) {
    return Stream.generate(() -> consumer.get(0, settlement))
        .limit(most)
        .takeWhile(Objects::nonNull)
        .map(got -> Integer.valueOf(got.message().text()))
        .toList();
  }
}
