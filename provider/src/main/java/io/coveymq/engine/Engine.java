package io.coveymq.engine;

import io.coveymq.catalog.Catalog;
import io.coveymq.catalog.Users;
import io.coveymq.journal.Store;
import io.coveymq.mqi.CommandResult;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Reason;
import io.coveymq.mqsc.Caller;
import io.coveymq.mqsc.Interpreter;
import io.coveymq.mqsc.Statement;
import io.coveymq.protocol.Answer;
import io.coveymq.protocol.Call;
import io.coveymq.protocol.Event;
import io.coveymq.protocol.Request;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The queue manager's parts, and the steps that drive them. It has no lock and no thread. */
final class Engine {
  private static final long SWEEP_MILLIS = 200;
  private static final String GROUP_KEY = "group";

  final UUID runId = UUID.randomUUID();
  final Outbox outbox = new Outbox();
  final Identity identity;
  final Users users;
  final SignOns signOns;
  final Guard guard;
  final StepClock clock;
  final Ledger ledger;
  final Claims claims;
  final Home shared;
  final Messages messages;
  final Queues queues;
  final Topics topics;
  final DuplicateKeys duplicateKeys;
  final Outcomes outcomes;
  final Delegations delegations;
  final Commits commits;
  final Reporter reporter;
  final Poison poison;
  final Backouts backouts;
  final Branches branches;
  final Gets gets;
  final Connections connections;
  final Admission admission;
  final Turns turns;
  final DueReports reports;
  final Puts puts;
  final DeadLetters deadLetters;
  final Tags tags;
  final Moving moving;

  /** The group that it was last in. */
  volatile @Nullable UUID groupId;

  private final Home own = new Home(null);
  private final Store store;
  private final Temporaries temporaries;
  private final Dispatcher dispatcher;
  private final Calls calls;
  private final Interpreter interpreter;
  private final UnitOfWork interrupted;
  private long sweptAtMillis;

  Engine(Store store, InstantSource time, @Nullable String name, @Nullable String groupName) {
    this.store = store;
    Store.Contents contents = store.takeContents();
    Map<String, byte[]> values = contents.values();
    var group = new GroupLedger(groupName);
    ledger = new Ledger(store, group);
    claims = new Claims(group);
    shared = new Home(claims);
    clock = new StepClock(time);
    identity = Identity.establish(ledger, values, name);
    reports = new DueReports(ledger, clock);
    messages = new Messages(ledger, clock, reports);
    String ownName = identity.name();
    queues = new Queues(seer -> new Catalog(store, values, ownName, seer), messages, own, shared);
    Catalog catalog = queues.catalog;
    if (groupName != null) {
      catalog.joinGroup(groupName, group);
      byte[] stored = values.get(GROUP_KEY);
      groupId = stored == null ? null : UUID.fromString(Ledger.openRecord(stored).getString());
    }
    users = catalog.users();
    topics = new Topics(queues, ledger, values);
    temporaries = new Temporaries(queues, topics, clock);
    signOns = new SignOns(users, time);
    guard = new Guard(queues, temporaries);
    duplicateKeys = new DuplicateKeys(ledger, clock, values);
    outcomes = new Outcomes(ledger, clock, values);
    delegations = new Delegations(ledger, identity.storeId());
    commits = new Commits(ledger, messages, duplicateKeys, delegations);
    puts = new Puts(queues, topics, temporaries, ledger, messages, duplicateKeys, commits, guard);
    deadLetters = new DeadLetters(catalog, group, clock, puts);
    reporter = new Reporter(reports, deadLetters, commits, ledger, values);
    poison = new Poison(ledger, messages, reports, deadLetters, commits);
    backouts = new Backouts(group, messages, duplicateKeys, poison);
    var inGroup = new GroupBranches(group, delegations, duplicateKeys);
    branches = new Branches(ledger, clock, commits, backouts, outcomes, delegations, inGroup);
    gets = new Gets(queues, topics, temporaries, messages, ledger, guard);
    var opens = new Opens(queues, guard);
    tags = new Tags(group, claims, branches, ownName);
    connections =
        new Connections(opens, gets, backouts, branches, outcomes, temporaries, tags, group);
    dispatcher = new Dispatcher(own.agenda(), ledger, clock);
    moving = new Moving(this, time, values);
    calls =
        new Calls(
            connections,
            opens,
            puts,
            gets,
            queues,
            guard,
            temporaries,
            commits,
            backouts,
            tags,
            branches,
            outcomes,
            moving.receivers,
            ledger,
            clock);
    admission = new Admission(group, catalog, branches);
    turns = new Turns(this);
    var clients = new ClientAdministration(connections, topics, queues);
    interpreter =
        new Interpreter(
            catalog, new Administration(queues, messages, branches, turns, clients, moving));
    interrupted =
        new Recovery(store, this::queueByKey, messages).run(contents, this::restore, duplicateKeys);
  }

