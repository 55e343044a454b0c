package io.coveymq.client;

import io.coveymq.client.Pending.OnBreak;
import io.coveymq.mqi.CommandResult;
import io.coveymq.mqi.ConnectionTag;
import io.coveymq.mqi.MqConnection;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.MqSession;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Names;
import io.coveymq.mqi.ObjectType;
import io.coveymq.mqi.Reason;
import io.coveymq.protocol.Answer;
import io.coveymq.protocol.Call;
import io.coveymq.protocol.Event;
import io.coveymq.protocol.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A connection to a queue manager: its sessions, and what it owns beside them. */
public final class ClientConnection implements MqConnection {
  private static final Logger LOG = LoggerFactory.getLogger(ClientConnection.class);

  final Exchange exchange;
  final ListenerThreads listenerThreads;
  final Map<Integer, ClientConsumer> consumers = new HashMap<>();
  final Set<ClientSession> sessions = new LinkedHashSet<>();

  private final Reconnection reconnection;
  private final Set<Mqor> temporaries = new LinkedHashSet<>();
  private final List<Consumer<MqException>> failureListeners = new ArrayList<>();
  private final Runnable onEnd;
  private volatile Answer.Connected peer;

  /** Whether it has used something private, which no other member has. */
  private volatile boolean bound;

  private @Nullable String clientId;
  private @Nullable MqException failure;
  private boolean delivering = true;
  private int lastSession;
  private int lastHandle;

  private ClientConnection(
      Routes routes,
      ConnectionSettings settings,
      Request connect,
      Answer.Connected peer,
      Runnable onEnd) {
    this.peer = peer;
    this.onEnd = onEnd;
    this.exchange = new Exchange(new Events(), settings);
    this.listenerThreads = new ListenerThreads(exchange, this::fail);
    this.reconnection = new Reconnection(this, routes, settings, connect);
  }

  /**
   * Connects by one of the routes, chosen at random among those that answer.
   *
   * @param onEnd runs when the connection has no more use for the routes, perhaps more than once
   * @throws MqException 2059 if none does, or the queue manager's refusal
   */
  public static MqConnection open(List<Route> given, ConnectionSettings settings, Runnable onEnd) {
    var connect =
        new Request.Connect(
            UUID.randomUUID(), settings.user(), settings.password(), settings.autoCreate());
    var routes = new Routes(given, settings.connectTimeoutMillis());
    Routes.Round round =
        routes.tryEach(
            () -> new Call(Exchange.FIRST_CALL, 0, true, connect), Reconnection::fitOfMember);
    Handshake handshake = round.handshake();
    if (handshake == null) {
      throw new MqException(
          Reason.Q_MGR_NOT_AVAILABLE,
          "no queue manager answers at "
              + round.problems()
              + "; check the URL, and that the server is running");
    }
    var connection = new ClientConnection(routes, settings, connect, handshake.peer(), onEnd);
    connection.exchange.run(() -> connection.start(handshake));
    if (settings.tag() != null) {
      connection.holdOrClose(settings.tag());
    }
    return connection;
  }

  @Override
  public String queueManagerName() {
    return peer.queueManagerName();
  }

  @Override
  public MqSession openSession() {
    return exchange.get(
        () -> {
          exchange.checkOpen(exchange.lane);
          var session = new ClientSession(this, new Lane(++lastSession));
          sessions.add(session);
          return session;
        });
  }

  @Override
  public void setClientId(String id) {
    demand(new Request.SetClientId(id), OnBreak.REPEAT, done -> clientId = id);
  }

  @Override
  public void setDelivering(boolean on) {
    exchange.run(
        () -> {
          delivering = on;
          exchange.waiters.wakeAll();
        });
  }

  @Override
  public Mqor createTemporary(ObjectType type) {
    var object = new Mqor(Names.TEMPORARY_PREFIX + UUID.randomUUID(), "", type);
    demand(new Request.CreateTemporary(object), OnBreak.REPEAT, done -> temporaries.add(object));
    // In a group, the name has to lead here from whichever member a reply is sent through.
    return type == ObjectType.QUEUE && peer.groupId() != null
        ? Mqor.queue(object.objectName(), queueManagerName())
        : object;
  }

  @Override
  public void deleteTemporary(Mqor object) {
    var own = new Mqor(object.objectName(), "", object.type());
    demand(new Request.DeleteTemporary(own), OnBreak.REPEAT, done -> temporaries.remove(own));
  }

  @Override
  public void unsubscribe(String subscriptionName) {
    demand(new Request.Unsubscribe(subscriptionName), OnBreak.FAIL, done -> {});
  }

  @Override
  public List<CommandResult> command(String script) {
    Answer answer = demand(new Request.Command(script), OnBreak.FAIL, done -> {});
    return ((Answer.Commanded) answer).results();
  }

  @Override
  public void onFailure(Consumer<MqException> listener) {
    exchange.run(
        () -> {
          failureListeners.add(listener);
          tellListeners();
        });
  }

