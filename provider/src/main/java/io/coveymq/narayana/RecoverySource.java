package io.coveymq.narayana;

import com.arjuna.ats.jta.recovery.XAResourceRecoveryHelper;
import jakarta.jms.XAConnection;
import jakarta.jms.XAConnectionFactory;
import javax.sql.XADataSource;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives Narayana's scans one resource, on a connection that is replaced once a scan has failed. */
final class RecoverySource implements XAResourceRecoveryHelper {
  private static final Logger LOG = LoggerFactory.getLogger(RecoverySource.class);

  private final Opener opener;
  private @Nullable AutoCloseable connection;
  private @Nullable LabelledResource resource;

  /** Opens a connection, gives it to the source to close, and returns its resource. */
  private interface Opener {
    LabelledResource open(RecoverySource source) throws Exception;
  }

  private RecoverySource(Opener opener) {
    this.opener = opener;
  }

  static RecoverySource of(XAConnectionFactory factory) {
    return new RecoverySource(
        source -> {
          XAConnection opened = factory.createXAConnection();
          source.connection = opened;
          XAResource resource = opened.createXASession().getXAResource();
          return new LabelledResource(
              ResourceNaming.nameOf(resource), resource, source::disconnect);
        });
  }

  static RecoverySource of(String name, XADataSource database) {
    return new RecoverySource(
        source -> {
          var opened = database.getXAConnection();
          source.connection = opened::close;
          return new LabelledResource(name, opened.getXAResource(), source::disconnect);
        });
  }

  @Override
  public boolean initialise(String parameters) {
    return true;
  }

  @Override
  public synchronized XAResource[] getXAResources() throws Exception {
    if (resource == null || resource.hasMoved()) {
      disconnect();
      resource = opener.open(this);
    }
    return new XAResource[] {resource};
  }

  synchronized void disconnect() {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (Exception e) {
      LOG.debug("A recovery connection did not close cleanly", e);
    }
    connection = null;
    resource = null;
  }
}
