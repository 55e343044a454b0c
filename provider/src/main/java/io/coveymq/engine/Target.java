package io.coveymq.engine;

import io.coveymq.catalog.Authority;
import io.coveymq.catalog.Resolution;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Mqmd;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Mqpmr;
import io.coveymq.mqi.Mqrr;
import io.coveymq.mqi.Persistence;
import io.coveymq.mqi.Reason;
import io.coveymq.protocol.Copy;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An opened name, with how it resolved. */
final class Target {
  final Mqor name;

  /** Null for a topic. */
  final @Nullable LocalQueue queue;

  Resolution resolution;
  long catalogVersion;

  /** Set for good once the name no longer leads where it did. */
  @Nullable Mqrr invalid;

  /** What the {@link Guard} last found its connection's authorities to be, and when. */
  Set<Authority> granted = Set.of();

  long grantedVersion = -1;

  private @Nullable Copy lastCopy;

  Target(Mqor name, Resolution resolution, @Nullable LocalQueue queue, long catalogVersion) {
    this.name = name;
    this.resolution = resolution;
    this.queue = queue;
    this.catalogVersion = catalogVersion;
  }

  /** In a group, topics are shared too. */
  boolean isShared() {
    return queue == null || queue.shared;
  }

  /** The local or transmission queue that a subscription can feed. */
  LocalQueue receivingQueue() {
    if (queue == null) {
      throw new MqException(Reason.Q_TYPE_ERROR, name + " leads to a topic, not to a queue");
    }
    return queue;
  }

  /** The queue to get from. */
  LocalQueue localQueue() {
    if (queue == null || resolution.remote()) {
      throw new MqException(
          Reason.OPTION_NOT_VALID_FOR_TYPE,
          name + " is not a queue of this queue manager, so it cannot be read");
    }
    return queue;
  }

  /** Successive puts mostly get the same copy, which spares a deep queue an object for each. */
  Copy copyOf(Mqmd descriptor, int idOffset, Mqpmr overrides) {
    int priority =
        descriptor.priority() == Mqmd.PRIORITY_AS_QUEUE_DEFINITION
            ? resolution.defaultPriority()
            : descriptor.priority();
    boolean persistent =
        descriptor.persistence() == Persistence.AS_QUEUE_DEFINITION
            ? resolution.defaultPersistent()
            : descriptor.persistence() == Persistence.PERSISTENT;
    return copyOf(idOffset, overrides, priority, persistent, 0);
  }

  /** A copy from another queue manager gets its next destination, and counts the hop. */
  Copy copyOf(Copy sent) {
    return copyOf(
        sent.idOffset(), sent.overrides(), sent.priority(), sent.persistent(), sent.hops() + 1);
  }

  private Copy copyOf(int idOffset, Mqpmr overrides, int priority, boolean persistent, int hops) {
    Copy copy = lastCopy;
    if (copy == null
        || copy.idOffset() != idOffset
        || copy.priority() != priority
        || copy.persistent() != persistent
        || copy.hops() != hops
        || !copy.overrides().equals(overrides)) {
      copy = new Copy(resolution.destination(), idOffset, overrides, priority, persistent, hops);
      lastCopy = copy;
    }
    return copy;
  }
}
