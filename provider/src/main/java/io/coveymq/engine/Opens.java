package io.coveymq.engine;

import io.coveymq.catalog.Authority;
import io.coveymq.catalog.Catalog;
import io.coveymq.catalog.Profile;
import io.coveymq.catalog.QueueDefinition;
import io.coveymq.catalog.QueueType;
import io.coveymq.mqi.CloseOption;
import io.coveymq.mqi.CompCode;
import io.coveymq.mqi.Completion;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.MqId;
import io.coveymq.mqi.Mqod;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Mqrr;
import io.coveymq.mqi.Names;
import io.coveymq.mqi.ObjectType;
import io.coveymq.mqi.OpenOption;
import io.coveymq.mqi.Reason;
import io.coveymq.protocol.Answer;
import io.coveymq.protocol.Request;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Opens and closes queues, topics and distribution lists. */
final class Opens {
  private final Queues queues;
  private final Catalog catalog;
  private final Guard guard;

  Opens(Queues queues, Guard guard) {
    this.guard = guard;
    this.queues = queues;
    this.catalog = queues.catalog;
  }

  Answer.Opened open(Session session, Request.Open request) {
    session.checkUnused(request.handle());
    Mqod descriptor = request.descriptor();
    ObjectHandle handle;
    try {
      checkOptions(descriptor, request.options());
      Mqod made = makeFromModel(session, request);
      handle = resolve(session, made != null ? made : descriptor, request.options(), made != null);
      if (handle.opened().compCode() != CompCode.FAILED) {
        claim(session, handle);
        session.add(request.handle(), handle);
      }
    } catch (MqException e) {
      int members = descriptor.destinations().size();
      return new Answer.Opened(Completion.refused(Mqrr.failed(e), members), "");
    }
    Target only = handle.list() ? null : handle.targets().get(0);
    return new Answer.Opened(handle.opened(), only == null ? "" : only.name.objectName());
  }

  /** Resolves the members for one MQPUT1, which holds nothing open. */
  ObjectHandle openOnce(Session session, Mqod descriptor) {
    descriptor.check();
    return resolve(session, descriptor, Set.of(OpenOption.OUTPUT), false);
  }

  void checkHandleLimit(Session session, int more) {
    if (session.handleWeight() + more > catalog.manager().maxHandles()) {
      throw new MqException(
          Reason.HANDLE_NOT_AVAILABLE,
          "the session has all of its "
              + catalog.manager().maxHandles()
              + " handles in use; close some, or raise MAXHANDS");
    }
  }

  /** Throws, leaving the object open, if the option does not suit it. */
  void close(Session session, ObjectHandle handle, CloseOption option) {
    Target only = handle.list() ? null : handle.targets().get(0);
    LocalQueue queue = only == null || only.resolution.remote() ? null : only.queue;
    boolean delete = queue != null && handle.madeQueue() && queue.definition.temporaryDynamic();
    if (!delete && option != CloseOption.NONE) {
      checkDeletable(queue, option);
      guard.check(session.connection, Authority.DLT, Objects.requireNonNull(only));
      delete = true;
    }
    for (Target target : handle.targets()) {
      if (target != null && target.queue != null) {
        target.queue.access.outputHandles -= handle.options().contains(OpenOption.OUTPUT) ? 1 : 0;
        if (handle.isForInput()) {
          target.queue.access.closeInput(session, handle.isExclusive());
        }
      }
    }
    if (delete && queue != null && !queue.deleted) {
      catalog.delete(queue.key);
    }
  }

  private ObjectHandle resolve(
      Session session, Mqod descriptor, Set<OpenOption> options, boolean madeQueue) {
    List<Mqor> members = descriptor.destinations();
    List<@Nullable Target> targets = new ArrayList<>(members.size());
    List<Mqrr> responses = new ArrayList<>(members.size());
    int opened = 0;
    int remote = 0;
    for (Mqor member : members) {
      try {
        checkHandleLimit(session, opened + 1);
        authorize(session, member, options);
        Target target = guard.open(session.connection, member);
        if (descriptor.isList() && member.type() == ObjectType.QUEUE && target.queue == null) {
          throw new MqException(
              Reason.ALIAS_BASE_Q_TYPE_ERROR, member + " is an alias of a topic, not of a queue");
        }
        opened++;
        remote += target.resolution.remote() ? 1 : 0;
        targets.add(target);
        responses.add(Mqrr.OK);
      } catch (MqException e) {
        targets.add(null);
        responses.add(Mqrr.failed(e));
      }
    }
    Completion completion = Completion.of(descriptor.isList(), responses, remote);
    Target first = targets.get(0);
    if (!descriptor.isList() && first != null && first.queue != null) {
      Mqor queue = first.resolution.destination();
      completion =
          completion.resolvedTo(
              first.resolution.remote()
                  ? queue
                  : Mqor.queue(queue.objectName(), catalog.manager().name()));
    }
    boolean shareable = first == null || first.queue == null || first.queue.definition.shareable();
    return new ObjectHandle(
        descriptor.isList(), targets, completion, options, madeQueue, shareable);
  }

