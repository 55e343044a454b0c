package io.coveymq.protocol;

import io.coveymq.mqi.CloseOption;
import io.coveymq.mqi.ConnectionTag;
import io.coveymq.mqi.Mqod;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Mqpmr;
import io.coveymq.mqi.OpenOption;
import io.coveymq.mqi.Source;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a client asks. Unless a request says otherwise, its answer is {@link Answer.Done}; any can
 * be answered by {@link Answer.Refused}. Handles are chosen by the client, and are unique within a
 * connection.
 */
public sealed interface Request {
  /** A request that acts on something already open. */
  interface OnHandle {
    int handle();
  }

  /**
   * The first call; answered by {@link Answer.Connected}. An id that is still connected is fenced:
   * its old link is closed, and its units of work are backed out.
   *
   * @param user empty for an anonymous connection
   * @param autoCreate defines unknown local queues on first use; embedded connections only
   */
  record Connect(UUID connectionId, String user, String password, boolean autoCreate)
      implements Request {
    @Override
    public String toString() {
      return "Connect[" + connectionId + "]";
    }
  }

  /** The last call. Closes every session. */
  record Disconnect() implements Request {}

  /** Its answer shows that the link lives, and that every earlier call has been carried out. */
  record Ping() implements Request {}

  record SetClientId(String clientId) implements Request {}

  /**
   * The client makes the name, from {@link io.coveymq.mqi.Names#TEMPORARY_PREFIX} and a unique
   * suffix. After a broken link the object and its messages are kept for a minute, and this same
   * request takes them over.
   */
  record CreateTemporary(Mqor object) implements Request {}

  record DeleteTemporary(Mqor object) implements Request {}

  record Unsubscribe(String subscriptionName) implements Request {}

  /** Runs MQSC; answered by {@link Answer.Commanded}. */
  record Command(String script) implements Request {
    /** Leaves out the script, which may hold passwords. */
    @Override
    public String toString() {
      return "Command[" + script.length() + " characters]";
    }
  }

  /** Backs out the local unit of work, closes the session's handles and forgets its outcome. */
  record CloseSession() implements Request {}

  /** Asks what became of the session's calls before a break; see {@link Answer.Outcome}. */
  record AskOutcome() implements Request {}

  /** Answered by {@link Answer.Opened}. If its completion is FAILED, no handle is made. */
  record Open(int handle, Mqod descriptor, Set<OpenOption> options) implements Request {}

  /**
   * Closes an object, consumer or browser; an unknown handle is no error. What a consumer has not
   * taken goes back unseen, so the client drops its read-ahead and all that still arrives for it.
   */
  record Close(int handle, CloseOption option) implements Request, OnHandle {}

  /**
   * Answered by {@link Answer.PutDone}. Unawaited, it is answered only if some destination failed,
   * and under syncpoint that failure dooms the unit of work.
   *
   * <p>The client settles the id options: it stamps the message's id and correlation id, and keeps
   * only the flagged fields in the overrides.
   *
   * @param descriptor for MQPUT1, in place of the handle
   * @param message from {@link io.coveymq.mqi.MqMessage#encode}
   * @param distinctIds whether the id was generated, so that member i has {@code id.forMember(i)}
   * @param overrides by member; may be shorter than the list
   * @param durableOnly leaves out the copies that a restart would lose, since an attempt before one
   *     may have delivered those without a trace
   */
  @SuppressWarnings("ArrayRecordComponent") // Shared, never changed and never compared.
  record Put(
      int handle,
      @Nullable Mqod descriptor,
      byte[] message,
      boolean distinctIds,
      List<Mqpmr> overrides,
      boolean syncpoint,
      boolean allOrNothing,
      String duplicateKey,
      boolean durableOnly)
      implements Request, OnHandle {
    /** A put at once, with no options. */
    public static Put plain(@Nullable Mqod descriptor, byte[] message, String duplicateKey) {
      return new Put(0, descriptor, message, false, List.of(), false, false, duplicateKey, false);
    }

    public Put afterRestart() {
      return new Put(
          handle,
          descriptor,
          message,
          distinctIds,
          overrides,
          syncpoint,
          allOrNothing,
          duplicateKey,
          true);
    }
  }

