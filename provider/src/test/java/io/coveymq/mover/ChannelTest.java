package io.coveymq.mover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.coveymq.catalog.Attribute;
import io.coveymq.catalog.ChannelDefinition;
import io.coveymq.catalog.Definition;
import io.coveymq.catalog.ObjectKind;
import io.coveymq.client.FaultyProxy.Fault;
import io.coveymq.jms.CoveyConnectionFactory;
import io.coveymq.mqi.MqMessage;
import io.coveymq.mqi.Mqmd;
import io.coveymq.mqi.Mqod;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Mqpmo;
import io.coveymq.mqi.Mqpmr;
import io.coveymq.protocol.Answer;
import io.coveymq.protocol.Copy;
import io.coveymq.protocol.Request;
import io.coveymq.protocol.Shipment;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.TemporaryQueue;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Channels carry each message once and in order, whatever breaks. */
class ChannelTest extends Sites {
  private static final String STATUS = "CHSTATUS(TO.QM2)";

  @Test
  void remoteDefinitionsAndAliasesLeadThroughAQueueManagerInBetweenAndBack() throws JMSException {
    one = alone("QM1");
    two = alone("QM2");
    Site three = alone("QM3");
    connect(one, two, "");
    connect(two, three, "");
    connect(three, one, "");
    one.mqsc(
        "DEFINE QREMOTE(FAR) RQMNAME(QM3) XMITQ(QM2)", "DEFINE QREMOTE(R) RNAME(Q) RQMNAME(FAR)");
    JMSContext requester = closeLater(new CoveyConnectionFactory(one.url()).createContext());
    TemporaryQueue replies = requester.createTemporaryQueue();

    requester
        .createProducer()
        .setJMSReplyTo(replies)
        .setProperty("n", 7)
        .send(requester.createQueue("R"), "ping");

    MqMessage request = three.receive("Q").message();
    assertThat(request.properties()).containsEntry("n", 7);
    three.send(request.descriptor().replyTo(), "pong");
    assertThat(requester.createConsumer(replies).receiveBody(String.class, WAIT_MILLIS))
        .isEqualTo("pong");
  }

  @Test
  void aCircleThroughATopicEndsToo() {
    one = alone("QM1");
    two = alone("QM2");
    connect(one, two, "");
    connect(two, one, "");
    one.mqsc("DEFINE QREMOTE(R) RNAME(NEWS) RQMNAME(QM2)");
    two.mqsc(
        "DEFINE TOPIC(T) TOPICSTR('news')",
        "DEFINE QALIAS(NEWS) TARGET(T) TARGTYPE(TOPIC)",
        "DEFINE QREMOTE(BACK) RNAME(R) RQMNAME(QM1)",
        "DEFINE SUB(S) TOPICSTR('news') DEST(BACK)");

    one.send(Mqor.queue("R"), "old news");

    two.expect(DEAD, "old news");
  }

  @Test
  void aDeadLetterWaitsRatherThanCirclesWhenTheSystemsOwnQueuesLeadToEachOther() {
    one = alone("QM1");
    two = alone("QM2");
    one.failure("DEFINE QREMOTE(" + DEAD + ") RNAME(" + DEAD + ") RQMNAME(QM2) REPLACE");
    String serve = "DEFINE CHANNEL(TO.%s) CHLTYPE(SDR) XMITQ(" + DEAD + ") CONNAME(%s)";
    for (Site site : List.of(one, two)) {
      Site other = site == one ? two : one;
      other.mqsc("DEFINE CHANNEL(TO." + other.name + ") CHLTYPE(RCVR)");
      site.mqsc(
          "ALTER QLOCAL(" + DEAD + ") USAGE(XMITQ)", serve.formatted(other.name, other.address()));
    }

    one.send(Mqor.queue(DEAD), "wanted nowhere");

    String nextTry =
        awaitStatus(two, "CHSTATUS(TO.QM1)", "RETRYING", "is a transmission queue").get("NEXTTRY");
    one.mqsc("ALTER QMGR DEADQ(Q)");
    now = Instant.parse(nextTry);
    one.expect("Q", "wanted nowhere");
  }

