package io.coveymq.jms;

import static org.assertj.core.api.Assertions.assertThat;

import io.coveymq.engine.Embedded;
import io.coveymq.engine.QueueManager;
import io.coveymq.journal.MemoryStore;
import io.coveymq.journal.Store;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.Queue;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The queue manager lets go of what it no longer needs. */
@Timeout(120)
class GrowthTest {
  private static final String NAME = "growth";
  private static final int REMEMBERED_GROUPS = 100_000;

  private final CoveyConnectionFactory factory =
      new CoveyConnectionFactory("covey:mem:" + NAME + "?autoCreate=true");

  @AfterEach
  void stop() {
    Embedded.stopMemory(NAME);
  }

  @Test
  void aClearedMessageIsNotKeptUntilItsDeliveryTime() {
    List<WeakReference<Object>> blobs = new ArrayList<>();
    QueueManager manager = QueueManager.start(storeThatNotes(blobs), null);
    Embedded.publish(NAME, manager);
    try (JMSContext context = factory.createContext()) {
      context
          .createProducer()
          .setDeliveryDelay(Duration.ofDays(365).toMillis())
          .send(context.createQueue("A"), "next year");
    }

    manager.command("CLEAR QLOCAL(A)");

    JmsRig.eventually(
        () -> {
          System.gc();
          assertThat(blobs).singleElement().matches(blob -> blob.refersTo(null));
        });
  }

  @Test
  void aGroupInALongTransactionDoesNotKeepTheIdleOnesBound() {
    try (JMSContext slow = factory.createContext(JMSContext.SESSION_TRANSACTED);
        JMSContext busy = factory.createContext();
        JMSContext other = factory.createContext()) {
      Queue queue = busy.createQueue("A");
      JMSProducer producer = busy.createProducer().setDeliveryMode(DeliveryMode.NON_PERSISTENT);
      producer.setProperty("JMSXGroupID", "held").send(queue, "held");
      try (JMSConsumer holder = slow.createConsumer(queue)) {
        JmsRig.receive(holder);
      }
      JMSConsumer owner = busy.createConsumer(queue);
      for (int group = 0; group < REMEMBERED_GROUPS + 10; group++) {
        producer.setProperty("JMSXGroupID", "g" + group).send(queue, "once");
        JmsRig.receive(owner);
      }

      producer.setProperty("JMSXGroupID", "g0").send(queue, "again");

      assertThat(JmsRig.receive(other.createConsumer(queue), 1)).containsExactly("again");
    }
  }

  private static Store storeThatNotes(List<WeakReference<Object>> blobs) {
    var store = new MemoryStore(1 << 20);
    return (Store)
        Proxy.newProxyInstance(
            Store.class.getClassLoader(),
            new Class<?>[] {Store.class},
            (proxy, method, arguments) -> {
              Object result = method.invoke(store, arguments);
              if (method.getName().equals("add")) {
                blobs.add(new WeakReference<>(result));
              }
              return result;
            });
  }
}
