package io.coveymq.mover;

import static org.assertj.core.api.Assertions.assertThat;

import io.coveymq.jms.CoveyConnectionFactory;
import io.coveymq.mqi.MqMessage;
import io.coveymq.mqi.Mqmd;
import io.coveymq.mqi.Mqod;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Mqpmo;
import io.coveymq.mqi.Persistence;
import io.coveymq.mqi.PutOption;
import io.coveymq.mqi.Report;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What the agent and a channel do, alike, with a message that its queue refuses. */
@ParameterizedClass
@ValueSource(strings = {"agent of QM2", "channel TO.QM2"})
class UndeliverableTest extends Sites {
  private static final Mqor MISSING = Mqor.queue("MISSING", "QM2");

  @Parameter String mover;

  @BeforeEach
  void startBoth() {
    one = isAgent() ? member("QM1") : alone("QM1");
    two = isAgent() ? member("QM2") : alone("QM2");
    if (!isAgent()) {
      connect(one, two, "");
      connect(two, one, "");
    }
  }

  @Test
  void itIsDeadLetteredWithAHeaderThatJmsCanReadAndReportedToItsSender() throws JMSException {
    one.put(MISSING, asking(Report.EXCEPTION_WITH_DATA).build(), "lost").orThrow();
    one.send(Q_ON_TWO, "behind it");

    JMSContext context = closeLater(new CoveyConnectionFactory(two.url()).createContext());
    Message letter = context.createConsumer(context.createQueue(DEAD)).receive(WAIT_MILLIS);
    assertThat(letter.getBody(String.class)).isEqualTo("lost");
    assertThat(letter.getIntProperty("JMS_Covey_DeadLetterReason")).isEqualTo(2085);
    assertThat(letter.getStringProperty("JMS_Covey_DeadLetterQueue")).isEqualTo("MISSING");
    assertThat(letter.getStringProperty("JMS_Covey_DeadLetterQueueManager")).isEqualTo("QM2");
    assertThat(letter.getStringProperty("JMS_Covey_DeadLetterBy")).isEqualTo(mover);
    assertThat(letter.getLongProperty("JMS_Covey_DeadLetterTime")).isEqualTo(now.toEpochMilli());
    MqMessage report = one.receive("Q").message();
    assertThat(report.descriptor().feedback()).isEqualTo(2085);
    assertThat(report.descriptor().correlationId().toString()).isEqualTo(letter.getJMSMessageID());
    assertThat(report.text()).isEqualTo("lost");
    two.expect("Q", "behind it");
    assertThat(log()).contains("CSQM064I");
  }

  @Test
  void arrivalAndDeliveryAreReportedOnceAndFromTheFinalQueue() {
    one.put(Q_ON_TWO, asking(Report.COA | Report.COD).build(), "x").orThrow();

    assertThat(one.receive("Q").message().descriptor().feedback()).isEqualTo(Report.FEEDBACK_COA);
    two.expect("Q", "x");
    assertThat(one.receive("Q").message().descriptor().feedback()).isEqualTo(Report.FEEDBACK_COD);
    assertThat(one.depth("Q")).isZero();
  }

  @Test
  void ofCopiesThatTravelTogetherOnlyTheRefusedOneIsTurnedAside() {
    two.mqsc("DEFINE QLOCAL(FULL) MAXDEPTH(0)");
    Mqod list = Mqod.list(List.of(Mqor.queue("FULL", "QM2"), Q_ON_TWO));

    one.session().put1(list, MqMessage.of(Mqmd.DEFAULT, "x"), Mqpmo.DEFAULT).completion().orThrow();

    two.expect("Q", "x");
    assertThat(two.receive(DEAD).message().properties())
        .containsEntry("JMS_Covey_DeadLetterReason", 2053);
  }

