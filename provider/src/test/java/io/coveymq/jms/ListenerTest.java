package io.coveymq.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListenerTest extends OnEachTransport {
  private final List<String> seen = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Void> entered = new CompletableFuture<>();
  private final CompletableFuture<Void> gate = new CompletableFuture<>();

  @Test
  void aTransactedListenerThatAlwaysFailsBacksOffAndThenDeadLettersWithTheCause()
      throws JMSException {
    manager.mqsc("ALTER QLOCAL(A) BOTHRESH(5)");
    send(a, "poison");
    JMSContext transacted = context(JMSContext.SESSION_TRANSACTED);
    List<Long> callNanos = new CopyOnWriteArrayList<>();
    transacted
        .createConsumer(a)
        .setMessageListener(
            message -> {
              callNanos.add(System.nanoTime());
              transacted.createProducer().send(b, "half done");
              throw new IllegalArgumentException("no such account");
            });

    Message dead = receive(context.createConsumer(context.createQueue("SYSTEM.DEAD.LETTER.QUEUE")));

    assertThat(dead.getStringProperty("JMS_Covey_DeadLetterCause")).contains("no such account");
    assertThat(callNanos).hasSize(5);
    assertThat(Duration.ofNanos(callNanos.get(4) - callNanos.get(3)))
        .isGreaterThan(Duration.ofMillis(500));
    assertThat(drain(b)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {JMSContext.AUTO_ACKNOWLEDGE, JMSContext.DUPS_OK_ACKNOWLEDGE})
  void aMessageWhoseListenerThrowsComesAgainBeforeTheNext(int mode) {
    send(a, "x", "y", "z");
    JMSContext listening = context(mode);
    listening
        .createConsumer(a)
        .setMessageListener(
            message -> {
              seen.add(text(message) + deliveryCount(message));
              if (seen.size() == 2) {
                throw new AssertionError("once");
              }
            });

    eventually(() -> assertThat(seen).containsExactly("x1", "y1", "y2", "z1"));
    listening.close();
    assertThat(drain(a)).isEmpty();
  }

  @Test
  void aClientAcknowledgingListenerThatThrowsGetsTheNextMessage() {
    send(a, "x", "y");
    JMSContext manual = context(JMSContext.CLIENT_ACKNOWLEDGE);
    manual
        .createConsumer(a)
        .setMessageListener(
            message -> {
              seen.add(text(message));
              throw new IllegalArgumentException("always");
            });

    eventually(() -> assertThat(seen).containsExactly("x", "y"));
    manual.close();
    assertThat(drain(a)).containsExactly("x", "y");
  }

  @Test
  void aLoneSessionsListenersShareOneThreadThatEndsWithIt() {
    sendNumbered(a, 20);
    sendNumbered(b, 20);
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    MessageListener listener =
        message -> {
          threads.add(Thread.currentThread());
          seen.add(text(message));
        };
    context.createConsumer(a).setMessageListener(listener);
    context.createConsumer(b).setMessageListener(listener);

    eventually(() -> assertThat(seen).hasSize(40));
    context.close();
    eventually(() -> assertThat(threads).singleElement().returns(false, Thread::isAlive));
  }

  @Test
  void stopWaitsForTheListenerAndHoldsBackTheRest() throws Exception {
    send(a, "x", "y");
    JMSContext listening = context(JMSContext.AUTO_ACKNOWLEDGE);
    listening.createConsumer(a).setMessageListener(this::hold);
    block(entered);

    Future<List<String>> stopped =
        blockedIn(
            () -> {
              listening.stop();
              return List.copyOf(seen);
            });
    gate.complete(null);

    assertThat(stopped.get()).containsExactly("x");
    listening.start();
    eventually(() -> assertThat(seen).containsExactly("x", "y"));
  }

  @Test
  void closeWaitsForTheListenerWhichCanStillSendAndCommit() throws Exception {
    send(a, "x", "y");
    JMSContext transacted = context(JMSContext.SESSION_TRANSACTED);
    transacted
        .createConsumer(a)
        .setMessageListener(
            message -> {
              hold(message);
              transacted.createProducer().send(b, message);
              transacted.commit();
            });
    block(entered);

    Future<?> closed = blockedIn(Executors.callable(transacted::close));
    gate.complete(null);
    closed.get();

    assertThat(drain(b)).containsExactly("x");
    assertThat(drain(a)).containsExactly("y");
  }

  @Test
  void closingAConsumerWaitsForItsListener() throws Exception {
    send(a, "x", "y");
    JMSConsumer consumer = context(JMSContext.AUTO_ACKNOWLEDGE).createConsumer(a);
    consumer.setMessageListener(this::hold);
    block(entered);

    Future<List<String>> closed =
        blockedIn(
            () -> {
              consumer.close();
              return List.copyOf(seen);
            });
    gate.complete(null);

    assertThat(closed.get()).containsExactly("x");
    assertThat(drain(a)).containsExactly("y");
  }

  @Test
  void aListenerThatClosesItsConsumerStillAcknowledgesItsMessage() {
    send(a, "x", "y");
    JMSContext listening = context(JMSContext.AUTO_ACKNOWLEDGE);
    JMSConsumer consumer = listening.createConsumer(a);
    consumer.setMessageListener(
        message -> {
          consumer.close();
          entered.complete(null);
        });

    block(entered);
    listening.close();

    assertThat(drain(a)).containsExactly("y");
  }

  @Test
  void aConsumerReceivesAgainOnceItsListenerIsRemoved() {
    JMSConsumer consumer = context(JMSContext.AUTO_ACKNOWLEDGE).createConsumer(a);
    consumer.setMessageListener(message -> seen.add(text(message)));
    assertThatThrownBy(consumer::receiveNoWait).isInstanceOf(IllegalStateRuntimeException.class);

    consumer.setMessageListener(null);
    send(a, "x");

    assertThat(receive(consumer, 1)).containsExactly("x");
  }

  @Test
  void aListenerWaitsOutInhibitedGetsWhileItsNeighbourWorks() {
    manager.mqsc("ALTER QLOCAL(A) GET(DISABLED)");
    send(a, "held");
    send(b, "free");
    JMSContext listening = context(JMSContext.AUTO_ACKNOWLEDGE);
    listening.createConsumer(a).setMessageListener(message -> seen.add(text(message)));
    listening.createConsumer(b).setMessageListener(message -> seen.add(text(message)));
    eventually(() -> assertThat(seen).containsExactly("free"));

    manager.mqsc("ALTER QLOCAL(A) GET(ENABLED)");

    eventually(() -> assertThat(seen).containsExactly("free", "held"));
  }

  @Test
  void aListenerFollowsARetargetedAlias() {
    manager.mqsc("DEFINE QALIAS(IN) TARGET(A)");
    context(JMSContext.AUTO_ACKNOWLEDGE)
        .createConsumer(context.createQueue("IN"))
        .setMessageListener(message -> seen.add(text(message)));
    send(a, "old");
    eventually(() -> assertThat(seen).hasSize(1));

    manager.mqsc("ALTER QALIAS(IN) TARGET(B)");
    send(b, "new");

    eventually(() -> assertThat(seen).containsExactly("old", "new"));
  }

  @Test
  void blockedListenersHoldUpNoOtherSessionOfTheirConnection() {
    int blocked = 8;
    var inside = new CountDownLatch(blocked);
    JMSContext first = context(JMSContext.AUTO_ACKNOWLEDGE);
    first.createConsumer(b).setMessageListener(message -> seen.add(text(message)));
    List<JMSContext> others = new ArrayList<>();
    for (int i = 0; i < blocked; i++) {
      others.add(first.createContext(JMSContext.AUTO_ACKNOWLEDGE));
      others
          .get(i)
          .createConsumer(first.createTopic("all"))
          .setMessageListener(
              message -> {
                inside.countDown();
                block(gate);
              });
    }

    try {
      context.createProducer().send(first.createTopic("all"), "wait");
      eventually(() -> assertThat(inside.getCount()).isZero());
      send(b, "free");
      eventually(() -> assertThat(seen).containsExactly("free"));
    } finally {
      gate.complete(null);
      others.forEach(JMSContext::close);
    }
  }

  @Test
  void aConnectionThatCannotStartAnotherThreadGoesOnWithTheOneItHas() {
    // A new thread copies these from its parent, so this fails each start as a thread limit would.
    var noMoreThreads =
        new InheritableThreadLocal<Boolean>() {
          @Override
          protected Boolean childValue(Boolean parent) {
            throw new OutOfMemoryError("unable to create native thread");
          }
        };
    JMSContext first = context(JMSContext.AUTO_ACKNOWLEDGE);
    first
        .createConsumer(a)
        .setMessageListener(
            message -> {
              noMoreThreads.set(true);
              hold(message);
            });
    send(a, "x");
    block(entered);
    JMSContext second = closeLater(first.createContext(JMSContext.AUTO_ACKNOWLEDGE));
    JMSConsumer consumer = second.createConsumer(b);
    noMoreThreads.set(true);
    try {
      consumer.setMessageListener(message -> seen.add(text(message)));
    } finally {
      noMoreThreads.remove();
      gate.complete(null);
    }

    send(b, "y");
    eventually(() -> assertThat(seen).containsExactly("x", "y"));
    send(a, "z");
    eventually(() -> assertThat(seen).containsExactly("x", "y", "z"));
  }

  @Test
  void anErrorInTheDispatchItselfEndsTheConnectionAndFreesItsMessages() {
    send(a, "x", "y");
    JMSContext listening = context(JMSContext.AUTO_ACKNOWLEDGE);
    var told = new CompletableFuture<JMSException>();
    listening.setExceptionListener(told::complete);
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    listening
        .createConsumer(a)
        .setMessageListener(
            message -> {
              threads.add(Thread.currentThread());
              throw new Unprintable();
            });

    block(told);

    assertThat(told.join()).hasMessageContainingAll("2009", "StackOverflowError");
    assertThat(receive(context.createConsumer(a), 2)).containsExactlyInAnyOrder("x", "y");
    eventually(() -> assertThat(threads).singleElement().returns(false, Thread::isAlive));
  }

  @Test
  void receiveBodyInAListenerDoesNotAcknowledgeTheListenersMessage() {
    send(a, "order");
    send(b, "price");
    JMSContext listening = context(JMSContext.AUTO_ACKNOWLEDGE);
    JMSConsumer prices = listening.createConsumer(b);
    listening
        .createConsumer(a)
        .setMessageListener(
            message -> {
              seen.add(text(message) + " " + prices.receiveBody(String.class, WAIT_MILLIS));
              if (seen.size() == 1) {
                throw new IllegalArgumentException("once");
              }
            });

    eventually(() -> assertThat(seen).containsExactly("order price", "order price"));
    listening.close();
    assertThat(drain(a)).isEmpty();
    assertThat(drain(b)).isEmpty();
  }

  private void hold(Message message) {
    entered.complete(null);
    block(gate);
    seen.add(text(message));
  }
}
