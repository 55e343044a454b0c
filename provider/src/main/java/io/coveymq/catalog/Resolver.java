package io.coveymq.catalog;

import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Names;
import io.coveymq.mqi.ObjectType;
import io.coveymq.mqi.Reason;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One walk from a name through aliases and remote definitions. The queue manager's name is first.
 */
final class Resolver {
  /** Far more than any real set-up has, so a path this long is a loop. */
  private static final int MOST_STEPS = 32;

  private final Catalog catalog;
  private final boolean intraGroup;
  private final List<QueueDefinition> path = new ArrayList<>();

  private Resolver(Catalog catalog, boolean intraGroup) {
    this.intraGroup = intraGroup && catalog.manager().queuesWithinGroup();
    this.catalog = catalog;
  }

  /** The flag says whether the group's transmission queue may be used. */
  static Resolution resolve(Catalog catalog, Mqor object, boolean intraGroup) {
    if (object.type() == ObjectType.TOPIC) {
      return Resolution.of(List.of(), null, Mqor.topic(Names.checkTopic(object.objectName())));
    }
    String manager = object.queueManagerName();
    return new Resolver(catalog, intraGroup)
        .queueAt(
            Names.checkQueue(object.objectName()),
            manager.isBlank() ? "" : Names.checkQueueManager(manager));
  }

  private Resolution queueAt(String queue, String manager) {
    if (catalog.isOwnName(manager)) {
      return local(queue);
    }
    QueueDefinition alias = catalog.find(manager);
    Resolution within =
        alias != null && alias.type() == QueueType.REMOTE ? null : withinGroup(queue, manager);
    if (within != null) {
      return within;
    }
    QueueDefinition route = find(manager);
    if (route == null) {
      return byDefaultRoute(queue, manager);
    }
    if (route.type() != QueueType.REMOTE) {
      return transmit(route, Reason.XMIT_Q_TYPE_ERROR, Reason.XMIT_Q_USAGE_ERROR, queue, manager);
    }
    if (!route.text(Attribute.RNAME).isEmpty()) {
      throw new MqException(
          Reason.UNKNOWN_REMOTE_Q_MGR,
          route + " has an RNAME, so it names a queue and not a queue manager");
    }
    return forward(route, queue);
  }

  private Resolution local(String name) {
    QueueDefinition queue = find(name);
    if (queue == null) {
      throw new MqException(
          Reason.UNKNOWN_OBJECT_NAME,
          "there is no queue "
              + Names.quote(name)
              + (Names.isTemporary(name)
                  ? "; a temporary queue ends with the connection that made it"
                  : "; define it with DEFINE QLOCAL('" + name + "')"));
    }
    return switch (queue.type()) {
      case LOCAL, MODEL -> {
        follow(queue);
        Resolution own = Resolution.of(path, queue, Mqor.queue(name));
        // In a group, a temporary queue is known by its member's name too, as its client knows it.
        boolean qualified = Names.isTemporary(name) && !catalog.group().name().isEmpty();
        yield qualified ? own.knownAs(Mqor.queue(name, catalog.manager().name())) : own;
      }
      case ALIAS -> alias(queue);
      case REMOTE -> remote(queue);
    };
  }

  private Resolution alias(QueueDefinition alias) {
    follow(alias);
    String name = alias.text(Attribute.TARGET);
    String targetType = alias.text(Attribute.TARGTYPE);
    Definition base = targetType.equals("TOPIC") ? catalog.topics().find(name) : find(name);
    if (base == null) {
      throw new MqException(
          Reason.UNKNOWN_ALIAS_BASE_Q,
          alias + " points at " + targetType + "('" + name + "'), which is not defined");
    }
    if (base instanceof TopicDefinition topic) {
      return Resolution.of(path, null, Mqor.topic(topic.topicString()));
    }
    if (base.kind() == ObjectKind.QALIAS || base.kind() == ObjectKind.QMODEL) {
      throw new MqException(
          Reason.ALIAS_BASE_Q_TYPE_ERROR,
          alias + " points at " + base + "; its TARGET must be a local or remote queue");
    }
    return local(name);
  }

  private Resolution remote(QueueDefinition remote) {
    String queue = remote.text(Attribute.RNAME);
    if (queue.isEmpty()) {
      throw new MqException(
          Reason.REMOTE_Q_NAME_ERROR,
          remote + " has no RNAME, so it names a queue manager and not a queue");
    }
    if (catalog.isOwnName(remote.text(Attribute.RQMNAME))) {
      throw new MqException(
          Reason.UNKNOWN_REMOTE_Q_MGR, remote + " needs another queue manager as its RQMNAME");
    }
    return forward(remote, queue);
  }

