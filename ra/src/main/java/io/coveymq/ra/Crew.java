package io.coveymq.ra;

import io.coveymq.mqi.MqConnection;
import jakarta.jms.JMSException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.work.Work;
import jakarta.resource.spi.work.WorkAdapter;
import jakarta.resource.spi.work.WorkEvent;
import jakarta.resource.spi.work.WorkException;
import jakarta.resource.spi.work.WorkManager;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The workers that feed one bean, until the first of them fails. That one stays. Another is hired
 * whenever all are busy, and leaves once it has been idle, so a quiet bean takes one of the
 * server's threads.
 */
final class Crew implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Crew.class);

  /** Opens a session of a connection. */
  interface Opener {
    Endpoint open(MqConnection connection) throws JMSException;
  }

  private final String name;
  private final Reception reception;
  private final WorkManager workManager;
  private final Connections.Line line;
  private final Supplier<Connections.Line> furtherLines;
  private final Opener opener;
  private final Set<Worker> running = new HashSet<>();

  /** Both count the workers that the server has yet to start. */
  private final AtomicInteger size = new AtomicInteger(1);

  private final AtomicInteger idle = new AtomicInteger(1);

  /** Set until the next sweep by a worker that failed, or each message would hire another. */
  private volatile boolean hiringPaused;

  private volatile boolean dismissed;
  private final Object closing = new Object();
  private boolean closed;

  Crew(
      String name,
      Reception reception,
      WorkManager workManager,
      Connections.Line line,
      Supplier<Connections.Line> furtherLines,
      Opener opener) {
    this.furtherLines = furtherLines;
    this.name = name;
    this.reception = reception;
    this.workManager = workManager;
    this.line = line;
    this.opener = opener;
  }

  /** Works on the caller's thread until dismissed, or until the connection is closed. */
  void lead(Runnable onOpen) throws JMSException, ResourceException {
    new Worker(true).work(onOpen);
  }

  void sweep() {
    hiringPaused = false;
    long limitNanos = TimeUnit.MILLISECONDS.toNanos(reception.idleMillis());
    for (Worker worker : workers()) {
      if (!worker.leads && !worker.busy && System.nanoTime() - worker.lastBusyNanos > limitNanos) {
        worker.release();
      }
    }
    // The last idle worker may have left or failed since the others became busy.
    if (idle.get() == 0 && !dismissed) {
      hireIfRoom();
    }
  }

  void dismiss() {
    dismissed = true;
    workers().forEach(Worker::release);
  }

  /** Waits for the deliveries in progress, but not for ever, and closes the connection. */
  @Override
  public void close() {
    dismiss();
    boolean finished = awaitWorkers();
    synchronized (closing) {
      if (!closed) {
        closed = true;
        if (!finished) {
          LOG.warn(
              "COV5205 {} is still busy after its stopTimeout, so its message will come again",
              name);
          workers().forEach(Worker::disconnect);
        }
        line.close();
      }
    }
  }

  private synchronized List<Worker> workers() {
    return List.copyOf(running);
  }

  private synchronized boolean awaitWorkers() {
    long deadlineNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(reception.stopMillis());
    try {
      while (!running.isEmpty() && deadlineNanos - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadlineNanos - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return running.isEmpty();
  }

  private synchronized void enter(Worker worker) {
    running.add(worker);
  }

  private synchronized void leave(Worker worker) {
    running.remove(worker);
    notifyAll();
  }

  private void hireIfRoom() {
    int before = size.get();
    if (before < reception.maxWorkers()
        && !hiringPaused
        && size.compareAndSet(before, before + 1)) {
      idle.incrementAndGet();
      var worker = new Worker(false);
      try {
        workManager.scheduleWork(worker, WorkManager.INDEFINITE, null, worker);
      } catch (WorkException e) {
        worker.fail(e);
      }
    }
  }

  private final class Worker extends WorkAdapter implements Work {
    private final boolean leads;
    private final AtomicBoolean counted = new AtomicBoolean(true);
    private volatile long lastBusyNanos = System.nanoTime();
    private volatile @Nullable Endpoint endpoint;
    private volatile Connections.@Nullable Line ownLine;
    private volatile boolean busy;
    private volatile boolean released;

    Worker(boolean leads) {
      this.leads = leads;
    }

    @Override
    public void run() {
      try {
        work(() -> {});
      } catch (JMSException | ResourceException | RuntimeException e) {
        fail(e);
      } finally {
        discount();
      }
    }

    @Override
    public void release() {
      released = true;
      Endpoint opened = endpoint;
      if (opened != null) {
        opened.wake();
      }
    }

    @Override
    public void workRejected(WorkEvent event) {
      fail(event.getException());
    }

    void work(Runnable onOpen) throws JMSException, ResourceException {
      enter(this);
      try (Connections.Line own = leads ? line.share() : furtherLines.get()) {
        ownLine = own;
        if (!dismissed) {
          serve(own.mq(), onOpen);
        }
      } finally {
        leave(this);
      }
    }

    void disconnect() {
      Connections.Line own = ownLine;
      if (own != null) {
        own.abort(name + " was still busy after its stopTimeout");
      }
    }

    private void serve(MqConnection own, Runnable onOpen) throws JMSException, ResourceException {
      try (Endpoint opened = opener.open(own)) {
        endpoint = opened;
        onOpen.run();
        while (!released && !dismissed && opened.awaitMessage()) {
          if (!dismissed) {
            deliver(opened);
          }
        }
      }
    }

    private void deliver(Endpoint opened) throws ResourceException {
      busy = true;
      try {
        if (idle.decrementAndGet() == 0) {
          hireIfRoom();
        }
        opened.deliver();
      } finally {
        lastBusyNanos = System.nanoTime();
        busy = false;
        idle.incrementAndGet();
      }
    }

    /** The first worker meets, and reports, any failure that lasts. */
    private void fail(@Nullable Exception cause) {
      LOG.debug("A further worker of {} has failed", name, cause);
      hiringPaused = true;
      discount();
    }

    private void discount() {
      if (counted.getAndSet(false)) {
        idle.decrementAndGet();
        size.decrementAndGet();
      }
    }
  }
}