  @Override
  public void close() {
    exchange.run(
        () -> {
          if (!exchange.lane.closed) {
            exchange.lane.closed = true;
            List.copyOf(sessions).forEach(ClientSession::discard);
            exchange.callIfLinked(exchange.lane, new Request.Disconnect());
            end(new MqException(Reason.HCONN_ERROR, "the connection is closed"));
          }
        });
  }

  int nextHandle() {
    return ++lastHandle;
  }

  /** Whether consumers may ask for messages and hand them over. */
  boolean isDelivering(Lane lane) {
    return delivering && exchange.isReady(lane);
  }

  /** The queue manager of the latest link. Needs no lock. */
  Answer.Connected peer() {
    return peer;
  }

  /** Whether any member of its group would serve as well. Needs no lock. */
  boolean canMove() {
    return peer.groupId() != null && !bound;
  }

  /** Takes a new link, on which only the calls that restore the connection may yet be made. */
  void attach(Handshake handshake) {
    peer = handshake.peer();
    exchange.attach(handshake);
    if (bound) {
      exchange.tell(exchange.lane, new Request.Bound(), Urgency.LATER);
    }
  }

  /** Queues the calls that bring back all that the connection had. */
  void restore() {
    if (clientId != null) {
      restoreOrFail(new Request.SetClientId(clientId));
    }
    temporaries.forEach(object -> restoreOrFail(new Request.CreateTemporary(object)));
    sessions.forEach(ClientSession::restore);
  }

  /** Takes the lock, and returns once the calls made so far have arrived and are durable. */
  void awaitEffects() {
    // The answer to any close waits for the sync, and that of an unused session ends nothing.
    exchange.run(() -> exchange.callIfLinked(new Lane(++lastSession), new Request.CloseSession()));
  }

  /** Breaks the connection for good. */
  void fail(String why) {
    if (!exchange.isEnded() && !exchange.lane.closed) {
      failure =
          new MqException(
              Reason.CONNECTION_BROKEN,
              "the connection to " + queueManagerName() + " has ended: " + why);
      LOG.warn("COV5003 {}", failure.getMessage());
      end(failure);
      tellListeners();
    }
  }

  private void start(Handshake handshake) {
    exchange.upkeep.start();
    ExitFlush.add(this);
    attach(handshake);
    exchange.resume();
    reconnection.watch(handshake.link(), new InterruptedCalls(this));
  }

  private void holdOrClose(ConnectionTag tag) {
    try {
      // After a break it is the reconnection that holds the tag.
      Pending call =
          exchange.get(() -> exchange.callIfLinked(exchange.lane, new Request.HoldTag(tag)));
      if (call.result() instanceof Answer.Refused refused) {
        throw refused.toException();
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private void end(MqException reason) {
    exchange.end(reason);
    ExitFlush.remove(this);
    OpenBranch.forgetAll(exchange);
    onEnd.run();
  }

  private Answer demand(Request request, OnBreak onBreak, Consumer<Answer> whenAccepted) {
    var call = new Pending(exchange.lane, request, onBreak).whenAccepted(whenAccepted);
    return exchange.get(() -> exchange.demand(call));
  }

  private void restoreOrFail(Request request) {
    var call = new Pending(exchange.lane, request, OnBreak.MOOT);
    call.whenEnded(
        ended -> {
          Answer.Refused refusal = ended.refusal();
          if (refusal != null) {
            fail("it could not be restored: " + refusal.toException().getMessage());
          }
        });
    exchange.submit(call, false, Urgency.LATER);
  }

  private void tellListeners() {
    MqException cause = failure;
    if (cause != null) {
      for (Consumer<MqException> listener : failureListeners) {
        var thread = new Thread(() -> listener.accept(cause), "covey-failure-listener");
        // The message listeners' threads end now, and may be all that kept the program alive.
        thread.setDaemon(false);
        thread.start();
      }
      failureListeners.clear();
    }
  }

  private final class Events implements Exchange.Owner {
    @Override
    public void onDelivery(Event.Delivery delivery) {
      ClientConsumer consumer = consumers.get(delivery.handle());
      if (consumer != null) {
        consumer.onDelivery(delivery);
      }
    }

    @Override
    public void onRecall(int handle) {
      ClientConsumer consumer = consumers.get(handle);
      if (consumer != null) {
        consumer.onRecall();
      }
    }

    @Override
    public void onBind() {
      bound = true;
      exchange.tell(exchange.lane, new Request.Bound(), Urgency.NOW);
    }

    @Override
    public boolean hasConsumers() {
      return !consumers.isEmpty();
    }

    @Override
    public void onBreak(String cause) {
      if (!exchange.lane.closed && !exchange.isEnded()) {
        sessions.forEach(session -> session.onBreak(cause));
        reconnection.begin(cause);
      }
    }
  }
}
