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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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

  /**
   * Passes messages through a private queue until every journal file of the present has been
   * deleted.
   */
  private void churnAndRestart() throws Exception {
    Path data = directory.resolve("data");
    List<Path> segments;
    try (Stream<Path> files = Files.list(data)) {
      segments = files.filter(file -> file.toString().endsWith(".log")).toList();
    }
    assertThat(segments).isNotEmpty();
    manager.mqsc("DEFINE QLOCAL(CHURN) QSGDISP(QMGR) REPLACE");
    Queue churn = context.createQueue("CHURN");
    try (JMSConsumer consumer = context.createConsumer(churn)) {
      while (segments.stream().anyMatch(Files::exists)) {
        context.createProducer().send(churn, new byte[32 << 10]);
        receive(consumer);
      }
    }
    restartAndConnect();
  }

  private void restartAndConnect() throws Exception {
    restart();
    connect();
  }
}
