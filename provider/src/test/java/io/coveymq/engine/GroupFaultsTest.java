package io.coveymq.engine;

import static io.coveymq.jms.Branches.decide;
import static io.coveymq.jms.Branches.newXid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.coveymq.Covey;
import io.coveymq.group.GroupSettings;
import io.coveymq.group.MemoryDatabase;
import io.coveymq.mqi.CommandResult;
import io.coveymq.mqi.MqBrowser;
import io.coveymq.mqi.MqConnection;
import io.coveymq.mqi.MqConsumer;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.MqMessage;
import io.coveymq.mqi.MqSession;
import io.coveymq.mqi.Mqmd;
import io.coveymq.mqi.Mqod;
import io.coveymq.mqi.Mqpmo;
import io.coveymq.mqi.Persistence;
import io.coveymq.mqi.PutOption;
import io.coveymq.mqi.Reason;
import io.coveymq.mqi.Received;
import io.coveymq.mqi.Settlement;
import io.coveymq.mqi.Source;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three members work on shared and private queues at once, while their turns keep failing. */
class GroupFaultsTest {
  private static final int ROUNDS = Integer.getInteger("covey.group.rounds", 12);
  private static final List<String> NAMES = List.of("QM1", "QM2", "QM3");
  private static final Mqpmo SYNCPOINT = Mqpmo.of(PutOption.SYNCPOINT, PutOption.ALL_OR_NOTHING);
  private static final Mqmd PERSISTENT = Mqmd.builder().persistence(Persistence.PERSISTENT).build();

  private final String databaseName = UUID.randomUUID().toString();
  private final MemoryDatabase database = MemoryDatabase.named(databaseName);
  private final List<QueueManager> members = new ArrayList<>();
  private final List<MqConnection> connections = new ArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<String> sent = ConcurrentHashMap.newKeySet();
  private final AtomicLong moved = new AtomicLong();
  private volatile boolean sending = true;
  private volatile boolean moving = true;

  @TempDir Path directory;

  @AfterEach
  void stop() {
    sending = false;
    moving = false;
    connections.forEach(MqConnection::close);
    threads.shutdown();
    NAMES.forEach(name -> Embedded.stopMemory(databaseName + name));
    database.discard();
    members.forEach(member -> member.stopped().join());
  }

  @Test
  void workThatSpansPrivateAndSharedQueuesHappensOnceOrNotAtAll() throws Exception {
    NAMES.forEach(this::startMember);
    define(
        members.get(0), "QLOCAL(WORK) QSGDISP(SHARED) BOTHRESH(0)", "QLOCAL(DONE) QSGDISP(SHARED)");
    List<Future<?>> senders = new ArrayList<>();
    List<Future<?>> movers = new ArrayList<>();
    for (int i = 0; i < NAMES.size(); i++) {
      String name = NAMES.get(i);
      MqSession sender = connect(name).openSession();
      MqSession local = connect(name).openSession();
      MqSession global = connect(name).openSession();
      XAResource finisher = connect(NAMES.get((i + 1) % NAMES.size())).openSession().xaResource();
      senders.add(threads.submit(() -> send(sender, name)));
      movers.add(threads.submit(() -> move(local, consumer -> moveLocally(local, consumer))));
      movers.add(threads.submit(() -> move(global, from -> moveInBranch(global, from, finisher))));
    }

    var random = new Random(Long.getLong("covey.group.seed", 1));
    for (int round = 0; round < ROUNDS; round++) {
      long before = moved.get();
      await().pollInterval(Duration.ofMillis(5)).until(() -> moved.get() > before + 200);
      injectFault(random);
    }
    sending = false;
    finish(senders);
    await().atMost(Duration.ofMinutes(1)).until(() -> moved.get() >= sent.size());
    moving = false;
    finish(movers);

    assertThat(browse(List.of("QM1"), "WORK")).isEmpty();
    assertHoldsEachOnce(() -> browse(List.of("QM2"), "DONE"));
    assertHoldsEachOnce(() -> browse(NAMES, "SENT"));
    assertHoldsEachOnce(() -> browse(NAMES, "MOVED"));
  }

