package io.coveymq.jms;

import static org.assertj.core.api.Assertions.assertThat;

import io.coveymq.engine.QueueManager;
import io.coveymq.fixtures.ChildProcess;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A message that halts the process of its queue manager is poison like any other. */
@Timeout(120)
class HaltTest {
  /** With nothing behind it, no later delivery brings about a sync before the halt. */
  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void onlyTheMessageThatKeepsHaltingAnEmbeddedProgramIsMovedAside(
      int followers, @TempDir Path data) throws Exception {
    try (QueueManager manager = QueueManager.start(data, null)) {
      manager.command("DEFINE QLOCAL(ASIDE)\nDEFINE QLOCAL(A) BOTHRESH(2) BOQNAME(ASIDE)");
    }
    List<String> behind = Collections.nCopies(followers, "behind");
    var factory = new CoveyConnectionFactory("covey:file:" + data);
    try (JMSContext context = factory.createContext()) {
      Stream.concat(Stream.of("first", "second", "poison"), behind.stream())
          .forEach(text -> context.createProducer().send(context.createQueue("A"), text));
    }

    // The halt in its first delivery is not counted.
    for (int halts = 0; halts < 3; halts++) {
      List<String> arguments =
          List.of(
              "-cp",
              System.getProperty("java.class.path"),
              HaltingProgram.class.getName(),
              data.toString());
      try (ChildProcess program = ChildProcess.startJava(128, arguments)) {
        program.awaitSuccess();
      }
    }

    try (JMSContext context = factory.createContext()) {
      assertThat(JmsRig.drain(context.createConsumer(context.createQueue("ASIDE"))))
          .containsExactly("poison");
      JMSConsumer consumer = context.createConsumer(context.createQueue("A"));
      for (String text : behind) {
        Message message = JmsRig.receive(consumer);
        assertThat(JmsRig.text(message)).isEqualTo(text);
        assertThat(JmsRig.deliveryCount(message)).isLessThanOrEqualTo(2);
      }
      assertThat(JmsRig.drain(consumer)).isEmpty();
    }
  }
}
