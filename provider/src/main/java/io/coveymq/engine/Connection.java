package io.coveymq.engine;

import io.coveymq.mqi.ConnectionTag;
import io.coveymq.protocol.Event;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The queue manager's side of one link. */
final class Connection {
  private static final UUID NOT_SIGNED_ON = new UUID(0, 0);

  final Outbox.Line line;
  final boolean inProcess;
  final Map<Integer, Session> sessions = new LinkedHashMap<>();

  /** In a group, the calls that may not run yet. */
  final Deque<Admission.Waiting> waiting = new ArrayDeque<>(0);

  UUID id = NOT_SIGNED_ON;
  String userId = "";
  String clientId = "";
  String host = "";

  /** Names it to operators, who must not learn its id: that would let them take it over. */
  long number;

  /** Whether it is the queue manager's own, and so needs no authority. */
  boolean privileged;

  int temporaries;
  boolean signedOn;
  boolean autoCreate;
  boolean ended;
  @Nullable ConnectionTag tag;
  String tagKey = "";

  /** Names the receiver channel that it feeds, if any. */
  String receiptKey = "";

  /** Whether it has had a part in a turn, and so has to end in one. */
  boolean usesGroup;

  /**
   * Whether its present call is part of a turn. A put then stands or falls with that turn, whatever
   * it comes to store, since its outcome vouches for the turn's earlier ones.
   */
  boolean inSharedCall;

  /** Whether its client will come back to no other member. */
  boolean bound;

  private boolean askedToBind;

  Connection(Outbox.Line line, boolean inProcess) {
    this.line = line;
    this.inProcess = inProcess;
    this.bound = inProcess;
  }

  void send(Event event, boolean afterSync) {
    line.add(event, afterSync);
  }

  void askToBind() {
    if (!askedToBind) {
      askedToBind = true;
      send(new Event.Bind(), false);
    }
  }
}
