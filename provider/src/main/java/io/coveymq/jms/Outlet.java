package io.coveymq.jms;

import io.coveymq.jms.message.Send;
import io.coveymq.mqi.CompCode;
import io.coveymq.mqi.Completion;
import io.coveymq.mqi.MqObject;
import io.coveymq.mqi.MqSession;
import io.coveymq.mqi.Mqod;
import io.coveymq.mqi.OpenOption;
import io.coveymq.mqi.Pacing;
import io.coveymq.mqi.PutResult;
import jakarta.jms.JMSException;
import org.jspecify.annotations.Nullable;

/**
 * The way to one destination or list. It puts through a handle while every member opens, and
 * otherwise with MQPUT1, which judges each member afresh.
 */
final class Outlet {
  private final MqSession mq;
  private final Mqod descriptor;
  private volatile @Nullable MqObject handle;

  /** The last send succeeded, so an open is likely to repay its trip. */
  private volatile boolean proven;

  /** A put found that the handle's names have changed their meaning. */
  private volatile boolean stale;

  Outlet(MqSession mq, Mqod descriptor) {
    this.mq = mq;
    this.descriptor = descriptor;
  }

  Mqod descriptor() {
    return descriptor;
  }

  synchronized Completion open() {
    close();
    MqObject object = mq.open(descriptor, OpenOption.OUTPUT);
    if (object.opened().isOk()) {
      handle = object;
    } else if (object.opened().compCode() == CompCode.WARNING) {
      object.close();
    }
    return object.opened();
  }

  PutResult put(Send send, Pacing pacing) {
    if (handle == null && proven) {
      open();
    }
    MqObject current = handle;
    return current == null
        ? mq.put1(descriptor, send.message(), send.options(), pacing)
        : current.put(send.message(), send.options(), pacing);
  }

  /** Sends again, by name, to the members that got nothing from a stale handle. */
  PutResult resend(Send send, PutResult first) {
    stale = true;
    return send.resendChanged(first, mq);
  }

  /** Throws if the send is known to have failed. */
  void finish(Send send, PutResult result) throws JMSException {
    send.finish(result);
    if (!proven) {
      proven = true;
    }
  }

  boolean isStale() {
    return stale;
  }

  synchronized void close() {
    MqObject current = handle;
    handle = null;
    proven = false;
    stale = false;
    if (current != null) {
      current.close();
    }
  }
}
