package io.coveymq.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

import io.coveymq.fixtures.Certificates;
import io.coveymq.fixtures.Loopback;
import io.coveymq.wire.Tls;
import io.coveymq.wire.Tls.PeerCheck;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the built jar as real processes. */
@Timeout(value = 120, threadMode = SEPARATE_THREAD)
class JarIT {
  private static final String JAR = Path.of("target", "covey.jar").toAbsolutePath().toString();

  @TempDir Path directory;
  private final List<Process> started = new ArrayList<>();

  @AfterEach
  void endProcesses() throws InterruptedException {
    for (Process process : started) {
      process.destroyForcibly().waitFor();
    }
  }

  @Test
  void theReadmeCommandPrintsOnlyItsResults() throws Exception {
    Outcome put =
        run("put", "--data", "data", "--create", "ORDERS,AUDIT,BILLING", "--text", "order 42");
    assertThat(put.status()).isZero();
    assertThat(put.err()).isEmpty();
    assertThat(put.out().lines()).hasSize(3).allMatch(line -> line.contains("OK"));
    assertThat(run("get", "--data", "data", "AUDIT")).isEqualTo(new Outcome(0, "order 42\n", ""));
    assertThat(run("--version").out()).matches("Covey \\d.*\n");
  }

  @Test
  void aServerStopsOnSigtermAndRestartsWithItsMessagesAndTheSameScript() throws Exception {
    Files.writeString(directory.resolve("queues.mqsc"), "DEFINE QLOCAL(ORDERS)\n");
    Process server = covey("start", "--port=0", "--mqsc=queues.mqsc");
    assertThat(run("put", urlOf(server), "ORDERS,NEW", "--create", "--text=kept").status())
        .isZero();

    Outcome second = run("get", "--data=data", "ORDERS");
    assertThat(second.status()).isEqualTo(1);
    assertThat(second.err()).contains("in use");

    server.toHandle().destroy();
    assertThat(finish(server).err()).contains("QM1 has stopped").doesNotContain("Exception");

    String url = urlOf(covey("start", "--port=0", "--mqsc=queues.mqsc"));
    assertThat(run("get", url, "ORDERS")).isEqualTo(new Outcome(0, "kept\n", ""));
    assertThat(run("get", url, "NEW", "--wait=60")).isEqualTo(new Outcome(0, "kept\n", ""));
  }

  @Test
  void aMemberThatCannotReachItsDatabaseSaysSoWithoutThePassword() throws Exception {
    Files.writeString(directory.resolve("password"), "in-a-file\n");
    String database =
        "--group-url=jdbc:postgresql://127.0.0.1:%d/covey?password=in-the-url"
            .formatted(Loopback.freePort());

    Outcome start =
        run("start", "--port=0", "--group=QSG1", database, "--group-password-file=password");

    assertThat(start.status()).isEqualTo(1);
    assertThat(start.err()).contains("2345", "refused").doesNotContain("in-a-file", "in-the-url");
    assertThat(run("start", "--group=QSG1").status()).isEqualTo(2);
  }

  @Test
  void theJarHoldsTheConsoleAndItsMetrics() throws Exception {
    Process server = covey("start", "--port=0", "--console=0");
    urlOf(server);
    URI console = URI.create(server.inputReader().readLine().replace("console on ", ""));
    assertThat(console.toURL().openStream()).asString(StandardCharsets.UTF_8).contains("main.js");
    assertThat(console.resolve("metrics").toURL().openStream())
        .asString(StandardCharsets.UTF_8)
        .contains("covey_queue_depth", "jvm_threads_live");
  }

