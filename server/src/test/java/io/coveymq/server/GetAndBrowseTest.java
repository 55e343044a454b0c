package io.coveymq.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.coveymq.jms.CoveyConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.StreamMessage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GetAndBrowseTest extends ToolFixture {
  @Test
  void getTakesOnlyAsManyAsAskedInOrder() {
    put("Q", "1", "2", "3", "4");
    assertThat(covey("get", "Q").out()).isEqualTo("1\n");
    assertThat(covey("get", "Q", "--count=2").out()).isEqualTo("2\n3\n");
    assertThat(covey("get", "Q", "--all")).isEqualTo(new Outcome(0, "4\n", ""));
    assertThat(covey("get", "Q", "--all")).isEqualTo(new Outcome(0, "", ""));
    assertThat(covey("get", "Q"))
        .isEqualTo(new Outcome(1, "", "covey: no message is available on Q\n"));
  }

  @Test
  void aMessageThatCouldNotBeWrittenStaysOnTheQueue() {
    put("Q", "1", "2", "3");
    OutputStream fillsUp =
        new OutputStream() {
          private int room = "1\n".length();

          @Override
          public void write(int b) throws IOException {
            if (room-- <= 0) {
              throw new IOException("No space left on device");
            }
          }
        };
    Outcome get = covey(new byte[0], fillsUp, "get", "Q", "--all");
    assertThat(get.status()).isEqualTo(1);
    assertThat(get.err()).contains("No space left on device");
    assertThat(covey("get", "Q", "--all").out()).isEqualTo("2\n3\n");
  }

  @Test
  void browseRemovesNothingAndIndentsBodies() {
    put("Q", "one\nID:forged", "two");
    assertThat(covey("browse", "Q").out().replaceAll("(?m)^ID:\\p{XDigit}{48}  \\S+", "HEAD"))
        .isEqualTo(
            "HEAD  priority 4  text\n    one\n    ID:forged\nHEAD  priority 4  text\n    two\n");
    assertThat(covey("browse", "Q", "--count=1", "--json").json()).hasSize(1);
    assertThat(covey("get", "Q", "--all", "--json").json()).hasSize(2);
  }

  @Test
  void controlCharactersAreShownAndNotObeyed() {
    String hostile = "\u001b]0;title\u0007 \u009b2J \u202e paid\rowed\r\n\tend";
    put("Q", hostile);
    Outcome json = covey("browse", "Q", "--json");
    assertThat(json.json().get(0).get("body").getAsString()).isEqualTo(hostile);
    assertThat(json.out() + covey("browse", "Q").out())
        .doesNotContain("\u001b", "\u0007", "\u009b", "\u202e", "\ro");
    assertThat(covey("get", "Q").out())
        .isEqualTo("\\u001b]0;title\\u0007 \\u009b2J \\u202e paid\\u000dowed\r\n\tend\n");
  }

  @Test
  void everyBodyTypeIsPrinted() throws JMSException {
    put("Q", "text");
    try (JMSContext context = new CoveyConnectionFactory("covey:file:" + data()).createContext()) {
      Queue queue = context.createQueue("Q");
      StreamMessage stream = context.createStreamMessage();
      stream.writeInt(7);
      stream.writeDouble(Double.NaN);
      context
          .createProducer()
          .send(queue, Map.<String, Object>of("n", 1, "b", new byte[] {1}))
          .send(queue, stream)
          .send(queue, new byte[] {1, 2, 3})
          .send(queue, context.createMessage())
          .send(queue, context.createObjectMessage(42));
    }
    assertThat(covey("browse", "Q", "--json").json())
        .extracting(message -> message.get("bodyType").getAsString())
        .containsExactly("text", "map", "stream", "bytes", "none", "object");
    assertThat(covey("get", "Q", "--all").out())
        .startsWith("text\n{\"b\":\"AQ==\",\"n\":1}\n[7,\"NaN\"]\nAQID\n\nrO0A");
  }

  @Test
  void aWrongDirectoryIsLeftAsItWas() {
    assertThat(Outcome.of("get", "Q", "--data=" + scratch).err()).contains("no queue manager in");
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void refusalsNameTheirCause() {
    put("Q", "x");
    assertThat(covey("get", "TYPO").err()).contains("2085", "TYPO");
    assertThat(covey("browse", "Q", "--selector", "a = ").err()).contains("2459");
    assertThat(covey("get", "Q,Q").err()).contains("can only be sent to");
  }

  @Test
  void aBatchIsCommittedAtTheLimitAndWhenTheQueueRunsDry() {
    piped("1\n2\n3\n4\n5", "put", "Q", "--create", "--lines");
    assertThat(covey("get", "Q", "--count=3", "--batch=2").out()).isEqualTo("1\n2\n3\n");
    assertThat(covey("get", "Q", "--all", "--batch=9", "--wait=0.01").out()).isEqualTo("4\n5\n");
    assertThat(covey("browse", "Q").out()).isEmpty();
  }

  @Test
  void aSubscribersSelectorCannotPassForAnotherRow() {
    put("Q", "x");
    try (JMSContext context = new CoveyConnectionFactory("covey:file:" + data()).createContext()) {
      context.createSharedDurableConsumer(context.createTopic("t"), "s", "a = '\nforged'").close();
    }
    assertThat(piped("DISPLAY SUB(*)", "mqsc").out()).contains("\\u000aforged").hasLineCount(2);
  }
}
