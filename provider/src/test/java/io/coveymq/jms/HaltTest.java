package io.coveymq.jms;

import static org.assertj.core.api.Assertions.assertThat;

import io.coveymq.engine.QueueManager;
import io.coveymq.fixtures.ChildProcess;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A message that halts the process of its queue manager is poison like any other. */
@Timeout(120)
class HaltTest {
  @Test
  void onlyTheMessageThatKeepsHaltingAnEmbeddedProgramIsMovedAside(@TempDir Path data)
      throws Exception {
    try (QueueManager manager = QueueManager.start(data, null)) {
      manager.command("DEFINE QLOCAL(ASIDE)\nDEFINE QLOCAL(A) BOTHRESH(2) BOQNAME(ASIDE)");
    }
    String url = "covey:file:" + data;
    var factory = new CoveyConnectionFactory(url);
    try (JMSContext context = factory.createContext()) {
      for (String text : List.of("first", "second", "poison", "behind")) {
        context.createProducer().send(context.createQueue("A"), text);
      }
    }

    // The halt in its first delivery is not counted.
    for (int halts = 0; halts < 3; halts++) {
      List<String> arguments =
          List.of(
              "-cp", System.getProperty("java.class.path"), HaltingProgram.class.getName(), url);
      try (ChildProcess program = ChildProcess.startJava(128, arguments)) {
        program.awaitSuccess();
      }
    }

    try (JMSContext context = factory.createContext()) {
      assertThat(JmsRig.drain(context.createConsumer(context.createQueue("ASIDE"))))
          .containsExactly("poison");
      JMSConsumer consumer = context.createConsumer(context.createQueue("A"));
      Message behind = JmsRig.receive(consumer);
      assertThat(JmsRig.text(behind)).isEqualTo("behind");
      assertThat(JmsRig.deliveryCount(behind)).isLessThanOrEqualTo(2);
      assertThat(JmsRig.drain(consumer)).isEmpty();
    }
  }
}
