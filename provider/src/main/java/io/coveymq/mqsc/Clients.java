package io.coveymq.mqsc;

import java.util.List;

/** What commands need of a queue manager's connections and subscriptions. */
public interface Clients {
  /**
   * A connection that has signed on.
   *
   * @param number names it until the queue manager stops
   */
  record Client(
      long number, String userId, String host, String clientId, int sessions, long handles) {}

  /**
   * A subscription.
   *
   * @param destination the queue of one that an administrator defined, and otherwise empty
   */
  record Subscriber(
      String name,
      String topic,
      String selector,
      String destination,
      boolean durable,
      long depth,
      int consumers) {}

  List<Client> connections();

  /** Breaks the link, which backs out its uncommitted work. Returns whether there was one. */
  boolean stop(long number);

  List<Subscriber> subscriptions();

  boolean hasSubscription(String name);

  /** Adds or replaces a subscription whose publications go to a queue. */
  void subscribe(String name, String topic, String selector, String destination);

  /** Deletes a subscription that exists. Throws while it has a consumer. */
  void unsubscribe(String name);
}
