package io.coveymq.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import io.coveymq.mqi.MqId;
import io.coveymq.mqi.MqMessage;
import io.coveymq.mqi.MqSession;
import io.coveymq.mqi.Mqmd;
import io.coveymq.mqi.Mqod;
import io.coveymq.mqi.Mqpmo;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.Test;

class ConsoleActionsTest extends ConsoleFixture {
  private static final String ID = "it's-42";

  @Test
  void aSendReportsEachMember() throws IOException {
    JsonObject report = send("ORDERS?delivery=each, MISSING");
    assertThat(report.getAsJsonArray("destinations"))
        .map(member -> member.getAsJsonObject().get("reason").getAsInt())
        .containsExactly(0, 2085);
    assertThat(status("ORDERS", "CURDEPTH")).isEqualTo("1");
  }

  @Test
  void aBrowseIsBoundedAndRemovesNothing() throws IOException {
    for (int i = 0; i < 101; i++) {
      put("ORDERS", "x".repeat(5000));
    }
    JsonObject page = post("browse", Map.of("queue", "ORDERS")).json();
    assertThat(page.getAsJsonArray("messages")).hasSize(100);
    assertThat(page.get("more").getAsBoolean()).isTrue();
    assertThat(page.toString()).contains("x".repeat(4096)).doesNotContain("x".repeat(4097));
    assertThat(status("ORDERS", "CURDEPTH")).isEqualTo("101");
    assertThat(post("browse", Map.of("queue", "ORDERS", "selector", "a =")).body())
        .contains("2459");
  }

  @Test
  void aReplayMovesOneCopyOnceAndWithoutItsAnnotations() throws IOException {
    killTwoCopiesWithOneId();
    replay("AUDIT", "").json();
    assertThat(replay("AUDIT", "").body()).contains("2033");

    assertThat(status("AUDIT", "CURDEPTH")).isEqualTo("1");
    assertThat(status("ORDERS", "CURDEPTH")).isEqualTo("0");
    assertThat(status(DEAD, "CURDEPTH")).isEqualTo("1");
    assertThat(post("browse", Map.of("queue", "AUDIT")).body())
        .contains("payload")
        .doesNotContain("DeadLetter");
  }

  @Test
  void aReplayThatCannotPutKeepsTheLetterForAnotherQueue() throws IOException {
    killTwoCopiesWithOneId();
    mqsc("ALTER QLOCAL(AUDIT) PUT(DISABLED)");
    assertThat(replay("AUDIT", "").body()).contains("2051");
    assertThat(status(DEAD, "CURDEPTH")).isEqualTo("2");

    replay("AUDIT", "ORDERS").json();
    assertThat(status("ORDERS", "CURDEPTH")).isEqualTo("1");
  }

  @Test
  void aReplayThatCannotGetPutsNothing() throws IOException {
    killTwoCopiesWithOneId();
    defineUsers();
    mqsc("SET AUTHREC PROFILE('**') OBJTYPE(QUEUE) PRINCIPAL('clerk') AUTHADD(PUT,BROWSE)");
    assertThat(replay("AUDIT", "", signedOn("clerk", "other")).body()).contains("2035", "GET");
    assertThat(status("AUDIT", "CURDEPTH")).isEqualTo("0");
    assertThat(status(DEAD, "CURDEPTH")).isEqualTo("2");
  }

  @Test
  void aPublicationIsNotReplayedToEverySubscriber() throws IOException {
    assertThat(replay("topic://sales", "").body()).contains("name a queue");
  }

  @Test
  void aBranchIsResolvedAndItsNameStaysText() throws IOException, XAException {
    String xid = prepare();
    assertThat(
            post("resolve", Map.of("xid", "\nDELETE QLOCAL(AUDIT)\n", "action", "COMMIT")).status())
        .isEqualTo(400);
    assertThat(get("/api/overview").body()).contains(xid, "AUDIT");

    post("resolve", Map.of("xid", xid, "action", "COMMIT")).json();
    assertThat(status("ORDERS", "PUTS")).isEqualTo("1");
  }

  @Test
  void theDeadLetterQueueIsTheOneInUse() throws IOException {
    mqsc("ALTER QMGR DEADQ(OURS)");
    assertThat(get("/api/overview").json().get("deadLetterQueue").getAsString()).isEqualTo(DEAD);
    mqsc("DEFINE QLOCAL(OURS)");
    assertThat(get("/api/overview").json().get("deadLetterQueue").getAsString()).isEqualTo("OURS");
  }

  @Test
  void aLongPropertyReachesThePageAsTextSinceAScriptWouldRoundIt() throws IOException {
    var message =
        MqMessage.of(Mqmd.DEFAULT, Map.of("order", 9007199254740993L), ByteBuffer.allocate(0));
    connection.openSession().put1(Mqod.queue("ORDERS"), message, Mqpmo.DEFAULT);
    assertThat(post("browse", Map.of("queue", "ORDERS")).body())
        .contains("\"order\":\"9007199254740993\"");
  }

  private void killTwoCopiesWithOneId() throws IOException {
    var descriptor = Mqmd.builder().messageId(MqId.of(ID)).build();
    try (MqSession session = connection.openSession()) {
      session.put1(
          Mqod.list("ORDERS", "AUDIT"), MqMessage.of(descriptor, "payload"), Mqpmo.DEFAULT);
    }
    poison("ORDERS");
    poison("AUDIT");
    assertThat(post("browse", Map.of("queue", DEAD)).body())
        .contains(Terminal.json(new DeadLetter(ID, "AUDIT")));
  }

  private JsonObject send(String destination) throws IOException {
    return post("send", Map.of("destination", destination, "text", "payload")).json();
  }

  private Reply replay(String destination, String to, String... headers) throws IOException {
    var fields = Map.of("queue", DEAD, "messageId", ID, "destination", destination, "to", to);
    return post("replay", fields, headers);
  }
}