  private void injectFault(Random random) {
    String name = NAMES.get(random.nextInt(NAMES.size()));
    switch (random.nextInt(4)) {
      case 0 -> database.failNextCommit(name);
      case 1 -> database.loseNextCommitReply(name);
      case 2 -> database.expireLeases();
      default -> {
        database.setReachable(name, false);
        database.setReachable(name, true);
      }
    }
  }

  private void send(MqSession session, String prefix) {
    for (int i = 0; sending; i++) {
      String text = prefix + "-" + i;
      Mqpmo options = Mqpmo.of(PutOption.ALL_OR_NOTHING);
      if (sent.size() - moved.get() < 100
          && session
              .put1(Mqod.list("WORK", "SENT"), MqMessage.of(PERSISTENT, text), options)
              .completion()
              .isOk()) {
        sent.add(text);
      } else {
        pause();
      }
    }
  }

  private void move(MqSession session, Predicate<MqConsumer> moveOne) {
    while (moving) {
      try (MqConsumer consumer = session.consume(Source.queue("WORK"))) {
        while (moving) {
          moved.addAndGet(moveOne.test(consumer) ? 1 : 0);
        }
      } catch (MqException e) {
        assertThat(e.reason()).isNotEqualTo(Reason.CALL_INTERRUPTED);
        session.backout();
        pause();
      }
    }
  }

  private static boolean moveLocally(MqSession session, MqConsumer consumer) {
    boolean any = forward(session, consumer);
    session.commit();
    return any;
  }

  /** Prepares through one member, and decides through another. */
  private static boolean moveInBranch(MqSession session, MqConsumer consumer, XAResource finisher) {
    Xid xid = newXid();
    XAResource resource = session.xaResource();
    boolean any;
    try {
      resource.start(xid, XAResource.TMNOFLAGS);
      try {
        any = forward(session, consumer);
      } finally {
        resource.end(xid, XAResource.TMSUCCESS);
      }
      if (resource.prepare(xid) == XAResource.XA_RDONLY) {
        return false;
      }
    } catch (XAException | MqException e) {
      decide(resource, xid, false);
      throw new MqException(Reason.BACKED_OUT, e.toString());
    }
    decide(finisher, xid, true);
    return any;
  }

  private static boolean forward(MqSession session, MqConsumer consumer) {
    Received got = consumer.get(50, Settlement.SYNCPOINT);
    if (got != null) {
      session.put1(Mqod.list("DONE", "MOVED"), got.message(), SYNCPOINT).completion().orThrow();
    }
    return got != null;
  }

  private void assertHoldsEachOnce(Supplier<List<String>> texts) {
    await().ignoreExceptions().until(() -> texts.get().size() >= sent.size());
    List<String> found = texts.get();
    assertThat(found).hasSameSizeAs(sent);
    assertThat(new HashSet<>(found)).isEqualTo(sent);
  }

  private List<String> browse(List<String> names, String queue) {
    List<String> texts = new ArrayList<>();
    for (String name : names) {
      try (MqConnection connection = Covey.connect("covey:mem:" + databaseName + name);
          MqBrowser browser = connection.openSession().browse(Source.queue(queue))) {
        for (Received next = browser.next(); next != null; next = browser.next()) {
          texts.add(next.message().text());
        }
      }
    }
    return texts;
  }

  private void startMember(String name) {
    var group = GroupSettings.of("QSG1", "mem:" + databaseName);
    QueueManager member = QueueManager.start(directory.resolve(name), name, group);
    members.add(member);
    Embedded.publish(databaseName + name, member);
    define(member, "QLOCAL(SENT)", "QLOCAL(MOVED)");
  }

  private MqConnection connect(String name) {
    MqConnection connection = Covey.connect("covey:mem:" + databaseName + name);
    connections.add(connection);
    return connection;
  }

  private static void define(QueueManager member, String... queues) {
    for (String queue : queues) {
      assertThat(member.command("DEFINE " + queue)).allMatch(CommandResult::ok);
    }
  }

  private static void finish(List<Future<?>> workers) throws Exception {
    for (Future<?> worker : workers) {
      worker.get(1, TimeUnit.MINUTES);
    }
  }

  /** Keeps a worker that can do nothing from spinning. */
  private static void pause() {
    LockSupport.parkNanos(2_000_000);
  }
}
