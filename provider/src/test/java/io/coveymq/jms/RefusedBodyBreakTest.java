package io.coveymq.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.MessageFormatRuntimeException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A break backs out the message that {@code receiveBody} has refused and kept. */
class RefusedBodyBreakTest extends OverProxy {
  @ParameterizedTest
  @ValueSource(ints = {DeliveryMode.PERSISTENT, DeliveryMode.NON_PERSISTENT})
  void theRefusedMessageComesOnce(int mode) {
    context.createProducer().setDeliveryMode(mode).send(a, "1").send(a, "2");
    JMSContext broken = closeLater(proxied.createContext());
    JMSConsumer consumer = broken.createConsumer(a);
    assertThatThrownBy(() -> consumer.receiveBody(byte[].class, 20_000))
        .isInstanceOf(MessageFormatRuntimeException.class);

    proxy.cut();
    // It returns only over the new link.
    broken.createTemporaryQueue();

    assertThat(consumer.receiveBody(String.class, 20_000)).isEqualTo("1");
    assertThat(consumer.receiveBody(String.class, 20_000)).isEqualTo("2");
  }
}
