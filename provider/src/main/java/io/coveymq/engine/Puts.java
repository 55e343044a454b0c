package io.coveymq.engine;

import io.coveymq.catalog.Authority;
import io.coveymq.catalog.QueueDefinition;
import io.coveymq.mqi.AccountingToken;
import io.coveymq.mqi.Completion;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.MqMessage;
import io.coveymq.mqi.Mqmd;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Mqpmr;
import io.coveymq.mqi.Mqrr;
import io.coveymq.mqi.OpenOption;
import io.coveymq.mqi.Reason;
import io.coveymq.mqi.Received;
import io.coveymq.protocol.Answer;
import io.coveymq.protocol.Copy;
import io.coveymq.protocol.Request;
import io.coveymq.protocol.Shipment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Judges each destination of a put, and stores the message once for all that take it. */
final class Puts {
  private static final int SMALL_MESSAGE_BYTES = 1024;
  private static final int ROOM_WITHOUT_LIMIT = 100_000;
  private static final Completion OPENED = Completion.of(false, List.of(Mqrr.OK), 0);
  private static final Mqrr BACKED_OUT =
      Mqrr.failed(Reason.BACKED_OUT, "nothing was put, because another destination failed");

  private final Queues queues;
  private final Topics topics;
  private final Temporaries temporaries;
  private final Ledger ledger;
  private final Messages messages;
  private final DuplicateKeys duplicateKeys;
  private final Commits commits;
  private final Guard guard;

  Puts(
      Queues queues,
      Topics topics,
      Temporaries temporaries,
      Ledger ledger,
      Messages messages,
      DuplicateKeys duplicateKeys,
      Commits commits,
      Guard guard) {
    this.guard = guard;
    this.commits = commits;
    this.queues = queues;
    this.topics = topics;
    this.temporaries = temporaries;
    this.ledger = ledger;
    this.messages = messages;
    this.duplicateKeys = duplicateKeys;
  }

  Answer.PutDone put(Session session, ObjectHandle handle, Request.Put request) {
    if (!handle.options().contains(OpenOption.OUTPUT)) {
      throw new MqException(Reason.NOT_OPEN_FOR_OUTPUT, "the object was not opened for OUTPUT");
    }
    UnitOfWork unit = request.syncpoint() ? session.unit() : null;
    return new Attempt(request, session.connection, session.connection.userId, unit).run(handle);
  }

  /** Puts a message of the queue manager's own, at once or in a unit of work. */
  Mqrr putOwn(
      Mqor destination,
      MqMessage message,
      String userId,
      String duplicateKey,
      @Nullable UnitOfWork unit) {
    try {
      List<@Nullable Target> targets = new ArrayList<>();
      targets.add(queues.open(destination, false));

      var request = Request.Put.plain(null, message.encode(), duplicateKey);
      return new Attempt(request, null, userId, unit)
          .run(ownHandle(targets))
          .completion()
          .overall();
    } catch (MqException e) {
      return Mqrr.failed(e);
    }
  }

  /** Puts the copies that another queue manager has sent, each to its target. */
  List<Mqrr> putArrived(Shipment shipment, List<@Nullable Target> targets, UnitOfWork unit) {
    var request = Request.Put.plain(null, shipment.message(), "");
    try {
      var attempt = new Attempt(request, null, shipment.userId(), unit);
      attempt.arrived = shipment.copies();
      return attempt.run(ownHandle(targets)).completion().responses();
    } catch (MqException e) {
      return Collections.nCopies(targets.size(), Mqrr.failed(e));
    }
  }

  private static ObjectHandle ownHandle(List<@Nullable Target> targets) {
    return new ObjectHandle(false, targets, OPENED, Set.of(), false, true);
  }

  /** One put. The constructor throws if the message is unfit for any destination. */
  private final class Attempt {
    private final Request.Put request;
    private final @Nullable Connection sender;
    private final String userId;
    private final @Nullable UnitOfWork unit;
    private final MqMessage message;
    private byte[] encoded;
    private @Nullable List<Copy> arrived;
    private final List<Placement> placements = new ArrayList<>();
    private final List<String> keys = new ArrayList<>();
    private long room = ROOM_WITHOUT_LIMIT;
    private int roomBodyBytes = queues.catalog.manager().maxMessageBytes();

