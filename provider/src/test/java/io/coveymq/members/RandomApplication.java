package io.coveymq.members;

import static io.coveymq.jms.Branches.decide;
import static io.coveymq.jms.Branches.newXid;
import static org.assertj.core.api.Assertions.assertThat;

import io.coveymq.jms.CoveyConnectionFactory;
import io.coveymq.jms.error.JmsErrors;
import io.coveymq.mqi.Report;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.XAJMSContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/**
 * Runs short connections of random transactions. It books the copies that it commits to or from a
 * queue that loses none. Its other messages expire, or go where they may be cleared away.
 */
final class RandomApplication {
  private static final String BOOKED = "booked ";

  private final CoveyConnectionFactory factory;
  private final XAResource finisher;
  private final List<String> queues;
  private final Map<String, Integer> books;
  private final Random random;
  private final List<JMSConsumer> consumers = new ArrayList<>();
  private final List<String> put = new ArrayList<>();
  private final List<String> got = new ArrayList<>();

  /** The books hold, for each text, the copies put less those got, unless that is zero. */
  RandomApplication(
      String url, XAResource finisher, List<String> queues, Map<String, Integer> books, long seed) {
    this.factory = new CoveyConnectionFactory(url);
    this.finisher = finisher;
    this.queues = queues;
    this.books = books;
    this.random = new Random(seed);
  }

  static void book(Map<String, Integer> books, String text, int copies) {
    if (text != null && text.startsWith(BOOKED)) {
      books.merge(text, copies, (was, change) -> was + change == 0 ? null : was + change);
    }
  }

  /** Returns how many transactions have committed. */
  int useOneConnection() {
    boolean global = random.nextInt(3) == 0;
    int commits = 0;
    consumers.clear();
    try (JMSContext context =
        global ? factory.createXAContext() : factory.createContext(JMSContext.SESSION_TRANSACTED)) {
      for (int left = 1 + random.nextInt(20); left > 0; left--) {
        put.clear();
        got.clear();
        if (context instanceof XAJMSContext xa ? runBranch(xa) : runLocally(context)) {
          put.forEach(text -> book(books, text, 1));
          got.forEach(text -> book(books, text, -1));
          commits++;
        }
      }
      if (!global) {
        work(context);
      }
    } catch (JMSRuntimeException e) {
      assertThat(e.getErrorCode()).as("%s", e).isNotIn("2549", "2195");
    }
    return commits;
  }

  private boolean runLocally(JMSContext context) {
    work(context);
    if (random.nextInt(4) == 0) {
      context.rollback();
      return false;
    }
    context.commit();
    return true;
  }

  private boolean runBranch(XAJMSContext context) {
    XAResource resource = context.getXAResource();
    Xid xid = newXid();
    try {
      resource.start(xid, XAResource.TMNOFLAGS);
      work(context);
      resource.end(xid, XAResource.TMSUCCESS);
      if (random.nextInt(3) == 0) {
        resource.commit(xid, true);
        return true;
      }
      if (resource.prepare(xid) == XAResource.XA_RDONLY) {
        return false;
      }
    } catch (XAException e) {
      decide(resource, xid, false);
      return false;
    }
    boolean commit = random.nextInt(4) > 0;
    decide(commit && random.nextBoolean() ? finisher : resource, xid, commit);
    return commit;
  }

  private void work(JMSContext context) {
    for (int left = random.nextInt(8); left > 0; left--) {
      switch (random.nextInt(12)) {
        case 0, 1 -> consumers.add(open(context));
        case 2 -> {
          if (!consumers.isEmpty()) {
            consumers.remove(0).close();
          }
        }
        case 3, 4 -> sendBooked(context);
        case 5 -> sendLoose(context);
        default -> {
          Message message = consumers.isEmpty() ? null : any(consumers).receive(1);
          if (message != null) {
            got.add(JmsErrors.call(() -> message.getBody(String.class)));
          }
        }
      }
    }
  }

  private JMSConsumer open(JMSContext context) {
    return switch (random.nextInt(9)) {
      case 0 -> context.createConsumer(context.createQueue("LOOSE"));
      case 1 -> context.createConsumer(context.createTopic("news"));
      case 2 -> context.createSharedConsumer(context.createTopic("news"), "passing");
      case 3 -> context.createSharedDurableConsumer(context.createTopic("news"), "lasting");
      case 4 -> context.createConsumer(context.createQueue(any(queues)), "red");
      default -> context.createConsumer(context.createQueue(any(queues)));
    };
  }

  private void sendBooked(JMSContext context) {
    List<String> to = new ArrayList<>(queues);
    Collections.shuffle(to, random);
    to = to.subList(0, 1 + random.nextInt(to.size()));
    String text = BOOKED + UUID.randomUUID();
    producer(context).send(context.createQueue(String.join(",", to)), text);
    to.forEach(queue -> put.add(text));
  }

  private void sendLoose(JMSContext context) {
    producer(context)
        .setTimeToLive(random.nextInt(3) * 20)
        .setProperty("JMS_IBM_Report_Expiration", Report.EXPIRATION)
        .setProperty("JMS_IBM_Report_COD", Report.COD)
        .setJMSReplyTo(context.createQueue(any(queues)))
        .send(context.createQueue(any(List.of("LOOSE", "topic://news", "A,LOOSE"))), "loose");
  }

  private JMSProducer producer(JMSContext context) {
    JMSProducer producer =
        context
            .createProducer()
            .setPriority(random.nextInt(3))
            .setDeliveryDelay(random.nextInt(8) == 0 ? 10 : 0)
            .setProperty("red", random.nextBoolean());
    return random.nextInt(3) == 0
        ? producer.setProperty("JMSXGroupID", "g" + random.nextInt(3))
        : producer;
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
