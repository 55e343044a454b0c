package io.coveymq.engine;

import io.coveymq.catalog.Catalog;
import io.coveymq.protocol.Call;
import io.coveymq.protocol.Request;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Lets a group member's calls run when they may, each connection's in their order. A call waits:
 *
 * <ul>
 *   <li>for this member's turn, if it concerns the group;
 *   <li>for that turn's commit, if it is a private deed that follows shared work of its session,
 *       since an outcome vouches for all the deeds before it;
 *   <li>until its client has agreed to stay with this member, if it is the first on anything
 *       private, since no other member could tell the client what became of it.
 * </ul>
 */
final class Admission {
  private static final long LONGEST_GATHERING_NANOS = 1_000_000;

  /** Lets sessions share a turn, as they share a sync. */
  final Gathering gathering = new Gathering(LONGEST_GATHERING_NANOS);

  private final GroupLedger group;
  private final Catalog catalog;
  private final Branches branches;
  private final Set<Connection> held = new LinkedHashSet<>();
  private final Set<Session> unconfirmed = new HashSet<>();

  /** A call, and what carries it out. */
  record Waiting(Call call, Runnable action) {}

  Admission(GroupLedger group, Catalog catalog, Branches branches) {
    this.branches = branches;
    this.group = group;
    this.catalog = catalog;
  }

  void submit(Connection connection, Call call, Runnable action) {
    if (call.request() instanceof Request.Bound) {
      connection.bound = true;
    } else {
      connection.waiting.add(new Waiting(call, action));
    }
    boolean wasHeld = held.contains(connection);
    if (wasHeld || !drain(connection)) {
      held.add(connection);
      boolean gathered = call.awaited() && gathering.onCalls(1, System.nanoTime());
      if (!wasHeld || gathered) {
        group.askForTurn();
      }
    }
  }

  boolean awaitsTurn() {
    return !held.isEmpty();
  }

  /** Runs what can run now. */
  void resume() {
    held.removeIf(this::drain);
  }

  /** The turn has committed, or has failed. */
  void turnEnded() {
    unconfirmed.clear();
    resume();
  }

  /** Returns false if a call is left that waits for a turn to begin or to end. */
  private boolean drain(Connection connection) {
    while (!connection.waiting.isEmpty() && !connection.ended) {
      Call call = connection.waiting.element().call();
      Reach reach =
          call.request() instanceof Request.Xa xa && branches.isPrivateCommit(xa)
              ? Reach.NEITHER
              : Reach.of(call, connection, catalog);
      if (reach.own() && !connection.bound) {
        connection.askToBind();
        return true;
      }
      if (reach.shared() ? group.mustWait() : followsSharedWork(connection, call)) {
        return false;
      }
      boolean shared = reach.shared() && group.isInTurn();
      connection.usesGroup |= shared;
      connection.inSharedCall = shared;
      if (shared) {
        // Any later reply vouches for this call, which may have none of its own.
        connection.line.awaitTurn();
      }
      connection.waiting.remove().action().run();
      if (shared && isDeed(call.request())) {
        Session session = connection.sessions.get(call.session());
        if (session != null) {
          unconfirmed.add(session);
        }
      }
    }
    connection.waiting.clear();
    return true;
  }

  private boolean followsSharedWork(Connection connection, Call call) {
    return !unconfirmed.isEmpty()
        && isDeed(call.request())
        && unconfirmed.contains(connection.sessions.get(call.session()));
  }

  private static boolean isDeed(Request request) {
    return request instanceof Request.Commit
        || (request instanceof Request.Put put && !put.syncpoint())
        || (request instanceof Request.Xa xa && xa.verb() == Request.XaVerb.COMMIT);
  }
}
