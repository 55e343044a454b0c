package io.coveymq.ra;

import io.coveymq.jms.error.JmsErrors;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.endpoint.MessageEndpoint;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** A message-driven bean, with the transactions that a container puts around it. */
final class Bean implements MessageEndpointFactory {
  /** The transaction that this thread is in. */
  private static final ThreadLocal<Instance> CURRENT = new ThreadLocal<>();

  final List<String> received = new CopyOnWriteArrayList<>();
  volatile Consumer<String> action = body -> {};

  /** As if the transaction manager died after each prepare. */
  volatile boolean leavesInDoubt;

  volatile boolean enlists = true;

  /** False for a failure that the container's transaction interceptor does not see. */
  volatile boolean rollsBackOnFailure = true;

  Class<?> type = Bean.class;
  private final boolean transacted;

  Bean(boolean transacted) {
    this.transacted = transacted;
  }

  static void setRollbackOnly() {
    CURRENT.get().commits = false;
  }

  @Override
  public MessageEndpoint createEndpoint(XAResource resource) {
    return new Instance(enlists ? resource : null);
  }

  @Override
  public MessageEndpoint createEndpoint(XAResource resource, long timeout) {
    return createEndpoint(resource);
  }

  @Override
  public boolean isDeliveryTransacted(Method method) {
    return transacted;
  }

  @Override
  public String getActivationName() {
    return "shop/Bean";
  }

  @Override
  public Class<?> getEndpointClass() {
    return type;
  }

  private final class Instance implements MessageEndpoint, MessageListener {
    private final XAResource resource;
    private Xid xid;
    private boolean commits;

    Instance(XAResource resource) {
      this.resource = resource;
    }

    @Override
    public void beforeDelivery(Method method) throws ResourceException {
      commits = true;
      CURRENT.set(this);
      try {
        if (resource != null) {
          xid = Server.newXid();
          resource.start(xid, XAResource.TMNOFLAGS);
        }
      } catch (XAException e) {
        throw new ResourceException(e);
      }
    }

    @Override
    public void onMessage(Message message) {
      String body = JmsErrors.call(() -> message.getBody(String.class));
      received.add(body);
      commits = !rollsBackOnFailure;
      action.accept(body);
      commits = true;
    }

    @Override
    public void afterDelivery() throws ResourceException {
      if (resource == null) {
        return;
      }
      try {
        resource.end(xid, XAResource.TMSUCCESS);
        if (!commits) {
          resource.rollback(xid);
        } else if (resource.prepare(xid) == XAResource.XA_OK && !leavesInDoubt) {
          resource.commit(xid, false);
        }
      } catch (XAException e) {
        throw new ResourceException(e);
      }
    }

    @Override
    public void release() {}
  }
}
