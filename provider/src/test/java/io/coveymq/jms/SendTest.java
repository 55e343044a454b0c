package io.coveymq.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.CompletionListener;
import jakarta.jms.DeliveryMode;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.TransactionRolledBackException;
import jakarta.jms.XASession;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SendTest extends OnEachTransport {
  private final List<String> told = new CopyOnWriteArrayList<>();

  @Test
  void aProducerOfAnUnknownQueueIsRefusedWithTheRemedy() throws JMSException {
    Session session = session();

    assertThatThrownBy(() -> session.createProducer(session.createQueue("TYPO")))
        .isInstanceOfSatisfying(
            InvalidDestinationException.class, e -> assertThat(e.getErrorCode()).isEqualTo("2085"))
        .hasMessageContaining("DEFINE QLOCAL");
  }

  @Test
  void aListsMissingMemberIsTriedAgainOnLaterSends() throws JMSException {
    Session session = session();
    MessageProducer producer = session.createProducer(session.createQueue("A,LATE"));
    assertThatThrownBy(() -> producer.send(session.createTextMessage("early")))
        .hasMessageContaining("2085");

    manager.mqsc("DEFINE QLOCAL(LATE)");
    producer.send(session.createTextMessage("x"));
    producer.send(session.createTextMessage("y"));

    assertThat(drain(a)).containsExactly("x", "y");
    assertThat(drain(context.createQueue("LATE"))).containsExactly("x", "y");
  }

  @ParameterizedTest
  @ValueSource(strings = {"C,OUT", "C,OUT?delivery=each"})
  void aProducerFollowsARetargetedAliasAndDoublesNothing(String list) throws JMSException {
    manager.mqsc("DEFINE QALIAS(OUT) TARGET(A)");
    Session session = session();
    MessageProducer producer = session.createProducer(session.createQueue(list));
    producer.send(session.createTextMessage("x"));

    manager.mqsc("ALTER QALIAS(OUT) TARGET(B)");
    producer.send(session.createTextMessage("y"));
    producer.send(session.createTextMessage("z"));

    assertThat(drain(a)).containsExactly("x");
    assertThat(drain(b)).containsExactly("y", "z");
    assertThat(drain(c)).containsExactly("x", "y", "z");
  }

  @Test
  void aTransactedProducerLosesAtMostOneTransactionToARetargetedAlias() throws JMSException {
    manager.mqsc("DEFINE QALIAS(OUT) TARGET(A)");
    Session session =
        closeLater(factory().createConnection()).createSession(Session.SESSION_TRANSACTED);
    MessageProducer producer = session.createProducer(session.createQueue("OUT"));
    manager.mqsc("ALTER QALIAS(OUT) TARGET(B)");

    producer.send(session.createTextMessage("x"));
    assertThatThrownBy(session::commit)
        .isInstanceOf(TransactionRolledBackException.class)
        .hasMessageContaining("2041");
    producer.send(session.createTextMessage("x"));
    session.commit();

    assertThat(drain(b)).containsExactly("x");
  }

  @Test
  void asynchronousSendsKeepTheirOrderAcrossARetargetedAlias() {
    manager.mqsc("DEFINE QALIAS(OUT) TARGET(A)");
    Queue out = context.createQueue("OUT");
    send(out, "opens", "the handle");
    manager.mqsc("ALTER QALIAS(OUT) TARGET(B)");
    JMSProducer producer = context.createProducer().setAsync(listener(() -> {}));
    List<String> sent = IntStream.range(0, 200).mapToObj(Integer::toString).toList();

    sent.forEach(text -> producer.send(out, text));

    eventually(() -> assertThat(told).isEqualTo(sent));
    assertThat(drain(b)).isEqualTo(sent);
  }

  @Test
  void sendsToManyDestinationsHoldFewHandles() {
    manager.mqsc("ALTER QMGR MAXHANDS(100)");
    for (int i = 0; i < 150; i++) {
      send(context.createTopic("prices/" + i), "x", "y");
    }
    send(a, "z");

    assertThat(drain(a)).containsExactly("z");
  }

  @Test
  void aCachedHandleNeitherPinsNorOutlivesItsQueue() {
    send(a, "x", "y");
    manager.mqsc("DELETE QLOCAL(A) PURGE");
    assertThatThrownBy(() -> send(a, "lost"))
        .isInstanceOf(InvalidDestinationRuntimeException.class);

    manager.mqsc("DEFINE QLOCAL(A)");
    send(a, "z");

    assertThat(drain(a)).containsExactly("z");
  }

  @Test
  void completionsComeInOrderWithRefusalsInTheirPlaceAndBeforeCloseReturns() {
    manager.mqsc("ALTER QLOCAL(B) PUT(DISABLED)");
    JMSContext sending = context(JMSContext.AUTO_ACKNOWLEDGE);

    sending
        .createProducer()
        .setAsync(listener(() -> {}))
        .send(a, "x")
        .send(b, "y")
        .setDeliveryMode(DeliveryMode.NON_PERSISTENT)
        .send(a, "z");
    sending.close();

    assertThat(told).containsExactly("x", "y failed with 2051", "z");
    assertThat(drain(a)).containsExactly("x", "z");
  }

  @Test
  void aCommitWaitsForTheCompletionListener() throws Exception {
    JMSContext transacted = context(JMSContext.SESSION_TRANSACTED);
    var gate = new CompletableFuture<Void>();
    transacted.createProducer().setAsync(listener(() -> block(gate))).send(a, "x");

    Future<?> committed = blockedIn(Executors.callable(transacted::commit));
    assertThat(drain(a)).isEmpty();
    gate.complete(null);
    committed.get();

    assertThat(drain(a)).containsExactly("x");
  }

  @Test
  void aRefusedAsynchronousSendFailsItsTransaction() {
    manager.mqsc("ALTER QLOCAL(B) PUT(DISABLED)");
    JMSContext transacted = context(JMSContext.SESSION_TRANSACTED);
    JMSProducer producer = transacted.createProducer().setAsync(listener(() -> {}));

    assertThatThrownBy(
            () -> {
              producer.send(a, "debit").send(b, "credit");
              transacted.commit();
            })
        .hasMessageContaining("2051");

    assertThat(drain(a)).isEmpty();
  }

  @Test
  void aBranchDoesNotCommitWithoutAnAsynchronousSendThatMetARetargetedAlias() throws Exception {
    manager.mqsc("DEFINE QALIAS(OUT) TARGET(A)");
    XASession session = closeLater(factory().createXAConnection()).createXASession();
    MessageProducer producer = session.createProducer(session.createQueue("OUT"));
    var gate = new CompletableFuture<Void>();
    producer.send(session.createTextMessage("slow"), listener(() -> block(gate)));
    eventually(() -> assertThat(drain(a)).containsExactly("slow"));
    manager.mqsc("ALTER QALIAS(OUT) TARGET(B)");
    XAResource resource = session.getXAResource();
    Xid xid = Branches.newXid();

    try {
      resource.start(xid, XAResource.TMNOFLAGS);
      producer.send(session.createTextMessage("x"), listener(() -> {}));
      resource.end(xid, XAResource.TMSUCCESS);
      assertThatThrownBy(() -> resource.commit(xid, true)).hasMessageContaining("2041");
    } finally {
      gate.complete(null);
    }

    eventually(() -> assertThat(told).containsExactly("slow", "x failed with 2041"));
  }

  @Test
  void aCompletionListenerThatThrowsDoesNotSilenceTheNext() {
    context
        .createProducer()
        .setAsync(
            listener(
                () -> {
                  throw new IllegalArgumentException("careless");
                }))
        .send(a, "x")
        .setAsync(listener(() -> {}))
        .send(a, "y");

    eventually(() -> assertThat(told).containsExactly("y"));
  }

  @Test
  void aResendWithTheSameKeyReachesOnlyMembersThatLackItEvenAfterARestart() throws Exception {
    sendWithKey(context, "A,B", "order-1");

    restart();
    sendWithKey(context, "A,B,C", "order-1");
    sendWithKey(context, "A", "order-2");

    assertThat(drain(a)).containsExactly("order-1", "order-2");
    assertThat(drain(b)).containsExactly("order-1");
    assertThat(drain(c)).containsExactly("order-1");
  }

  @Test
  void aKeyOutlivesItsMessageButNotARollback() {
    JMSContext transacted = context(JMSContext.SESSION_TRANSACTED);
    sendWithKey(transacted, "A", "order-1");
    transacted.rollback();

    sendWithKey(context, "A", "order-1");
    assertThat(drain(a)).containsExactly("order-1");
    sendWithKey(context, "A", "order-1");
    assertThat(drain(a)).isEmpty();
  }

  private static void sendWithKey(JMSContext from, String to, String key) {
    from.createProducer()
        .setProperty("JMS_Covey_DuplicateKey", key)
        .send(from.createQueue(to), key);
  }

  private Session session() throws JMSException {
    return closeLater(factory().createConnection()).createSession();
  }

  private CompletionListener listener(Runnable first) {
    return new CompletionListener() {
      @Override
      public void onCompletion(Message message) {
        first.run();
        told.add(text(message));
      }

      @Override
      public void onException(Message message, Exception failure) {
        told.add(text(message) + " failed with " + ((JMSException) failure).getErrorCode());
      }
    };
  }
}
