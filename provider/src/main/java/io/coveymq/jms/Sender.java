package io.coveymq.jms;

import io.coveymq.jms.destination.CoveyDestination;
import io.coveymq.jms.error.JmsErrors;
import io.coveymq.jms.message.Send;
import io.coveymq.mqi.Completion;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.MqSession;
import io.coveymq.mqi.Mqod;
import io.coveymq.mqi.Pacing;
import io.coveymq.mqi.PutResult;
import jakarta.jms.CompletionListener;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A session's sends, and its handles for the destinations that they name again and again. */
final class Sender {
  private static final Logger LOG = LoggerFactory.getLogger(Sender.class);
  private static final int CACHED_OUTLETS = 64;

  /** Each member of a list counts towards the queue manager's limit on handles. */
  private static final int CACHED_MEMBERS = 2048;

  private final MqSession mq;
  private final UnitOfWork work;
  private final Completions completions;

  /** The least recently used comes first. */
  private final Map<Mqod, Outlet> cache = new LinkedHashMap<>(16, 0.75f, true);

  private int cachedMembers;
  private volatile @Nullable Outlet lastUsed;

  Sender(MqSession mq, UnitOfWork work, Completions completions) {
    this.mq = mq;
    this.work = work;
    this.completions = completions;
  }

  /** For a producer with a destination. A list's members are judged by each send instead. */
  Outlet open(CoveyDestination destination) throws JMSException {
    var outlet = new Outlet(mq, destination.descriptor());
    Completion opened = Calls.get(outlet::open);
    if (!destination.isList()) {
      Calls.run(opened::orThrow);
    }
    return outlet;
  }

  /** Waits for the completion listeners first, as a producer's close must. */
  void close(@Nullable Outlet outlet) throws JMSException {
    completions.drain("close its own producer");
    if (outlet != null) {
      try {
        outlet.close();
      } catch (MqException e) {
        LOG.debug("The handle had already ended with its connection", e);
      }
    }
  }

  /**
   * Sends one message.
   *
   * @param own the producer's outlet, or null to use the session's
   * @param listener null to wait for as much of the outcome as the message's durability needs
   */
  void send(
      @Nullable Outlet own,
      @Nullable Destination destination,
      Message message,
      SendSettings settings,
      @Nullable CompletionListener listener)
      throws JMSException {
    try {
      boolean syncpoint = work.sendsUnderSyncpoint();
      Send send = Send.prepare(message, destination, settings.toOptions(syncpoint));
      Outlet outlet = own != null ? own : outletFor(send.destination().descriptor());
      if (outlet.isStale()) {
        // Earlier asynchronous sends are being sent again, and this one must not overtake them.
        completions.awaitAll();
        outlet.open();
      }
      if (listener != null && !syncpoint) {
        PutResult result = outlet.put(send, Pacing.ASYNCHRONOUS);
        completions.add(
            message,
            listener,
            () -> {
              result.completion();
              outlet.finish(
                  send, send.objectChanged(result) ? outlet.resend(send, result) : result);
            });
        return;
      }
      // In a transaction a listener changes nothing about the put: a later refusal must fail the
      // commit, and a later resend could miss the transaction.
      PutResult result = put(outlet, send);
      outlet.finish(send, result);
      if (listener != null) {
        completions.add(
            message,
            listener,
            () -> {
              result.completion();
              send.finish(result);
            });
      }
    } catch (MqException e) {
      throw JmsErrors.checked(e);
    }
  }

  private PutResult put(Outlet outlet, Send send) {
    PutResult result = outlet.put(send, send.pacing());
    if (!send.objectChanged(result)) {
      return result;
    }
    completions.awaitAll();
    return outlet.resend(send, result);
  }

  private Outlet outletFor(Mqod descriptor) {
    Outlet last = lastUsed;
    return last != null && last.descriptor().equals(descriptor) ? last : lookUp(descriptor);
  }

  private synchronized Outlet lookUp(Mqod descriptor) {
    int known = cache.size();
    Outlet outlet = cache.computeIfAbsent(descriptor, key -> new Outlet(mq, key));
    cachedMembers += cache.size() > known ? members(descriptor) : 0;
    while (cache.size() > 1 && (cache.size() > CACHED_OUTLETS || cachedMembers > CACHED_MEMBERS)) {
      Iterator<Outlet> oldest = cache.values().iterator();
      Outlet evicted = oldest.next();
      oldest.remove();
      cachedMembers -= members(evicted.descriptor());
      evicted.close();
    }
    lastUsed = outlet;
    return outlet;
  }

  private static int members(Mqod descriptor) {
    return Math.max(1, descriptor.records().size());
  }
}
