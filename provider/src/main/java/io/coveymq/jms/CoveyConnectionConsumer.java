package io.coveymq.jms;

import io.coveymq.jms.error.JmsErrors;
import io.coveymq.mqi.MqConsumer;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.MqSession;
import io.coveymq.mqi.Reason;
import io.coveymq.mqi.Source;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.MessageListener;
import jakarta.jms.ServerSession;
import jakarta.jms.ServerSessionPool;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts a server session whenever a message is ready.
 *
 * <p>It only watches. The server session gets the message itself, inside {@link Session#run}, so
 * that the get belongs to that session's transaction or XA branch.
 */
final class CoveyConnectionConsumer implements ConnectionConsumer {
  private static final Logger LOG = LoggerFactory.getLogger(CoveyConnectionConsumer.class);

  private final CoveyConnection connection;
  private final MqSession mq;
  private final Source source;
  private final ServerSessionPool pool;
  private final int maxMessages;
  private final Thread thread = new Thread(this::run, "covey-connection-consumer");

  private volatile @Nullable Batch waiting;
  private volatile boolean closed;

  private CoveyConnectionConsumer(
      CoveyConnection connection,
      MqSession mq,
      Source source,
      ServerSessionPool pool,
      int maxMessages) {
    this.connection = connection;
    this.mq = mq;
    this.source = source;
    this.pool = pool;
    this.maxMessages = maxMessages;
  }

  static CoveyConnectionConsumer open(
      CoveyConnection connection, Source source, @Nullable ServerSessionPool pool, int maxMessages)
      throws JMSException {
    if (pool == null || maxMessages < 1) {
      throw JmsErrors.checked(
          new MqException(
              Reason.OPTIONS_ERROR,
              "a connection consumer needs a session pool, and maxMessages of at least 1"));
    }
    MqSession mq = Calls.get(connection.mq()::openSession);
    try {
      // Checks the source. Left open but never read, it keeps a non-durable subscription alive.
      MqConsumer anchor = mq.consume(source);
      if (source.durable() || !source.shared()) {
        anchor.close();
      }
    } catch (MqException e) {
      mq.close();
      throw JmsErrors.checked(e);
    }
    return new CoveyConnectionConsumer(connection, mq, source, pool, maxMessages);
  }

  void start() {
    thread.setDaemon(false);
    thread.start();
  }

  @Override
  public ServerSessionPool getServerSessionPool() throws JMSException {
    if (closed) {
      throw Calls.closed("connection consumer");
    }
    return pool;
  }

  @Override
  public void close() {
    closed = true;
    mq.close();
    Batch batch = waiting;
    if (batch != null) {
      batch.abandon();
    }
    LockSupport.unpark(thread);
    connection.forget(this);
  }

  private void run() {
    String lastFailure = "";
    while (!hasEnded()) {
      try {
        if (awaitMessage()) {
          startSession();
        }
        lastFailure = "";
      } catch (JMSException | RuntimeException | Error e) {
        if (!hasEnded() && !lastFailure.equals(e.toString())) {
          LOG.warn(
              "COV5105 The connection consumer on {} failed, and keeps trying", source.object(), e);
        }
        lastFailure = e.toString();
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(Dispatcher.RETRY_MILLIS));
      }
    }
  }

  /** Closing the watcher gives the message back, unseen. */
  private boolean awaitMessage() {
    try (MqConsumer watcher = mq.consume(source)) {
      return mq.awaitAny(List.of(watcher)) != null;
    }
  }

  /** Returns once that session has its first message, so that no two are started for one. */
  private void startSession() throws JMSException {
    ServerSession server = pool.getServerSession();
    var batch = new Batch();
    waiting = batch;
    try {
      if (!(server.getSession() instanceof CoveySession session)
          || session.connection() != connection) {
        throw new IllegalStateException(
            "the pool must hold sessions of the consumer's own connection");
      }
      if (closed) {
        batch.abandon();
      } else {
        session.load(batch);
      }
      // Even with nothing to do, since only a run returns the session to its pool.
      server.start();
      batch.begun.join();
    } finally {
      batch.abandon();
    }
  }

  private boolean hasEnded() {
    return closed || connection.hasEnded();
  }

  /** The right of one run of a server session to get up to {@code maxMessages}. */
  final class Batch {
    private final AtomicBoolean claimed = new AtomicBoolean();
    private final CompletableFuture<@Nullable Void> begun = new CompletableFuture<>();

    /** Returns once no run can open the source for this batch any more. */
    void abandon() {
      if (claimed.compareAndSet(false, true)) {
        begun.complete(null);
      }
      begun.exceptionally(failure -> null).join();
    }

    void deliver(CoveySession session, @Nullable MessageListener listener) {
      if (!claimed.compareAndSet(false, true)) {
        return;
      }
      if (listener == null) {
        begun.completeExceptionally(
            new IllegalStateException("the server session has no message listener"));
        return;
      }
      try (var inlet = new Inlet(session.mq(), source)) {
        Runnable afterGet = () -> makeWay(inlet);
        int left = maxMessages;
        while (left > 0
            && !closed
            && !inlet.isClosed()
            && session.dispatcher().deliver(inlet, listener, afterGet)) {
          left--;
        }
      } catch (MqException e) {
        // What was not settled comes again, and the watcher meets any failure that lasts.
        begun.completeExceptionally(e);
      } finally {
        begun.complete(null);
      }
    }

    /** An unshared subscription admits one consumer at a time, so its batches hold one message. */
    private void makeWay(Inlet inlet) {
      if (source.durable() && !source.shared()) {
        inlet.close();
      }
      begun.complete(null);
    }
  }
}
