package io.coveymq.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.JMSContext;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;

class CoveyExtensionTest {
  @RegisterExtension
  static final CoveyExtension COVEY = CoveyExtension.withResource("/queues.mqsc");

  private ExtensionContext thisTest;
  @RegisterExtension final BeforeEachCallback noteTest = context -> thisTest = context;

  @RepeatedTest(2)
  void eachTestFindsItsQueuesDefinedAndEmpty() {
    try (JMSContext context = COVEY.connectionFactory().createContext()) {
      context.createProducer().send(context.createQueue("ORDERS,AUDIT"), "order 42");
    }

    assertThat(COVEY.command("DISPLAY QLOCAL(AUDIT) CURDEPTH").get(0).rows().get(0))
        .containsEntry("CURDEPTH", "1");
  }

  @Test
  void aClientThatConnectsBetweenTestsDoesNotSpoilTheNext() {
    COVEY.afterEach(thisTest);
    COVEY.connectionFactory().createContext().close();

    COVEY.beforeEach(thisTest);

    assertThat(COVEY.command("DISPLAY QLOCAL(AUDIT)").get(0).ok()).isTrue();
  }

  @Test
  void aFailingScriptFailsTheTestWithItsLine() {
    assertStartFails(CoveyExtension.withCommands("DEFINE QLOCAL(A)", "ALTER QLOCAL(B)"), "line 2");
  }

  @Test
  void aMissingScriptIsNamed() {
    assertStartFails(CoveyExtension.withResource("absent.mqsc"), "no resource absent.mqsc");
  }

  private void assertStartFails(CoveyExtension extension, String cause) {
    assertThatThrownBy(() -> extension.beforeEach(thisTest)).hasMessageContaining(cause);
    extension.afterEach(thisTest);
  }
}
