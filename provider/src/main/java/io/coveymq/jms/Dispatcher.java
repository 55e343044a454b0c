package io.coveymq.jms;

import io.coveymq.mqi.MqConsumer;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.MqSession;
import io.coveymq.mqi.Reason;
import io.coveymq.mqi.Received;
import io.coveymq.mqi.Settlement;
import jakarta.jms.IllegalStateException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls a session's message listeners, one at a time. */
final class Dispatcher {
  /** How long a source that failed is left alone. */
  static final long RETRY_MILLIS = 1000;

  private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);

  private final CoveyConnection connection;
  private final MqSession mq;
  private final UnitOfWork work;
  private final Function<Received, Message> toMessage;

  /** Held from a get until its message is settled. Fair, so that a close is not starved. */
  private final ReentrantLock delivering = new ReentrantLock(true);

  private final Map<Inlet, Listening> listeners = new LinkedHashMap<>();
  private boolean listening;
  private volatile boolean halted;
  private volatile @Nullable Inlet serving;

  /** One consumer's listener. */
  private static final class Listening {
    final Inlet inlet;
    volatile @Nullable MessageListener listener;
    volatile boolean paused;

    /** The last failure, so that a lasting one is logged once. */
    @Nullable Reason failure;

    Listening(Inlet inlet) {
      this.inlet = inlet;
    }
  }

  Dispatcher(
      CoveyConnection connection,
      MqSession mq,
      UnitOfWork work,
      Function<Received, Message> toMessage) {
    this.connection = connection;
    this.mq = mq;
    this.work = work;
    this.toMessage = toMessage;
  }

  synchronized void setListener(Inlet inlet, @Nullable MessageListener listener) {
    Listening entry =
        listener == null
            ? listeners.remove(inlet)
            : listeners.computeIfAbsent(inlet, Listening::new);
    if (entry == null) {
      return;
    }
    entry.listener = listener;
    mq.wake();
    if (listener != null && !listening) {
      mq.listen(new Server());
      listening = true;
    }
  }

  /** Returns once the inlet's listener has, unless the caller is that listener. */
  void remove(Inlet inlet) {
    setListener(inlet, null);
    if (serving == inlet) {
      awaitListener();
    }
  }

  /** No listener is called from now on. */
  void halt() {
    halted = true;
    mq.wake();
  }

  @SuppressWarnings(
      "LockNotBeforeTry") // Taking the lock is the wait, and nothing is done under it.
  void awaitListener() {
    delivering.lock();
    delivering.unlock();
  }

  boolean inListener() {
    return delivering.isHeldByCurrentThread();
  }

  void checkNotInListener(String deed) throws IllegalStateException {
    if (inListener()) {
      throw new IllegalStateException("a message listener cannot " + deed);
    }
  }

  /**
   * Passes a message that is ready to the listener, on the caller's thread.
   *
   * @param afterGet runs before the listener does, if there is a message
   * @return whether there was one
   */
  boolean deliver(Inlet inlet, MessageListener listener, Runnable afterGet) {
    delivering.lock();
    try {
      Settlement settlement = work.settlement();
      Received received = halted ? null : work.get(inlet, 0, Settlement.SYNCPOINT);
      if (received == null) {
        return false;
      }
      afterGet.run();
      if (call(listener, received)) {
        work.acknowledge(settlement);
      }
      return true;
    } finally {
      delivering.unlock();
    }
  }

  private boolean call(MessageListener listener, Received received) {
    try {
      listener.onMessage(toMessage.apply(received));
      return true;
    } catch (Throwable failure) {
      work.listenerFailed(received, failure);
      return false;
    }
  }

  /** The listeners to serve until something changes, or null if the session stops listening. */
  private synchronized @Nullable List<Listening> active() {
    if (halted || listeners.isEmpty() || connection.hasEnded()) {
      listening = false;
      return null;
    }
    return listeners.values().stream().filter(entry -> !entry.paused).toList();
  }

  private void serve(Listening entry) {
    // Locked and announced before the listener is read, so that remove() cannot miss this call.
    delivering.lock();
    try {
      serving = entry.inlet;
      MessageListener listener = entry.listener;
      if (listener != null && deliver(entry.inlet, listener, () -> {})) {
        entry.failure = null;
      }
    } finally {
      serving = null;
      delivering.unlock();
      // An interrupt that the listener left behind must not end the next wait.
      Thread.interrupted();
    }
  }

  private void pause(Listening entry, MqException failure) {
    if (failure.isLate()) {
      // A listener's send was refused after it had returned, and its source is not at fault.
      LOG.warn("COV5104 {}", failure.getMessage());
      return;
    }
    if (failure.reason() != entry.failure && !halted && !connection.hasEnded()) {
      LOG.warn(
          "COV5103 The listener on {} gets nothing, and keeps trying: {}",
          entry.inlet,
          failure.getMessage());
    }
    entry.failure = failure.reason();
    entry.paused = true;
    CompletableFuture.delayedExecutor(RETRY_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
        .execute(
            () -> {
              entry.paused = false;
              mq.wake();
            });
  }

  /** Serves the listeners for as long as there are any. */
  private final class Server implements MqSession.Server {
    private final @Nullable ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private final Map<MqConsumer, Listening> byHandle = new LinkedHashMap<>();
    private List<MqConsumer> handles = List.of();

    @Override
    public @Nullable List<MqConsumer> serve(@Nullable MqConsumer ready) {
      Listening entry = byHandle.get(ready);
      if (entry != null) {
        Thread.currentThread().setContextClassLoader(loader);
        try {
          Dispatcher.this.serve(entry);
          if (entry.inlet.handle() == ready) {
            return handles;
          }
        } catch (MqException e) {
          pause(entry, e);
        }
      }
      return nextRound();
    }

    private @Nullable List<MqConsumer> nextRound() {
      List<Listening> entries = active();
      if (entries == null) {
        return null;
      }
      byHandle.clear();
      for (Listening entry : entries) {
        try {
          byHandle.put(entry.inlet.handle(), entry);
        } catch (MqException e) {
          pause(entry, e);
        }
      }
      handles = List.copyOf(byHandle.keySet());
      return handles;
    }
  }
}
