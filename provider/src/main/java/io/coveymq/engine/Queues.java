package io.coveymq.engine;

import io.coveymq.catalog.Catalog;
import io.coveymq.catalog.QueueDefinition;
import io.coveymq.catalog.QueueType;
import io.coveymq.catalog.Resolution;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Mqrr;
import io.coveymq.mqi.Names;
import io.coveymq.mqi.ObjectType;
import io.coveymq.mqi.Reason;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The local queues that the catalog defines, and the way from a name to one of them. */
final class Queues implements Catalog.Observer {
  final Catalog catalog;
  private final Messages messages;
  private final Home privateHome;
  private final Home sharedHome;
  private final Map<String, LocalQueue> privateQueues = new LinkedHashMap<>();
  private final Map<String, LocalQueue> sharedQueues = new LinkedHashMap<>();

  Queues(
      Function<Catalog.Observer, Catalog> openCatalog,
      Messages messages,
      Home privateHome,
      Home sharedHome) {
    this.messages = messages;
    this.privateHome = privateHome;
    this.sharedHome = sharedHome;
    this.catalog = openCatalog.apply(this);
    catalog.queues().forEach(definition -> changed(null, definition));
  }

  @Nullable LocalQueue find(String name, boolean shared) {
    return byName(shared).get(name);
  }

  Stream<LocalQueue> all() {
    return Stream.concat(privateQueues.values().stream(), sharedQueues.values().stream());
  }

  @Override
  public void changed(@Nullable QueueDefinition before, @Nullable QueueDefinition after) {
    if (after != null && after.type() == QueueType.LOCAL) {
      boolean durable = !after.temporaryDynamic() && !Names.isTemporary(after.name());
      LocalQueue queue =
          byName(after.shared())
              .computeIfAbsent(
                  after.name(), name -> new LocalQueue(name, after, durable, home(after.shared())));
      queue.definition = after;
    } else if (before != null) {
      LocalQueue queue = byName(before.shared()).remove(before.name());
      if (queue != null) {
        destroy(queue);
      }
    }
  }

  @Override
  public boolean holdsMessages(QueueDefinition definition) {
    LocalQueue queue = find(definition.name(), definition.shared());
    return queue != null && queue.depth() + queue.uncommitted() > 0;
  }

  /** A queue that has no name, for a subscription. */
  LocalQueue newUnnamed(String key, boolean durable, boolean shared) {
    return new LocalQueue(key, catalog.defaultLocal("SYSTEM.SUBSCRIPTION"), durable, home(shared));
  }

  /** Entries in units of work go when those end. */
  void destroy(LocalQueue queue) {
    queue.deleted = true;
    messages.clear(queue);
  }

  /** Throws for a model queue. */
  Target open(Mqor name, boolean autoCreate) {
    boolean plain = name.type() == ObjectType.QUEUE && name.queueManagerName().isEmpty();
    LocalQueue namesake = plain ? privateQueues.get(name.objectName()) : null;
    if (namesake != null
        && namesake.resolution != null
        && namesake.resolvedAtVersion == catalog.version()) {
      return new Target(name, namesake.resolution, namesake, catalog.version());
    }
    if (autoCreate) {
      defineIfUnknown(name);
    }
    Resolution resolution = catalog.resolve(name);
    QueueDefinition definition = resolution.target();
    if (definition != null && definition.type() == QueueType.MODEL) {
      throw new MqException(
          Reason.Q_TYPE_ERROR,
          name + " is a model queue; open it on its own, and use the queue that this makes");
    }
    LocalQueue queue = queueOf(resolution);
    if (queue != null && queue == namesake) {
      queue.resolution = resolution;
      queue.resolvedAtVersion = catalog.version();
    }
    return new Target(name, resolution, queue, catalog.version());
  }

  /** The way for a message that is too long for the group's transmission queue, if there is one. */
  Target detour(Target target) {
    Resolution other = catalog.detour(target.name);
    return other == null
        ? target
        : new Target(target.name, other, queueOf(other), catalog.version());
  }

  /** Throws if the name no longer leads where it did when it was opened. */
  void refresh(Target target) {
    if (target.invalid == null && target.catalogVersion != catalog.version()) {
      target.catalogVersion = catalog.version();
      target.invalid = resolveAgain(target);
    }
    if (target.invalid != null) {
      throw target.invalid.toException();
    }
  }

  void checkGettable(Target target) {
    refresh(target);
    if (!target.resolution.getEnabled()) {
      throw new MqException(
          Reason.GET_INHIBITED,
          "gets from " + target.name + " are inhibited; allow them with GET(ENABLED)");
    }
  }

  /** Any new definition of the group's transmission queue ends the handles that lead through it. */
  @SuppressWarnings("ReferenceEquality")
  private @Nullable Mqrr resolveAgain(Target target) {
    boolean intraGroup = target.resolution.intraGroup();
    try {
      Resolution now = catalog.resolve(target.name);
      if (queueOf(now) == target.queue
          && (!intraGroup || now.target() == target.resolution.target())
          && now.destination().equals(target.resolution.destination())) {
        target.resolution = now;
        return null;
      }
    } catch (MqException unresolved) {
      if (target.queue != null && target.queue.deleted && !intraGroup) {
        return Mqrr.failed(Reason.Q_DELETED, "queue " + target.queue.key + " has been deleted");
      }
    }
    return Mqrr.failed(
        Reason.OBJECT_CHANGED, target.name + " has changed since it was opened; open it again");
  }

  private @Nullable LocalQueue queueOf(Resolution resolution) {
    QueueDefinition definition = resolution.target();
    return definition == null ? null : find(definition.name(), definition.shared());
  }

  private void defineIfUnknown(Mqor name) {
    String manager = name.queueManagerName();
    if (name.type() == ObjectType.QUEUE
        && catalog.isOwnName(manager)
        && !catalog.group().isAway()
        && catalog.find(name.objectName()) == null
        && !Names.isTemporary(name.objectName())) {
      catalog.define(catalog.defaultLocal(Names.checkQueue(name.objectName())));
    }
  }

  private Map<String, LocalQueue> byName(boolean shared) {
    return shared ? sharedQueues : privateQueues;
  }

  private Home home(boolean shared) {
    return shared ? sharedHome : privateHome;
  }
}
