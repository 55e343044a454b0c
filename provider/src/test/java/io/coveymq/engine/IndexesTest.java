package io.coveymq.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.coveymq.jms.CoveyConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexesTest {
  private static final int ROUNDS = 30;
  private static final int MOST_PUTS = 2500;

  /**
   * Bursts are longer and shorter than the lag, and plain gets take entries on both sides of it.
   */
  @Test
  void anIdFindsItsMessageExactlyWhileThatIsOnTheQueue(@TempDir Path data) throws JMSException {
    var random = new Random(1);
    var factory = new CoveyConnectionFactory("covey:file:" + data + "?autoCreate=true");
    try (JMSContext context = factory.createContext()) {
      Queue queue = context.createQueue("A");
      List<String> present = new ArrayList<>();
      for (int round = 0; round < ROUNDS; round++) {
        for (int left = 10 + random.nextInt(MOST_PUTS); left > 0; left--) {
          String key = round + "." + left;
          present.add(key);
          context
              .createProducer()
              .setDeliveryMode(DeliveryMode.NON_PERSISTENT)
              .setPriority(random.nextInt(3))
              .setJMSCorrelationID(key)
              .send(queue, key);
        }
        String gone = null;
        try (JMSConsumer plain = context.createConsumer(queue)) {
          for (int left = 1 + random.nextInt(present.size() - 2); left > 0; left--) {
            gone = plain.receiveNoWait().getJMSCorrelationID();
            present.remove(gone);
          }
        }

        assertThat(getByKey(context, queue, gone)).isNull();
        String newest = present.remove(present.size() - 1);
        assertThat(getByKey(context, queue, newest)).isEqualTo(newest);
        String any = present.remove(random.nextInt(present.size()));
        assertThat(getByKey(context, queue, any)).isEqualTo(any);
      }
    }
  }

  private static String getByKey(JMSContext context, Queue queue, String key) throws JMSException {
    try (JMSConsumer consumer = context.createConsumer(queue, "JMSCorrelationID = '" + key + "'")) {
      Message message = consumer.receiveNoWait();
      return message == null ? null : message.getBody(String.class);
    }
  }
}
