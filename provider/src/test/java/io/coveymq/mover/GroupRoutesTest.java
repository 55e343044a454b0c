package io.coveymq.mover;

import static org.assertj.core.api.Assertions.assertThat;

import io.coveymq.jms.CoveyConnectionFactory;
import io.coveymq.mqi.CompCode;
import io.coveymq.mqi.Completion;
import io.coveymq.mqi.MqId;
import io.coveymq.mqi.MqMessage;
import io.coveymq.mqi.MqObject;
import io.coveymq.mqi.Mqmd;
import io.coveymq.mqi.Mqod;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Mqpmo;
import io.coveymq.mqi.Mqpmr;
import io.coveymq.mqi.OpenOption;
import io.coveymq.mqi.PutResult;
import io.coveymq.mqi.Reason;
import io.coveymq.mqi.Received;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Queue;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How names resolve through the group's transmission queue, and when their handles end. */
class GroupRoutesTest extends Sites {
  @BeforeEach
  void startMembers() {
    one = member("QM1");
    two = member("QM2");
  }

  @Test
  void aNewGroupNeedsNoSetUpAndMessagesWaitForAStoppedMember() {
    two.stop();
    one.send(Q_ON_TWO, numbers(20));
    assertThat(one.depth(TRANSMIT)).isEqualTo(20);
    assertThat(one.display("IGQ(QM2)")).containsEntry("STATUS", "INACTIVE");

    two.start();

    two.expect("Q", numbers(20));
    assertThat(one.depth(TRANSMIT)).isZero();
    assertThat(one.mqsc("DISPLAY IGQ").rows())
        .map(row -> row.get("STATUS"))
        .containsExactly("RUNNING", "RUNNING");
  }

  @Test
  void aChangeOfTheObjectEndsItsHandleAtTheNextUseAndForGood() {
    one.mqsc("DEFINE QREMOTE(R) RNAME(Q) RQMNAME(QM2)");
    MqObject handle = open(Mqod.queue("R"));
    assertThat(put(handle)).containsExactly(0);

    one.mqsc("ALTER QREMOTE(R) RNAME(OTHER)");
    assertThat(put(handle)).containsExactly(2041);
    one.mqsc("ALTER QREMOTE(R) RNAME(Q)");

    assertThat(put(handle)).containsExactly(2041);
    two.expect("Q", "x");
  }

  @Test
  void disablingIgqEndsOnlyTheMembersThatWereOpenedThroughIt() {
    MqObject list = open(Mqod.list(List.of(Mqor.queue("Q"), Q_ON_TWO)));
    assertThat(put(list)).containsExactly(0, 0);

    one.mqsc("ALTER QMGR IGQ(DISABLED)");

    assertThat(put(list)).containsExactly(0, 2041);
    assertThat(one.put(Q_ON_TWO, Mqmd.DEFAULT, "x").overall().detail()).contains("IGQ(ENABLED)");
    two.send(Mqor.queue("Q", "QM1"), "its agent still runs");
    one.expect("Q", "x", "x", "its agent still runs");
  }

