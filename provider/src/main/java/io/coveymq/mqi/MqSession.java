package io.coveymq.mqi;

import java.util.List;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/**
 * A sequence of calls with one unit of work: IBM's connection handle. One thread at a time gets,
 * commits and backs out; any thread may put or close.
 *
 * <p>Opens, puts and object closes return the queue manager's refusals as codes. Other calls throw
 * {@link MqException}, as all do once the connection has broken for good.
 */
public interface MqSession extends AutoCloseable {
  /** What a listening session does. Its calls never overlap, and may come on different threads. */
  interface Server {
    /**
     * Does what {@link MqSession#awaitAny} has returned for.
     *
     * @param ready null on the first call, and after {@link MqSession#wake}
     * @return the consumers to wait for next, or null to stop listening
     */
    @Nullable List<MqConsumer> serve(@Nullable MqConsumer ready);
  }

  /** MQOPEN. */
  MqObject open(Mqod descriptor, OpenOption... options);

  /** MQPUT1: opens, puts and closes in one trip. */
  PutResult put1(Mqod descriptor, MqMessage message, Mqpmo options, Pacing pacing);

  default PutResult put1(Mqod descriptor, MqMessage message, Mqpmo options) {
    return put1(descriptor, message, options, Pacing.AWAITED);
  }

  /** Starts to consume a queue, or subscribes to a topic. */
  MqConsumer consume(Source source);

  MqBrowser browse(Source source);

  /**
   * Waits until one of these consumers of this session has a message read ahead and delivery is
   * started, and takes them in turns. A get with no wait then returns it without a trip, unless it
   * has been recalled since. This lets one thread serve all the session's listeners.
   *
   * @return null after {@link #wake}, or once the session is closed
   */
  @Nullable MqConsumer awaitAny(List<MqConsumer> consumers);

  /**
   * Alternates {@link #awaitAny} with the server, on threads that the connection's sessions share,
   * until the server stops or the session ends. A server that blocks holds up no other session. One
   * that throws breaks the connection for good.
   */
  void listen(Server server);

  /** Ends the present or else the next {@link #awaitAny}. Any thread. */
  void wake();

  /**
   * MQCMIT. Returns after the sync.
   *
   * @throws MqException 2003 if the unit of work was backed out instead, with the refusal or break
   *     behind that as its cause; 2549 if the outcome is unknown
   */
  void commit();

  /**
   * Commits a unit of work that holds only gets, without waiting for the answer. The settlement,
   * AT_ONCE or LAZY, says by when it is durable. If it fails, the messages come again.
   */
  void acknowledge(Settlement settlement);

  /**
   * MQBACK. The messages that were got come again in their order, each with one more backout.
   *
   * @param cause goes with any message that is dead-lettered for this; may be empty
   */
  void backout(String cause);

  default void backout() {
    backout("");
  }

  /** While it has a branch started, work under syncpoint joins that branch. Always the same one. */
  XAResource xaResource();

  boolean inGlobalTransaction();

  /** Backs out the local unit of work, and closes all that the session has open. */
  @Override
  void close();
}
