package io.coveymq.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A start that is wrongly let through would serve for ever, hence the timeout. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class AdministrationTest extends ToolFixture {
  @Test
  void aScriptGoesOnAfterAFailureAndExitsWithOne() {
    Outcome mqsc =
        piped(
            "\uFEFFdefine ql(A)\r\n\r\nALTER QLOCAL(B) MAXDEPTH(1)\r\nDISPLAY QLOCAL(A) CURDEPTH\r\n",
            "mqsc");
    assertThat(mqsc.status()).isEqualTo(1);
    assertThat(mqsc.out()).contains("line 3: FAILED 2085", "QUEUE(A)", "CURDEPTH(0)");
    assertThat(mqsc.err()).isEqualTo("covey: 1 of 3 commands failed\n");
  }

  @Test
  void verifyRunsNothing() {
    Outcome verified =
        piped("DEFINE QLOCAL(A)\nDEFINE QLOCAL(B) MAXDEPT(1)", "mqsc", "--verify", "--json");
    assertThat(verified.json())
        .extracting(result -> result.get("ok").getAsBoolean())
        .containsExactly(true, false);
    assertThat(data()).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "put, DEST",
    "put Q --text=a --file=b, --text cannot be combined",
    "put Q --text=caf\uFFFD, locale",
    "put Q --text=a --property==b, --property",
    "get Q --url=covey:mem:x, either --url",
    "get Q --user=app, COVEY_PASSWORD",
    "get Q --password-file=p, needs --user",
    "get Q --count=0, --count",
    "get Q --batch=0, --batch",
    "get Q --wait=-1, --wait",
    "get Q --json --raw, not both",
    "brwose Q, covey browse",
    "start --port=65536, --port",
    "start --port=0 --name=a*b, --name",
    // With a script that is missing, so that no port opens even if the check is gone.
    "start --port=0 --bind=0.0.0.0 --mqsc=missing, needs users and TLS",
  })
  void aWrongCallExitsWithTwoAndChangesNothing(String arguments, String cause) {
    Outcome outcome = covey(arguments.split(" "));
    assertThat(outcome.err()).contains(cause);
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(data()).doesNotExist();
  }

  @Test
  void aMalformedStartScriptIsNotRunAtAll() {
    Outcome start = piped("DEFINE QLOCAL(A)\nDEFINE QLOCAL(", "start", "--port=0", "--mqsc=-");
    assertThat(start.status()).isEqualTo(1);
    assertThat(start.err()).contains("line 2: FAILED", "nothing in it was run");
    assertThat(data()).doesNotExist();
  }

  @Test
  void aFailedStartCommandKeepsThePortClosed() {
    Outcome start = piped("ALTER QLOCAL(A) MAXDEPTH(1)", "start", "--port=0", "--mqsc=-");
    assertThat(start.status()).isEqualTo(1);
    assertThat(start.out()).isEmpty();
    assertThat(start.err()).contains("2085", "not started");
  }

  @Test
  void aPortInUseIsNamedAndTheDirectoryIsReleased() throws IOException {
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Outcome start = covey("start", "--port=" + taken.getLocalPort());
      assertThat(start.status()).isEqualTo(1);
      assertThat(start.err()).contains("cannot listen", ":" + taken.getLocalPort());
    }
    put("Q", "x");
  }

  @Test
  void thePasswordComesFromTheEnvironmentOrAFile() throws IOException {
    put("Q", "x");
    assertThat(piped("DEFINE USER('app') PASSWORD('s3 cret')", "mqsc").status()).isZero();
    Path file = Files.writeString(scratch.resolve("password"), "\uFEFFs3 cret\r\n");
    assertThat(covey("browse", "Q", "--user=app", "--password-file=" + file).status()).isZero();
    assertThat(browseWithPassword("s3 cret").status()).isZero();
    assertThat(browseWithPassword("guess").err()).contains("2035").doesNotContain("guess");
  }

  @Test
  void verifyFindsDamageAndSalvageKeepsTheRest() throws IOException {
    put("Q", "first", "the doomed body", "third");
    assertThat(covey("journal", "verify").out()).startsWith("sound: 3 message bodies");
    damage("the doomed body");

    Outcome verify = covey("journal", "verify");
    assertThat(verify.status()).isEqualTo(1);
    assertThat(verify.out()).contains("damage in ", "DAMAGED");
    assertThat(covey("get", "Q").err()).contains("covey journal salvage");

    Path rescued = scratch.resolve("rescued");
    assertThat(covey("journal", "salvage", "--to=" + rescued).status()).isEqualTo(1);
    assertThat(Outcome.of("get", "Q", "--all", "--data=" + rescued).out())
        .isEqualTo("first\nthird\n");
  }

  @Test
  void aReplaceThatCannotBeDoneKeepsThePortClosed() throws IOException {
    put("A", "x");
    // A port that is taken, so that none opens even if the check is gone.
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String port = "--port=" + taken.getLocalPort();
      assertThat(piped("DEFINE QALIAS(A) TARGET(B) REPLACE", "start", port, "--mqsc=-").err())
          .contains("delete it to change its type", "not started");
    }
  }

  private Outcome browseWithPassword(String password) {
    return Outcome.of(
        new byte[0],
        new ByteArrayOutputStream(),
        Map.of("COVEY_PASSWORD", password),
        "browse",
        "Q",
        "--user=app",
        "--data=" + data());
  }

  private void damage(String text) throws IOException {
    try (Stream<Path> files = Files.walk(data())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        byte[] bytes = Files.readAllBytes(file);
        int offset = new String(bytes, StandardCharsets.ISO_8859_1).indexOf(text);
        if (offset >= 0) {
          bytes[offset] ^= 1;
          Files.write(file, bytes);
        }
      }
    }
  }
}
