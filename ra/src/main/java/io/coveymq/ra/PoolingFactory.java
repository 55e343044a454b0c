package io.coveymq.ra;

import io.coveymq.jms.ContainerJms;
import io.coveymq.jms.FactoryOverloads;
import io.coveymq.jms.error.JmsErrors;
import io.coveymq.mqi.MqException;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.QueueConnection;
import jakarta.jms.TopicConnection;
import jakarta.resource.Referenceable;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionManager;
import java.io.Serializable;
import javax.naming.Reference;
import org.jspecify.annotations.Nullable;

/** The connection factory that an application sees. It takes its connections from the server. */
public final class PoolingFactory implements FactoryOverloads, Serializable, Referenceable {
  private static final long serialVersionUID = 1L;
  private static final int DEEPEST_CAUSE = 16;

  private final CoveyManagedConnectionFactory maker;
  private final ConnectionManager pool;
  private @Nullable Reference reference;

  /** Makes the JMS object that stands for a lease. */
  private interface Face<T> {
    T over(ContainerJms jms, Lease lease, @Nullable String clientId) throws JMSException;
  }

  PoolingFactory(CoveyManagedConnectionFactory maker, ConnectionManager pool) {
    this.maker = maker;
    this.pool = pool;
  }

  @Override
  public QueueConnection createQueueConnection(@Nullable String user, @Nullable String password)
      throws JMSException {
    return lend(user, password, ContainerJms::queueConnection);
  }

  @Override
  public TopicConnection createTopicConnection(@Nullable String user, @Nullable String password)
      throws JMSException {
    return lend(user, password, ContainerJms::connection);
  }

  @Override
  public JMSContext createContext(
      @Nullable String user, @Nullable String password, int sessionMode) {
    return JmsErrors.call(
        () -> lend(user, password, (jms, lease, id) -> jms.context(lease, id, sessionMode)));
  }

  @Override
  public @Nullable Reference getReference() {
    return reference;
  }

  @Override
  public void setReference(Reference reference) {
    this.reference = reference;
  }

  Target target() throws ResourceException {
    return maker.target();
  }

  private <T> T lend(@Nullable String user, @Nullable String password, Face<T> face)
      throws JMSException {
    Lease lease = lease(user, password);
    try {
      PooledConnection owner = lease.owner();
      return face.over(owner.jms(), lease, owner.clientId());
    } catch (MqException e) {
      lease.close();
      throw JmsErrors.checked(e);
    }
  }

  private Lease lease(@Nullable String user, @Nullable String password) throws JMSException {
    try {
      SignOn signOn = user == null ? SignOn.CONFIGURED : new SignOn(user, password);
      var lease = (Lease) pool.allocateConnection(maker, new PoolRequest(signOn, null));
      lease.setPool(pool);
      return lease;
    } catch (ResourceException e) {
      throw explain(e);
    }
  }

  /** Finds the queue manager's own reason under the server's wrappers. */
  private static JMSException explain(ResourceException failure) {
    Throwable cause = failure;
    for (int depth = 0; cause != null && depth < DEEPEST_CAUSE; depth++) {
      if (cause instanceof MqException refusal) {
        return JmsErrors.checked(refusal);
      }
      cause = cause.getCause();
    }
    return JmsErrors.causedBy(
        new JMSException("the server gave no connection: " + failure.getMessage()), failure);
  }
}
