package io.coveymq.jms;

import static io.coveymq.jms.Branches.assertFailsWith;
import static io.coveymq.jms.Branches.inDoubt;
import static io.coveymq.jms.Branches.moving;
import static javax.transaction.xa.XAException.XA_HEURCOM;
import static javax.transaction.xa.XAException.XA_HEURRB;
import static javax.transaction.xa.XAResource.TMENDRSCAN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSTARTRSCAN;
import static org.assertj.core.api.Assertions.assertThat;

import io.coveymq.mqi.NamedResource;
import jakarta.jms.JMSConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Prepared branches, until a transaction manager or an operator decides them. */
class XaRecoveryTest extends XaRig {
  @Test
  void aScanListsEachPreparedBranchOnce() throws XAException {
    Xid first = sending(a);
    Xid second = sending(a);
    sending(a);
    resource.prepare(first);
    resource.prepare(second);

    assertThat(resource.recover(TMSTARTRSCAN)).containsExactlyInAnyOrder(first, second);
    assertThat(resource.recover(TMNOFLAGS)).isEmpty();
    assertThat(resource.recover(TMENDRSCAN)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPreparedBranchOutlivesChurnAndRestartsAndAFinishedOneNeverComesBack(boolean commit)
      throws Exception {
    send(a, "x");
    String name = ((NamedResource) resource).resourceName();
    Xid xid = moving(xa, xa.createConsumer(a), b);
    resource.prepare(xid);

    churnAndRestart();
    assertThat(((NamedResource) resource).resourceName()).isEqualTo(name);
    assertThat(inDoubt(resource)).containsExactly(xid);
    assertQueuesHold("", "", "");
    if (commit) {
      resource.commit(xid, false);
    } else {
      resource.rollback(xid);
    }
    churnAndRestart();

    assertThat(inDoubt(resource)).isEmpty();
    assertQueuesHold(commit ? "" : "x", commit ? "x" : "", "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"COMMIT", "BACKOUT"})
  void anOperatorsDecisionIsReportedAsHeuristicUntilItIsForgotten(String action) throws Exception {
    boolean commit = action.equals("COMMIT");
    send(a, "x");
    Xid xid = moving(xa, xa.createConsumer(a), b);
    resource.prepare(xid);
    String shown = manager.mqsc("DISPLAY INDOUBT(*)").get(0).rows().get(0).get("XID");

    manager.mqsc("RESOLVE INDOUBT('" + shown + "') ACTION(" + action + ")");
    restartAndConnect();

    assertQueuesHold(commit ? "" : "x", commit ? "x" : "", "");
    assertThat(inDoubt(resource)).containsExactly(xid);
    assertFailsWith(commit ? XA_HEURCOM : XA_HEURRB, () -> resource.commit(xid, false));
    assertFailsWith(commit ? XA_HEURCOM : XA_HEURRB, () -> resource.rollback(xid));
    resource.forget(xid);
    restartAndConnect();
    assertThat(inDoubt(resource)).isEmpty();
  }

  @Test
  void aBranchThatLostItsMessageWithASubscriptionGainsNoLaterOne() throws Exception {
    manager.assumePrivateQueues();
    Topic topic = context.createTopic("news");
    context.createSharedDurableConsumer(topic, "reader").close();
    Xid xid = Branches.ended(xa, () -> xa.createProducer().send(topic, "x"));
    resource.prepare(xid);
    context.unsubscribe("reader");
    restartAndConnect();
    // Without messages, so that the journal keeps no trace of any message's id.
    String[] changes =
        IntStream.range(0, 500)
            .mapToObj("ALTER QLOCAL(B) DESCR('%060d')"::formatted)
            .toArray(String[]::new);
    replaceJournalFiles(() -> manager.mqsc(changes));
    restartAndConnect();
    List<String> later = sendNumbered(a, 5);
    restartAndConnect();

    resource.rollback(xid);

    assertThat(drain(a)).isEqualTo(later);
  }

  private void churnAndRestart() throws Exception {
    manager.mqsc("DEFINE QLOCAL(CHURN) QSGDISP(QMGR) REPLACE");
    Queue churn = context.createQueue("CHURN");
    try (JMSConsumer consumer = context.createConsumer(churn)) {
      replaceJournalFiles(
          () -> {
            context.createProducer().send(churn, new byte[32 << 10]);
            receive(consumer);
          });
    }
    restartAndConnect();
  }

  /** Repeats the work until every journal file of the present has been deleted. */
  private void replaceJournalFiles(Runnable work) throws IOException {
    List<Path> segments;
    try (Stream<Path> files = Files.list(directory.resolve("data"))) {
      segments = files.filter(file -> file.toString().endsWith(".log")).toList();
    }
    assertThat(segments).isNotEmpty();
    while (segments.stream().anyMatch(Files::exists)) {
      work.run();
    }
  }

  private void restartAndConnect() throws Exception {
    restart();
    connect();
  }
}
