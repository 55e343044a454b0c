package io.coveymq.engine;

import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Reason;
import io.coveymq.mqi.Source;
import io.coveymq.mqsc.Clients;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What MQSC can see of connections and subscriptions, and do to them. */
record ClientAdministration(Connections links, Topics topics, Queues queues) implements Clients {
  private static final String APPLICATION_PREFIX = "JMS:";

  @Override
  public List<Clients.Client> connections() {
    return signedOn()
        .map(
            link ->
                new Clients.Client(
                    link.number,
                    link.userId,
                    link.host,
                    link.clientId,
                    link.sessions.size(),
                    link.sessions.values().stream().mapToLong(Session::handleWeight).sum()))
        .toList();
  }

  @Override
  public boolean stop(long number) {
    Optional<Connection> found = signedOn().filter(link -> link.number == number).findFirst();
    found.ifPresent(link -> links.whenEndable(link.id, () -> links.fence(link.id)));
    return found.isPresent();
  }

  @Override
  public List<Clients.Subscriber> subscriptions() {
    return Stream.concat(
            topics.feeds.all().stream().map(this::describe),
            topics.all().map(ClientAdministration::describe))
        .toList();
  }

  @Override
  public boolean hasSubscription(String name) {
    return topics.feeds.contains(name) || ofApplication(name).isPresent();
  }

  @Override
  public void subscribe(String name, String topic, String selector, String destination) {
    if (name.startsWith(APPLICATION_PREFIX)) {
      throw new MqException(
          Reason.OBJECT_NAME_ERROR, "names that begin with JMS: belong to applications");
    }
    var feed = new Feeds.Feed(name, topic, selector, destination);
    queues.open(feed.queue(), false).receivingQueue();
    topics.feeds.define(feed);
  }

  @Override
  public void unsubscribe(String name) {
    if (!topics.feeds.delete(name)) {
      ofApplication(name).ifPresent(topics::delete);
    }
  }

  private Optional<Subscription> ofApplication(String name) {
    return name.startsWith(APPLICATION_PREFIX)
        ? topics.all().filter(it -> nameOf(it).equals(name)).findFirst()
        : Optional.empty();
  }

  private Stream<Connection> signedOn() {
    return links.all().stream().filter(link -> link.signedOn);
  }

  private Clients.Subscriber describe(Feeds.Feed feed) {
    String destination = feed.queue().objectName();
    LocalQueue queue = queues.find(destination, false);
    return new Clients.Subscriber(
        feed.name(),
        feed.topic(),
        feed.selectorText(),
        destination,
        true,
        queue == null ? 0 : queue.depth(),
        queue == null ? 0 : queue.consumers.size());
  }

  private static Clients.Subscriber describe(Subscription subscription) {
    return new Clients.Subscriber(
        nameOf(subscription),
        subscription.topic(),
        subscription.source().selector(),
        "",
        subscription.source().durable(),
        subscription.queue().depth(),
        subscription.queue().consumers.size());
  }

  /** The escapes keep two subscriptions from having one name. */
  private static String nameOf(Subscription subscription) {
    Source source = subscription.source();
    String clientId = subscription.clientId().replace("%", "%25").replace(":", "%3A");
    return source.durable()
        ? APPLICATION_PREFIX + clientId + ":" + source.subscriptionName()
        : APPLICATION_PREFIX
            + subscription.queue().key.substring(Topics.PREFIX.length()).replace(":", "");
  }
}
