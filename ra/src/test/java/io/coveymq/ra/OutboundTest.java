package io.coveymq.ra;

import static io.coveymq.ra.Server.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.mock;

import io.coveymq.Covey;
import io.coveymq.CoveyUrl;
import io.coveymq.jms.destination.DistributionListException;
import io.coveymq.mqi.MqConnection;
import jakarta.jms.CompletionListener;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionEventListener;
import jakarta.resource.spi.DissociatableManagedConnection;
import jakarta.resource.spi.LocalTransaction;
import jakarta.resource.spi.ManagedConnection;
import jakarta.resource.spi.security.PasswordCredential;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.security.auth.Subject;
import javax.transaction.xa.XAResource;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutboundTest {
  @RegisterExtension final Server server = new Server();
  private final CoveyManagedConnectionFactory maker = new CoveyManagedConnectionFactory();
  private final OneConnectionPool pool = new OneConnectionPool();
  private ConnectionFactory factory;

  @BeforeEach
  void deploy() throws ResourceException {
    server.startHosting();
    maker.setResourceAdapter(server.adapter);
    factory = (ConnectionFactory) maker.createConnectionFactory(pool);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aHandleJoinsALaterTransactionWhichOutlivesIt(boolean commit) throws Exception {
    server.send("A", "in");
    try (JMSContext context = factory.createContext()) {
      JMSConsumer consumer = context.createConsumer(context.createQueue("A"));
      pool.transaction = Server.newXid();
      context
          .createProducer()
          .send(context.createQueue("B"), consumer.receiveBodyNoWait(String.class));
    }
    assertThat(server.drain("B")).isEmpty();

    pool.finish(commit);

    assertThat(server.drain(commit ? "B" : "A")).containsExactly("in");
    assertThat(server.drain(commit ? "A" : "B")).isEmpty();
  }

  @Test
  void aHandleThatTheServerFailsToEnlistSendsNothing() {
    pool.dissociatesInstead = true;

    assertThatThrownBy(() -> sendToA("outside")).hasMessageContaining("cannot join");

    assertThat(server.drain("A")).isEmpty();
  }

  @Test
  void theServersCopyOfTheAdaptersUrlIsNoChoiceOfTheFactorys() throws Exception {
    maker.setUrl(server.url);
    assertThat(maker.target().url()).hasToString(server.url);

    maker.setConnectionNameList("mq1(1414), mq2");
    assertThat(maker.target().url()).hasToString("covey://mq1:1414, mq2");
  }

  @Test
  void aBranchIsSharedWithCoveyBehindAWrapperAndWithNothingElse() throws Exception {
    XAResource own = maker.createManagedConnection(null, null).getXAResource();
    XAResource wrapped = maker.createManagedConnection(null, null).getXAResource();

    assertThat(own.isSameRM(mock(XAResource.class, call -> wrapped.isSameRM(call.getArgument(0)))))
        .isTrue();
    assertThat(own.isSameRM(mock(XAResource.class, call -> true))).isFalse();
    assertThat(
            own.isSameRM(mock(XAResource.class, call -> own.isSameRM((XAResource) call.getMock()))))
        .isFalse();
  }

  @Test
  void aLocalTransactionSpansSeveralHandles() throws Exception {
    factory.createConnection().close();
    LocalTransaction local = pool.managed.getLocalTransaction();

    local.begin();
    sendToA("dropped");
    local.rollback();
    local.begin();
    sendToA("one");
    sendToA("two");
    assertThat(server.drain("A")).isEmpty();
    local.commit();

    assertThat(server.drain("A")).containsExactly("one", "two");
  }

  @Test
  void outsideATransactionASendTakesEffectWhateverTheSessionsMode() throws Exception {
    try (Connection connection = factory.createConnection()) {
      Session session = connection.createSession(true, 0);
      session.createProducer(session.createQueue("A")).send(session.createTextMessage("now"));
      assertThat(session.getTransacted()).isFalse();
    }
    assertThat(server.drain("A")).containsExactly("now");
  }

  @Test
  void aConsumerGetsNothingUntilItsOwnConnectionStarts() throws Exception {
    server.send("A", "waiting");
    try (Connection connection = factory.createConnection()) {
      Session session = connection.createSession(false, 0);
      MessageConsumer consumer = session.createConsumer(session.createQueue("A"));
      assertThat(consumer.receive(20)).isNull();
      connection.start();
      assertThat(consumer.receive().getBody(String.class)).isEqualTo("waiting");
    }
  }

  @Test
  void producersFollowTheirHandleToAnotherConnection() throws Exception {
    Connection connection = factory.createConnection();
    Session session = connection.createSession();
    MessageProducer producer = session.createProducer(session.createQueue("A"));
    ManagedConnection former = pool.managed;
    pool.managed = maker.createManagedConnection(null, null);

    pool.managed.associateConnection(pool.lastHandle);
    former.destroy();
    pool.transaction = Server.newXid();
    producer.send(session.createTextMessage("moved"));

    assertThat(server.drain("A")).isEmpty();
    pool.finish(true);
    assertThat(server.drain("A")).containsExactly("moved");
  }

  @Test
  void aHandleThatLosesItsConnectionGetsAnotherAndKeepsItsTemporaryQueue() throws Exception {
    JMSContext context = factory.createContext();
    TemporaryQueue replies = context.createTemporaryQueue();
    JMSConsumer consumer = context.createConsumer(replies);

    ((DissociatableManagedConnection) pool.managed).dissociateConnections();
    pool.managed.destroy();
    server.send(replies.getQueueName(), "reply");

    assertThat(consumer.receiveBodyNoWait(String.class)).isEqualTo("reply");
    context.close();
    assertThatThrownBy(() -> server.send(replies.getQueueName(), "late"))
        .hasMessageContaining("2085");
  }

  @Test
  void aCleanUpEndsLeakedHandlesWithTheirConsumersAndTemporaryQueues() throws Exception {
    JMSContext leaked = factory.createContext();
    TemporaryQueue temporary = leaked.createTemporaryQueue();
    leaked.createConsumer(temporary);

    pool.managed.cleanup();

    assertThatThrownBy(() -> leaked.createProducer().send(leaked.createQueue("A"), "late"))
        .isInstanceOf(IllegalStateRuntimeException.class);
    assertThatThrownBy(() -> server.send(temporary.getQueueName(), "gone"))
        .hasMessageContaining("2085");
    leaked.close();
    sendToA("reused");
    assertThat(server.drain("A")).containsExactly("reused");
  }

  @Test
  void whatJakartaEeForbidsIsRefused() throws Exception {
    Connection connection = factory.createConnection();
    Session session = connection.createSession();
    Queue queue = session.createQueue("A");
    JMSContext context = factory.createContext();
    CompletionListener listener = mock(CompletionListener.class);

    for (ThrowingCallable forbidden :
        List.<ThrowingCallable>of(
            () -> connection.setClientID("mine"),
            () -> connection.setExceptionListener(failure -> {}),
            connection::stop,
            connection::createSession,
            () -> connection.createConnectionConsumer(queue, null, null, 1),
            session::commit,
            session::rollback,
            () -> session.setMessageListener(message -> {}),
            () -> session.createConsumer(queue).setMessageListener(message -> {}),
            () -> session.createProducer(queue).send(session.createMessage(), listener),
            () -> context.createProducer().setAsync(listener),
            () -> context.createContext(JMSContext.AUTO_ACKNOWLEDGE))) {
      assertThatThrownBy(forbidden).hasMessageStartingWith("a Jakarta EE application cannot");
    }
    session.close();
    assertThat(connection.createSession()).isNotNull();
  }

  @Test
  void theContainersSignOnComesFirstAndConnectionsMatchByUser() throws Exception {
    server.command("DEFINE USER('ann') PASSWORD('correct horse')");
    var credential = new PasswordCredential("ann", "correct horse".toCharArray());
    credential.setManagedConnectionFactory(maker);
    var subject = new Subject();
    subject.getPrivateCredentials().add(credential);

    ManagedConnection anns = maker.createManagedConnection(subject, asUser("bob", "guess"));

    assertThat(anns.getMetaData().getUserName()).isEqualTo("ann");
    assertThat(maker.matchManagedConnections(Set.of(anns), null, asUser("ann", "correct horse")))
        .isSameAs(anns);
    assertThat(maker.matchManagedConnections(Set.of(anns), null, asUser("ann", "guess"))).isNull();
    assertThat(maker.matchManagedConnections(Set.of(anns), null, null)).isNull();
    assertThatThrownBy(() -> factory.createConnection("ann", "guess"))
        .isInstanceOf(JMSSecurityException.class);
  }

  @Test
  void aPoolsConnectionsShareTheirClientId() throws Exception {
    maker.setClientId("shop");
    ManagedConnection first = maker.createManagedConnection(null, null);

    try (JMSContext context = factory.createContext()) {
      first.destroy();
      JMSConsumer subscriber = context.createDurableConsumer(context.createTopic("news"), "all");
      server.send("topic://news", "extra");
      assertThat(context.getClientID()).isEqualTo("shop");
      assertThat(subscriber.receiveBodyNoWait(String.class)).isEqualTo("extra");
    }
  }

  @Test
  void aPoolSharesItsClientIdWithABean() throws Exception {
    maker.setClientId("shop");
    server.adapter.endpointActivation(
        new Bean(true), server.spec("destination", "B", "clientId", "shop"));
    patiently().until(() -> server.health().getProblems().length == 0);

    sendToA("sent");

    assertThat(server.drain("A")).containsExactly("sent");
  }

  @Test
  void recoveryAsAnotherUserDoesNotContendForThePoolsClientId() throws Exception {
    maker.setClientId("shop");
    var recoverer = new Subject();
    recoverer.getPrivateCredentials().add(new PasswordCredential("recovery", new char[0]));

    maker.createManagedConnection(recoverer, null).getConnection(recoverer, null);
    sendToA("sent");
    XAResource later = maker.createManagedConnection(recoverer, null).getXAResource();

    assertThat(later.recover(XAResource.TMSTARTRSCAN)).isEmpty();
    assertThat(server.drain("A")).containsExactly("sent");
  }

  @Test
  void aClientIdThatIsInUseIsRefusedUntilItIsFree() throws Exception {
    maker.setClientId("shop");
    try (MqConnection holder = Covey.connect(server.url)) {
      holder.setClientId("shop");
      assertThatThrownBy(factory::createConnection).isInstanceOf(InvalidClientIDException.class);
    }

    sendToA("sent");

    assertThat(server.drain("A")).containsExactly("sent");
  }

  @Test
  void aProducerForAListWithAMissingMemberReachesTheOthers() throws Exception {
    try (Connection connection = factory.createConnection()) {
      Session session = connection.createSession();
      MessageProducer producer =
          session.createProducer(session.createQueue("A?delivery=each,MISSING"));

      assertThatThrownBy(() -> producer.send(session.createTextMessage("partly")))
          .isInstanceOf(DistributionListException.class);
    }
    assertThat(server.drain("A")).containsExactly("partly");
  }

  @Test
  void aProducerThatFailsToOpenLeavesNothingBehind() throws Exception {
    Session session = factory.createConnection().createSession();

    assertThatThrownBy(() -> session.createProducer(session.createQueue("MISSING")))
        .hasMessageContaining("2085");

    assertThat(((Lease) pool.lastHandle).handles()).isEmpty();
  }

  @Test
  void aProducerWhoseQueueWentWhileItMovedSaysSoAndRecovers() throws Exception {
    Session session = factory.createConnection().createSession();
    MessageProducer producer = session.createProducer(session.createQueue("A"));
    ((DissociatableManagedConnection) pool.managed).dissociateConnections();

    server.command("DELETE QLOCAL(A)");
    assertThatThrownBy(() -> producer.send(session.createTextMessage("refused")))
        .hasMessageContaining("2085");
    server.command("DEFINE QLOCAL(A)");
    producer.send(session.createTextMessage("sent"));

    assertThat(server.drain("A")).containsExactly("sent");
  }

  @Test
  void aConnectionThatHasBrokenIsReportedAndMatchesNothing() throws Exception {
    ManagedConnection managed = maker.createManagedConnection(null, null);
    List<String> events = new CopyOnWriteArrayList<>();
    managed.addConnectionEventListener(
        mock(
            ConnectionEventListener.class,
            call -> {
              events.add(call.getMethod().getName());
              return null;
            }));
    assertThat((Set<?>) maker.getInvalidConnections(Set.of(managed))).isEmpty();

    Covey.stop(CoveyUrl.parse(server.url));

    patiently().until(() -> events.contains("connectionErrorOccurred"));
    assertThat((Set<?>) maker.getInvalidConnections(Set.of(managed))).hasSize(1);
    assertThat(maker.matchManagedConnections(Set.of(managed), null, null)).isNull();
  }

  @Test
  void anAdministeredListGivesResultsAndTakesOverridesThroughProperties() throws Exception {
    var list = new AdministeredQueue();
    list.setDestinationName("A?delivery=each, MISSING");
    try (JMSContext context = factory.createContext()) {
      Message message = context.createTextMessage("order");
      message.setStringProperty("JMS_Covey_Overrides", "A?correlId=ledger");

      assertThatThrownBy(() -> context.createProducer().send(list, message))
          .isInstanceOf(JMSRuntimeException.class);

      assertThat(message.getIntProperty("JMS_Covey_Result_1_Reason")).isEqualTo(2085);
      assertThat(
              context
                  .createConsumer(context.createQueue("A"))
                  .receiveNoWait()
                  .getJMSCorrelationID())
          .isEqualTo("ledger");
    }
    assertThatThrownBy(() -> list.setDestinationName("A,,B"))
        .hasMessageContaining("destinationName");
  }

  private static PoolRequest asUser(String user, String password) {
    return new PoolRequest(new SignOn(user, password), null);
  }

  private void sendToA(String body) {
    try (JMSContext context = factory.createContext()) {
      context.createProducer().send(context.createQueue("A"), body);
    }
  }
}