  @Test
  void theConsoleHasTheServersTlsAndNeedsTheSameCertificate() throws Exception {
    var certificates = new Certificates(directory);
    Path keys = certificates.keys("ann");
    Path trusted = certificates.trusting(keys);
    certificates.passwordFile();
    Files.writeString(
        directory.resolve("setup.mqsc"), "DEFINE QLOCAL(Q)\nDEFINE USER('ann') CERTIFICATE");
    Process server =
        covey(
            "start",
            "--port=0",
            "--console=0",
            "--mqsc=setup.mqsc",
            "--key-store=" + keys,
            "--key-store-password-file=password",
            "--trust-store=" + trusted,
            "--trust-store-password-file=password");
    String url =
        urlOf(server).replace("covey://127.0.0.1", "coveys://localhost")
            + "?keyStore=ann.p12&keyStorePasswordFile=password"
            + "&trustStore=%s&trustStorePasswordFile=password".formatted(trusted.getFileName());
    String console = server.inputReader().readLine();
    assertThat(console).startsWith("console on https://127.0.0.1:");
    String site = console.replace("console on https://127.0.0.1", "://localhost");
    var trust = new Tls.Store(trusted, Certificates.PASSWORD);
    Tls certified = Tls.load(new Tls.Store(keys, Certificates.PASSWORD), trust, PeerCheck.FULL);
    Tls stranger = Tls.load(null, trust, PeerCheck.FULL);

    assertThat(run("put", url, "Q", "--text=x").out()).contains("OK");
    assertThat(status("https" + site + "ready", certified)).isEqualTo(200);
    assertThat(status("https" + site + "metrics", certified)).isEqualTo(401);
    assertThatIOException().isThrownBy(() -> status("https" + site + "ready", stranger));
    assertThatIOException().isThrownBy(() -> status("http" + site + "ready", certified));
  }

  @Test
  void aGetIntoAClosedPipeLosesNothing() throws Exception {
    String url = urlOf(covey("start", "--port=0"));
    Process define = covey("mqsc", url);
    define.getOutputStream().write("DEFINE QLOCAL(Q)".getBytes(StandardCharsets.UTF_8));
    assertThat(finish(define).status()).isZero();

    Process get = covey("get", url, "Q", "--wait=60");
    get.getInputStream().close();
    run("put", url, "Q", "--text=precious");
    assertThat(get.waitFor()).isEqualTo(1);
    assertThat(run("get", url, "Q", "--wait=60").out()).isEqualTo("precious\n");
  }

  @Test
  void theJarIsAllThatAJmsProgramNeeds() throws Exception {
    Files.writeString(
        directory.resolve("Hello.java"),
        """
        class Hello {
          public static void main(String[] args) {
            var factory = new io.coveymq.jms.CoveyConnectionFactory("covey:mem:a?autoCreate=true");
            try (jakarta.jms.JMSContext context = factory.createContext()) {
              context.createProducer().send(context.createQueue("A,B"), "hello");
              var consumer = context.createConsumer(context.createQueue("B"));
              System.out.print(consumer.receiveBody(String.class));
            }
          }
        }
        """);
    assertThat(finish(java(List.of("-cp"), List.of("Hello.java"))).out()).isEqualTo("hello");
  }

  @Test
  void linesNeedNoHeapForTheirInput() throws Exception {
    String url = urlOf(covey("start", "--port=0"));
    Process put = java(List.of("-Xmx32m", "-jar"), List.of("put", url, "Q", "--create", "--lines"));
    byte[] line = ("x".repeat(128 << 10) + "\n").getBytes(StandardCharsets.UTF_8);
    for (int i = 0; i < 850; i++) {
      put.getOutputStream().write(line);
    }
    assertThat(finish(put).out()).isEqualTo("put 850 messages\n");
  }

  private static int status(String url, Tls tls) throws IOException, InterruptedException {
    return HttpClient.newBuilder()
        .sslContext(tls.context())
        .build()
        .send(HttpRequest.newBuilder(URI.create(url)).build(), BodyHandlers.discarding())
        .statusCode();
  }

  private static String urlOf(Process server) throws IOException {
    String line = server.inputReader().readLine();
    assertThat(line).matches("listening on 127\\.0\\.0\\.1:[1-9]\\d*");
    return line.replace("listening on ", "--url=covey://");
  }

  private Outcome run(String... args) throws IOException, InterruptedException {
    return finish(covey(args));
  }

  private Process covey(String... args) throws IOException {
    return java(List.of("-jar"), List.of(args));
  }

  private Process java(List<String> beforeJar, List<String> args) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command = new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1"));
    command.addAll(beforeJar);
    command.add(JAR);
    command.addAll(args);
    var builder = new ProcessBuilder(command).directory(directory.toFile());
    // The JVM announces these on standard error.
    builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    Process process = builder.start();
    started.add(process);
    return process;
  }

  private static Outcome finish(Process process) throws IOException, InterruptedException {
    process.getOutputStream().close();
    String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
    return new Outcome(process.waitFor(), out, err);
  }
}
