package io.coveymq.benchmarks;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** A requester and a responder, with one request in flight. It counts round trips. */
final class RequestReply {
  private static final long LAST = -1;

  private RequestReply() {}

  static void prepare(Sessions sessions, Trial trial) throws JMSException {
    Session requester = sessions.producing(false);
    Session responder = sessions.consuming(false);
    trial.thread(() -> request(sessions, requester, trial));
    trial.thread(responding(sessions, responder, trial));
  }

  private static void request(Sessions sessions, Session session, Trial trial) throws JMSException {
    Workload workload = sessions.workload;
    List<String> queues = workload.queues();
    MessageProducer requests = sessions.producer(session, session.createQueue(queues.get(0)));
    MessageConsumer replies = session.createConsumer(session.createQueue(queues.get(1)));
    Bodies bodies = new Bodies(workload);
    long id = 0;
    while (id != LAST) {
      id = trial.isRunning() ? id + 1 : LAST;
      Message request = bodies.message(session, id);
      requests.send(request);
      if (!request.getJMSMessageID().equals(bodies.expect(replies, id).getJMSCorrelationID())) {
        throw new IllegalStateException("reply " + id + " has the wrong correlation id");
      }
      trial.count(1);
    }
  }

  private static Trial.Task responding(Sessions sessions, Session session, Trial trial)
      throws JMSException {
    Workload workload = sessions.workload;
    MessageConsumer requests =
        session.createConsumer(session.createQueue(workload.queues().get(0)));
    // Bound to its queue: Artemis would look up a JMSReplyTo destination for every reply.
    MessageProducer replies =
        sessions.producer(session, session.createQueue(workload.queues().get(1)));
    Bodies bodies = new Bodies(workload);
    AtomicBoolean done = new AtomicBoolean();
    return sessions.delivery.prepare(
        requests,
        request -> {
          long id = bodies.check(request);
          Message reply = bodies.message(session, id);
          reply.setJMSCorrelationID(request.getJMSMessageID());
          replies.send(reply);
          done.set(id == LAST);
        },
        done::get,
        trial);
  }
}
