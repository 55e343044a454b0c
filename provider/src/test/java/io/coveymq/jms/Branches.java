package io.coveymq.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.coveymq.protocol.BranchId;
import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.XAJMSContext;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** What a transaction manager does, step by step. */
public final class Branches {
  private Branches() {}

  public static Xid newXid() {
    return new BranchId(7, UUID.randomUUID().toString().replace("-", ""), "01");
  }

  /** Starts a new branch, does the work and ends it. */
  public static Xid ended(XAJMSContext xa, Runnable work) throws XAException {
    Xid xid = newXid();
    xa.getXAResource().start(xid, XAResource.TMNOFLAGS);
    work.run();
    xa.getXAResource().end(xid, XAResource.TMSUCCESS);
    return xid;
  }

  /** An ended branch that moves one message. */
  public static Xid moving(XAJMSContext xa, JMSConsumer from, Destination to) throws XAException {
    return ended(xa, () -> xa.createProducer().send(to, JmsRig.receive(from)));
  }

  public static List<Xid> inDoubt(XAResource resource) throws XAException {
    return List.of(resource.recover(XAResource.TMSTARTRSCAN | XAResource.TMENDRSCAN));
  }

  /** Commits or rolls back, again and again while the resource is out of reach. */
  public static void decide(XAResource resource, Xid xid, boolean commit) {
    while (true) {
      try {
        if (commit) {
          resource.commit(xid, false);
        } else {
          resource.rollback(xid);
        }
        return;
      } catch (XAException e) {
        if (e.errorCode != XAException.XAER_RMFAIL) {
          return;
        }
        LockSupport.parkNanos(2_000_000);
      }
    }
  }

  public static void assertFailsWith(int errorCode, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            XAException.class,
            e ->
                assertThat(e.errorCode)
                    .as("the code of '%s'", e.getMessage())
                    .isEqualTo(errorCode));
  }
}
