package io.coveymq.jms;

import io.coveymq.mqi.MqSession;
import io.coveymq.mqi.Names;
import io.coveymq.mqi.Received;
import io.coveymq.mqi.Settlement;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.TransactionInProgressException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a session's mode makes of acknowledgements and transactions. */
final class UnitOfWork {
  private static final Logger LOG = LoggerFactory.getLogger(UnitOfWork.class);

  private final MqSession mq;
  private final SessionMode mode;

  /**
   * A message that {@code receiveBody} refused, which must come next and not count as redelivered.
   * It is all that the unit of work holds.
   */
  private volatile @Nullable Refused refused;

  private record Refused(Inlet inlet, Received received) {}

  UnitOfWork(MqSession mq, SessionMode mode) {
    this.mq = mq;
    this.mode = mode;
  }

  boolean sendsUnderSyncpoint() {
    return mode == SessionMode.TRANSACTED || inBranch();
  }

  /** SYNCPOINT where the application or a transaction manager settles what is received. */
  Settlement settlement() {
    if (inBranch()) {
      return Settlement.SYNCPOINT;
    }
    return switch (mode) {
      case AUTO, XA -> Settlement.AT_ONCE;
      case DUPS_OK -> Settlement.LAZY;
      case CLIENT, TRANSACTED -> Settlement.SYNCPOINT;
    };
  }

  /** Gets the inlet's next message, which is the refused one if it has one. */
  @Nullable Received get(Inlet inlet, long waitMillis, Settlement settlement) {
    Refused last = refused;
    if (last != null && last.inlet() == inlet) {
      refused = null;
      acknowledge(settlement);
      return last.received();
    }
    if (last != null && settlement == Settlement.SYNCPOINT) {
      // The acknowledgement of this get would take the refused message with it.
      giveBack(last.inlet());
    }
    return inlet.get(waitMillis, settlement);
  }

  void refuse(Inlet inlet, Received received) {
    refused = new Refused(inlet, received);
  }

  /** Returns the inlet's refused message, if it has one, to its queue. */
  void giveBack(Inlet inlet) {
    Refused last = refused;
    if (last != null && last.inlet() == inlet) {
      backout("receiveBody was asked for another type of body");
    }
  }

  /** Settles what was got under syncpoint only to see how the application would take it. */
  void acknowledge(Settlement settlement) {
    if (settlement != Settlement.SYNCPOINT) {
      mq.acknowledge(settlement);
    }
  }

  void acknowledge() throws JMSException {
    if (mode == SessionMode.CLIENT) {
      Calls.run(mq::commit);
    }
  }

  /**
   * A local transaction is rolled back too, although the specification leaves it open: the commit
   * of the next message would consume the failed one unprocessed.
   */
  void listenerFailed(Received received, Throwable failure) {
    boolean settledElsewhere = mode == SessionMode.CLIENT || inBranch();
    String cause = failure.getClass().getName();
    try {
      cause = failure.toString();
      LOG.warn(
          "COV5102 A message listener failed on message {} from {}; {}",
          Names.quote(received.message().descriptor().messageId().toString()),
          received.destination(),
          settledElsewhere ? "it stays unacknowledged" : "it is backed out",
          failure);
    } finally {
      // Even with no memory left to report it, or the next acknowledgement would take the message.
      if (!settledElsewhere) {
        backout(cause);
      }
    }
  }

  void commit() throws JMSException {
    checkLocallyTransacted("commit");
    Calls.run(mq::commit);
  }

  void rollback() throws JMSException {
    checkLocallyTransacted("rollback");
    Calls.run(() -> backout("the application rolled back"));
  }

  void recover() throws JMSException {
    if (Calls.get(this::sendsUnderSyncpoint)) {
      throw new IllegalStateException("recover is not allowed in a transaction; roll it back");
    }
    Calls.run(() -> backout("the application recovered its session"));
  }

  private void backout(String cause) {
    refused = null;
    mq.backout(cause);
  }

  private boolean inBranch() {
    return mq.inGlobalTransaction();
  }

  private void checkLocallyTransacted(String call) throws JMSException {
    if (mode == SessionMode.XA) {
      throw new TransactionInProgressException(
          call + " on an XA session is for its transaction manager");
    }
    if (mode != SessionMode.TRANSACTED) {
      throw new IllegalStateException(call + " needs a transacted session");
    }
  }
}