  /**
   * Opens a consumer. Deliveries start with {@link Want}, except that one whose selector names a
   * message or correlation id gets them at once, even ahead of the answer.
   *
   * @param object if not zero, the object handle whose queue it reads, wherever the name now leads
   */
  record Consume(int handle, int object, Source source) implements Request {
    public Consume(int handle, Source source) {
      this(handle, 0, source);
    }
  }

  /**
   * The consumer is waiting with nothing read ahead. Needed once after {@link Consume}, and once
   * after each {@link Returned}; in between the queue manager sends as much as it sees fit, by the
   * pace of the {@link Take}s. Refused while gets are inhibited, or with 2041 if the name no longer
   * resolves as it did. Awaited, it is answered once the queue has been searched and other
   * consumers' read-ahead recalled, after the delivery if there is one.
   */
  record Want(int handle) implements Request, OnHandle {}

  /**
   * The consumer's oldest untaken delivery has been handed to the application.
   *
   * @param syncpoint whether it joins the unit of work, or else is removed now
   */
  record Take(int handle, boolean syncpoint) implements Request, OnHandle {}

  /** The consumer's oldest untaken delivery expired while it was read ahead, and was dropped. */
  record Skip(int handle) implements Request, OnHandle {}

  /** Answers {@link Event.Recall}: every untaken delivery has been dropped, unseen. */
  record Returned(int handle) implements Request, OnHandle {}

  /** Opens a browser. The object is as for {@link Consume}. */
  record OpenBrowser(int handle, int object, Source source) implements Request {
    public OpenBrowser(int handle, Source source) {
      this(handle, 0, source);
    }
  }

  /** Answered by {@link Answer.Browsed}. */
  record Browse(int handle) implements Request, OnHandle {}

  /**
   * Refused with the reason of the put that doomed the unit of work, which is then backed out.
   *
   * @param keepsOutcome false for an acknowledgement, whose outcome is never looked up
   */
  record Commit(boolean keepsOutcome) implements Request {}

  /** If it held gets, the session's consumers are recalled ahead of the answer. */
  record Backout(String cause) implements Request {}

  /**
   * One call of {@code XAResource}, with its flags; answered by {@link Answer.XaDone}. A START that
   * fails unawaited dooms the session's work under syncpoint up to its END, and PREPARE or COMMIT
   * on that session then gives its error. Branches belong to the queue manager, so any session may
   * finish them. A branch that is not prepared is rolled back when a link that worked on it breaks.
   *
   * @param timeoutSeconds for START; zero for the queue manager's default
   */
  record Xa(XaVerb verb, BranchId branch, int flags, int timeoutSeconds) implements Request {}

  /** Answered by {@link Answer.InDoubt}. */
  record XaRecover() implements Request {}

  /** Holds the tag for as long as the link lasts. Refused with 2271, 2345 or 2350. */
  record HoldTag(ConnectionTag tag) implements Request {}

  /** Answers {@link Event.Bind}. It overtakes the calls that are held, and gets no reply. */
  record Bound() implements Request {}

  /**
   * Makes this connection the sending end of a receiver channel, in place of the same sender's
   * earlier one. Answered by {@link Answer.LastBatch}.
   *
   * @param senderStoreId tells this sender's batches from those of any other
   */
  record OpenChannel(String channel, String senderName, UUID senderStoreId) implements Request {}

  /**
   * Delivers a channel's batch as one unit of work. If it is refused, none of it has arrived.
   *
   * @param batchId not zero, and not that of the batch before
   */
  record Transfer(long batchId, List<Shipment> shipments) implements Request {}

  /** COMMIT is in one phase with the flag {@code TMONEPHASE}. */
  enum XaVerb {
    START,
    END,
    PREPARE,
    COMMIT,
    ROLLBACK,
    FORGET
  }
}
