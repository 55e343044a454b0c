package io.coveymq.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.coveymq.client.FaultyProxy.Fault;
import io.coveymq.mqi.MqConnection;
import io.coveymq.mqi.MqConsumer;
import io.coveymq.mqi.MqId;
import io.coveymq.mqi.MqMessage;
import io.coveymq.mqi.MqSession;
import io.coveymq.mqi.Mqmd;
import io.coveymq.mqi.Mqod;
import io.coveymq.mqi.Mqpmo;
import io.coveymq.mqi.Persistence;
import io.coveymq.mqi.PutResult;
import io.coveymq.mqi.Received;
import io.coveymq.mqi.Settlement;
import io.coveymq.mqi.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A break leaves it open whether an automatic acknowledgement has arrived. */
class LostAcknowledgementTest extends ServerBehindProxy {
  private MqConnection connection;
  private MqSession session;
  private MqConsumer consumer;
  private MqSession direct;

  @BeforeEach
  void consume() {
    connection = connect();
    session = connection.openSession();
    consumer = session.consume(Source.queue("A"));
    direct = connect(Transport.EMBEDDED).openSession();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void nonPersistentMessagesAreNotHandedOverTwice(boolean asListener) {
    numbers(100).forEach(text -> put(notPersistent(text)));
    List<String> got = new ArrayList<>();
    Settlement settlement = asListener ? Settlement.SYNCPOINT : Settlement.AT_ONCE;
    receiveInto(got, 20, WAIT_MILLIS, settlement);
    // This brings the read-ahead that those have earned, whose acknowledgements are then lost.
    catchUp(connection);
    proxy.requests.fault.set(Fault.SWALLOW);
    receiveInto(got, 30, 1, settlement);

    proxy.cut();
    receiveInto(got, 100, WAIT_MILLIS, settlement);

    assertThat(got).isEqualTo(numbers(100));
    consumer.close();
    assertThat(drain("A")).isEmpty();
  }

  @Test
  void aHigherPriorityOvertakingTheMessageDoesNotBringItBack() {
    fill("A", "1", "2");
    next(consumer, Settlement.SYNCPOINT);
    cutAndResume(connection);
    session.acknowledge(Settlement.AT_ONCE);

    put(MqMessage.of(Mqmd.builder().priority(9).build(), "urgent"));

    assertThat(next(consumer, Settlement.AT_ONCE)).isEqualTo("urgent");
    assertThat(next(consumer, Settlement.AT_ONCE)).isEqualTo("2");
  }

  @Test
  void aMessageThatIsPutBackUnchangedIsNotTakenForItsOwnRepeat() throws Exception {
    Mqmd descriptor = Mqmd.builder().persistence(Persistence.PERSISTENT).priority(4).build();
    put(MqMessage.of(descriptor, "1"));
    MqMessage message = consumer.get(WAIT_MILLIS, Settlement.SYNCPOINT).message();
    catchUp(connection);
    proxy.replies.fault.set(Fault.SWALLOW);
    session.acknowledge(Settlement.AT_ONCE);

    Future<PutResult> back =
        inBackground(() -> session.put1(Mqod.list("A", "B"), message, Mqpmo.DEFAULT));
    // The second copy shows that the put has been carried out.
    next(direct.consume(Source.queue("B")), Settlement.AT_ONCE);
    proxy.cut();

    assertThat(back.get().completion().isOk()).isTrue();
    assertThat(next(consumer, Settlement.AT_ONCE)).isEqualTo("1");
  }

  @ParameterizedTest
  @EnumSource(names = {"PERSISTENT", "NOT_PERSISTENT"})
  void aMessageIsNotTakenForTheRepeatOfItsTwin(Persistence persistence) {
    Mqmd descriptor =
        Mqmd.builder().persistence(persistence).messageId(MqId.of("same")).putAtMillis(1).build();
    fill("A", "1", "2", "3");
    put(MqMessage.of(descriptor, "twin"));
    put(MqMessage.of(descriptor, "twin"));
    fill("A", "last");
    receiveInto(new ArrayList<>(), 3, WAIT_MILLIS, Settlement.AT_ONCE);
    catchUp(connection);
    proxy.replies.fault.set(Fault.SWALLOW);
    assertThat(next(consumer, Settlement.AT_ONCE)).isEqualTo("twin");
    eventually(
        () ->
            "2".equals(manager.command("DISPLAY QLOCAL(A)").get(0).rows().get(0).get("CURDEPTH")));

    proxy.cut();

    assertThat(next(consumer, Settlement.AT_ONCE)).isEqualTo("twin");
    assertThat(next(consumer, Settlement.AT_ONCE)).isEqualTo("last");
  }

  private void receiveInto(List<String> got, int size, long waitMillis, Settlement settlement) {
    for (Received one;
        got.size() < size && (one = consumer.get(waitMillis, settlement)) != null; ) {
      got.add(one.message().text());
      session.acknowledge(Settlement.AT_ONCE);
    }
  }

  private void put(MqMessage message) {
    direct.put1(Mqod.queue("A"), message, Mqpmo.DEFAULT).completion().orThrow();
  }
}
