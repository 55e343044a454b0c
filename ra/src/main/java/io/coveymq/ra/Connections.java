package io.coveymq.ra;

import io.coveymq.Covey;
import io.coveymq.mqi.MqConnection;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Reason;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Every connection that a running adapter has open, so that none outlives it. */
final class Connections {
  /** Those with a client id are shared, since only one connection at a time can hold that id. */
  private record Sharing(String url, String user, String password, String clientId) {
    /** Null without a client id, and with a tag, which is for one holder. */
    static @Nullable Sharing of(Target target) {
      String clientId = target.clientId();
      return clientId == null || target.url().option("connectionTag").isPresent()
          ? null
          : new Sharing(target.url().toString(), target.user(), target.password(), clientId);
    }
  }

  private final Set<Line> open = new HashSet<>();

  /** A lock for each client id, so that its holder has gone before the next one connects. */
  private final Map<String, Object> turns = new ConcurrentHashMap<>();

  /** Held for reading while connecting, which could start a hosted queue manager again. */
  private final ReadWriteLock hosting = new ReentrantReadWriteLock();

  private boolean closed;

  /** A connection, which closes with the last of its users. */
  final class Line implements AutoCloseable {
    private final MqConnection mq;
    private final @Nullable Sharing sharing;
    private final Object turn;
    private final Set<Consumer<MqException>> watchers = ConcurrentHashMap.newKeySet();
    private volatile @Nullable String unclaimedId;
    private volatile boolean broken;
    private int users = 1;

    private Line(MqConnection mq, Target target) {
      this.mq = mq;
      this.sharing = Sharing.of(target);
      this.turn = sharing == null ? new Object() : turnOf(sharing);
      this.unclaimedId = target.clientId();
    }

    /**
     * Takes the target's client id, if it has one. This is left to the first use by an application,
     * since a server recovers through a pool's factory too, and as another user.
     */
    void claimClientId() {
      String id = unclaimedId;
      if (id != null) {
        mq.setClientId(id);
        unclaimedId = null;
      }
    }

    MqConnection mq() {
      return mq;
    }

    boolean isBroken() {
      return broken;
    }

    /** Those in this set are told when the connection has broken for good. */
    Set<Consumer<MqException>> watchers() {
      return watchers;
    }

    /** Counts one more user. */
    Line share() {
      synchronized (Connections.this) {
        users++;
      }
      return this;
    }

    /** Each user calls this once. */
    @Override
    public void close() {
      synchronized (turn) {
        synchronized (Connections.this) {
          if (--users > 0) {
            return;
          }
          open.remove(this);
        }
        mq.close();
      }
    }

    /** Breaks it for all its users, which rolls back what they have not prepared. */
    void abort(String why) {
      synchronized (turn) {
        if (broken) {
          return;
        }
        broken = true;
        mq.close();
      }
      onFailure(new MqException(Reason.CONNECTION_BROKEN, why));
    }

    private void onFailure(MqException failure) {
      broken = true;
      watchers.forEach(watcher -> watcher.accept(failure));
    }
  }

  /** Throws {@link MqException}, as do the other ways to connect. */
  Line open(Target target) {
    if (!target.url().isEmbedded()) {
      return connect(target);
    }
    hosting.readLock().lock();
    try {
      return connect(target);
    } finally {
      hosting.readLock().unlock();
    }
  }

  /** For pools and beans, which may have the same client id. */
  Line openOrShare(Target target) {
    Sharing sharing = Sharing.of(target);
    if (sharing == null) {
      return open(target);
    }
    synchronized (turnOf(sharing)) {
      synchronized (this) {
        for (Line line : open) {
          if (sharing.equals(line.sharing) && !line.broken) {
            return line.share();
          }
        }
      }
      return open(target);
    }
  }

  /** Closes them all, and refuses new ones. */
  void close() {
    List<Line> left;
    hosting.writeLock().lock();
    try {
      synchronized (this) {
        closed = true;
        left = List.copyOf(open);
      }
    } finally {
      hosting.writeLock().unlock();
    }
    left.forEach(line -> line.mq.close());
  }

  private Line connect(Target target) {
    checkRunning();
    var line =
        new Line(Covey.connect(target.url(), target.user(), target.password(), null), target);
    try {
      synchronized (this) {
        checkRunning();
        open.add(line);
      }
      line.mq.onFailure(line::onFailure);
      return line;
    } catch (MqException e) {
      line.close();
      throw e;
    }
  }

  private Object turnOf(Sharing sharing) {
    return turns.computeIfAbsent(sharing.clientId(), unused -> new Object());
  }

  private synchronized void checkRunning() {
    if (closed) {
      throw new MqException(Reason.Q_MGR_NOT_AVAILABLE, "the resource adapter has stopped");
    }
  }
}
