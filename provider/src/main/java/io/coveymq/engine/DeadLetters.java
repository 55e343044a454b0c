package io.coveymq.engine;

import io.coveymq.catalog.Catalog;
import io.coveymq.catalog.QueueDefinition;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.MqMessage;
import io.coveymq.mqi.Mqmd;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Mqrr;
import io.coveymq.mqi.Names;
import io.coveymq.mqi.Reason;
import io.coveymq.mqi.Received;
import io.coveymq.mqi.Utf8;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts messages that have nowhere else to go on a backout or dead-letter queue, with the cause. */
record DeadLetters(Catalog catalog, GroupLedger group, StepClock clock, Puts puts) {
  private static final Logger LOG = LoggerFactory.getLogger(DeadLetters.class);
  private static final String BY = "JMS_Covey_DeadLetterBy";

  String queueName() {
    String named = catalog.manager().deadLetterQueue();
    return catalog.find(named) != null ? named : Catalog.DEAD_LETTER_QUEUE;
  }

  /**
   * Puts what an agent or channel could not deliver. It is sent away only once, or two queue
   * managers could trade it for ever.
   */
  Mqrr putUndeliverable(Received original, Mqrr why, String mover, UnitOfWork unit) {
    Mqor queue = Mqor.queue(queueName());
    if (readableProperties(original.message()).containsKey(BY) && !staysHere(queue)) {
      queue = Mqor.queue(Catalog.DEAD_LETTER_QUEUE);
      if (!staysHere(queue)) {
        return Mqrr.failed(
            Reason.Q_TYPE_ERROR,
            "it is a dead letter already, and %s is a transmission queue; set DEADQ to a normal local queue"
                .formatted(queue));
      }
    }
    return put(queue, original, why, mover, unit);
  }

  boolean arePrivate(List<Mqor> names) {
    return names.stream().allMatch(name -> Reach.isPrivate(name, catalog));
  }

  /** Runs an action that puts to these names: now if it can, or else in the next turn. */
  void whenReachable(List<Mqor> names, Runnable action) {
    if (group.mustWait() && !arePrivate(names)) {
      group.inTurn(action);
    } else {
      action.run();
    }
  }

  /** Returns whether the queue took it. */
  boolean put(Mqor queue, Received original, Mqrr why, @Nullable UnitOfWork unit) {
    return put(queue, original, why, "", unit).isOk();
  }

  /** Names the agent or channel that could not deliver it, unless that is empty. */
  private Mqrr put(
      Mqor queue, Received original, Mqrr why, String mover, @Nullable UnitOfWork unit) {
    Mqrr result;
    try {
      result = puts.putOwn(queue, annotate(original, why, mover), original.userId(), "", unit);
    } catch (MqException e) {
      result = Mqrr.failed(e);
    }
    String id = Names.quote(original.message().descriptor().messageId().toString());
    String from = Names.quote(original.destination().toString());
    if (result.isOk()) {
      LOG.warn("COV2001 Moved {} for {} to {}: {}", id, from, queue, Names.quote(why.detail()));
    } else {
      LOG.error("COV2002 Cannot move {} for {} to {}: {}", id, from, queue, result.detail());
    }
    return result;
  }

  private boolean staysHere(Mqor name) {
    try {
      QueueDefinition target = catalog.resolve(name).target();
      return target != null && !target.transmission();
    } catch (MqException unresolved) {
      return false;
    }
  }

  /** The dead letter neither expires nor causes its reports a second time. */
  private MqMessage annotate(Received original, Mqrr why, String mover) {
    MqMessage message = original.message();
    Map<String, @Nullable Object> properties = new LinkedHashMap<>(readableProperties(message));
    properties.put("JMS_Covey_DeadLetterReason", why.reason().code());
    properties.put("JMS_Covey_DeadLetterCause", Utf8.mend(why.detail()));
    properties.put("JMS_Covey_DeadLetterDestination", original.destination().toString());
    properties.put("JMS_Covey_DeadLetterTime", clock.nowMillis());
    if (!mover.isEmpty()) {
      properties.put("JMS_Covey_DeadLetterQueue", original.destination().objectName());
      properties.put("JMS_Covey_DeadLetterQueueManager", original.destination().queueManagerName());
      properties.put(BY, mover);
    }
    Mqmd descriptor = message.descriptor().toBuilder().expiresAtMillis(0).report(0).build();
    return MqMessage.of(descriptor, properties, message.body());
  }

  /** Properties that nobody can decode must not keep a message, and all behind it, in the way. */
  private static Map<String, @Nullable Object> readableProperties(MqMessage message) {
    try {
      return message.properties();
    } catch (MqException malformed) {
      return Collections.emptyMap();
    }
  }
}