    Attempt(
        Request.Put request,
        @Nullable Connection sender,
        String userId,
        @Nullable UnitOfWork unit) {
      this.request = request;
      this.sender = sender;
      this.userId = userId;
      this.unit = unit;
      this.encoded = request.message();
      this.message = MqMessage.decode(encoded);
      DescriptorRules.check(message.descriptor());
      // The queue manager puts the reports, but it does so for the sender.
      Mqor replyTo = message.descriptor().replyTo();
      if (sender != null
          && replyTo != null
          && (message.descriptor().report() & DueReports.Kind.ANY) != 0) {
        guard.check(sender, Authority.PUT, replyTo);
      }
      checkLength(Reason.MSG_TOO_BIG_FOR_Q_MGR, "the queue manager", roomBodyBytes);
      // A full store must drain, and a small report or dead letter is part of that.
      if (sender != null || request.message().length > SMALL_MESSAGE_BYTES) {
        ledger.checkRoom(request.message().length);
      }
    }

    Answer.PutDone run(ObjectHandle handle) {
      int members = handle.targets().size();
      List<Mqrr> responses = new ArrayList<>(members);
      boolean failed = false;
      int remote = 0;
      for (int member = 0; member < members; member++) {
        Target target = handle.targets().get(member);
        Mqrr response = target == null ? notOpen(handle, member) : admit(target, member);
        responses.add(response);
        failed |= !response.isOk();
        remote += target != null && response.isOk() && target.resolution.remote() ? 1 : 0;
      }
      if (failed && request.allOrNothing()) {
        withdrawFrom(0);
        responses.replaceAll(response -> response.isOk() ? BACKED_OUT : response);
        remote = 0;
      } else {
        addressReplies();
        accept();
      }
      Completion completion = Completion.of(handle.list(), responses, remote);
      // Half of what is left, since other senders are granted room too.
      return new Answer.PutDone(
          request.descriptor() == null
              ? completion
              : completion.resolvedTo(handle.opened().resolved()),
          failed ? 0 : (int) (room / 2),
          roomBodyBytes);
    }

    /** MQPUT1 gives the open's own reason. */
    private Mqrr notOpen(ObjectHandle handle, int member) {
      Mqrr open = handle.opened().responses().get(member);
      return request.descriptor() != null
          ? open
          : Mqrr.failed(Reason.OPEN_FAILED, open.reason().label() + ": " + open.detail());
    }

    private Mqrr admit(Target target, int member) {
      int placedBefore = placements.size();
      try {
        queues.refresh(target);
        if (sender != null && !guard.isExempt(sender)) {
          authorize(sender, target, member);
        }
        Mqor destination = target.resolution.destination();
        String key =
            request.duplicateKey().isEmpty()
                ? null
                : duplicateKeys.keyOf(
                    request.duplicateKey(),
                    destination,
                    ledger.group.isConfigured() && target.isShared());
        if (key != null && duplicateKeys.isDuplicate(key, unit, destination)) {
          return Mqrr.OK;
        }
        Target way = isTooLongForGroup(target) ? queues.detour(target) : target;
        checkPutEnabled(way);
        Copy copy = copyFor(way, member);
        if (way.queue != null) {
          place(way.queue, copy);
        } else {
          publish(copy);
        }
        if (key != null) {
          keys.add(key);
        }
        return Mqrr.OK;
      } catch (MqException e) {
        withdrawFrom(placedBefore);
        return Mqrr.failed(e);
      }
    }

    private void authorize(Connection connection, Target target, int member) {
      guard.check(connection, Authority.PUT, target);
      List<Mqpmr> records = request.overrides();
      AccountingToken own = member < records.size() ? records.get(member).accountingToken() : null;
      if (!(own != null ? own : message.descriptor().accountingToken()).isNone()) {
        guard.check(connection, Authority.SETID, target);
      }
    }

    private boolean isTooLongForGroup(Target target) {
      return target.resolution.intraGroup()
          && message.bodyLength() > target.receivingQueue().definition.maxMessageBytes();
    }

    /** A message that another queue manager may deliver has to say where its replies go. */
    private void addressReplies() {
      Mqmd descriptor = message.descriptor();
      Mqor replyTo = ReturnAddress.qualify(descriptor.replyTo(), placements, queues.catalog);
      if (replyTo != null) {
        try {
          encoded =
              message.withDescriptor(descriptor.toBuilder().replyTo(replyTo).build()).encode();
        } catch (MqException e) {
          withdrawFrom(0);
          throw e;
        }
      }
    }

