package io.coveymq.client;

import io.coveymq.client.Pending.OnBreak;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Reason;
import io.coveymq.mqi.Settlement;
import io.coveymq.protocol.Answer;
import io.coveymq.protocol.Event;
import io.coveymq.protocol.Request;
import org.jspecify.annotations.Nullable;

/** What a session knows of its work under syncpoint, and the calls that end a local unit of it. */
final class UnitOfWork {
  private static final Request ACKNOWLEDGE = new Request.Commit(false);

  private record Got(ClientConsumer consumer, Event.Delivery delivery, long breaks) {}

  private final Exchange exchange;
  private final Lane lane;
  private final Acknowledgements acknowledgements;

  /** While there is one, work goes to it and leaves the local unit alone. */
  private volatile @Nullable OpenBranch branch;

  /** Whether the queue manager holds some of it now. */
  private boolean started;

  private boolean hasPuts;
  private boolean persistent;

  /** The last persistent get, or failing that the last one. */
  private @Nullable Got lastGet;

  /** The break that took some of it away. */
  private @Nullable MqException doom;

  UnitOfWork(Exchange exchange, Lane lane, Acknowledgements acknowledgements) {
    this.exchange = exchange;
    this.lane = lane;
    this.acknowledgements = acknowledgements;
  }

  /** Needs no lock. */
  @Nullable OpenBranch branch() {
    return branch;
  }

  void setBranch(@Nullable OpenBranch started) {
    branch = started;
  }

  boolean hasLocalWork() {
    return started || doom != null;
  }

  void addPut(boolean isPersistent) {
    hasPuts |= add(isPersistent);
  }

  void addGet(ClientConsumer consumer, Event.Delivery delivery) {
    boolean isPersistent = delivery.copy().persistent();
    if (add(isPersistent) && (isPersistent || !persistent)) {
      lastGet = new Got(consumer, delivery, exchange.breaks());
    }
  }

  void commit() {
    checkLocal();
    MqException cause = doom;
    if (cause != null) {
      backout("");
      throw backedOut(cause);
    }
    if (started) {
      OnBreak onBreak = persistent ? OnBreak.LOOK_UP_DURABLE : OnBreak.LOOK_UP;
      reset();
      Answer answer = exchange.call(new Pending(lane, new Request.Commit(true), onBreak));
      if (answer instanceof Answer.Refused refused) {
        MqException refusal = refused.toException();
        throw refused.reason() == Reason.CALL_INTERRUPTED ? refusal : backedOut(refusal);
      }
    }
  }

  /** After a break, this commits the gets that followed it, and those before it come again. */
  void acknowledge(Settlement settlement) {
    checkLocal();
    if (hasPuts) {
      commit();
      return;
    }
    Got last = settlement == Settlement.LAZY ? null : lastGet;
    boolean anything = started;
    Urgency urgency = persistent ? Urgency.SOON : Urgency.TRAILING;
    reset();
    if (last != null && last.breaks() == exchange.breaks()) {
      urgency = last.delivery().copy().persistent() ? Urgency.NOW : urgency;
      acknowledgements.send(ACKNOWLEDGE, last.consumer(), last.delivery(), urgency);
      return;
    }
    if (last != null) {
      last.consumer().expectAgain(last.delivery());
    }
    if (anything) {
      exchange.tell(lane, ACKNOWLEDGE, urgency);
    }
  }

  void backout(String cause) {
    checkLocal();
    boolean anything = started;
    reset();
    if (anything) {
      exchange.callIfLinked(lane, new Request.Backout(cause));
    }
  }

  void onBreak(String cause) {
    if (started) {
      started = false;
      doom = new MqException(Reason.CONNECTION_BROKEN, "the link broke (" + cause + ")");
    }
  }

  /** Returns whether the work is local. */
  private boolean add(boolean isPersistent) {
    OpenBranch global = branch;
    if (global != null) {
      global.addWork(isPersistent);
      return false;
    }
    started = true;
    persistent |= isPersistent;
    return true;
  }

  private void checkLocal() {
    exchange.checkOpen(lane);
    if (branch != null) {
      throw new MqException(
          Reason.UOW_IN_PROGRESS,
          "the session is in a global transaction, which only its transaction manager can end");
    }
  }

  private void reset() {
    started = false;
    hasPuts = false;
    persistent = false;
    lastGet = null;
    doom = null;
  }

  private static MqException backedOut(MqException cause) {
    return new MqException(
        Reason.BACKED_OUT, "the unit of work was backed out: " + cause.getMessage(), cause);
  }
}
