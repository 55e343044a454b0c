package io.coveymq.server;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BulkPutTest extends ToolFixture {
  @Test
  void eachLineOfASavedFileIsAMessageForEachMember() {
    Outcome put = piped("\uFEFFone\r\n\r\ntwo\r\n", "put", "A,B", "--create", "--lines");
    assertThat(put).isEqualTo(new Outcome(0, "put 2 messages\n", ""));
    assertThat(covey("browse", "B", "--json").json())
        .map(message -> message.get("body").getAsString())
        .containsExactly("one", "two");
  }

  @Test
  void aRefusalSaysExactlyHowFarItCame() {
    piped("DEFINE QLOCAL(A) MAXDEPTH(1500)", "mqsc");
    Outcome put = piped("line\n".repeat(2000), "put", "A", "--lines");
    assertThat(put.status()).isEqualTo(1);
    assertThat(put.err()).contains("the first 1000 lines were put, and no others", "2053");
    assertThat(piped("DISPLAY QSTATUS(A)", "mqsc").out()).contains("CURDEPTH(1000)");
  }

  @Test
  void joinedFilesWithAnyLineEndingGiveCleanLinesInOrder() throws IOException {
    String many = IntStream.range(0, 20_000).mapToObj(i -> "zażółć " + i + "\n").collect(joining());
    String saved = "\uFEFF" + many.replace("\n", "\r\n") + " \r\n\uFEFFone\rtwo";
    Path file = Files.writeString(scratch.resolve("orders"), saved);
    assertThat(covey("put", "A", "--create", "--lines", "--file=" + file).status()).isZero();
    assertThat(covey("put", "A", "--lines", "--text=three\nfour").status()).isZero();
    assertThat(covey("get", "A", "--all", "--batch=1000").out())
        .isEqualTo(many + "one\ntwo\nthree\nfour\n");
  }

  @Test
  void aLineThatIsNotUtf8IsNamedBeforeAnythingIsPut() {
    byte[] latin = ("line\n".repeat(2000) + "café").getBytes(StandardCharsets.ISO_8859_1);
    Outcome put = covey(latin, new ByteArrayOutputStream(), "put", "A", "--create", "--lines");
    assertThat(put.status()).isEqualTo(1);
    assertThat(put.err()).contains("line 2001 of standard input", "save it as UTF-8");
    assertThat(data()).doesNotExist();
  }

  @Test
  void aRefusalAtOneMemberUndoesItsBatchAtAll() {
    piped("DEFINE QLOCAL(A)\nDEFINE QLOCAL(B) MAXMSGL(4)", "mqsc");
    Outcome put =
        piped("line\n".repeat(600) + "too long\nline", "put", "A,B?delivery=each", "--lines");
    assertThat(put.err()).contains("the first 500 lines were put, and no others", "2030");
    assertThat(piped("DISPLAY QSTATUS(A)", "mqsc").out()).contains("CURDEPTH(500)");
  }

  @Test
  void aResultThatCannotBePrintedSaysThatTheLinesWerePut() throws IOException {
    OutputStream closed = OutputStream.nullOutputStream();
    closed.close();
    assertThat(covey(new byte[0], closed, "put", "A", "--create", "--lines", "--text=x").err())
        .contains("every line was put", "cannot write");
  }
}