  private void authorize(Session session, Mqor name, Set<OpenOption> options) {
    if (guard.isExempt(session.connection)) {
      return;
    }
    for (OpenOption option : options) {
      Authority needed =
          switch (option) {
            case OUTPUT -> Authority.PUT;
            case BROWSE -> Authority.BROWSE;
            case INPUT_SHARED, INPUT_EXCLUSIVE -> Authority.GET;
          };
      guard.check(session.connection, needed, name);
    }
  }

  private static void claim(Session session, ObjectHandle handle) {
    for (Target target : handle.targets()) {
      if (target == null) {
        continue;
      }
      if (handle.isForInput() || handle.options().contains(OpenOption.BROWSE)) {
        LocalQueue queue = target.localQueue();
        if (handle.isForInput()) {
          queue.access.openInput(session, handle.isExclusive());
        }
      }
      if (target.queue != null && handle.options().contains(OpenOption.OUTPUT)) {
        target.queue.access.outputHandles++;
      }
    }
  }

  /** If the descriptor names a model queue, makes a queue from it and describes that. */
  private @Nullable Mqod makeFromModel(Session session, Request.Open request) {
    Mqod descriptor = request.descriptor();
    String manager = descriptor.queueManagerName();
    QueueDefinition model =
        descriptor.type() == ObjectType.QUEUE ? catalog.find(descriptor.objectName()) : null;
    if (model == null || model.type() != QueueType.MODEL || !catalog.isOwnName(manager)) {
      return null;
    }
    authorize(session, Mqor.queue(model.name()), request.options());
    checkHandleLimit(session, 1);
    // An open whose answer was lost comes again, and must find the queue that it made.
    long origin = MqId.of(session.connection.id + ":" + request.handle()).fingerprint();
    String name = dynamicName(descriptor, origin);
    LocalQueue earlier = queues.find(name, model.asDynamic(name).shared());
    if (earlier != null
        && earlier.origin == origin
        && session.connection.userId.equals(earlier.maker)) {
      return Mqod.queue(name);
    }
    if (catalog.find(name) != null) {
      // After a restart, or on another member, nothing shows who made the queue of that name.
      name = dynamicName(descriptor, MqId.generate().fingerprint());
    }
    if (Names.isTemporary(name) || catalog.find(name) != null) {
      throw new MqException(
          Reason.OBJECT_ALREADY_EXISTS, "the name " + name + " is taken; end it with * instead");
    }
    // A name of its own choice could be one that others are about to send to.
    if (!model.temporaryDynamic() || name.equals(descriptor.dynamicQueueName())) {
      guard.check(session.connection, Authority.CRT, Profile.queue(name));
    }
    QueueDefinition made = model.asDynamic(name);
    catalog.define(made);
    LocalQueue queue = Objects.requireNonNull(queues.find(name, made.shared()));
    queue.maker = session.connection.userId;
    queue.origin = origin;
    return Mqod.queue(name);
  }

  private static String dynamicName(Mqod descriptor, long unique) {
    String asked = descriptor.dynamicQueueName();
    return Names.checkQueue(
        asked.endsWith("*")
            ? asked.substring(0, asked.length() - 1)
                + HexFormat.of().withUpperCase().toHexDigits(unique)
            : asked);
  }

  private static void checkOptions(Mqod descriptor, Set<OpenOption> options) {
    descriptor.check();
    if (descriptor.isList() && !options.equals(Set.of(OpenOption.OUTPUT))) {
      throw new MqException(Reason.OPTIONS_ERROR, "a list can be opened for OUTPUT only");
    }
    if (options.isEmpty()
        || options.containsAll(Set.of(OpenOption.INPUT_SHARED, OpenOption.INPUT_EXCLUSIVE))) {
      throw new MqException(
          Reason.OPTIONS_ERROR, "give at least one open option, and at most one for input");
    }
  }

  private static void checkDeletable(@Nullable LocalQueue queue, CloseOption option) {
    if (queue == null || !queue.definition.permanentDynamic()) {
      throw new MqException(
          Reason.OPTION_NOT_VALID_FOR_TYPE, option + " applies only to a dynamic queue");
    }
    if (queue.uncommitted() > 0 || (option == CloseOption.DELETE && queue.depth() > 0)) {
      throw new MqException(
          Reason.Q_NOT_EMPTY, "queue " + queue.key + " holds messages or uncommitted work");
    }
  }
}
