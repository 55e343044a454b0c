package io.coveymq.engine;

import io.coveymq.mqi.MqId;
import io.coveymq.selector.Selector;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds a consumer's next entry. The work is rationed, so that a selector over a deep queue takes
 * many short steps instead of one long one.
 */
final class Search {
  /** A few milliseconds of work, in the units of {@link Filter#cost}. */
  static final int RATION = 40_000;

  /** A longer walk means that many entries share the id, and a cursor does better. */
  private static final int MAX_INDEX_WALK = 4096;

  private final StepClock clock;
  private int ration;

  Search(StepClock clock) {
    this.clock = clock;
  }

  /** Entries without a correlation id are not indexed. */
  static boolean isIndexable(Selector selector) {
    MqId correlationId = selector.requiredCorrelationId();
    return selector.requiredMessageId() != null
        || (correlationId != null && !correlationId.isNone());
  }

  void refill() {
    ration = RATION;
  }

  /** If so, a search that found nothing is not finished. */
  boolean isExhausted() {
    return ration <= 0;
  }

  @Nullable Entry next(QueueConsumer consumer) {
    Lanes lanes = consumer.queue.lanes;
    for (int lane = lanes.highest(); lane >= 0 && !isExhausted(); lane = lanes.below(lane)) {
      Entry found = consumer.usesIndex ? lookUp(consumer, lane) : null;
      if (!consumer.usesIndex) {
        found = scan(consumer, lane);
      }
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private @Nullable Entry scan(QueueConsumer consumer, int lane) {
    Entry entry;
    while (!isExhausted() && (entry = consumer.queue.floor.peek(consumer.cursor, lane)) != null) {
      consumer.cursor.pass(entry);
      if (suits(entry, consumer)) {
        return entry;
      }
    }
    return null;
  }

  private @Nullable Entry lookUp(QueueConsumer consumer, int lane) {
    Selector selector = consumer.filter.selector();
    MqId messageId = selector.requiredMessageId();
    Indexes indexes = consumer.queue.indexes;
    IdIndex index = messageId != null ? indexes.byMessageId() : indexes.byCorrelationId();
    MqId id = messageId != null ? messageId : selector.requiredCorrelationId();
    int hash = IdIndex.hash(Objects.requireNonNull(id), lane);
    int rationAtStart = ration;
    for (IdIndex.Link link = index.first(hash); link != null; link = index.after(link)) {
      if (link.hash == hash && suits(link.entry, consumer)) {
        return link.entry;
      }
      if (rationAtStart - --ration > MAX_INDEX_WALK) {
        consumer.usesIndex = false;
        break;
      }
    }
    return null;
  }

  private boolean suits(Entry entry, QueueConsumer consumer) {
    ration--;
    if (entry.state != Entry.State.AVAILABLE
        || entry.message.isExpired(clock.nowMillis())
        || !consumer.queue.groups.admit(entry, consumer)) {
      return false;
    }
    ration -= consumer.filter.cost(entry);
    return consumer.filter.test(entry);
  }
}
