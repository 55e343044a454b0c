package io.coveymq.engine;

import io.coveymq.catalog.Authority;
import io.coveymq.catalog.Catalog;
import io.coveymq.mover.MoverStatus;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.MqMessage;
import io.coveymq.mqi.Mqmd;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Mqrr;
import io.coveymq.mqi.Reason;
import io.coveymq.mqi.Received;
import io.coveymq.mqi.Report;
import io.coveymq.protocol.Copy;
import io.coveymq.protocol.Event;
import io.coveymq.protocol.Shipment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts a batch from another queue manager on its queues, for the agent and for channels. A copy
 * that its queue refuses becomes a dead letter, with the report that its sender asked for.
 */
final class Unloading {
  private static final Logger LOG = LoggerFactory.getLogger(Unloading.class);

  /** Far more than any real route has, so a copy that needs another is going round. */
  private static final int MOST_HOPS = 16;

  private final Engine engine;
  private final UnitOfWork unit;
  private final String mover;
  private final Function<String, List<String>> usersFor;
  private final Map<Way, Target> opened = new HashMap<>();
  private int undelivered;

  private record Way(String userId, Mqor destination) {}

  /**
   * @param mover names the agent or the channel in dead letters
   * @param usersFor gives, for a message's user, the users who need authority to put it
   */
  Unloading(Engine engine, UnitOfWork unit, String mover, Function<String, List<String>> usersFor) {
    this.engine = engine;
    this.unit = unit;
    this.mover = mover;
    this.usersFor = usersFor;
  }

  /** Every name to which unloading these may put. */
  static List<Mqor> names(List<Shipment> batch, Catalog catalog) {
    Set<Mqor> names = new HashSet<>();
    names.add(Mqor.queue(catalog.manager().deadLetterQueue()));
    names.add(Mqor.queue(Catalog.DEAD_LETTER_QUEUE));
    for (Shipment shipment : batch) {
      shipment.copies().forEach(copy -> names.add(copy.destination()));
      Mqor reportQueue = reportQueueOf(shipment);
      if (reportQueue != null) {
        names.add(reportQueue);
      }
    }
    return List.copyOf(names);
  }

  /** Leaves the unit of work ready to commit, or else backs all of it out and throws. */
  MoverStatus.Tally unload(List<Shipment> batch) {
    try {
      batch.forEach(this::unload);
      engine.commits.check(unit);
    } catch (MqException e) {
      engine.backouts.abandon(unit, e.detail());
      throw e;
    }
    if (undelivered > 0) {
      LOG.warn("COV7005 CSQM064I {} could not deliver {} messages", mover, undelivered);
    }
    return MoverStatus.Tally.of(batch, undelivered);
  }

  private void unload(Shipment shipment) {
    List<@Nullable Target> targets = new ArrayList<>(shipment.copies().size());
    List<Copy> copies = new ArrayList<>(shipment.copies().size());
    Mqor reportQueue = engine.users.isEmpty() ? null : reportQueueOf(shipment);
    try {
      authorize(shipment.userId(), reportQueue);
    } catch (MqException e) {
      shipment.copies().forEach(copy -> turnAside(shipment, copy, Mqrr.failed(e), false));
      return;
    }
    for (Copy copy : shipment.copies()) {
      try {
        checkHops(copy);
        targets.add(
            opened.computeIfAbsent(new Way(shipment.userId(), copy.destination()), this::open));
        copies.add(copy);
      } catch (MqException e) {
        turnAside(shipment, copy, Mqrr.failed(e), true);
      }
    }
    if (!copies.isEmpty()) {
      List<Mqrr> results =
          engine.puts.putArrived(
              new Shipment(shipment.message(), shipment.userId(), copies), targets, unit);
      for (int i = 0; i < copies.size(); i++) {
        if (!results.get(i).isOk()) {
          turnAside(shipment, copies.get(i), results.get(i), true);
        }
      }
    }
  }

  private static void checkHops(Copy copy) {
    if (copy.hops() >= MOST_HOPS) {
      throw new MqException(
          Reason.UNKNOWN_REMOTE_Q_MGR,
          "it has been passed on %d times, so the route to %s leads in a circle; check the remote definitions, aliases and DEFXMITQ on its way"
              .formatted(MOST_HOPS, copy.destination()));
    }
  }

  private Target open(Way way) {
    if (way.destination().queueManagerName().isEmpty()) {
      throw new MqException(
          Reason.XQH_ERROR,
          "it was put straight on a transmission queue; send to queue://MANAGER/QUEUE instead");
    }
    authorize(way.userId(), way.destination());
    return engine.queues.open(way.destination(), false);
  }

  private void authorize(String messageUser, @Nullable Mqor name) {
    if (name != null) {
      usersFor
          .apply(messageUser)
          .forEach(user -> engine.guard.checkUser(user, Authority.PUT, name));
    }
  }

  private void turnAside(Shipment shipment, Copy copy, Mqrr why, boolean mayReport) {
    // Nothing is wrong with the message or its queue: the answer lies with the group.
    if (why.reason() == Reason.CF_NOT_AVAILABLE) {
      throw why.toException();
    }
    undelivered++;
    Received original =
        new Event.Delivery(0, 0, shipment.message(), copy, shipment.userId(), 0, false, 0).decode();
    Mqmd descriptor = original.message().descriptor();
    if ((descriptor.report() & Report.DISCARD_MSG) == 0) {
      deadLetter(original, why, copy.persistent());
    }
    Mqor replyTo = descriptor.replyTo();
    if (mayReport && replyTo != null && (descriptor.report() & Report.EXCEPTION) != 0) {
      MqMessage report = engine.reports.exception(original.message(), why.reason());
      Mqrr result = engine.puts.putOwn(replyTo, report, "", "", unit);
      if (!result.isOk()) {
        deadLetter(new Received(report, replyTo, "", 0, false), result, copy.persistent());
      }
    }
  }

  /** A non-persistent message that has no place is dropped, so that it holds up no other. */
  private void deadLetter(Received message, Mqrr why, boolean persistent) {
    Mqrr result = engine.deadLetters.putUndeliverable(message, why, mover, unit);
    if (!result.isOk() && persistent) {
      throw new MqException(
          result.reason(),
          "a message for %s is undeliverable (%s), and cannot be dead-lettered: %s"
              .formatted(message.destination(), why.reason().label(), result.detail()));
    }
  }

  /** Null unless the message asks for reports. */
  private static @Nullable Mqor reportQueueOf(Shipment shipment) {
    try {
      Mqmd descriptor = MqMessage.decode(shipment.message()).descriptor();
      return (descriptor.report() & DueReports.Kind.ANY) == 0 ? null : descriptor.replyTo();
    } catch (MqException malformed) {
      return null; // Its put refuses it.
    }
  }
}
