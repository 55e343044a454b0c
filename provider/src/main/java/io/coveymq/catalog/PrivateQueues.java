package io.coveymq.catalog;

import io.coveymq.journal.Store;
import io.coveymq.mqi.Names;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The definitions of one queue manager's own queues. It stores those that outlast a restart. */
final class PrivateQueues {
  /** The queues from which new ones of each type inherit. */
  private static final Map<ObjectKind, String> TEMPLATES =
      Map.of(
          ObjectKind.QLOCAL, "SYSTEM.DEFAULT.LOCAL.QUEUE",
          ObjectKind.QALIAS, "SYSTEM.DEFAULT.ALIAS.QUEUE",
          ObjectKind.QMODEL, "SYSTEM.DEFAULT.MODEL.QUEUE",
          ObjectKind.QREMOTE, "SYSTEM.DEFAULT.REMOTE.QUEUE");

  private final StoredValues stored;
  private final Map<String, QueueDefinition> definitions = new HashMap<>();

  /** Adds those of the system's queues that were not recovered. */
  PrivateQueues(Store store, Map<String, byte[]> recoveredValues) {
    stored = new StoredValues(store, "queue");
    definitions.putAll(
        stored.read(recoveredValues, in -> (QueueDefinition) Definition.readFrom(in)));
    // In a fixed order, so that a seeded run writes the same journal every time.
    for (ObjectKind kind : ObjectKind.values()) {
      if (kind.isQueue()) {
        addIfAbsent(kind, Objects.requireNonNull(TEMPLATES.get(kind)));
      }
    }
    addIfAbsent(ObjectKind.QLOCAL, Catalog.DEAD_LETTER_QUEUE);
  }

  static boolean isTemplate(String name) {
    return TEMPLATES.containsValue(name);
  }

  QueueDefinition template(ObjectKind queueKind) {
    return Objects.requireNonNull(definitions.get(TEMPLATES.get(queueKind)));
  }

  @Nullable QueueDefinition find(String name) {
    return definitions.get(name);
  }

  Collection<QueueDefinition> all() {
    return Collections.unmodifiableCollection(definitions.values());
  }

  /** Returns the definition that it replaces, if any. */
  @Nullable QueueDefinition define(QueueDefinition queue) {
    QueueDefinition before = definitions.get(queue.name());
    if (survivesRestart(queue)) {
      stored.put(queue.name(), queue::writeTo);
    } else if (before != null && survivesRestart(before)) {
      stored.remove(queue.name());
    }
    definitions.put(queue.name(), queue);
    return before;
  }

  void delete(QueueDefinition queue) {
    definitions.remove(queue.name());
    if (survivesRestart(queue)) {
      stored.remove(queue.name());
    }
  }

  private void addIfAbsent(ObjectKind kind, String name) {
    if (!definitions.containsKey(name)) {
      define(new QueueDefinition(kind, name, Map.of()));
    }
  }

  /** A model of temporary queues is itself permanent. */
  private static boolean survivesRestart(QueueDefinition queue) {
    return !Names.isTemporary(queue.name())
        && !(queue.type() == QueueType.LOCAL && queue.temporaryDynamic());
  }
}
