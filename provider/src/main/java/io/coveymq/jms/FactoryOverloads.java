package io.coveymq.jms;

import jakarta.jms.Connection;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueConnectionFactory;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicConnectionFactory;
import org.jspecify.annotations.Nullable;

/**
 * A connection factory's short forms, for Covey's own and the resource adapter's. A null user is
 * the configured one.
 */
public interface FactoryOverloads extends QueueConnectionFactory, TopicConnectionFactory {
  @Override
  QueueConnection createQueueConnection(@Nullable String user, @Nullable String password)
      throws JMSException;

  @Override
  TopicConnection createTopicConnection(@Nullable String user, @Nullable String password)
      throws JMSException;

  @Override
  JMSContext createContext(@Nullable String user, @Nullable String password, int sessionMode);

  @Override
  default Connection createConnection() throws JMSException {
    return createConnection(null, null);
  }

  /** A topic connection forbids nothing that a plain one allows. */
  @Override
  default Connection createConnection(@Nullable String user, @Nullable String password)
      throws JMSException {
    return createTopicConnection(user, password);
  }

  @Override
  default QueueConnection createQueueConnection() throws JMSException {
    return createQueueConnection(null, null);
  }

  @Override
  default TopicConnection createTopicConnection() throws JMSException {
    return createTopicConnection(null, null);
  }

  @Override
  default JMSContext createContext() {
    return createContext(JMSContext.AUTO_ACKNOWLEDGE);
  }

  @Override
  default JMSContext createContext(int sessionMode) {
    return createContext(null, null, sessionMode);
  }

  @Override
  default JMSContext createContext(@Nullable String user, @Nullable String password) {
    return createContext(user, password, JMSContext.AUTO_ACKNOWLEDGE);
  }
}
