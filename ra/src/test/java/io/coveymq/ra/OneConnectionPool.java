package io.coveymq.ra;

import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionManager;
import jakarta.resource.spi.ConnectionRequestInfo;
import jakarta.resource.spi.DissociatableManagedConnection;
import jakarta.resource.spi.LazyAssociatableConnectionManager;
import jakarta.resource.spi.LazyEnlistableConnectionManager;
import jakarta.resource.spi.ManagedConnection;
import jakarta.resource.spi.ManagedConnectionFactory;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** Hands out one managed connection again and again, and enlists it in {@code transaction}. */
@SuppressWarnings("serial")
final class OneConnectionPool
    implements ConnectionManager,
        LazyEnlistableConnectionManager,
        LazyAssociatableConnectionManager {
  ManagedConnection managed;
  Object lastHandle;
  Xid transaction;

  /** As WildFly does when the transaction has another connection. */
  boolean dissociatesInstead;

  @Override
  public Object allocateConnection(ManagedConnectionFactory maker, ConnectionRequestInfo request)
      throws ResourceException {
    if (managed == null) {
      managed = maker.createManagedConnection(null, request);
    }
    lastHandle = managed.getConnection(null, request);
    return lastHandle;
  }

  @Override
  public void lazyEnlist(ManagedConnection connection) throws ResourceException {
    try {
      if (dissociatesInstead) {
        ((DissociatableManagedConnection) connection).dissociateConnections();
      } else if (transaction != null) {
        connection.getXAResource().start(transaction, XAResource.TMNOFLAGS);
      }
    } catch (XAException e) {
      throw new ResourceException(e);
    }
  }

  @Override
  public void associateConnection(
      Object handle, ManagedConnectionFactory maker, ConnectionRequestInfo request)
      throws ResourceException {
    managed = maker.createManagedConnection(null, request);
    managed.associateConnection(handle);
  }

  @Override
  public void inactiveConnectionClosed(Object handle, ManagedConnectionFactory maker) {}

  void finish(boolean commit) throws Exception {
    XAResource resource = managed.getXAResource();
    resource.end(transaction, XAResource.TMSUCCESS);
    if (commit) {
      resource.commit(transaction, true);
    } else {
      resource.rollback(transaction);
    }
    transaction = null;
  }
}
