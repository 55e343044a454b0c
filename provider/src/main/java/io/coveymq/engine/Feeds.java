package io.coveymq.engine;

import io.coveymq.mqi.Encoder;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Names;
import io.coveymq.mqi.Reason;
import io.coveymq.selector.Selector;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The subscriptions that an administrator has defined, each of which feeds a named queue. */
final class Feeds {
  private static final String PREFIX = "feed:";

  private final Ledger ledger;
  private final Map<String, Feed> byName = new TreeMap<>();
  private final TopicTree<Feed> tree = new TopicTree<>(Feed::topic);

  record Feed(String name, String topic, String selectorText, Selector selector, Mqor queue) {
    Feed(String name, String topic, String selector, String queue) {
      this(name, Names.checkTopic(topic), selector, Selector.parse(selector), Mqor.queue(queue));
    }
  }

  Feeds(Ledger ledger, Map<String, byte[]> recovered) {
    this.ledger = ledger;
    Ledger.forEachRecord(
        recovered,
        PREFIX,
        (key, in) ->
            index(new Feed(in.getString(), in.getString(), in.getString(), in.getString())));
    if (ledger.group.isConfigured() && !byName.isEmpty()) {
      throw new MqException(
          Reason.OPTIONS_ERROR,
          "start without the group, and DELETE SUB each of " + byName.keySet() + " first");
    }
  }

  Collection<Feed> all() {
    return byName.values();
  }

  boolean contains(String name) {
    return byName.containsKey(name);
  }

  List<Feed> match(String topic) {
    return byName.isEmpty() || Names.isTemporary(topic) ? List.of() : tree.match(topic);
  }

  void define(Feed feed) {
    if (ledger.group.isConfigured()) {
      throw new MqException(
          Reason.OPTIONS_ERROR, "a group's topics cannot feed queues; use a durable subscriber");
    }
    Encoder out = Ledger.newRecord().putString(feed.name()).putString(feed.topic());
    out.putString(feed.selectorText()).putString(feed.queue().objectName());
    ledger.putValue(PREFIX + feed.name(), out);
    index(feed);
  }

  /** Returns whether there was one. */
  boolean delete(String name) {
    Feed feed = byName.remove(name);
    if (feed != null) {
      tree.remove(feed);
      ledger.removeValue(PREFIX + name);
    }
    return feed != null;
  }

  private void index(Feed feed) {
    Feed replaced = byName.put(feed.name(), feed);
    if (replaced != null) {
      tree.remove(replaced);
    }
    tree.add(feed);
  }
}
