package io.coveymq.engine;

/**
 * A queue's indexes by message id and by correlation id. They lag behind its newest entries until
 * somebody looks, so a queue that stays shallow never pays for them.
 */
final class Indexes {
  /** Bounds the catching up that one step may have to do. */
  private static final int MOST_UNINDEXED = 1024;

  private final IdIndex byMessageId = new IdIndex();
  private final IdIndex byCorrelationId = new IdIndex();
  private final Lanes lanes;
  private final Lanes.Cursor indexed;
  private int unindexed;

  Indexes(Lanes lanes) {
    this.lanes = lanes;
    this.indexed = lanes.newCursor();
  }

  IdIndex byMessageId() {
    catchUp();
    return byMessageId;
  }

  IdIndex byCorrelationId() {
    catchUp();
    return byCorrelationId;
  }

  /** An entry has been added to the lanes. */
  void onAppended() {
    if (++unindexed > MOST_UNINDEXED) {
      catchUp();
    }
  }

  void remove(Entry entry) {
    if (!indexed.hasPassed(entry)) {
      unindexed--;
      return;
    }
    byMessageId.remove(entry.messageIdLink);
    if (entry.correlationIdLink != null) {
      byCorrelationId.remove(entry.correlationIdLink);
    }
  }

  private void catchUp() {
    for (int lane = lanes.highest(); unindexed > 0 && lane >= 0; lane = lanes.below(lane)) {
      for (Entry entry = indexed.peek(lane); entry != null; entry = indexed.peek(lane)) {
        indexed.pass(entry);
        unindexed--;
        byMessageId.add(entry.messageIdLink);
        if (entry.correlationIdLink != null) {
          byCorrelationId.add(entry.correlationIdLink);
        }
      }
    }
  }
}
