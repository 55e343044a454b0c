package io.coveymq.benchmarks;

import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.Arrays;

/** Producers and consumers that run side by side. It checks and counts the copies consumed. */
final class Flow {
  private static final int BACKLOG_BYTES = 4 << 20;
  private static final int MOST_BACKLOG_COPIES = 1 << 16;

  /** Sends the message that has this id. */
  interface Sender {
    void send(long id) throws JMSException;
  }

  /** Ends a batch. */
  interface Committer {
    void commit() throws JMSException;
  }

  private final Sessions sessions;
  private final Trial trial;
  private final int producers;
  private final int copies;
  private final int batch;
  private final Ledger ledger;
  private int producersAdded;

  /**
   * @param copies how many consumers get each message
   * @param batch messages to a transaction, or 1 for no transactions
   */
  Flow(Sessions sessions, Trial trial, int producers, int consumers, int copies, int batch) {
    this.sessions = sessions;
    this.trial = trial;
    this.producers = producers;
    this.copies = copies;
    this.batch = batch;
    int backlog = Math.max(2, BACKLOG_BYTES / sessions.workload.bodyBytes) * copies;
    ledger = new Ledger(producers, consumers, Math.min(backlog, MOST_BACKLOG_COPIES));
  }

  void addProducer(Session session, Destination destination) throws JMSException {
    MessageProducer producer = sessions.producer(session, destination);
    Bodies bodies = new Bodies(sessions.workload);
    addProducer(id -> producer.send(bodies.message(session, id)), session::commit);
  }

  void addProducer(Sender sender) {
    addProducer(sender, () -> {});
  }

  private void addProducer(Sender sender, Committer committer) {
    int index = producersAdded++;
    trial.thread(() -> produce(index, sender, committer));
  }

  void addConsumer(String queue) throws JMSException {
    Session session = sessions.consuming(batch > 1);
    MessageConsumer consumer = session.createConsumer(session.createQueue(queue));
    Receiver receiver = new Receiver(session::commit);
    Trial.Task delivery =
        sessions.delivery.prepare(consumer, receiver::accept, this::isDrained, trial);
    trial.thread(
        () -> {
          delivery.run();
          receiver.done();
        });
  }

  /** For a consumer that is not transacted. */
  Receiver newReceiver() {
    return new Receiver(() -> {});
  }

  boolean isDrained() {
    return ledger.isDrained() || trial.hasFailed();
  }

  /** An id, modulo the number of producers, names its producer. */
  private void produce(int index, Sender sender, Committer committer)
      throws JMSException, InterruptedException {
    long id = index;
    long sum = 0;
    while (trial.isRunning()) {
      ledger.admit(batch * copies);
      for (int i = 0; i < batch; i++) {
        sessions.pace.awaitTurn(id);
        sender.send(id);
        sum += Bodies.scatter(id) * copies;
        id += producers;
      }
      if (batch > 1) {
        committer.commit();
      }
    }
    ledger.producerDone(sum);
  }

  /** What one consumer does with each message. */
  final class Receiver {
    private final Committer committer;
    private final Bodies bodies = new Bodies(sessions.workload);
    private final long[] latest = new long[producers];
    private long sum;
    private int pending;

    private Receiver(Committer committer) {
      this.committer = committer;
      Arrays.fill(latest, -1);
    }

    void accept(Message message) throws JMSException {
      accept(bodies.check(message));
    }

    void accept(byte[] body) throws JMSException {
      accept(bodies.check(body));
    }

    private void accept(long id) throws JMSException {
      sessions.pace.onArrival(id);
      int producer = (int) (id % producers);
      if (id <= latest[producer]) {
        throw new IllegalStateException("message " + id + " arrived after " + latest[producer]);
      }
      latest[producer] = id;
      sum += Bodies.scatter(id);
      if (++pending == batch) {
        if (batch > 1) {
          committer.commit();
        }
        pending = 0;
        trial.count(batch);
        ledger.consumed(batch);
      }
    }

    /** Call once the flow has drained. */
    void done() {
      ledger.consumerDone(sum);
    }
  }
}
