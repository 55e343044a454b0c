package io.coveymq.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.coveymq.client.FaultyProxy.Fault;
import io.coveymq.mqi.MqBrowser;
import io.coveymq.mqi.MqConnection;
import io.coveymq.mqi.MqConsumer;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.MqMessage;
import io.coveymq.mqi.MqObject;
import io.coveymq.mqi.MqSession;
import io.coveymq.mqi.Mqod;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Mqpmo;
import io.coveymq.mqi.Mqrr;
import io.coveymq.mqi.ObjectType;
import io.coveymq.mqi.OpenOption;
import io.coveymq.mqi.Pacing;
import io.coveymq.mqi.PutResult;
import io.coveymq.mqi.Reason;
import io.coveymq.mqi.Received;
import io.coveymq.mqi.Settlement;
import io.coveymq.mqi.Source;
import io.coveymq.wire.TcpLink;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReconnectionTest extends ServerBehindProxy {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anInterruptedPutHappensOnce(boolean replyIsLost) {
    MqObject list = connect().openSession().open(Mqod.list("A", "B"), OpenOption.OUTPUT);
    (replyIsLost ? proxy.replies : proxy.requests).fault.set(Fault.CUT);

    assertThat(list.put(persistent("1"), Mqpmo.DEFAULT).completion().knownCount()).isEqualTo(2);

    assertThat(proxy.links).hasValue(2);
    assertThat(drain("A")).containsExactly("1");
    assertThat(drain("B")).containsExactly("1");
  }

  @Test
  void aLostReplyStillTellsWhichMembersFailed() {
    mqsc("ALTER QLOCAL(B) PUT(DISABLED)");
    MqSession session = connect().openSession();
    proxy.replies.fault.set(Fault.CUT);

    PutResult put = session.put1(Mqod.list("A", "B"), persistent("1"), Mqpmo.DEFAULT);

    assertThat(put.completion().responses())
        .extracting(Mqrr::reason)
        .containsExactly(Reason.NONE, Reason.PUT_INHIBITED);
    assertThat(drain("A")).containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPersistentPutHappensOnceAcrossARestart(boolean replyIsLost) throws Exception {
    Future<PutResult> put = putAndRestart(persistent("1"), replyIsLost);

    assertThat(put.get().completion().isOk()).isTrue();
    assertThat(drain("A")).containsExactly("1");
  }

  @Test
  void aNonPersistentPutIsNotSentAgainAfterARestart() {
    Future<PutResult> put = putAndRestart(notPersistent("1"), true);

    assertThat(catchThrowableOfType(Exception.class, put::get))
        .hasMessageContaining(Reason.CALL_INTERRUPTED.label());
    assertThat(drain("A")).isEmpty();
  }

  @Test
  void aCommitWhoseReplyIsLostSucceeds() {
    MqSession session = connect().openSession();
    session.put1(Mqod.queue("A"), persistent("1"), SYNCPOINT);
    proxy.replies.fault.set(Fault.CUT);

    session.commit();

    assertThat(proxy.links).hasValue(2);
    assertThat(drain("A")).containsExactly("1");
  }

  @Test
  void aCommitThatNeverArrivedIsBackedOut() {
    MqSession session = connect().openSession();
    session.put1(Mqod.queue("A"), persistent("1"), SYNCPOINT);
    session.commit();
    session.put1(Mqod.queue("A"), persistent("2"), SYNCPOINT);
    proxy.requests.fault.set(Fault.CUT);

    assertFails(Reason.BACKED_OUT, session::commit);

    assertThat(drain("A")).containsExactly("1");
  }

  @Test
  void aBreakDoomsTheWholeUnitOfWorkAndNoLaterOne() {
    MqConnection connection = connect();
    MqSession session = connection.openSession();
    session.put1(Mqod.queue("A"), persistent("before"), SYNCPOINT);
    cutAndResume(connection);
    session.put1(Mqod.queue("A"), persistent("after"), SYNCPOINT);

    assertThat(assertFails(Reason.BACKED_OUT, session::commit).getCause())
        .hasMessageStartingWith(Reason.CONNECTION_BROKEN.label());

    session.put1(Mqod.queue("A"), persistent("next"), SYNCPOINT);
    session.commit();
    assertThat(drain("A")).containsExactly("next");
  }

  @Test
  void aBackoutSucceedsThroughABreakAndTheMessageComesAgain() {
    fill("A", "1");
    MqConnection connection = connect();
    MqSession session = connection.openSession();
    MqConsumer consumer = session.consume(Source.queue("A"));
    next(consumer, Settlement.SYNCPOINT);
    catchUp(connection);
    proxy.requests.fault.set(Fault.CUT);

    session.backout();

    assertThat(consumer.get(WAIT_MILLIS, Settlement.SYNCPOINT).redelivered()).isTrue();
    session.commit();
    assertThat(drain("A")).isEmpty();
  }

  @Test
  void aListenersMessageIsNotHandedOverTwiceWhenItsAcknowledgementIsLost() {
    fill("A", "1", "2");
    MqConnection connection = connect();
    MqSession session = connection.openSession();
    MqConsumer consumer = session.consume(Source.queue("A"));
    next(consumer, Settlement.SYNCPOINT);
    cutAndResume(connection);

    session.acknowledge(Settlement.AT_ONCE);

    assertThat(next(consumer, Settlement.AT_ONCE)).isEqualTo("2");
    consumer.close();
    assertThat(drain("A")).isEmpty();
  }

  @Test
  void allThatWasOpenComesBackAfterARestart() throws Exception {
    MqConnection connection = connect();
    List<MqException> failures = new CopyOnWriteArrayList<>();
    connection.onFailure(failures::add);
    connection.setClientId("shop");
    MqSession session = connection.openSession();
    Mqor temporary = connection.createTemporary(ObjectType.QUEUE);
    MqObject output = session.open(Mqod.of(temporary), OpenOption.OUTPUT);
    MqConsumer consumer = connection.openSession().consume(Source.of(temporary, ""));
    Future<String> waiting = inBackground(() -> next(consumer, Settlement.AT_ONCE));

    restart();
    output.put(persistent("1"), Mqpmo.DEFAULT).completion().orThrow();

    assertThat(waiting.get()).isEqualTo("1");
    assertFails(Reason.ALREADY_CONNECTED, () -> connect().setClientId("shop"));
    assertThat(failures).isEmpty();
  }

  @Test
  void aBrowserGoesOnWhereItWas() {
    fill("A", numbers(1500).toArray(String[]::new));
    MqConnection connection = connect();
    MqBrowser browser = connection.openSession().browse(Source.queue("A"));
    List<String> seen = new ArrayList<>(List.of(browser.next().message().text()));

    cutAndResume(connection);

    for (Received got; (got = browser.next()) != null; ) {
      seen.add(got.message().text());
    }
    assertThat(seen).isEqualTo(numbers(1500));
  }

  @Test
  void handlesOnAQueueThatWentDuringTheBreakSaySo() {
    MqConnection connection = connect();
    MqSession session = connection.openSession();
    MqObject output = session.open(Mqod.queue("A"), OpenOption.OUTPUT);
    MqConsumer consumer = session.consume(Source.queue("A"));
    stop();
    start(directory.resolve("data"));
    mqsc("DELETE QLOCAL(A)");
    proxy.redirect(listener.port());

    assertThat(output.put(persistent("1"), Mqpmo.DEFAULT).completion().reason())
        .isEqualTo(Reason.OBJECT_CHANGED);
    assertFails(Reason.UNKNOWN_OBJECT_NAME, () -> next(consumer, Settlement.AT_ONCE));

    mqsc("DEFINE QLOCAL(A)");
    fill("A", "2");
    assertThat(next(consumer, Settlement.AT_ONCE)).isEqualTo("2");
  }

  @Test
  void theNextAddressIsTriedWhenConnectingAndAfterABreak() {
    try (var second = new FaultyProxy(listener.port())) {
      proxy.redirect(0);
      MqSession session =
          connectTo("covey://" + proxy.address() + "," + second.address()).openSession();
      proxy.redirect(listener.port());
      second.redirect(0);

      session.put1(Mqod.queue("A"), persistent("1"), Mqpmo.DEFAULT).completion().orThrow();

      assertThat(List.of(proxy.links.get(), second.links.get())).containsExactly(1, 1);
    }
  }

  @Test
  void missedHeartbeatsBreakALinkThatLooksWhole() {
    MqSession session = connect("heartbeatMillis=100&connectTimeoutMillis=200").openSession();
    proxy.replies.fault.set(Fault.SWALLOW);
    inBackground(
        () -> {
          eventually(() -> proxy.links.get() > 1);
          return proxy.replies.fault.getAndSet(Fault.NONE);
        });

    session.put1(Mqod.queue("A"), persistent("1"), Mqpmo.DEFAULT).completion().orThrow();

    assertThat(drain("A")).containsExactly("1");
  }

  @Test
  void aQueueManagerWithOtherDataEndsTheConnection() throws Exception {
    MqConnection connection = connect();
    var failure = new CompletableFuture<MqException>();
    connection.onFailure(failure::complete);

    stop();
    start(directory.resolve("other"));
    proxy.redirect(listener.port());

    assertThat(failure.get()).hasMessageContaining("other data");
    assertFails(Reason.CONNECTION_BROKEN, connection::openSession);
  }

  @ParameterizedTest
  @ValueSource(strings = {"reconnect=false", "reconnectTimeoutMillis=100"})
  void givingUpEndsEveryWaitAndTellsTheListener(String option) throws Exception {
    MqConnection connection = connect(option);
    var failure = new CompletableFuture<MqException>();
    connection.onFailure(failure::complete);
    MqConsumer consumer = connection.openSession().consume(Source.queue("B"));
    proxy.requests.fault.set(Fault.SWALLOW);
    Future<PutResult> put =
        inBackground(
            () -> connection.openSession().put1(Mqod.queue("A"), persistent("1"), Mqpmo.DEFAULT));
    eventually(() -> proxy.requests.lostBytes.get() > 0);

    proxy.redirect(0);

    assertFails(
        Reason.CONNECTION_BROKEN, () -> consumer.get(MqConsumer.WAIT_UNLIMITED, Settlement.LAZY));
    assertThat(catchThrowableOfType(Exception.class, put::get))
        .hasMessageContaining(Reason.CALL_INTERRUPTED.label());
    assertThat(failure.get().reason()).isEqualTo(Reason.CONNECTION_BROKEN);
  }

  @Test
  void aCallThatTimesOutSaysWhetherItWasSentAndIsNeverSentLater() {
    MqConnection connection = connect(QUIET + "&callTimeoutMillis=300");
    MqSession session = connection.openSession();
    proxy.redirect(0);
    ThrowingCallable put = () -> session.put1(Mqod.queue("A"), persistent("1"), Mqpmo.DEFAULT);

    // Whether the first is written depends on who finds the break.
    assertThat(catchThrowableOfType(MqException.class, put).reason())
        .isIn(Reason.CALL_INTERRUPTED, Reason.CONNECTION_BROKEN);
    assertThat(assertFails(Reason.CONNECTION_BROKEN, put)).hasMessageContaining("nothing was sent");

    proxy.redirect(listener.port());
    eventually(() -> catchThrowableOfType(MqException.class, () -> catchUp(connection)) == null);
    assertThat(drain("A")).isEmpty();
  }

  @Test
  void anErrorWhileReconnectingEndsTheConnection() throws Exception {
    Route.Dialer onlyOnce =
        () -> {
          if (proxy.links.get() > 0) {
            throw new OutOfMemoryError("no room for a link");
          }
          int port = URI.create("covey://" + proxy.address()).getPort();
          return TcpLink.open(new InetSocketAddress("127.0.0.1", port), null, 20_000, 5000);
        };
    var settings = new ConnectionSettings("", "", false, 20_000, 20_000, 5000, 20_000, 20, null);
    var failure = new CompletableFuture<MqException>();
    try (MqConnection connection =
        ClientConnection.open(List.of(new Route("proxy", onlyOnce)), settings, () -> {})) {
      connection.onFailure(failure::complete);

      proxy.cut();

      assertThat(failure.get(10, TimeUnit.SECONDS)).hasMessageContaining("no room for a link");
    }
  }

  @Test
  void noAddressAnsweringIsNamedInTheError() {
    proxy.redirect(0);

    assertThat(assertFails(Reason.Q_MGR_NOT_AVAILABLE, this::connect))
        .hasMessageContaining(proxy.address());
  }

  @Test
  void randomCutsLoseDoubleAndReorderNothing() throws Exception {
    List<String> texts = numbers(1500);
    MqObject input = connect().openSession().open(Mqod.queue("A"), OpenOption.OUTPUT);
    MqSession mover = connect().openSession();
    MqConsumer source = mover.consume(Source.queue("A"));
    MqConsumer output = connect().openSession().consume(Source.queue("B"));
    Future<?> sent =
        inBackground(() -> texts.stream().map(text -> putAwaitedOrStreamed(input, text)).toList());
    Future<?> moved = inBackground(() -> texts.stream().map(text -> move(mover, source)).toList());
    var random = new Random(4);

    for (String text : texts) {
      assertThat(next(output, Settlement.AT_ONCE)).isEqualTo(text);
      if (random.nextInt(40) == 0) {
        (random.nextBoolean() ? proxy.requests : proxy.replies).fault.set(Fault.CUT);
      }
    }

    sent.get();
    moved.get();
    assertThat(proxy.links.get()).isGreaterThan(10);
  }

  private static PutResult putAwaitedOrStreamed(MqObject queue, String text) {
    MqMessage message = text.endsWith("0") ? persistent(text) : notPersistent(text);
    return queue.put(message, Mqpmo.DEFAULT, Pacing.PIPELINED);
  }

  private static String move(MqSession session, MqConsumer source) {
    while (true) {
      String text = next(source, Settlement.SYNCPOINT);
      session.put1(Mqod.queue("B"), persistent(text), SYNCPOINT, Pacing.PIPELINED);
      MqException failure = catchThrowableOfType(MqException.class, session::commit);
      if (failure == null) {
        return text;
      }
      assertThat(failure.reason()).isEqualTo(Reason.BACKED_OUT);
    }
  }

  private Future<PutResult> putAndRestart(MqMessage message, boolean replyIsLost) {
    MqObject queue = connect().openSession().open(Mqod.queue("A"), OpenOption.OUTPUT);
    FaultyProxy.Direction direction = replyIsLost ? proxy.replies : proxy.requests;
    direction.fault.set(Fault.SWALLOW);
    Future<PutResult> put = inBackground(() -> queue.put(message, Mqpmo.DEFAULT));
    eventually(() -> direction.lostBytes.get() > 0);
    restart();
    return put;
  }
}