  /** Follows a remote definition or a queue manager alias to its RQMNAME. */
  private Resolution forward(QueueDefinition remote, String queue) {
    follow(remote);
    String manager = remote.text(Attribute.RQMNAME);
    Resolution within = catalog.isOwnName(manager) ? null : withinGroup(queue, manager);
    if (within != null) {
      return within;
    }
    String transmissionName = remote.text(Attribute.XMITQ);
    if (transmissionName.isEmpty() || catalog.isOwnName(manager)) {
      return queueAt(queue, manager);
    }
    QueueDefinition route = require(transmissionName, Reason.UNKNOWN_XMIT_Q, remote);
    return transmit(route, Reason.XMIT_Q_TYPE_ERROR, Reason.XMIT_Q_USAGE_ERROR, queue, manager);
  }

  /** The way to another member that needs no channel, or null. It comes before any other. */
  private @Nullable Resolution withinGroup(String queue, String manager) {
    GroupCatalog group = catalog.group();
    boolean direct = catalog.manager().opensSharedDirectly();
    if (!group.isMember(manager) || !(intraGroup || direct)) {
      return null;
    }
    group.checkNotAway("reaching member " + manager);
    QueueDefinition shared = direct ? group.findShared(queue) : null;
    if (shared != null && shared.holdsMessages()) {
      follow(shared);
      return Resolution.of(path, shared, Mqor.queue(queue));
    }
    QueueDefinition route = intraGroup ? group.transmitQueue() : null;
    return route == null ? null : Resolution.of(path, route, Mqor.queue(queue, manager));
  }

  private Resolution byDefaultRoute(String queue, String manager) {
    String name = catalog.manager().defaultTransmissionQueue();
    if (name.isEmpty()) {
      throw new MqException(
          Reason.UNKNOWN_REMOTE_Q_MGR,
          "there is no route to queue manager "
              + Names.quote(manager)
              + "; "
              + howToReach(manager));
    }
    QueueDefinition route = require(name, Reason.UNKNOWN_DEF_XMIT_Q, catalog.manager());
    return transmit(
        route, Reason.DEF_XMIT_Q_TYPE_ERROR, Reason.DEF_XMIT_Q_USAGE_ERROR, queue, manager);
  }

  private QueueDefinition require(String transmissionName, Reason missing, Definition namedBy) {
    QueueDefinition route = find(transmissionName);
    if (route == null) {
      throw new MqException(
          missing,
          "the transmission queue of "
              + namedBy
              + " is missing; define it with "
              + defineTransmission(transmissionName));
    }
    return route;
  }

  private Resolution transmit(
      QueueDefinition route, Reason wrongType, Reason wrongUsage, String queue, String manager) {
    boolean local = route.type() == QueueType.LOCAL;
    if (!local || !route.transmission()) {
      throw new MqException(
          local ? wrongUsage : wrongType,
          route
              + " cannot hold messages for queue manager "
              + Names.quote(manager)
              + "; that takes a local queue with USAGE(XMITQ)");
    }
    if (Resolution.isGroupTransmitQueue(route)) {
      throw new MqException(
          Reason.UNKNOWN_REMOTE_Q_MGR,
          route + " serves only the group's members, and only with IGQ(ENABLED)");
    }
    return Resolution.of(path, route, Mqor.queue(queue, manager));
  }

  private String howToReach(String manager) {
    if (!catalog.group().isMember(manager)) {
      return "define one with " + defineTransmission(manager);
    }
    return intraGroup
        ? "make one with "
            + defineTransmission(GroupCatalog.TRANSMIT_QUEUE)
            + " QSGDISP(SHARED) REPLACE"
        : "run ALTER QMGR IGQ(ENABLED), or define one with " + defineTransmission(manager);
  }

  private @Nullable QueueDefinition find(String name) {
    if (catalog.isAmbiguous(name)) {
      throw new MqException(
          Reason.OBJECT_NOT_UNIQUE,
          Names.quote(name) + " is both a private and a shared queue; DELETE one, by its QSGDISP");
    }
    QueueDefinition queue = catalog.find(name);
    if (queue == null && !Names.isTemporary(name)) {
      catalog.group().checkNotAway("finding queue " + Names.quote(name));
    }
    return queue;
  }

  private void follow(QueueDefinition step) {
    if (path.size() == MOST_STEPS) {
      throw new MqException(
          Reason.UNKNOWN_REMOTE_Q_MGR,
          "the definitions from "
              + path.get(0)
              + " form a loop, or a chain of more than "
              + MOST_STEPS
              + ", through "
              + step);
    }
    path.add(step);
  }

  private static String defineTransmission(String name) {
    return "DEFINE QLOCAL('" + name + "') USAGE(XMITQ)";
  }
}
