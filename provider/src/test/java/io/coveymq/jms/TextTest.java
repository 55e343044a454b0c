package io.coveymq.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.InvalidSelectorRuntimeException;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatRuntimeException;
import jakarta.jms.StreamMessage;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Text arrives as it was sent, or is refused. */
class TextTest extends OnEachTransport {
  private static final String WHOLE = "é?😀";
  private static final String CUT = WHOLE.substring(0, 3);

  @Test
  void wholePairsArrive() throws JMSException {
    producer().setProperty(WHOLE, WHOLE).setJMSCorrelationID(WHOLE).send(a, WHOLE);

    Message message = receive(context.createConsumer(a, "JMSCorrelationID = '" + WHOLE + "'"));

    assertThat(List.of(text(message), message.getStringProperty(WHOLE))).containsOnly(WHOLE);
  }

  @Test
  void halfAPairInAMessageIsRefused() throws JMSException {
    StreamMessage stream = context.createStreamMessage();
    stream.writeString(CUT);
    List<ThrowingCallable> sends =
        List.of(
            () -> producer().send(a, CUT),
            () -> producer().send(a, Map.<String, Object>of("name", CUT)),
            () -> producer().send(a, stream),
            () -> producer().setProperty(CUT, 1).send(a, "x"),
            () -> producer().setJMSType(CUT).send(a, "x"),
            () -> producer().setJMSCorrelationID(CUT).send(a, "x"),
            () -> producer().setProperty("JMSXGroupID", CUT).send(a, "x"),
            () -> producer().setProperty("JMS_Covey_DuplicateKey", CUT).send(a, "x"));

    sends.forEach(send -> assertRefused(MessageFormatRuntimeException.class, send));
    assertThatThrownBy(() -> producer().setProperty("note", CUT).send(a, "x"))
        .hasMessageContaining("'note'");
    assertThat(drain(a)).isEmpty();
  }

  @Test
  void halfAPairInANameOrASelectorIsRefused() {
    assertRefused(InvalidDestinationRuntimeException.class, () -> context.createTopic(CUT));
    assertRefused(
        InvalidDestinationRuntimeException.class,
        () -> context.createQueue("A?accountingToken=" + CUT));
    assertThatThrownBy(() -> context.createConsumer(a, "note = '" + CUT + "'"))
        .isInstanceOf(InvalidSelectorRuntimeException.class)
        .hasMessageContaining("half a surrogate pair at position 11");
  }

  @Test
  void halfAPairInAListenersExceptionDoesNotKeepItsMessageFromTheDeadLetterQueue()
      throws JMSException {
    manager.mqsc("ALTER QLOCAL(A) BOTHRESH(1)");
    send(a, "poison");
    context(JMSContext.AUTO_ACKNOWLEDGE)
        .createConsumer(a)
        .setMessageListener(
            message -> {
              throw new IllegalArgumentException(CUT);
            });

    Message dead = receive(context.createConsumer(context.createQueue("SYSTEM.DEAD.LETTER.QUEUE")));

    assertThat(dead.getStringProperty("JMS_Covey_DeadLetterCause")).endsWith("é??");
  }

  private JMSProducer producer() {
    return context.createProducer();
  }

  private static void assertRefused(
      Class<? extends JMSRuntimeException> type, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOf(type)
        .hasMessageContaining("half a surrogate pair at position 3");
  }
}