  @Test
  void aSenderCanAskForItToBeDiscardedAndAnUnroutableReportIsDeadLettered() {
    Mqmd descriptor =
        asking(Report.EXCEPTION | Report.DISCARD_MSG).replyTo(Mqor.queue("R", "NOWHERE")).build();

    one.put(MISSING, descriptor, "x").orThrow();

    MqMessage letter = two.receive(DEAD).message();
    assertThat(letter.descriptor().messageType()).isEqualTo(Mqmd.REPORT);
    assertThat(letter.properties()).containsEntry("JMS_Covey_DeadLetterReason", 2087);
    assertThat(two.depth(DEAD)).isZero();
  }

  @Test
  void oneThatWasPutStraightOnTheTransmissionQueueIsDeadLettered() {
    one.send(Mqor.queue(isAgent() ? TRANSMIT : "QM2"), "for nobody");

    eventually().until(() -> one.depth(DEAD) + two.depth(DEAD) == 1);
    assertThat((one.depth(DEAD) == 1 ? one : two).receive(DEAD).message().properties())
        .containsEntry("JMS_Covey_DeadLetterReason", 2260);
  }

  @Test
  void withoutADeadLetterQueueTheWholeBatchBacksOutAndOnlyANonPersistentOneIsDropped() {
    two.mqsc("ALTER QLOCAL(" + DEAD + ") MAXDEPTH(1)");
    two.send(Mqor.queue(DEAD), "in the way");
    one.put(MISSING, Mqmd.builder().persistence(Persistence.NOT_PERSISTENT).build(), "dropped")
        .orThrow();
    one.send(Q_ON_TWO, "passes");
    two.expect("Q", "passes");

    for (Mqor to : List.of(Q_ON_TWO, MISSING, Q_ON_TWO)) {
      one.session()
          .put1(
              Mqod.of(to),
              MqMessage.of(Mqmd.DEFAULT, to.objectName()),
              Mqpmo.of(PutOption.SYNCPOINT));
    }
    one.session().commit();

    String status = isAgent() ? "IGQ(QM2)" : "CHSTATUS(TO.QM2)";
    String nextTry = awaitStatus(one, status, "RETRYING", "cannot be dead-lettered").get("NEXTTRY");
    assertThat(two.depth("Q")).isZero();
    assertThat(one.depth(isAgent() ? TRANSMIT : "QM2")).isEqualTo(3);
    two.expect(DEAD, "in the way");
    now = Instant.parse(nextTry);
    two.expect("Q", "Q", "Q");
    two.expect(DEAD, "MISSING");
  }

  @Test
  void oneWhoseRouteLeadsInACircleIsDeadLettered() {
    one.mqsc("DEFINE QREMOTE(R) RNAME(R) RQMNAME(QM2)");
    two.mqsc("DEFINE QREMOTE(R) RNAME(R) RQMNAME(QM1)");

    one.send(Mqor.queue("R"), "round and round");

    MqMessage letter = two.receive(DEAD).message();
    assertThat(letter.text()).isEqualTo("round and round");
    assertThat(letter.properties()).containsEntry("JMS_Covey_DeadLetterReason", 2087);
    assertThat(letter.properties().get("JMS_Covey_DeadLetterCause")).asString().contains("circle");
  }

  @Test
  void aDeadLetterIsSentToAnotherQueueManagerOnlyOnce() {
    one.mqsc("DEFINE QREMOTE(AWAY) RNAME(MISSING) RQMNAME(QM2)", "ALTER QMGR DEADQ(AWAY)");
    two.mqsc("DEFINE QREMOTE(AWAY) RNAME(MISSING) RQMNAME(QM1)", "ALTER QMGR DEADQ(AWAY)");

    one.send(MISSING, "wanted nowhere");

    one.expect(DEAD, "wanted nowhere");
  }

  private boolean isAgent() {
    return mover.startsWith("agent");
  }

  private static Mqmd.Builder asking(int reports) {
    return Mqmd.builder().report(reports).replyTo(Mqor.queue("Q"));
  }
}
