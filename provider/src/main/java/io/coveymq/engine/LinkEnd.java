package io.coveymq.engine;

import io.coveymq.catalog.Authority;
import io.coveymq.mqi.MqException;
import io.coveymq.mqsc.Script;
import io.coveymq.mqsc.Statement;
import io.coveymq.protocol.Answer;
import io.coveymq.protocol.Call;
import io.coveymq.protocol.Event;
import io.coveymq.protocol.Request;
import io.coveymq.protocol.Service;
import java.util.List;

/** Turns one link's calls into steps, doing what is slow (passwords, MQSC) outside the lock. */
final class LinkEnd implements Service.Endpoint {
  private final QueueManager manager;
  private final Engine engine;
  private final Connection connection;
  private final Upkeep upkeep;
  private final Gathering gathering;
  private final Service.EventSink peer;
  private volatile boolean closed;
  private boolean connecting;

  LinkEnd(
      QueueManager manager,
      Engine engine,
      Connection connection,
      Upkeep upkeep,
      Gathering gathering,
      Service.EventSink peer) {
    this.peer = peer;
    this.manager = manager;
    this.engine = engine;
    this.connection = connection;
    this.upkeep = upkeep;
    this.gathering = gathering;
  }

  @Override
  public void submit(List<Call> calls) {
    carryOut(calls);
  }

  /** Returns whether some of the events that they caused wait for a sync. */
  boolean carryOut(List<Call> calls) {
    boolean held = false;
    int start = 0;
    int awaited = 0;
    for (int i = 0; i < calls.size(); i++) {
      Call call = calls.get(i);
      awaited += call.awaited() ? 1 : 0;
      if (call.request() instanceof Request.Connect connect && !connecting) {
        connecting = true;
        held |= inOneStep(calls.subList(start, i));
        held |= connect(call.id(), connect);
        start = i + 1;
      } else if (call.request() instanceof Request.Command command && connecting) {
        held |= inOneStep(calls.subList(start, i));
        held |= runScript(call, command);
        start = i + 1;
      }
    }
    held |= inOneStep(start == 0 ? calls : calls.subList(start, calls.size()));
    if (held) {
      gathering.onCalls(awaited, System.nanoTime());
    }
    return held;
  }

  @Override
  public void close() {
    closed = true;
    boolean held =
        manager.step(
            () -> {
              connection.line.cut();
              engine.connections.whenEndable(
                  connection.id, () -> engine.connections.end(connection, false));
            });
    if (held) {
      upkeep.wake();
    }
  }

  private boolean inOneStep(List<Call> calls) {
    return !calls.isEmpty() && manager.step(() -> engine.carryOut(connection, calls));
  }

  private boolean runScript(Call call, Request.Command command) {
    List<Statement> script;
    try {
      // Only an administrator may make this thread spend its time on hashing passwords.
      boolean administers = engine.guard.onManager(connection).contains(Authority.SYSTEM);
      script = Script.parse(command.script(), manager.name(), administers);
    } catch (MqException e) {
      var refusal = new Event.Reply(call.id(), new Answer.Refused(e.reason(), e.detail()));
      return manager.step(() -> connection.send(refusal, false));
    }
    return manager.step(() -> engine.runScript(connection, call, script));
  }

  /** A network thread serves many links, and must not spend its time on one's password. */
  private boolean connect(long callId, Request.Connect request) {
    if (connection.inProcess || request.user().isEmpty() || !upkeep.isStarted()) {
      return signOn(callId, request);
    }
    upkeep.checkPassword(
        () -> {
          if (!closed && signOn(callId, request)) {
            manager.syncNow();
          }
        });
    return false;
  }

  private boolean signOn(long callId, Request.Connect request) {
    String userId;
    try {
      userId =
          connection.privileged
              ? request.user()
              : engine.signOns.identify(request, peer.host(), peer.certifiedName());
    } catch (MqException e) {
      return manager.step(() -> engine.refuse(connection, callId, e));
    }
    return manager.step(() -> engine.signOn(connection, callId, request, userId));
  }
}
