package io.coveymq.catalog;

import io.coveymq.mqi.Mqor;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a name leads, as of one {@link Catalog#version}.
 *
 * @param named the first definition on the path; null for a topic, and for a remote queue that goes
 *     straight to a transmission queue
 * @param target the local, transmission or model queue at the path's end; null for a topic
 * @param destination the topic, or the actual queue, which names its queue manager only if it is
 *     remote or a member's temporary one
 * @param putEnabled whether every definition on the path allows puts
 * @param getEnabled likewise for gets
 */
public record Resolution(
    @Nullable QueueDefinition named,
    @Nullable QueueDefinition target,
    Mqor destination,
    boolean remote,
    boolean putEnabled,
    boolean getEnabled) {
  private static final QueueDefinition TOPIC_DEFAULTS =
      new QueueDefinition(ObjectKind.QLOCAL, "DEFAULTS", Map.of());

  /** The path holds the definitions that were followed, and a local target as its last. */
  static Resolution of(
      List<QueueDefinition> path, @Nullable QueueDefinition target, Mqor destination) {
    boolean putEnabled = target == null || target.putEnabled();
    boolean getEnabled = target == null || target.getEnabled();
    for (QueueDefinition step : path) {
      putEnabled &= step.putEnabled();
      getEnabled &= step.getEnabled();
    }
    return new Resolution(
        path.isEmpty() ? null : path.get(0),
        target,
        destination,
        !destination.queueManagerName().isEmpty(),
        putEnabled,
        getEnabled);
  }

  Resolution knownAs(Mqor other) {
    return new Resolution(named, target, other, remote, putEnabled, getEnabled);
  }

  /** Whether it leads to another member, through the group's transmission queue. */
  public boolean intraGroup() {
    return remote && target != null && isGroupTransmitQueue(target);
  }

  static boolean isGroupTransmitQueue(QueueDefinition queue) {
    return queue.shared() && queue.name().equals(GroupCatalog.TRANSMIT_QUEUE);
  }

  public int defaultPriority() {
    return first().defaultPriority();
  }

  public boolean defaultPersistent() {
    return first().defaultPersistent();
  }

  private QueueDefinition first() {
    if (named != null) {
      return named;
    }
    return target != null ? target : TOPIC_DEFAULTS;
  }
}
