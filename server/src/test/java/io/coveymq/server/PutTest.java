package io.coveymq.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import io.coveymq.mqi.Limits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PutTest extends ToolFixture {
  @Test
  void aListGetsAResultAndACopyForEachDestination() {
    Outcome put = covey("put", "--create", "ORDERS,AUDIT,billing", "--text", "order 42");
    assertThat(put.status()).isZero();
    assertThat(put.out().replaceAll("ID:\\p{XDigit}{48}", "ID"))
        .isEqualTo("ORDERS   OK      ID\nAUDIT    OK      ID\nbilling  OK      ID\n");
    for (String queue : new String[] {"ORDERS", "AUDIT", "billing"}) {
      assertThat(covey("get", queue)).isEqualTo(new Outcome(0, "order 42\n", ""));
    }
  }

  @Test
  void oneUnknownMemberFailsTheWholeList() {
    put("A", "first");
    Outcome put = covey("put", "A,TYPO", "--text", "second");
    assertThat(put.status()).isEqualTo(1);
    assertThat(put.out()).containsPattern("A +FAILED").containsPattern("TYPO +FAILED +2085");
    assertThat(covey("get", "A", "--all").out()).isEqualTo("first\n");
  }

  @Test
  void aPartlyDeliveredListExitsWithOneAndSaysWhoGotIt() {
    put("A", "first");
    Outcome put = covey("put", "A,TYPO?delivery=each", "--text", "second", "--json");
    assertThat(put.status()).isEqualTo(1);
    JsonObject result = put.json().get(0);
    assertThat(result.get("compCode").getAsString()).isEqualTo("WARNING");
    assertThat(result.getAsJsonArray("destinations"))
        .extracting(member -> member.getAsJsonObject().get("reason").getAsInt())
        .containsExactly(0, 2085);
    assertThat(covey("get", "A", "--all").out()).isEqualTo("first\nsecond\n");
  }

  @Test
  void aPutWhoseResultsCannotBePrintedSaysThatItHappened() throws IOException {
    OutputStream closed = OutputStream.nullOutputStream();
    closed.close();
    assertThat(covey(new byte[0], closed, "put", "A,B", "--create", "--text=x").err())
        .contains("was put to 2 of 2 destinations", "cannot write");
  }

  @Test
  void createLeavesExistingDefinitionsAlone() {
    piped("DEFINE QLOCAL(REAL)\nDEFINE QALIAS(A) TARGET(REAL)", "mqsc");
    put("A,NEW,NEW", "x");
    assertThat(covey("get", "REAL").out()).isEqualTo("x\n");
    assertThat(covey("get", "NEW", "--all").out()).isEqualTo("x\nx\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"@pom.xml", "--json", "", "${user.home}", "\"quoted\"", "zażółć 🙂"})
  void textIsSentAsTyped(String text) {
    put("Q", text);
    assertThat(covey("get", "Q", "--raw")).isEqualTo(new Outcome(0, text, ""));
  }

  @Test
  void bytesSurviveTheRoundTripAndAreNotPassedOffAsText() {
    byte[] binary = {0, (byte) 0xff, 0x1b, '\n'};
    Outcome refused = covey(binary, new ByteArrayOutputStream(), "put", "Q", "--create");
    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.err()).contains("not UTF-8", "--bytes");

    covey(binary, new ByteArrayOutputStream(), "put", "Q", "--create", "--bytes");
    var out = new ByteArrayOutputStream();
    covey(new byte[0], out, "get", "Q", "--raw");
    assertThat(out.toByteArray()).isEqualTo(binary);
  }

  @Test
  void aFileIsSentWithItsPropertiesAndOverrides() throws IOException {
    Path file = Files.writeString(scratch.resolve("order.txt"), "\uFEFFone\r\ntwo");
    covey("put", "Q?correlId=c7", "--create", "--file=" + file, "--property", "region=e=u");
    JsonObject message = covey("get", "Q", "--json", "--selector", "region = 'e=u'").json().get(0);
    assertThat(message.get("body").getAsString()).isEqualTo("one\r\ntwo");
    assertThat(message.get("correlationId").getAsString()).isEqualTo("c7");
    assertThat(message.get("persistent").getAsBoolean()).isTrue();
  }

  @Test
  void badInputCreatesNothing() throws IOException {
    Path large = scratch.resolve("large");
    try (var file = new RandomAccessFile(large.toFile(), "rw")) {
      file.setLength(Limits.BODY_BYTES + 1);
    }
    assertThat(covey("put", "Q", "--create", "--file=" + large).err()).contains("limit");
    assertThat(covey("put", "Q", "--create", "--lines", "--file=" + large).err())
        .contains("line 1", "limit");
    assertThat(covey("put", "Q", "--create", "--file=" + scratch.resolve("absent")).err())
        .contains("cannot read", "absent");
    assertThat(covey("put", "Q') REPLACE", "--create", "--text=x").status()).isEqualTo(2);
    assertThat(covey("put", "Q", "--text=x").err()).contains("there is no queue manager");
    assertThat(data()).doesNotExist();
  }

  @Test
  void aDirectorysNameIsNotReadAsAUrl() {
    Path odd = scratch.resolve("50% off?autoCreate=no+a#b,c\t");
    assertThat(Outcome.of("put", "Q", "--create", "--text=x", "--data=" + odd).status()).isZero();
    assertThat(odd).isNotEmptyDirectory();
  }
}
