package io.coveymq.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.coveymq.jms.error.JmsErrors;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSException;
import jakarta.jms.MessageListener;
import jakarta.jms.MessageProducer;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.ServerSession;
import jakarta.jms.ServerSessionPool;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionConsumerTest extends OnEachTransport {
  private final List<String> seen = new CopyOnWriteArrayList<>();
  private final BlockingQueue<ServerSession> idle = new LinkedBlockingQueue<>();
  private final ServerSessionPool pool = this::takeSession;
  private XAConnection connection;

  @BeforeEach
  void connect() throws JMSException {
    connection = closeLater(factory().createXAConnection());
    connection.setClientID("server");
    connection.start();
  }

  @Test
  void theSessionsOfAPoolWorkAtOnceAndHandleEachMessageOnce() throws JMSException {
    List<String> sent = sendNumbered(a, 50);
    var allBusy = new CompletableFuture<Void>();
    var busy = new AtomicInteger();
    for (int i = 0; i < 3; i++) {
      addSession(
          message -> {
            if (busy.incrementAndGet() == 3) {
              allBusy.complete(null);
            }
            block(allBusy);
            seen.add(text(message));
          });
    }

    connection.createConnectionConsumer(a, null, pool, 5);

    eventually(() -> assertThat(seen).containsExactlyInAnyOrderElementsOf(sent));
    connection.close();
    assertThat(drain(a)).isEmpty();
  }

  @Test
  void aRunHandlesAtMostMaxMessages() throws JMSException {
    sendNumbered(a, 5);
    Session session = connection.createSession();
    session.setMessageListener(message -> seen.add(text(message)));
    addSession(
        session,
        () -> {
          session.run();
          seen.add("|");
        });

    connection.createConnectionConsumer(a, null, pool, 2);

    eventually(() -> assertThat(String.join("", seen)).isEqualTo("01|23|4|"));
  }

  @Test
  void aTopicsMessagesWaitForABusyPool() throws JMSException {
    Topic news = context.createTopic("news");
    connection.createConnectionConsumer(news, "JMSPriority = 4", pool, 1);
    context.createProducer().setPriority(0).send(news, "unselected");
    List<String> sent = sendNumbered(news, 10);

    addSession(message -> seen.add(text(message)));

    eventually(() -> assertThat(seen).isEqualTo(sent));
  }

  @Test
  void aDurableSubscriptionPassesFromAConsumerToAPoolAndBack() throws JMSException {
    Topic news = context.createTopic("news");
    Session session = connection.createSession();
    session.createDurableConsumer(news, "all").close();
    List<String> sent = sendNumbered(news, 10);
    addSession(message -> seen.add(text(message)));
    addSession(message -> seen.add(text(message)));

    ConnectionConsumer consumer =
        connection.createDurableConnectionConsumer(news, "all", null, pool, 5);
    eventually(() -> assertThat(seen).containsExactlyInAnyOrderElementsOf(sent));
    consumer.close();
    send(news, "later");

    assertThat(text(session.createDurableConsumer(news, "all").receive(WAIT_MILLIS)))
        .isEqualTo("later");
  }

  @Test
  void theGetBelongsToTheServerSessionsTransaction() throws JMSException {
    send(a, "x");
    Session session = connection.createSession(Session.SESSION_TRANSACTED);
    forwardToB(session);
    addSession(
        session,
        () -> {
          session.run();
          JmsErrors.run(seen.size() == 1 ? session::rollback : session::commit);
        });

    connection.createConnectionConsumer(a, null, pool, 1);

    assertForwardedOnceAtTheSecondTry();
  }

  @Test
  void theGetBelongsToTheBranchThatIsStartedAroundRun() throws JMSException {
    send(a, "x");
    XASession session = connection.createXASession();
    forwardToB(session);
    addSession(
        session,
        () -> {
          XAResource resource = session.getXAResource();
          Xid xid = Branches.newXid();
          resource.start(xid, XAResource.TMNOFLAGS);
          session.run();
          resource.end(xid, XAResource.TMSUCCESS);
          if (seen.size() == 1) {
            resource.rollback(xid);
          } else {
            resource.commit(xid, true);
          }
        });

    connection.createConnectionConsumer(a, null, pool, 1);

    assertForwardedOnceAtTheSecondTry();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPoolThatFailsOnceCostsNoMessage(boolean withError) throws JMSException {
    send(a, "x");
    addSession(message -> seen.add(text(message) + deliveryCount(message)));
    var failed = new AtomicBoolean();

    connection.createConnectionConsumer(
        a,
        null,
        () -> {
          if (failed.compareAndSet(false, true)) {
            if (withError) {
              throw new StackOverflowError();
            }
            throw new ResourceAllocationException("no session");
          }
          return takeSession();
        },
        1);

    eventually(() -> assertThat(seen).containsExactly("x1"));
  }

  @Test
  void anErrorInARunDoesNotLeaveItsMessageToTheNextAcknowledgement() throws JMSException {
    send(a, "x", "y");
    Session session = connection.createSession();
    session.setMessageListener(
        message -> {
          if (seen.isEmpty()) {
            throw new Unprintable();
          }
          seen.add(text(message));
        });
    addSession(
        session,
        () -> {
          try {
            session.run();
          } catch (StackOverflowError e) {
            seen.add("error");
          }
        });

    connection.createConnectionConsumer(a, null, pool, 1);

    eventually(() -> assertThat(seen).containsExactly("error", "x", "y"));
  }

  @Test
  void badArgumentsAreRefusedAtOnce() {
    assertThatThrownBy(() -> connection.createConnectionConsumer(a, "a >", pool, 1))
        .isInstanceOf(InvalidSelectorException.class);
    assertThatThrownBy(
            () -> connection.createConnectionConsumer(context.createQueue("TYPO"), null, pool, 1))
        .isInstanceOf(InvalidDestinationException.class);
    assertThatThrownBy(() -> connection.createConnectionConsumer(a, null, pool, 0))
        .hasMessageContaining("maxMessages");
  }

  private void forwardToB(Session session) throws JMSException {
    MessageProducer producer = session.createProducer(b);
    session.setMessageListener(
        message -> {
          seen.add(text(message) + deliveryCount(message));
          JmsErrors.run(() -> producer.send(message));
        });
  }

  private void assertForwardedOnceAtTheSecondTry() throws JMSException {
    try (JMSConsumer forwarded = context.createConsumer(b)) {
      assertThat(receive(forwarded, 1)).containsExactly("x");
    }
    connection.close();
    assertThat(seen).containsExactly("x1", "x2");
    assertThat(drain(a)).isEmpty();
    assertThat(drain(b)).isEmpty();
  }

  private void addSession(MessageListener listener) throws JMSException {
    Session session = connection.createSession();
    session.setMessageListener(listener);
    addSession(session, session::run);
  }

  private void addSession(Session session, ThrowingRunnable work) {
    idle.add(
        new ServerSession() {
          @Override
          public Session getSession() {
            return session;
          }

          @Override
          public void start() {
            new Thread(
                    () -> {
                      assertThatCode(work::run).doesNotThrowAnyException();
                      idle.add(this);
                    })
                .start();
          }
        });
  }

  private ServerSession takeSession() throws JMSException {
    try {
      return Objects.requireNonNull(idle.poll(WAIT_MILLIS, TimeUnit.MILLISECONDS));
    } catch (InterruptedException e) {
      throw new JMSException("interrupted");
    }
  }
}
