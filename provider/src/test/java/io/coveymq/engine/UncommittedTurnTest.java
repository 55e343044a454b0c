package io.coveymq.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.coveymq.group.GroupSettings;
import io.coveymq.group.MemoryDatabase;
import io.coveymq.journal.MemoryStore;
import io.coveymq.journal.Store;
import io.coveymq.mqi.CommandResult;
import io.coveymq.mqi.MqMessage;
import io.coveymq.mqi.Mqmd;
import io.coveymq.mqi.Mqod;
import io.coveymq.protocol.Call;
import io.coveymq.protocol.Event;
import io.coveymq.protocol.Request;
import io.coveymq.protocol.Service;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls that arrive after a turn has run, and before the database has committed it. */
class UncommittedTurnTest {
  private static final long PING = 3;

  private final String name = UUID.randomUUID().toString();
  private final MemoryDatabase database = MemoryDatabase.named(name);
  private final Queue<Runnable> beforeEachCommit = new ConcurrentLinkedQueue<>();
  private final QueueManager member =
      QueueManager.start(watchedStore(), "QM1", GroupSettings.of("QSG1", "mem:" + name));

  private static final class Sink implements Service.EventSink {
    volatile long lastAnswered;
    volatile boolean cut;

    @Override
    public void send(List<Event> events) {
      events.forEach(event -> lastAnswered = ((Event.Reply) event).callId());
    }

    @Override
    public void close() {
      cut = true;
    }
  }

  @AfterEach
  void stop() {
    member.close();
    database.discard();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aReplyVouchesForASilentPutOnlyIfItsTurnCommits(boolean commits) {
    assertThat(member.command("DEFINE QLOCAL(A) QSGDISP(SHARED)")).allMatch(CommandResult::ok);
    var sink = new Sink();
    Service.Endpoint link = member.attach(sink);
    link.submit(
        List.of(new Call(1, 0, true, new Request.Connect(UUID.randomUUID(), "", "", false))));
    member.sync();
    await().until(() -> sink.lastAnswered == 1);
    var put = Request.Put.plain(Mqod.queue("A"), MqMessage.of(Mqmd.DEFAULT, "x").encode(), "");

    // The put comes too late for one turn, and so is carried out in the next.
    beforeEachCommit.addAll(
        List.of(
            () -> link.submit(List.of(new Call(2, 1, false, put))),
            () -> {
              link.submit(List.of(new Call(PING, 0, true, new Request.Ping())));
              if (!commits) {
                database.failNextCommit("QM1");
              }
            }));

    await().until(() -> sink.cut || sink.lastAnswered == PING);
    assertThat(sink.lastAnswered == PING).isEqualTo(commits);
  }

  /** A member syncs its store between running a turn and committing it. */
  private Store watchedStore() {
    Store real = new MemoryStore(1 << 20);
    return (Store)
        Proxy.newProxyInstance(
            Store.class.getClassLoader(),
            new Class<?>[] {Store.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("sync")
                  && Thread.currentThread().getName().endsWith("-group")
                  && !beforeEachCommit.isEmpty()) {
                beforeEachCommit.remove().run();
              }
              return method.invoke(real, arguments);
            });
  }
}
