package io.coveymq.wire;

import static io.coveymq.mqi.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import io.coveymq.Covey;
import io.coveymq.engine.QueueManager;
import io.coveymq.journal.MemoryStore;
import io.coveymq.mqi.CommandResult;
import io.coveymq.mqi.MqConnection;
import io.coveymq.mqi.MqMessage;
import io.coveymq.mqi.MqSession;
import io.coveymq.mqi.Mqmd;
import io.coveymq.mqi.Mqod;
import io.coveymq.mqi.Mqpmo;
import io.coveymq.mqi.Reason;
import io.coveymq.mqi.Settlement;
import io.coveymq.mqi.Source;
import io.coveymq.protocol.Answer;
import io.coveymq.protocol.Call;
import io.coveymq.protocol.Event;
import io.coveymq.protocol.Request;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ListenerTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final Call CONNECT =
      new Call(1, 0, true, new Request.Connect(new UUID(1, 2), "", "", false));
  private static final byte[] PING = ping();
  private static final int LONG_BYTES = 16 << 20;

  private final QueueManager manager = QueueManager.start(new MemoryStore(512 << 20), null);
  private final Listener listener = Listener.start(manager, new InetSocketAddress(LOOPBACK, 0));
  private MqConnection bystander;

  @BeforeEach
  void connectBystander() {
    manager.command("DEFINE QLOCAL(A)");
    bystander = Covey.connect("covey://127.0.0.1:" + listener.port() + "?reconnect=false");
  }

  @AfterEach
  void theBystanderIsUndisturbed() {
    try (manager;
        listener;
        MqConnection connection = bystander) {
      assertThat(connection.command("DISPLAY QMGR")).allMatch(CommandResult::ok);
    }
  }

  @Test
  void anotherProtocolIsRefused() throws IOException {
    assertThat(refusalOf(listener, "GET / HTTP/1.1\r\n\r\n".getBytes(StandardCharsets.UTF_8)))
        .contains("does not speak Covey's protocol");
  }

  @Test
  void aClientWithOnlyNewerVersionsIsRefusedAndOneThatAlsoKnowsOursIsNot() throws IOException {
    assertThat(refusalOf(listener, opening(new Greeting(2, 3, 1000))))
        .contains("versions 2 to 3 meet version 1");

    var disconnect = new Call(2, 0, true, new Request.Disconnect());
    assertThat(exchange(listener, opening(new Greeting(1, 3, 50), CONNECT, disconnect)))
        .endsWith(new Event.Reply(2, Answer.DONE));
  }

  @Test
  void aLongFrameIsRefusedBeforeConnect() throws IOException {
    byte[] claim =
        SampleFrames.encode(frames -> frames.append(ByteBuffer.wrap(new byte[] {0, 1, 0, 0})));

    assertThat(refusalOf(listener, claim)).contains("a frame of 65536 bytes; the limit is 16384");
  }

  @Test
  void anUnknownRequestIsNamed() throws IOException {
    byte[] bytes =
        SampleFrames.encode(
            frames -> {
              CallFrames.write(CONNECT, frames);
              frames.begin().putLong(2).putInt(0).putBoolean(true).putByte(99);
              frames.end();
            });

    assertThat(refusalOf(listener, bytes)).contains("malformed frame: unknown request 99");
  }

  @Test
  void theFirstCallMustBeConnect() throws IOException {
    byte[] ping = SampleFrames.encodeCalls(List.of(new Call(1, 0, true, new Request.Ping())));

    assertThat(refusalOf(listener, ping)).contains("the first call must be Connect");
  }

  @Test
  void aPeerThatNeverConnectsIsDropped() throws IOException {
    try (Listener impatient =
        Listener.start(
            manager, new InetSocketAddress(LOOPBACK, 0), new ListenerSettings(null, 100, 50))) {
      assertThat(refusalOf(impatient, new byte[0])).contains("not connected within 50 ms");
    }
  }

  @Test
  void aSilentPeerIsDroppedAndLosesWhatItHeld() throws IOException {
    var take = new Call(2, 0, true, new Request.SetClientId("shop"));

    assertThat(exchange(listener, opening(Greeting.ours(50), CONNECT, take)))
        .endsWith(new Event.Reply(2, Answer.DONE));

    bystander.setClientId("shop");
  }

  @Test
  void aPortInUseIsNamed() {
    assertRefused(
        Reason.CONNECTION_ERROR,
        ":" + listener.port(),
        () -> Listener.start(manager, new InetSocketAddress(LOOPBACK, listener.port())));
  }

  @Test
  void aServerOfAnotherKindIsNamedAndASilentOneTimesOut() throws IOException {
    try (var server = new ServerSocket(0, 5, LOOPBACK)) {
      String url = "covey://127.0.0.1:" + server.getLocalPort();
      var refusal = CompletableFuture.supplyAsync(() -> catchThrowable(() -> Covey.connect(url)));
      try (Socket accepted = server.accept()) {
        accepted.getOutputStream().write("220 mail\r\n".getBytes(StandardCharsets.UTF_8));
        assertThat(refusal.join()).hasMessageContaining("does not speak Covey's protocol");
      }

      assertRefused(
          Reason.Q_MGR_NOT_AVAILABLE,
          "no answer within 50 ms",
          () -> Covey.connect(url + "?connectTimeoutMillis=50"));
    }
  }

  @Test
  void aLongMessageCrossesBothWaysOnAnInterruptedThread() {
    var body = new byte[20 << 20];
    new Random(1).nextBytes(body);
    MqSession session = bystander.openSession();

    Thread.currentThread().interrupt();
    session.put1(Mqod.queue("A"), MqMessage.of(Mqmd.DEFAULT, body), Mqpmo.DEFAULT);
    byte[] got = session.consume(Source.queue("A")).get(0, Settlement.AT_ONCE).message().bytes();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(Arrays.equals(got, body)).isTrue();
  }

  @Test
  void aFlushEndsAlthoughTheServerHasStoppedReadingUntilItIsRead() throws IOException {
    byte[] message = MqMessage.of(Mqmd.DEFAULT, new byte[16 << 20]).encode();
    var put = Request.Put.plain(Mqod.queue("A"), message, "");
    try (var link =
        TcpLink.open(new InetSocketAddress(LOOPBACK, listener.port()), null, 10_000, 5000)) {
      List<Event> events = new ArrayList<>();
      link.write(CONNECT);
      link.flush();
      readUntil(link, events, 1);
      link.write(new Call(2, 1, false, new Request.Consume(1, Source.queue("A"))));
      link.write(new Call(3, 1, false, new Request.Want(1)));
      link.write(new Call(4, 1, false, put));
      link.write(new Call(5, 1, false, put));
      link.write(new Call(6, 1, true, put));

      link.flush();

      readUntil(link, events, 3);
      assertThat(events.get(1)).isInstanceOf(Event.Delivery.class);
    }
  }

  @Test
  void aPeerOnASlowLinkGetsALongMessage() throws Exception {
    try (Socket socket = askForLongMessage(300)) {
      int left = LONG_BYTES;
      for (int i = 0; i < 75; i++) {
        left -= socket.getInputStream().readNBytes(16 << 10).length;
        socket.getOutputStream().write(PING);
        Thread.sleep(40); // The link's pace: less than half a MiB in three heartbeats.
      }

      assertThat(socket.getInputStream().readNBytes(left).length).isEqualTo(left);
    }
  }

  @Test
  void aPeerThatPingsButReadsNothingIsDropped() throws IOException {
    try (Socket socket = askForLongMessage(50)) {
      await()
          .pollInterval(Duration.ofMillis(10))
          .atMost(Duration.ofSeconds(30))
          .until(() -> catchThrowable(() -> socket.getOutputStream().write(PING)) != null);
    }

    assertThat(bystander.openSession().consume(Source.queue("A")).get(20_000, Settlement.AT_ONCE))
        .isNotNull();
  }

  private Socket askForLongMessage(int heartbeatMillis) throws IOException {
    MqMessage message = MqMessage.of(Mqmd.DEFAULT, new byte[LONG_BYTES]);
    bystander.openSession().put1(Mqod.queue("A"), message, Mqpmo.DEFAULT).completion().orThrow();
    var socket = new Socket();
    socket.setReceiveBufferSize(32 << 10);
    socket.connect(new InetSocketAddress(LOOPBACK, listener.port()));
    var consume = new Call(2, 1, false, new Request.Consume(1, Source.queue("A")));
    var want = new Call(3, 1, false, new Request.Want(1));
    socket.getOutputStream().write(opening(Greeting.ours(heartbeatMillis), CONNECT, consume, want));
    return socket;
  }

  private static byte[] ping() {
    var frames = new FrameQueue();
    CallFrames.write(new Call(4, 0, true, new Request.Ping()), frames);
    return SampleFrames.drain(frames);
  }

  private static void readUntil(TcpLink link, List<Event> events, int count) throws IOException {
    while (events.size() < count) {
      link.read(events, Long.MAX_VALUE);
    }
  }

  private static byte[] opening(Greeting greeting, Call... calls) {
    var frames = new FrameQueue();
    greeting.write(frames);
    List.of(calls).forEach(call -> CallFrames.write(call, frames));
    return SampleFrames.drain(frames);
  }

  /** Sends the bytes, and returns all that comes until the listener ends the link. */
  private static List<Event> exchange(Listener target, byte[] bytes) throws IOException {
    try (var socket = new Socket(LOOPBACK, target.port())) {
      socket.getOutputStream().write(bytes);
      return SampleFrames.decode(
          socket.getInputStream().readAllBytes(), 1000, new EventFrames()::read);
    }
  }

  private static String refusalOf(Listener target, byte[] bytes) throws IOException {
    List<Event> events = exchange(target, bytes);
    return ((Answer.Refused) ((Event.Reply) events.get(events.size() - 1)).answer()).detail();
  }
}
