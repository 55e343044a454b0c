package io.coveymq.jms;

import io.coveymq.Covey;
import io.coveymq.CoveyUrl;
import io.coveymq.jms.error.JmsErrors;
import io.coveymq.jms.message.Messages;
import io.coveymq.jms.message.ObjectFilter;
import io.coveymq.mqi.MqConnection;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Reason;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.QueueConnection;
import jakarta.jms.TopicConnection;
import jakarta.jms.XAConnection;
import jakarta.jms.XAJMSContext;
import jakarta.jms.XAQueueConnection;
import jakarta.jms.XAQueueConnectionFactory;
import jakarta.jms.XATopicConnection;
import jakarta.jms.XATopicConnectionFactory;
import java.io.Serializable;
import java.util.Objects;
import java.util.function.BiFunction;
import javax.naming.Reference;
import javax.naming.Referenceable;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Makes connections to the queue manager at a Covey URL. It is the plain, queue, topic and XA
 * factory in one, and a JavaBean. Its serialized form and its JNDI reference hold the password.
 */
public final class CoveyConnectionFactory
    implements FactoryOverloads,
        XAQueueConnectionFactory,
        XATopicConnectionFactory,
        Serializable,
        Referenceable {
  private static final long serialVersionUID = 1L;

  private String url;
  private @Nullable String user;
  private @Nullable String password;
  private @Nullable String clientId;
  private @Nullable String connectionTag;
  private @Nullable String connectionTagKind;
  private transient @Nullable DataSource groupDataSource;

  /** For a server on this machine, at the default port. */
  public CoveyConnectionFactory() {
    this("covey://localhost");
  }

  /** The URL is checked when a connection is made. */
  public CoveyConnectionFactory(String url) {
    this.url = required(url);
  }

  public String getUrl() {
    return url;
  }

  public void setUrl(String url) {
    this.url = required(url);
  }

  private static String required(String url) {
    return Objects.requireNonNull(url, "the URL is null; give one such as covey://localhost");
  }

  public @Nullable String getUser() {
    return user;
  }

  /** Signs on the connections that are made without a user of their own. */
  public void setUser(@Nullable String user) {
    this.user = user;
  }

  public @Nullable String getPassword() {
    return password;
  }

  public void setPassword(@Nullable String password) {
    this.password = password;
  }

  public @Nullable String getClientId() {
    return clientId;
  }

  /** Gives every connection this client id, in place of the URL's {@code clientId}. */
  public void setClientId(@Nullable String clientId) {
    this.clientId = clientId;
  }

  public @Nullable String getConnectionTag() {
    return connectionTag;
  }

  /** Makes every connection hold this tag, in place of the URL's {@code connectionTag}. */
  public void setConnectionTag(@Nullable String connectionTag) {
    this.connectionTag = connectionTag;
  }

  public @Nullable String getConnectionTagKind() {
    return connectionTagKind;
  }

  /** The name of a {@link io.coveymq.mqi.ConnectionTag.Kind}, in place of the URL's. */
  public void setConnectionTagKind(@Nullable String connectionTagKind) {
    this.connectionTagKind = connectionTagKind;
  }

  public @Nullable DataSource getGroupDataSource() {
    return groupDataSource;
  }

  /**
   * The database of the {@code group} that an embedded URL names. It is left out of the serialized
   * form and the JNDI reference.
   */
  public void setGroupDataSource(@Nullable DataSource groupDataSource) {
    this.groupDataSource = groupDataSource;
  }

  @Override
  public QueueConnection createQueueConnection(@Nullable String userName, @Nullable String secret)
      throws JMSException {
    return connect(userName, secret, CoveyConnection::new).within(Domain.QUEUE);
  }

  @Override
  public TopicConnection createTopicConnection(@Nullable String userName, @Nullable String secret)
      throws JMSException {
    return connect(userName, secret, CoveyConnection::new);
  }

  @Override
  public XAConnection createXAConnection() throws JMSException {
    return createXAConnection(null, null);
  }

  @Override
  public XAConnection createXAConnection(@Nullable String userName, @Nullable String secret)
      throws JMSException {
    return connect(userName, secret, CoveyXaConnection::new);
  }

  @Override
  public XAQueueConnection createXAQueueConnection() throws JMSException {
    return createXAQueueConnection(null, null);
  }

  @Override
  public XAQueueConnection createXAQueueConnection(
      @Nullable String userName, @Nullable String secret) throws JMSException {
    CoveyXaConnection connection = connect(userName, secret, CoveyXaConnection::new);
    connection.within(Domain.QUEUE);
    return connection;
  }

  @Override
  public XATopicConnection createXATopicConnection() throws JMSException {
    return createXATopicConnection(null, null);
  }

  @Override
  public XATopicConnection createXATopicConnection(
      @Nullable String userName, @Nullable String secret) throws JMSException {
    return connect(userName, secret, CoveyXaConnection::new);
  }

  @Override
  public JMSContext createContext(
      @Nullable String userName, @Nullable String secret, int sessionMode) {
    SessionMode mode = JmsErrors.call(() -> SessionMode.of(sessionMode));
    return new CoveyContext(
        JmsErrors.call(() -> connect(userName, secret, CoveyConnection::new)), mode);
  }

  @Override
  public XAJMSContext createXAContext() {
    return createXAContext(null, null);
  }

  @Override
  public XAJMSContext createXAContext(@Nullable String userName, @Nullable String secret) {
    return new CoveyXaContext(
        JmsErrors.call(() -> connect(userName, secret, CoveyConnection::new)));
  }

  @Override
  public Reference getReference() {
    return FactoryReferences.describe(this);
  }

  @Override
  public String toString() {
    return "CoveyConnectionFactory[" + CoveyUrl.withoutSecrets(url) + "]";
  }

  private <C extends CoveyConnection> C connect(
      @Nullable String userName,
      @Nullable String secret,
      BiFunction<MqConnection, Messages, C> face)
      throws JMSException {
    CoveyUrl parsed =
        Calls.get(
            () ->
                CoveyUrl.parse(url)
                    .with("connectionTag", connectionTag)
                    .with("connectionTagKind", connectionTagKind));
    var messages = new Messages(objectFilter(parsed));
    String name = Objects.requireNonNullElse(userName == null ? user : userName, "");
    String word = Objects.requireNonNullElse(userName == null ? password : secret, "");
    C connection =
        face.apply(Calls.get(() -> Covey.connect(parsed, name, word, groupDataSource)), messages);
    try {
      connection.open(clientId == null ? parsed.option("clientId").orElse("") : clientId);
      return connection;
    } catch (JMSException e) {
      connection.close();
      throw e;
    }
  }

  static ObjectFilter objectFilter(CoveyUrl parsed) throws JMSException {
    try {
      return ObjectFilter.of(parsed.option("objectFilter").orElse(""));
    } catch (IllegalArgumentException e) {
      throw JmsErrors.checked(
          new MqException(
              Reason.CONNECTION_ERROR,
              "the URL's objectFilter is malformed: " + e.getMessage(),
              e));
    }
  }
}
