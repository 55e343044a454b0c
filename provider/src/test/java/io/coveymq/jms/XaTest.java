package io.coveymq.jms;

import static io.coveymq.jms.Branches.assertFailsWith;
import static io.coveymq.jms.Branches.ended;
import static io.coveymq.jms.Branches.inDoubt;
import static io.coveymq.jms.Branches.moving;
import static io.coveymq.jms.Branches.newXid;
import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAException.XAER_PROTO;
import static javax.transaction.xa.XAException.XA_RBROLLBACK;
import static javax.transaction.xa.XAException.XA_RBTIMEOUT;
import static javax.transaction.xa.XAResource.TMFAIL;
import static javax.transaction.xa.XAResource.TMJOIN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMRESUME;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.TMSUSPEND;
import static javax.transaction.xa.XAResource.XA_OK;
import static javax.transaction.xa.XAResource.XA_RDONLY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.coveymq.contract.TestQueueManager;
import io.coveymq.mqi.NamedResource;
import jakarta.jms.JMSConsumer;
import jakarta.jms.TransactionInProgressRuntimeException;
import jakarta.jms.XAJMSContext;
import jakarta.jms.XASession;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XaTest extends XaRig {
  @Test
  void aGetAndAListPutTakeEffectTogetherAtTheSecondPhase() throws XAException {
    send(a, "x");
    Xid xid = moving(xa, xa.createConsumer(a), xa.createQueue("B,C"));

    assertThat(resource.prepare(xid)).isEqualTo(XA_OK);
    assertQueuesHold("", "", "");
    assertThat(inDoubt(resource)).containsExactly(xid);
    resource.commit(xid, false);

    assertQueuesHold("", "x", "x");
    assertThat(inDoubt(resource)).isEmpty();
  }

  @Test
  void aCommitInOnePhaseIsDurable() throws Exception {
    send(a, "x");
    resource.commit(moving(xa, xa.createConsumer(a), b), true);

    restart();

    assertQueuesHold("", "x", "");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRollbackUndoesTheGetAndThePut(boolean prepared) throws XAException {
    send(a, "x");
    Xid xid = moving(xa, xa.createConsumer(a), b);
    if (prepared) {
      resource.prepare(xid);
    }

    resource.rollback(xid);

    assertThat(deliveryCount(receive(context.createConsumer(a)))).isEqualTo(2);
    assertThat(drain(b)).isEmpty();
  }

  @Test
  void aBranchWithoutWorkVotesReadOnlyAndIsGone() throws XAException {
    JMSConsumer consumer = xa.createConsumer(a);
    Xid xid = ended(xa, consumer::receiveNoWait);

    assertThat(resource.prepare(xid)).isEqualTo(XA_RDONLY);
    assertFailsWith(XAER_NOTA, () -> resource.commit(xid, false));
  }

  @Test
  void outsideABranchTheSessionAcknowledgesByItself() {
    xa.createProducer().send(a, "x").send(b, "y");
    assertThat(receive(xa.createConsumer(a), 1)).containsExactly("x");

    assertThatThrownBy(xa::commit).isInstanceOf(TransactionInProgressRuntimeException.class);
    assertThatThrownBy(xa::rollback).isInstanceOf(TransactionInProgressRuntimeException.class);
    xa.close();
    assertQueuesHold("", "y", "");
  }

  @Test
  void aRefusedSendRollsTheBranchBackAtPrepareWithItsReason() throws XAException {
    manager.mqsc("ALTER QLOCAL(B) PUT(DISABLED)");
    // Embedded, the send already knows of the refusal; over TCP it need not.
    Xid xid = ended(xa, () -> catchThrowable(() -> xa.createProducer().send(a, "x").send(b, "y")));

    assertThatThrownBy(() -> resource.prepare(xid))
        .hasMessageContaining("2051")
        .hasFieldOrPropertyWithValue("errorCode", XA_RBROLLBACK);
    assertQueuesHold("", "", "");
  }

  @Test
  void anotherConnectionJoinsABranchAndAThirdFinishesIt() throws XAException {
    XAJMSContext joining = closeLater(factory().createXAContext());
    XAResource finishing = closeLater(factory().createXAContext()).getXAResource();
    Xid xid = sending(a);

    joining.getXAResource().start(xid, TMJOIN);
    joining.createProducer().send(b, "y");
    assertFailsWith(XAER_PROTO, () -> finishing.prepare(xid));
    joining.getXAResource().end(xid, TMSUCCESS);
    finishing.prepare(xid);
    finishing.commit(xid, false);

    assertQueuesHold("x", "y", "");
  }

  @Test
  void aPrepareFromAnotherConnectionDoesNotOvertakeTheSends() throws XAException {
    XAResource finishing = closeLater(factory().createXAContext()).getXAResource();
    Xid xid = sending(a);

    assertThat(finishing.prepare(xid)).isEqualTo(XA_OK);
    finishing.commit(xid, false);

    assertQueuesHold("x", "", "");
  }

  @Test
  void workWhileABranchIsSuspendedStaysOutOfIt() throws XAException {
    Xid outer = newXid();
    resource.start(outer, TMNOFLAGS);
    xa.createProducer().send(a, "before");
    resource.end(outer, TMSUSPEND);
    resource.commit(sending(b), true);
    xa.createProducer().send(c, "alone");
    resource.start(outer, TMRESUME);
    xa.createProducer().send(a, "after");
    resource.end(outer, TMSUCCESS);
    assertQueuesHold("", "x", "alone");

    resource.commit(outer, true);

    assertThat(drain(a)).containsExactly("before", "after");
  }

  @Test
  void aSuspendedBranchMustBeEndedButNeedNotBeResumed() throws XAException {
    Xid xid = newXid();
    resource.start(xid, TMNOFLAGS);
    xa.createProducer().send(a, "x");
    resource.end(xid, TMSUSPEND);

    assertFailsWith(XAER_PROTO, () -> resource.prepare(xid));
    resource.end(xid, TMSUCCESS);
    resource.commit(xid, true);

    assertQueuesHold("x", "", "");
  }

  @Test
  void aBranchEndedWithFailureCannotCommit() throws XAException {
    Xid xid = newXid();
    resource.start(xid, TMNOFLAGS);
    xa.createProducer().send(a, "x");
    resource.end(xid, TMFAIL);

    assertFailsWith(XA_RBROLLBACK, () -> resource.commit(xid, true));
    assertQueuesHold("", "", "");
  }

  @Test
  void aBranchIsFinishedAfterItsSessionHasClosed() throws Exception {
    XASession session = closeLater(factory().createXAConnection()).createXASession();
    Xid xid = newXid();
    session.getXAResource().start(xid, TMNOFLAGS);
    session.createProducer(a).send(session.createTextMessage("x"));

    // As when a framework closes its session before the transaction ends.
    session.close();
    session.getXAResource().end(xid, TMSUCCESS);
    session.getXAResource().prepare(xid);
    session.getXAResource().commit(xid, false);

    assertQueuesHold("x", "", "");
  }

  @Test
  void aTimeoutRollsBackAWorkingBranchButNeverAPreparedOne() throws XAException {
    send(a, "x");
    assertThat(resource.setTransactionTimeout(1)).isTrue();
    assertThat(resource.getTransactionTimeout()).isEqualTo(1);
    Xid prepared = sending(c);
    resource.prepare(prepared);
    JMSConsumer consumer = xa.createConsumer(a);
    Xid slow = moving(xa, consumer, b);
    consumer.close();

    assertThat(receive(context.createConsumer(a), 1)).containsExactly("x");

    assertFailsWith(XA_RBTIMEOUT, () -> resource.prepare(slow));
    resource.commit(prepared, false);
    assertQueuesHold("", "", "x");
  }

  @Test
  void onlyResourcesOfOneQueueManagerAreTheSame() throws XAException {
    try (var namesake = TestQueueManager.inMemory(transport);
        XAJMSContext elsewhere = new CoveyConnectionFactory(namesake.url()).createXAContext()) {
      assertThat(resource.isSameRM(closeLater(factory().createXAContext()).getXAResource()))
          .isTrue();
      assertThat(resource.isSameRM(elsewhere.getXAResource())).isFalse();
      assertThat(((NamedResource) resource).resourceName())
          .isNotEqualTo(((NamedResource) elsewhere.getXAResource()).resourceName());
    }
  }
}
