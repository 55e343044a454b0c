package io.coveymq.engine;

import io.coveymq.catalog.Authority;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Mqrr;
import io.coveymq.mqi.Reason;
import io.coveymq.mqi.Source;
import io.coveymq.protocol.Answer;
import io.coveymq.protocol.Event;
import io.coveymq.protocol.Request;
import io.coveymq.selector.Selector;
import java.util.stream.Stream;

/** Carries out the calls of consumers and browsers. */
final class Gets {
  private final Queues queues;
  private final Topics topics;
  private final Temporaries temporaries;
  private final Messages messages;
  private final Ledger ledger;
  private final Guard guard;

  Gets(
      Queues queues,
      Topics topics,
      Temporaries temporaries,
      Messages messages,
      Ledger ledger,
      Guard guard) {
    this.guard = guard;
    this.queues = queues;
    this.topics = topics;
    this.temporaries = temporaries;
    this.messages = messages;
    this.ledger = ledger;
  }

  QueueConsumer openConsumer(Session session, Request.Consume request) {
    int handle = request.handle();
    Source source = request.source();
    Target target = target(session, request.object(), source, Authority.GET);
    Mqor actual = target.resolution.destination();
    QueueConsumer consumer;
    if (target.queue == null) {
      temporaries.checkOwner(actual, session.connection);
      var onTopic =
          new Source(
              actual,
              source.selector().strip(),
              source.subscriptionName(),
              source.durable(),
              source.shared(),
              source.noLocal());
      Subscription existing =
          topics.find(session.connection.clientId, source.subscriptionName(), source.durable());
      if (existing != null && !existing.topic().equals(actual.objectName())) {
        guard.check(session.connection, Authority.SUB, existing.source().object());
      }
      LocalQueue queue = topics.subscribe(onTopic, session.connection);
      boolean exclusive = source.durable() && !source.shared();
      consumer = new QueueConsumer(handle, session, queue, filter(""), null, exclusive);
      consumer.topic = target;
    } else {
      LocalQueue queue = target.localQueue();
      temporaries.checkOwner(actual, session.connection);
      Filter filter = filter(source.selector());
      consumer =
          new QueueConsumer(handle, session, queue, filter, target, !queue.definition.shareable());
    }
    consumer.queue.access.openInput(session, consumer.exclusive);
    consumer.queue.consumers.add(consumer);
    consumer.setClaim(true);
    // Whoever selects by id is about to ask for that one message, so this saves a trip.
    if (consumer.usesIndex && target.resolution.getEnabled()) {
      consumer.want();
    }
    return consumer;
  }

  Browser openBrowser(Session session, Request.OpenBrowser request) {
    Target target = target(session, request.object(), request.source(), Authority.BROWSE);
    return new Browser(request.handle(), target, filter(request.source().selector()));
  }

  private Target target(Session session, int object, Source source, Authority needed) {
    if (object == 0) {
      guard.check(session.connection, needed, source.object());
      return guard.open(session.connection, source.object());
    }
    ObjectHandle handle = session.handle(object, ObjectHandle.class);
    Target target = handle.list() ? null : handle.targets().get(0);
    if (target == null) {
      throw new MqException(Reason.NOT_OPEN_FOR_INPUT, "a list cannot be read");
    }
    queues.refresh(target);
    guard.check(session.connection, needed, target);
    return target;
  }

  /** The dispatcher answers the poll call, unless that is zero. */
  void want(QueueConsumer consumer, long pollCall) {
    checkGettable(consumer);
    if (pollCall != 0) {
      endPoll(consumer);
      consumer.pollCall = pollCall;
      consumer.pollDeadlineMillis = 0;
      consumer.queue.polling.add(consumer);
    }
    consumer.want();
  }

  void take(QueueConsumer consumer, boolean syncpoint) {
    Entry entry = consumer.takeOldest();
    if (entry.state == Entry.State.GONE) {
      return; // The queue was cleared while the entry was on its way.
    }
    messages.take(entry);
    if (entry.redelivered && entry.isDurable()) {
      // The message may be what halts this process, and only a take in the journal is counted.
      ledger.flushWithStep();
    }
    if (!syncpoint) {
      messages.consume(entry);
      return;
    }
    ledger.mark(entry);
    UnitOfWork unit = consumer.session.unit();
    unit.add(entry);
    long limit = queues.catalog.manager().maxUncommitted();
    if (unit.size > limit) {
      unit.doom(
          Mqrr.failed(
              Reason.SYNCPOINT_LIMIT_REACHED,
              "the unit of work went past "
                  + limit
                  + " messages; commit sooner, or raise MAXUMSGS"));
    }
  }

  void skip(QueueConsumer consumer) {
    messages.release(consumer.takeOldest(), false, 0);
  }

  void returned(QueueConsumer consumer) {
    giveBack(consumer, false);
    if (consumer.pollCall != 0 && isGettable(consumer)) {
      consumer.want();
    }
    consumer.queue.schedule();
  }

  /** Unless the client closes it in good order, it may have seen what it has not reported. */
  void close(QueueConsumer consumer, boolean orderly) {
    LocalQueue queue = consumer.queue;
    endPoll(consumer);
    consumer.closed = true;
    queue.consumers.remove(consumer);
    queue.hungry.remove(consumer);
    queue.access.closeInput(consumer.session, consumer.exclusive);
    giveBack(consumer, !orderly);
    consumer.setClaim(false);
    queue.groups.consumerClosed();
    queue.schedule();
    topics.consumerClosed(queue);
  }

  /** Stops the consumers that a change of definitions affects. Their next wish learns why. */
  void recallInvalid() {
    Stream.concat(queues.all(), topics.queues())
        .flatMap(queue -> queue.consumers.stream())
        .filter(consumer -> !isGettable(consumer))
        .forEach(QueueConsumer::recall);
  }

  /** Whoever may read a subscription may also end it. */
  void unsubscribe(String name, Connection connection) {
    Subscription existing = topics.find(connection.clientId, name, true);
    if (existing != null) {
      guard.check(connection, Authority.SUB, existing.source().object());
    }
    topics.unsubscribe(name, connection);
  }

  private void checkGettable(QueueConsumer consumer) {
    if (consumer.target != null) {
      queues.checkGettable(consumer.target);
      guard.check(consumer.session.connection, Authority.GET, consumer.target);
    } else if (consumer.topic != null) {
      guard.check(consumer.session.connection, Authority.GET, consumer.topic);
    }
  }

  private boolean isGettable(QueueConsumer consumer) {
    try {
      checkGettable(consumer);
      return true;
    } catch (MqException refused) {
      return false;
    }
  }

  private void giveBack(QueueConsumer consumer, boolean maybeSeen) {
    consumer.surrender().forEach(entry -> messages.release(entry, maybeSeen, 0));
  }

  private static void endPoll(QueueConsumer consumer) {
    if (consumer.pollCall != 0) {
      consumer.session.connection.send(new Event.Reply(consumer.pollCall, Answer.DONE), false);
      consumer.pollCall = 0;
      consumer.queue.polling.remove(consumer);
    }
  }

  private Filter filter(String selector) {
    return new Filter(Selector.parse(selector), ledger);
  }
}
