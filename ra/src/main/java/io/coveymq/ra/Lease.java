package io.coveymq.ra;

import io.coveymq.mqi.CommandResult;
import io.coveymq.mqi.MqConnection;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.MqSession;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.ObjectType;
import io.coveymq.mqi.Reason;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionManager;
import jakarta.resource.spi.LazyAssociatableConnectionManager;
import jakarta.resource.spi.LazyEnlistableConnectionManager;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The connection handle: an application's use of a pooled connection. Closing it closes only what
 * the application opened. The server may move it to another pooled connection, or leave it with
 * none until its next use.
 */
public final class Lease implements MqConnection {
  private final CoveyManagedConnectionFactory maker;
  private final SignOn signOn;
  private final Set<LeasedHandle<?>> handles = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean ended = new AtomicBoolean();
  private volatile @Nullable PooledConnection owner;
  private volatile @Nullable ConnectionManager pool;
  private volatile @Nullable Temporaries temporaries;
  private volatile boolean delivering;

  Lease(PooledConnection owner, CoveyManagedConnectionFactory maker, SignOn signOn) {
    this.owner = owner;
    this.maker = maker;
    this.signOn = signOn;
  }

  @Override
  public String queueManagerName() {
    return owner().line().mq().queueManagerName();
  }

  @Override
  public MqSession openSession() {
    checkNotEnded();
    return new LeasedSession(this);
  }

  @Override
  public void setClientId(String clientId) {
    throw notLent("setClientId");
  }

  /** The pooled connection itself always delivers, since other leases may share it. */
  @Override
  public synchronized void setDelivering(boolean on) {
    checkNotEnded();
    delivering = on;
    notifyAll();
  }

  @Override
  public Mqor createTemporary(ObjectType type) {
    return temporaries().create(type);
  }

  @Override
  public void deleteTemporary(Mqor object) {
    temporaries().delete(object);
  }

  @Override
  public void unsubscribe(String subscriptionName) {
    owner().line().mq().unsubscribe(subscriptionName);
  }

  @Override
  public List<CommandResult> command(String script) {
    throw notLent("command");
  }

  @Override
  public void onFailure(Consumer<MqException> listener) {
    throw notLent("onFailure");
  }

  @Override
  public void close() {
    PooledConnection last = owner;
    if (!revoke()) {
      return;
    }
    if (last != null) {
      last.onClosed(this);
    } else if (pool instanceof LazyAssociatableConnectionManager lazy) {
      lazy.inactiveConnectionClosed(this, maker);
    }
  }

  /** Asks the server for one, if it has taken the last away. */
  PooledConnection owner() {
    checkNotEnded();
    if (owner == null && pool instanceof LazyAssociatableConnectionManager lazy) {
      Temporaries own = temporaries;
      try {
        lazy.associateConnection(
            this, maker, new PoolRequest(signOn, own == null ? null : own.home()));
      } catch (ResourceException e) {
        throw new MqException(
            Reason.Q_MGR_NOT_AVAILABLE, "the server gave no connection: " + e.getMessage(), e);
      }
    }
    PooledConnection present = owner;
    if (present == null) {
      throw gone();
    }
    present.line().claimClientId();
    return present;
  }

  Set<LeasedHandle<?>> handles() {
    return handles;
  }

  void setPool(ConnectionManager source) {
    pool = source;
  }

  /** Joins the thread's transaction, and returns whether there is one. */
  boolean enlist() {
    PooledConnection present = owner();
    if (!present.isEnlisted() && pool instanceof LazyEnlistableConnectionManager lazy) {
      try {
        lazy.lazyEnlist(present);
      } catch (ResourceException e) {
        throw cannotJoin(String.valueOf(e.getMessage()), e);
      }
      // If the transaction has a connection already, WildFly takes this one away instead.
      if (owner != present && !owner().isEnlisted()) {
        throw cannotJoin("the server took it away; on WildFly, set use-ccm=false", null);
      }
    }
    return owner().isEnlisted();
  }

  /**
   * Waits, as a get does, until the application has started the connection.
   *
   * @return what is left of the wait, or empty if it is over or the handle has closed
   */
  synchronized OptionalLong awaitStart(long waitMillis, LeasedHandle<?> handle) {
    checkNotEnded();
    long startNanos = System.nanoTime();
    long leftMillis = waitMillis;
    try {
      while (!delivering && leftMillis != 0 && handles.contains(handle)) {
        wait(Math.max(0, leftMillis));
        if (waitMillis > 0) {
          leftMillis =
              Math.max(
                  0, waitMillis - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos));
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return delivering && handles.contains(handle)
        ? OptionalLong.of(leftMillis)
        : OptionalLong.empty();
  }

  synchronized void forget(LeasedHandle<?> handle) {
    handles.remove(handle);
    notifyAll();
  }

  /** Closes what the application has open, as the end of its session does. */
  void closeHandles() {
    handles.forEach(LeasedHandle::close);
    dropUnsettled();
  }

  void dropUnsettled() {
    PooledConnection present = owner;
    if (present != null) {
      present.dropUnsettled();
    }
  }

  /** With null, it has no connection until its next use. A lease that has ended stays so. */
  void moveTo(@Nullable PooledConnection next) {
    PooledConnection former = owner;
    if (former == next || ended.get()) {
      return;
    }
    handles.forEach(LeasedHandle::detach);
    if (former != null) {
      former.leases().remove(this);
    }
    if (next != null) {
      next.leases().add(this);
    }
    owner = next;
  }

  /** Ends the lease without telling the server. Returns false if it had ended before. */
  boolean revoke() {
    if (ended.getAndSet(true)) {
      return false;
    }
    closeHandles();
    PooledConnection last = owner;
    Temporaries own = temporaries;
    owner = null;
    if (own != null && last != null && last.isEnlisted()) {
      last.closeAtCleanup(own);
    } else if (own != null) {
      own.close();
    }
    return true;
  }

  static UnsupportedOperationException notLent(String call) {
    return new UnsupportedOperationException(call + " is not for a pooled connection");
  }

  private Temporaries temporaries() {
    checkNotEnded();
    Temporaries own = temporaries;
    if (own == null) {
      own = new Temporaries(owner().line());
      temporaries = own;
    }
    return own;
  }

  private void checkNotEnded() {
    if (ended.get()) {
      throw gone();
    }
  }

  private static MqException cannotJoin(String why, @Nullable Throwable cause) {
    return new MqException(
        Reason.BACKED_OUT, "the connection cannot join the transaction: " + why, cause);
  }

  private static MqException gone() {
    return new MqException(Reason.HCONN_ERROR, "the connection has gone back to the server's pool");
  }
}