  /** Comes after the attempt to join the group, since a backout queue may be shared. */
  void backOutInterrupted() {
    backouts.abandon(interrupted, "its consumer's queue manager failed");
  }

  void beginStep() {
    clock.advance();
  }

  /** Returns whether the step's events wait for a sync. */
  boolean endStep() {
    reporter.send();
    dispatcher.serveAgenda();
    boolean inTurn = ledger.group.isInTurn();
    ledger.group.enter(GroupLedger.Phase.BETWEEN_TURNS);
    return outbox.endStep(ledger.endBatch(), store.durablePosition(), inTurn);
  }

  /**
   * Notes that this is its group from now on, unless the former one has yet to decide some work.
   */
  void adoptGroup(UUID id) {
    if (!id.equals(groupId) && delegations.waiting().isEmpty()) {
      groupId = id;
      ledger.putValue(GROUP_KEY, Ledger.newRecord().putString(id.toString()));
    }
  }

  /** The user has been authenticated. */
  void signOn(Connection connection, long callId, Request.Connect request, String userId) {
    connections.whenEndable(
        request.connectionId(),
        () -> {
          if (connection.ended || connection.signedOn) {
            return;
          }
          try {
            if (!connection.privileged) {
              guard.checkConnect(userId);
            }
            connections.signOn(connection, request, userId);
            var answer =
                new Answer.Connected(
                    identity.name(),
                    identity.storeId(),
                    runId,
                    groupId,
                    queues.catalog.group().isAway());
            connection.send(new Event.Reply(callId, answer), true);
          } catch (MqException e) {
            refuse(connection, callId, e);
          }
        });
  }

  /** Answers the call of a connection that is not signed on, and ends the link. */
  void refuse(Connection connection, long callId, MqException why) {
    connection.send(new Event.Reply(callId, new Answer.Refused(why.reason(), why.detail())), false);
    connections.end(connection, false);
    connection.line.end();
  }

  void carryOut(Connection connection, List<Call> batch) {
    for (Call call : batch) {
      if (!isOpen(connection, call)) {
        return;
      }
      if (ledger.group.isConfigured()) {
        admission.submit(connection, call, () -> calls.carryOut(connection, call));
      } else {
        calls.carryOut(connection, call);
      }
    }
  }

  void runScript(Connection connection, Call call, List<Statement> script) {
    if (isOpen(connection, call)) {
      admission.submit(connection, call, () -> answerScript(connection, call.id(), script));
    }
  }

  /** The connection serves this one script, and is never signed on. */
  void runAsOperator(Connection connection, List<Statement> script) {
    connection.privileged = true;
    connections.attach(connection);
    ledger.group.inTurn(
        () -> {
          answerScript(connection, 0, script);
          connections.end(connection, true);
        });
  }

  /** Does what time has made due. Returns whether there is more to do at once. */
  boolean tick() {
    if (Math.abs(clock.nowMillis() - sweptAtMillis) >= SWEEP_MILLIS) {
      sweptAtMillis = clock.nowMillis();
      branches.enforceTimeouts();
      temporaries.sweep();
      outcomes.sweep();
      duplicateKeys.trim();
    }
    dispatcher.tick();
    return messages.tick(own.timers());
  }

  boolean hasUnfinishedSearch() {
    return dispatcher.hasUnfinishedSearch();
  }

  /** Whether a stop would lose a message. */
  boolean holdsVolatileMessages() {
    return Stream.concat(queues.all(), topics.queues())
        .filter(queue -> !queue.shared)
        .flatMap(queue -> queue.lanes.snapshot().stream())
        .anyMatch(entry -> !entry.isDurable());
  }

  private void answerScript(Connection connection, long callId, List<Statement> script) {
    Caller caller = guard.caller(connection);
    List<CommandResult> results =
        script.stream().map(command -> interpreter.run(command, caller)).toList();
    gets.recallInvalid();
    connection.send(new Event.Reply(callId, new Answer.Commanded(results)), true);
  }

  private void restore(Branch branch) {
    if (branch.state == Branch.State.IN_TRANSIT) {
      moving.batches.restore(branch);
    } else {
      branches.restore(branch);
    }
  }

  private boolean isOpen(Connection connection, Call call) {
    if (!connection.signedOn) {
      refuse(connection, call.id(), new MqException(Reason.HCONN_ERROR, "connect first"));
    }
    return !connection.ended;
  }

  private @Nullable LocalQueue queueByKey(String key) {
    LocalQueue queue = queues.find(key, false);
    return queue != null ? queue : topics.findQueue(key);
  }
}
