package io.coveymq.jms;

import static io.coveymq.jms.Branches.assertFailsWith;
import static io.coveymq.jms.Branches.newXid;
import static javax.transaction.xa.XAException.XAER_DUPID;
import static javax.transaction.xa.XAException.XAER_INVAL;
import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAException.XAER_PROTO;
import static javax.transaction.xa.XAResource.TMJOIN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMRESUME;
import static javax.transaction.xa.XAResource.TMSUCCESS;

import io.coveymq.protocol.BranchId;
import javax.transaction.xa.XAException;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;

/** The codes that a wrong call gets. */
class XaMisuseTest extends XaRig {
  @Test
  void anUnknownBranchIsNota() {
    Xid xid = newXid();

    assertFailsWith(XAER_NOTA, () -> resource.start(xid, TMJOIN));
    assertFailsWith(XAER_NOTA, () -> resource.start(xid, TMRESUME));
    assertFailsWith(XAER_NOTA, () -> resource.end(xid, TMSUCCESS));
    assertFailsWith(XAER_NOTA, () -> resource.prepare(xid));
    assertFailsWith(XAER_NOTA, () -> resource.commit(xid, true));
    assertFailsWith(XAER_NOTA, () -> resource.commit(xid, false));
    assertFailsWith(XAER_NOTA, () -> resource.rollback(xid));
    assertFailsWith(XAER_NOTA, () -> resource.forget(xid));
  }

  @Test
  void aMalformedCallIsInval() {
    assertFailsWith(XAER_INVAL, () -> resource.start(null, TMNOFLAGS));
    assertFailsWith(
        XAER_INVAL, () -> resource.start(new BranchId(7, "ab".repeat(65), ""), TMNOFLAGS));
    assertFailsWith(XAER_INVAL, () -> resource.start(newXid(), TMJOIN | TMRESUME));
    assertFailsWith(XAER_INVAL, () -> resource.end(newXid(), TMNOFLAGS));
    assertFailsWith(XAER_INVAL, () -> resource.recover(TMJOIN));
    assertFailsWith(XAER_INVAL, () -> resource.setTransactionTimeout(-1));
  }

  @Test
  void aCallOutOfTurnIsProtoAndHarmsNothing() throws XAException {
    Xid xid = newXid();
    resource.start(xid, TMNOFLAGS);
    xa.createProducer().send(a, "x");
    assertFailsWith(XAER_PROTO, () -> resource.start(newXid(), TMNOFLAGS));
    assertFailsWith(XAER_PROTO, () -> resource.prepare(xid));
    assertFailsWith(XAER_PROTO, () -> resource.commit(xid, true));
    resource.end(xid, TMSUCCESS);
    assertFailsWith(XAER_PROTO, () -> resource.end(xid, TMSUCCESS));
    assertFailsWith(XAER_PROTO, () -> resource.start(xid, TMRESUME));
    assertFailsWith(XAER_PROTO, () -> resource.commit(xid, false));
    assertFailsWith(XAER_PROTO, () -> resource.forget(xid));
    assertFailsWith(XAER_DUPID, () -> resource.start(xid, TMNOFLAGS));
    resource.prepare(xid);
    assertFailsWith(XAER_PROTO, () -> resource.prepare(xid));
    assertFailsWith(XAER_PROTO, () -> resource.start(xid, TMJOIN));
    assertFailsWith(XAER_PROTO, () -> resource.commit(xid, true));
    assertFailsWith(XAER_PROTO, () -> resource.forget(xid));

    resource.commit(xid, false);

    assertQueuesHold("x", "", "");
  }

  @Test
  void reusingAPreparedBranchsIdIsDupidAndAddsNothingToIt() throws XAException {
    Xid xid = sending(a);
    resource.prepare(xid);

    // Over TCP the start is not awaited, and the prepare carries its failure.
    assertFailsWith(
        XAER_DUPID,
        () -> {
          resource.start(xid, TMNOFLAGS);
          xa.createProducer().send(b, "y");
          resource.end(xid, TMSUCCESS);
          resource.prepare(xid);
        });
    resource.commit(xid, false);

    assertQueuesHold("x", "", "");
  }
}
