package io.coveymq.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.coveymq.client.FaultyProxy.Fault;
import io.coveymq.mqi.CommandResult;
import io.coveymq.mqi.MqConnection;
import io.coveymq.mqi.MqConsumer;
import io.coveymq.mqi.MqObject;
import io.coveymq.mqi.MqSession;
import io.coveymq.mqi.Mqod;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Mqpmo;
import io.coveymq.mqi.OpenOption;
import io.coveymq.mqi.Settlement;
import io.coveymq.mqi.Source;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls that were carried out without a durable trace, and whose answers were lost. */
class LostAnswerTest extends ServerBehindProxy {
  private static final Mqor TOPIC = Mqor.topic("prices");

  @Test
  void aSubscriberDoesNotGetAPersistentMessageOnBothSidesOfARestart() throws Exception {
    MqSession session = sessionWhoseAnswersAreLost();
    MqConsumer before = subscribe();
    var put = inBackground(() -> session.put1(Mqod.of(TOPIC), persistent("1"), Mqpmo.DEFAULT));
    assertThat(next(before, Settlement.AT_ONCE)).isEqualTo("1");

    MqConsumer after = restartAndSubscribe();

    assertThat(put.get().completion().isOk()).isTrue();
    session.put1(Mqod.of(TOPIC), persistent("2"), Mqpmo.DEFAULT).completion().orThrow();
    assertThat(next(after, Settlement.AT_ONCE)).isEqualTo("2");
  }

  @Test
  void aCommitThatOnlyASubscriberSawIsKnownAfterARestart() throws Exception {
    MqConnection connection = connect();
    MqSession session = connection.openSession();
    MqConsumer before = subscribe();
    session.put1(Mqod.of(TOPIC), persistent("1"), SYNCPOINT).completion().orThrow();
    proxy.replies.fault.set(Fault.SWALLOW);
    var commit =
        inBackground(
            () -> {
              session.commit();
              return "committed";
            });
    assertThat(next(before, Settlement.AT_ONCE)).isEqualTo("1");

    restart();

    assertThat(commit.get()).isEqualTo("committed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"MINE", "MINE.*"})
  void anOpenOfAModelThatIsSentAgainMakesOneQueue(String name) {
    mqsc("DEFINE QMODEL(M) DEFTYPE(PERMDYN)");
    MqConnection connection = connect();
    MqSession session = connection.openSession();
    catchUp(connection);
    proxy.replies.fault.set(Fault.CUT);

    MqObject made = session.open(Mqod.queue("M").withDynamicQueueName(name), OpenOption.OUTPUT);

    assertThat(made.opened().isOk()).isTrue();
    List<CommandResult> results = manager.command("DISPLAY QLOCAL(MINE*)");
    assertThat(results.get(0).rows()).hasSize(1);
  }

  @Test
  void anOpenThatLeavesTheNameToTheQueueManagerSucceedsAcrossARestart() throws Exception {
    mqsc("DEFINE QMODEL(M) DEFTYPE(PERMDYN)");
    MqSession session = sessionWhoseAnswersAreLost();
    Mqod model = Mqod.queue("M").withDynamicQueueName("MINE.*");
    var open = inBackground(() -> session.open(model, OpenOption.OUTPUT));
    eventually(() -> !manager.command("DISPLAY QLOCAL(MINE*)").get(0).rows().isEmpty());

    restart();

    open.get().opened().orThrow();
    assertThat(open.get().resolvedName()).startsWith("MINE.");
  }

  private MqSession sessionWhoseAnswersAreLost() {
    MqConnection connection = connect();
    MqSession session = connection.openSession();
    catchUp(connection);
    proxy.replies.fault.set(Fault.SWALLOW);
    return session;
  }

  /** The subscriber is there before the proxy lets its client back in. */
  private MqConsumer restartAndSubscribe() {
    stop();
    start(directory.resolve("data"));
    MqConsumer subscriber = subscribe();
    proxy.redirect(listener.port());
    return subscriber;
  }

  private MqConsumer subscribe() {
    return connect(Transport.EMBEDDED).openSession().consume(Source.of(TOPIC, ""));
  }
}