  @Test
  void enablingIgqEndsTheMembersThatWereOpenedAroundIt() {
    one.mqsc("ALTER QMGR IGQ(DISABLED)", "DEFINE QLOCAL(QM2) USAGE(XMITQ)");
    MqObject list = open(Mqod.list(List.of(Mqor.queue("Q"), Q_ON_TWO)));
    assertThat(put(list)).containsExactly(0, 0);

    one.mqsc("ALTER QMGR IGQ(ENABLED)");

    assertThat(put(list)).containsExactly(0, 2041);
    one.send(Q_ON_TWO, "opened again");
    two.expect("Q", "opened again");
    assertThat(one.depth("QM2")).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ALTER QLOCAL(%s) DESCR('new')", "DELETE QLOCAL(%s) PURGE"})
  void aChangeOfTheTransmissionQueueThroughAnotherMemberEndsThem(String change) {
    MqObject list = open(Mqod.list(List.of(Mqor.queue("Q"), Q_ON_TWO)));
    two.mqsc("DEFINE QLOCAL(UNRELATED) QSGDISP(SHARED)");
    assertThat(put(list)).containsExactly(0, 0);

    two.mqsc(change.formatted(TRANSMIT));

    assertThat(put(list)).containsExactly(0, 2041);
  }

  @Test
  void aJmsProducerOpensItsListAgainAndSendsEachCopyOnce() {
    JMSContext context = closeLater(new CoveyConnectionFactory(one.url()).createContext());
    Queue list = context.createQueue("Q,queue://QM2/Q");
    JMSProducer producer = context.createProducer().send(list, "0").send(list, "1");

    two.mqsc("ALTER QLOCAL(" + TRANSMIT + ") DESCR('new')");
    producer.send(list, "2");

    one.expect("Q", numbers(3));
    two.expect("Q", numbers(3));
  }

  @Test
  void sqqmnameDecidesWhetherASharedQueueIsReachedThroughItsNamedMember() {
    one.mqsc("DEFINE QLOCAL(S) QSGDISP(SHARED)");
    two.stop();
    assertThat(one.put(Mqor.queue("S", "QM2"), Mqmd.DEFAULT, "through QM2").unknownCount()).isOne();

    one.mqsc("ALTER QMGR SQQMNAME(IGNORE)");

    assertThat(one.put(Mqor.queue("S", "QM2"), Mqmd.DEFAULT, "direct").knownCount()).isOne();
    one.expect("S", "direct");
    two.start();
    one.expect("S", "through QM2");
  }

  @Test
  void onlyWhatIsTooLongForTheGroupsQueueTakesTheChannel() {
    one.mqsc("ALTER QLOCAL(" + TRANSMIT + ") MAXMSGL(4)");
    assertThat(reasons(one.put(Q_ON_TWO, Mqmd.DEFAULT, "12345"))).containsExactly(2030);
    one.mqsc("DEFINE QLOCAL(QM2) USAGE(XMITQ)");

    one.send(Q_ON_TWO, "12345", "1234");

    two.expect("Q", "1234");
    connect(one, two, "");
    two.expect("Q", "12345");
  }

  @Test
  void aMemberThatStartsWithoutItsGroupDoesNotOvertakeByChannel() {
    one.mqsc("DEFINE QLOCAL(QM2) USAGE(XMITQ)");
    one.stop();
    database.setReachable("QM1", false);
    one.start();

    assertThat(reasons(one.put(Q_ON_TWO, Mqmd.DEFAULT, "x"))).containsExactly(2345);
  }

  @ParameterizedTest
  @ValueSource(strings = {"queue://QM2/Q", "S"})
  void repliesReachARequestersTemporaryAndPrivateQueues(String requests) throws JMSException {
    one.mqsc("DEFINE QLOCAL(S) QSGDISP(SHARED)", "DEFINE QLOCAL(REPLIES)");
    two.mqsc("DEFINE QLOCAL(REPLIES)");
    JMSContext requester = closeLater(new CoveyConnectionFactory(one.url()).createContext());
    JMSContext responder = closeLater(new CoveyConnectionFactory(two.url()).createContext());
    JMSConsumer inbox = responder.createConsumer(responder.createQueue(requests));

    for (Queue replies :
        List.of(requester.createTemporaryQueue(), requester.createQueue("REPLIES"))) {
      requester
          .createProducer()
          .setJMSReplyTo(replies)
          .send(requester.createQueue(requests), "ping");
      responder.createProducer().send(inbox.receive(WAIT_MILLIS).getJMSReplyTo(), "pong");

      assertThat(requester.createConsumer(replies).receiveBody(String.class, WAIT_MILLIS))
          .isEqualTo("pong");
    }
  }

  @Test
  void aReplyReachesASharedQueueWhenAnotherMemberHasSentTheRequestOutOfTheGroup() {
    Site outside = alone("QM9");
    connect(two, outside, "");
    connect(outside, two, "");
    one.mqsc("DEFINE QLOCAL(REPLIES) QSGDISP(SHARED)");
    two.mqsc("DEFINE QREMOTE(R) RNAME(Q) RQMNAME(QM9)");
    Mqmd request = Mqmd.builder().replyTo(Mqor.queue("REPLIES")).build();

    one.put(Mqor.queue("R", "QM2"), request, "ping").orThrow();
    outside.send(outside.receive("Q").message().descriptor().replyTo(), "pong");

    one.expect("REPLIES", "pong");
  }

  @Test
  void aListOfEveryKindOfQueueIsCountedAndEachValidCopyArrives() {
    Site outside = alone("QM9");
    connect(one, outside, "");
    one.mqsc("DEFINE QLOCAL(S) QSGDISP(SHARED)");
    two.mqsc("DEFINE QLOCAL(Q2)");
    outside.mqsc("DEFINE QLOCAL(Q2)");
    List<Mqor> members =
        List.of(
            Mqor.queue("Q"),
            Q_ON_TWO,
            Mqor.queue("Q", "QM9"),
            Mqor.queue("S"),
            Mqor.queue("Q2", "QM2"),
            Mqor.queue("Q2", "QM9"),
            Mqor.queue("UNKNOWN"),
            Mqor.queue("Q", "NOWHERE"));
    List<Mqpmr> records =
        IntStream.range(0, 6)
            .mapToObj(i -> Mqpmr.NONE.withCorrelationId(MqId.of("c" + i)).withFeedback(i))
            .toList();
    MqObject list = open(Mqod.list(members));

    PutResult result =
        list.put(MqMessage.of(Mqmd.DEFAULT, "order"), Mqpmo.DEFAULT.withRecords(records));

    assertThat(reasons(list.opened())).containsExactly(0, 0, 0, 0, 0, 0, 2085, 2087);
    assertThat(reasons(result.completion())).containsExactly(0, 0, 0, 0, 0, 0, 2137, 2137);
    for (Completion each : List.of(list.opened(), result.completion())) {
      assertThat(each.compCode()).isEqualTo(CompCode.WARNING);
      assertThat(each.reason()).isEqualTo(Reason.MULTIPLE_REASONS);
      assertThat(List.of(each.knownCount(), each.unknownCount(), each.invalidCount()))
          .containsExactly(2, 4, 2);
    }
    List<Site> readers = List.of(one, two, outside, two, two, outside);
    for (int i = 0; i < readers.size(); i++) {
      Received copy = readers.get(i).receive(members.get(i).objectName());
      Mqmd descriptor = copy.message().descriptor();
      assertThat(copy.message().text()).isEqualTo("order");
      assertThat(copy.destination()).isEqualTo(Mqor.queue(members.get(i).objectName()));
      assertThat(descriptor.messageId()).isEqualTo(result.messageId(i));
      assertThat(descriptor.correlationId()).isEqualTo(MqId.of("c" + i));
      assertThat(descriptor.feedback()).isEqualTo(i);
    }
    for (Map<String, String> mover : List.of(two.agent(), outside.display("CHSTATUS(TO.QM9)"))) {
      assertThat(mover).containsEntry("MSGS", "1").containsEntry("COPIES", "2");
    }
  }

  private MqObject open(Mqod descriptor) {
    return one.session().open(descriptor, OpenOption.OUTPUT);
  }

  private static List<Integer> put(MqObject handle) {
    return reasons(handle.put(MqMessage.of(Mqmd.DEFAULT, "x"), Mqpmo.DEFAULT).completion());
  }
}