  @Test
  void aSenderThatComesBackWithOtherDataReplacesItsStatus() {
    two = alone("QM2");
    for (int run = 0; run < 2; run++) {
      one = alone("QM1");
      connect(one, two, "");
      awaitStatus(one, STATUS, "RUNNING", "");
      one.stop();
      eventually()
          .until(
              () ->
                  two.mqsc("DISPLAY " + STATUS).rows().stream()
                      .allMatch(row -> row.get("STATUS").equals("INACTIVE")));
    }

    assertThat(two.mqsc("DISPLAY " + STATUS).rows()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"false, Q", "true, Q", "true, SHARED"})
  void aBatchInDoubtIsSettledAfterBothEndsHaveRestarted(boolean arrived, String queue) {
    one = alone("QM1");
    two = member("QM2");
    two.mqsc("DEFINE QLOCAL(SHARED) QSGDISP(SHARED)");
    leaveInDoubt(Mqor.queue(queue, "QM2"), arrived);
    one.send(Mqor.queue(queue, "QM2"), "1", "2");

    one.stop();
    two.stop();
    one.start();
    assertThat(one.display(STATUS)).containsEntry("INDOUBT", "YES").containsEntry("CURMSGS", "1");
    two.start();
    one.mqsc("START CHANNEL(TO.QM2)");

    two.expect(queue, numbers(3));
    eventually().until(() -> one.display(STATUS).get("INDOUBT").equals("NO"));
    assertThat(one.depth("QM2")).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aReceiverWhoseTurnFailsStillTakesEachMessageOnce(boolean committed) {
    one = alone("QM1");
    two = member("QM2");
    two.mqsc("DEFINE QLOCAL(SHARED) QSGDISP(SHARED)");
    connect(one, two, "SHORTTMR(0)");
    awaitStatus(one, STATUS, "RUNNING", "");
    if (committed) {
      database.loseNextCommitReply("QM2");
    } else {
      database.failNextCommit("QM2");
    }

    Mqod both = Mqod.list(List.of(Q_ON_TWO, Mqor.queue("SHARED", "QM2")));
    for (String text : numbers(3)) {
      one.session()
          .put1(both, MqMessage.of(Mqmd.DEFAULT, text), Mqpmo.DEFAULT)
          .completion()
          .orThrow();
    }

    eventually()
        .until(() -> one.display(STATUS).get("INDOUBT").equals("NO") && one.depth("QM2") == 0);
    assertThat(log()).contains("COV4001");
    two.expect("Q", numbers(3));
    two.expect("SHARED", numbers(3));
  }

  @ParameterizedTest
  @ValueSource(strings = {"COMMIT", "BACKOUT"})
  void aBatchInDoubtWithAnotherReceiverWaitsForAnOperator(String action) {
    one = alone("QM1");
    two = alone("QM2");
    leaveInDoubt(Q_ON_TWO, true);
    one.send(Q_ON_TWO, "1");
    Site replacement = alone("QM2");
    String resolve = "RESOLVE CHANNEL(TO.QM2) ACTION(" + action + ")";

    connect(one, replacement, "");

    awaitStatus(one, STATUS, "RETRYING", "in doubt with another");
    assertThat(one.failure("DELETE CHANNEL(TO.QM2)")).contains("in doubt");
    assertThat(one.failure(resolve)).contains("STOP CHANNEL");
    one.mqsc("STOP CHANNEL(TO.QM2)");
    awaitStatus(one, STATUS, "STOPPED", "");
    one.mqsc(resolve, "START CHANNEL(TO.QM2)");
    replacement.expect("Q", action.equals("COMMIT") ? new String[] {"1"} : numbers(2));
  }

  @Test
  void aBatchInDoubtThatARestartHasEmptiedNeedsNoOperator() {
    one = alone("QM1");
    two = alone("QM2");
    one.mqsc("DEFINE QREMOTE(FLEETING) RNAME(Q) RQMNAME(QM2) DEFPSIST(NO)");
    connect(one, two, "");
    awaitStatus(one, STATUS, "RUNNING", "");
    two.proxy.requests.fault.set(Fault.SWALLOW);
    one.send(Mqor.queue("FLEETING"), "gone");
    eventually().until(() -> one.display(STATUS).get("INDOUBT").equals("YES"));
    two.stop();
    one.stop();
    one.start();
    Site replacement = alone("QM2");

    connect(one, replacement, "");
    one.send(Q_ON_TWO, "next");

    replacement.expect("Q", "next");
  }

  @Test
  void aBatchOnALinkThatHasBeenReplacedIsRefused() throws IOException {
    two = alone("QM2");
    two.mqsc("DEFINE CHANNEL(C) CHLTYPE(RCVR)");
    String address = two.address().replace("'", "");
    var sender =
        (ChannelDefinition)
            Definition.of(
                ObjectKind.SDR, "C", Map.of(Attribute.CONNAME, address, Attribute.XMITQ, "X"));
    var open = new Request.OpenChannel("C", "QM1", UUID.randomUUID());
    List<ChannelLink> links =
        List.of(closeLater(new ChannelLink(sender)), closeLater(new ChannelLink(sender)));
    for (ChannelLink link : links) {
      link.signOn();
      assertThat(link.call(open, Answer.LastBatch.class).batchId()).isZero();
    }
    var copy = new Copy(Q_ON_TWO, 0, Mqpmr.NONE, 4, true);
    var batch =
        new Request.Transfer(
            1, List.of(new Shipment(MqMessage.of(Mqmd.DEFAULT, "x").encode(), "", List.of(copy))));

    assertThatThrownBy(() -> links.get(0).call(batch, Answer.Done.class))
        .hasMessageContaining("2537");
    links.get(1).call(batch, Answer.Done.class);

    two.expect("Q", "x");
  }

  @Test
  void itFollowsItsRetryScheduleAndStopsAtTheEnd() {
    one = alone("QM1");
    two = alone("QM2");
    defineSender(one, two, "SHORTRTY(1) SHORTTMR(5) LONGRTY(1) LONGTMR(70)");

    for (int seconds : List.of(5, 70)) {
      Instant due = now.plusSeconds(seconds);
      eventually().until(() -> one.display(STATUS).get("NEXTTRY").equals(due.toString()));
      now = due;
    }

    awaitStatus(one, STATUS, "STOPPED", "DEFINE CHANNEL('TO.QM2') CHLTYPE(RCVR)");
    assertThat(two.proxy.links).hasValue(3);
  }

  @Test
  void aStopOfEitherEndHoldsMessagesBackAndOutlastsARestart() {
    one = alone("QM1");
    two = alone("QM2");
    connect(one, two, "");
    one.mqsc("STOP CHANNEL(TO.QM2)");
    two.mqsc("STOP CHANNEL(TO.QM2)");
    one.stop();
    one.start();
    one.send(Q_ON_TWO, "held");
    assertThat(one.display(STATUS)).containsEntry("STATUS", "STOPPED");

    one.mqsc("START CHANNEL(TO.QM2)");
    awaitStatus(one, STATUS, "RETRYING", "is stopped on QM2");
    assertThat(two.depth("Q")).isZero();
    two.mqsc("START CHANNEL(TO.QM2)");
    now = now.plusSeconds(1);

    two.expect("Q", "held");
    assertThat(two.display(STATUS))
        .containsEntry("STATUS", "RUNNING")
        .containsEntry("RQMNAME", "QM1");
  }

  @Test
  void aTransmissionQueueHasOneChannelUntilThatIsDeleted() {
    one = alone("QM1");
    two = alone("QM2");
    connect(one, two, "");
    awaitStatus(one, STATUS, "RUNNING", "");
    two.mqsc("DEFINE CHANNEL(B) CHLTYPE(RCVR)");

    one.mqsc("DEFINE CHANNEL(B) CHLTYPE(SDR) XMITQ(QM2) CONNAME(" + two.address() + ")");

    awaitStatus(one, "CHSTATUS(B)", "RETRYING", "2042");
    one.mqsc("DELETE CHANNEL(TO.QM2)", "START CHANNEL(B)");
    one.send(Q_ON_TWO, "x".repeat(5 << 20), "small");
    assertThat(two.receive("Q", 2))
        .map(got -> got.message().bodyLength())
        .containsExactly(5 << 20, 5);
    assertThat(two.display("CHSTATUS(B)")).containsEntry("MSGS", "2");
  }

  /**
   * Sends "0", and loses the batch or else its answer. The clock keeps the sender from retrying.
   */
  private void leaveInDoubt(Mqor to, boolean arrived) {
    connect(one, two, "");
    awaitStatus(one, STATUS, "RUNNING", "");
    (arrived ? two.proxy.replies : two.proxy.requests).fault.set(Fault.SWALLOW);
    one.send(to, "0");
    eventually().until(() -> one.display(STATUS).get("INDOUBT").equals("YES"));
    eventually().until(() -> two.depth(to.objectName()) == (arrived ? 1 : 0));
    two.proxy.redirect(0);
    awaitStatus(one, STATUS, "RETRYING", "2059");
  }
}
