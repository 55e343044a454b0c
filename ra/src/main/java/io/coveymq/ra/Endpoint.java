package io.coveymq.ra;

import io.coveymq.jms.Feed;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.resource.NotSupportedException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.endpoint.MessageEndpoint;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One session, and the container's way into the bean for it. For one thread. */
final class Endpoint implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Endpoint.class);
  private static final Method ON_MESSAGE = MessageListener.class.getMethods()[0];

  private final MessageEndpointFactory factory;
  private final Feed feed;
  private final boolean transacted;
  private final BootstrapContext server;

  /** Made for the first message, since a server may hand out none while it deploys. */
  private @Nullable MessageEndpoint proxy;

  private boolean beanFailed;

  Endpoint(MessageEndpointFactory factory, Feed feed, boolean transacted, BootstrapContext server) {
    this.factory = factory;
    this.feed = feed;
    this.transacted = transacted;
    this.server = server;
  }

  static boolean isTransacted(MessageEndpointFactory factory) throws NotSupportedException {
    try {
      return factory.isDeliveryTransacted(ON_MESSAGE);
    } catch (NoSuchMethodException e) {
      throw new NotSupportedException("the bean is no MessageListener", e);
    }
  }

  boolean awaitMessage() {
    return feed.awaitMessage();
  }

  /** Any thread. */
  void wake() {
    feed.wake();
  }

  /** Gets the message that is ready, inside the container's transaction if the bean has one. */
  void deliver() throws ResourceException {
    if (proxy == null) {
      proxy = factory.createEndpoint(transacted ? feed.xaResource() : null);
    }
    MessageEndpoint bean = proxy;
    try {
      bean.beforeDelivery(ON_MESSAGE);
    } catch (NoSuchMethodException e) {
      throw new NotSupportedException("the bean is no MessageListener", e);
    }
    try {
      if (transacted && !feed.inBranch()) {
        throw new ResourceException("the server did not enlist Covey in the bean's transaction");
      }
      passOn((MessageListener) bean);
    } finally {
      complete(bean);
    }
    if (beanFailed) {
      // A server may refuse further calls to an endpoint whose bean it has discarded.
      releaseProxy();
    }
  }

  @Override
  public void close() {
    try {
      releaseProxy();
    } finally {
      feed.close();
    }
  }

  /**
   * A server rolls back only for failures that reach its interceptor. After another, such as the
   * refusal of a bean that is stopping, it would commit the get of a message that nobody has seen.
   */
  private void passOn(MessageListener bean) {
    boolean succeeded = false;
    try {
      feed.deliver(message -> call(bean, message));
      succeeded = !beanFailed;
    } finally {
      if (!succeeded && feed.inBranch()) {
        server.getTransactionSynchronizationRegistry().setRollbackOnly();
      }
    }
  }

  private void call(MessageListener bean, Message message) {
    beanFailed = true;
    bean.onMessage(message);
    beanFailed = false;
  }

  /** A commit that fails is this one message's trouble, unless it has left the branch open. */
  private void complete(MessageEndpoint bean) throws ResourceException {
    try {
      bean.afterDelivery();
    } catch (ResourceException | RuntimeException e) {
      if (!beanFailed) {
        LOG.warn("COV5206 A bean's transaction did not commit", e);
      }
      beanFailed = true;
    } finally {
      // An interrupt that the bean left behind must not end a later wait.
      Thread.interrupted();
    }
    if (feed.inBranch()) {
      throw new ResourceException("the server did not end the bean's transaction");
    }
  }

  private void releaseProxy() {
    MessageEndpoint old = proxy;
    proxy = null;
    beanFailed = false;
    if (old != null) {
      old.release();
    }
  }
}