    private Copy copyFor(Target target, int member) {
      if (arrived != null) {
        return target.copyOf(arrived.get(member));
      }
      List<Mqpmr> records = request.overrides();
      Mqpmr overrides = member < records.size() ? records.get(member) : Mqpmr.NONE;
      Integer feedback = overrides.feedback();
      Mqmd.checkFeedback(feedback != null ? feedback : message.descriptor().feedback());
      return target.copyOf(message.descriptor(), request.distinctIds() ? member : 0, overrides);
    }

    private void publish(Copy copy) {
      List<Subscription> subscriptions = topics.match(copy.destination().objectName());
      // Another member's temporary topic is known here only by its subscriptions.
      if (subscriptions.isEmpty()) {
        temporaries.checkExists(copy.destination());
      }
      var seen =
          new Received(
              message.withDescriptor(copy.applyTo(message.descriptor())),
              copy.destination(),
              userId,
              0,
              false);
      for (Subscription subscription : subscriptions) {
        if ((sender == null || !subscription.excludes(sender))
            && subscription.selector().matches(seen)) {
          place(subscription.queue(), copy);
        }
      }
      for (Feeds.Feed feed : topics.feeds.match(copy.destination().objectName())) {
        if (feed.selector().matches(seen)) {
          feed(queues.open(feed.queue(), false), copy);
        }
      }
    }

    private void feed(Target target, Copy copy) {
      checkPutEnabled(target);
      place(target.receivingQueue(), copy.to(target.resolution.destination()));
    }

    private void place(LocalQueue queue, Copy copy) {
      if (request.durableOnly() && !queue.keeps(copy)) {
        return;
      }
      QueueDefinition definition = queue.definition;
      checkLength(Reason.MSG_TOO_BIG_FOR_Q, queue.key, definition.maxMessageBytes());
      long free = definition.maxDepth() - queue.depth();
      if (free <= 0) {
        throw queue.full();
      }
      long maxUncommitted = queues.catalog.manager().maxUncommitted();
      if (unit != null && sender != null && unit.size + placements.size() >= maxUncommitted) {
        throw new MqException(
            Reason.SYNCPOINT_LIMIT_REACHED,
            "the unit of work holds " + maxUncommitted + " messages; commit, or raise MAXUMSGS");
      }
      room = Math.min(room, free - 1);
      roomBodyBytes = Math.min(roomBodyBytes, definition.maxMessageBytes());
      queue.addPending(1);
      placements.add(new Placement(queue, copy));
    }

    private void withdrawFrom(int index) {
      while (placements.size() > index) {
        placements.remove(placements.size() - 1).queue().addPending(-1);
      }
    }

    private void accept() {
      if (unit != null) {
        stage(unit);
      } else if (!keys.isEmpty() || ledger.group.isInTurn()) {
        var whole = new UnitOfWork();
        whole.shared = sender != null && sender.inSharedCall;
        stage(whole);
        commits.commit(whole);
      } else if (!placements.isEmpty()) {
        Arrival arrival = store(placements, false);
        messages.publish(arrival, sender == null || arrival.isDurable());
      }
    }

    /** The journal and the group each get the message once. */
    private void stage(UnitOfWork target) {
      keys.forEach(key -> duplicateKeys.hold(key, target));
      if (ledger.group.isInTurn()) {
        List<Placement> shared = placements.stream().filter(p -> p.queue().shared).toList();
        if (!shared.isEmpty()) {
          placements.removeIf(placement -> placement.queue().shared);
          target.add(store(shared, true));
        }
      }
      if (!placements.isEmpty()) {
        target.add(store(placements, true));
      }
    }

    private Arrival store(List<Placement> copies, boolean staged) {
      return messages.store(encoded, message.descriptor(), userId, copies, staged);
    }

    private void checkLength(Reason reason, String limiter, int limit) {
      if (message.bodyLength() > limit) {
        throw new MqException(
            reason,
            String.format(
                "the body has %d bytes, and MAXMSGL of %s is %d",
                message.bodyLength(), limiter, limit));
      }
    }
  }

  private static void checkPutEnabled(Target target) {
    if (!target.resolution.putEnabled()) {
      throw new MqException(
          Reason.PUT_INHIBITED,
          "puts to " + target.name + " are inhibited; allow them with PUT(ENABLED)");
    }
  }
}
