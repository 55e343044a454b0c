package io.coveymq.server;

import io.coveymq.jms.message.Messages;
import io.coveymq.jms.message.ObjectFilter;
import io.coveymq.mqi.Received;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageEOFException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A message as the tools print it. The components are the fields of its JSON form. */
record MessageView(
    String messageId,
    @Nullable String correlationId,
    @Nullable String timestamp,
    @Nullable String expiration,
    int priority,
    boolean persistent,
    boolean redelivered,
    @Nullable String replyTo,
    @Nullable String type,
    Map<String, @Nullable Object> properties,
    String bodyType,
    @Nullable Object body) {
  private static final Messages MESSAGES = new Messages(ObjectFilter.of(""));

  private record Body(String type, @Nullable Object content) {}

  private interface Lookup {
    @Nullable Object get(String name) throws JMSException;
  }

  static MessageView of(Received received) throws JMSException {
    Message message = MESSAGES.received(received, null);
    Body body = read(message, received);
    return new MessageView(
        message.getJMSMessageID(),
        message.getJMSCorrelationID(),
        time(message.getJMSTimestamp()),
        time(message.getJMSExpiration()),
        message.getJMSPriority(),
        message.getJMSDeliveryMode() == DeliveryMode.PERSISTENT,
        message.getJMSRedelivered(),
        Objects.toString(message.getJMSReplyTo(), null),
        message.getJMSType(),
        entries(message.getPropertyNames(), message::getObjectProperty),
        body.type,
        body.content);
  }

  /** For a page: no body, and the properties as text, since a script would round a long. */
  MessageView heading() {
    Map<String, @Nullable Object> texts = new TreeMap<>(properties);
    texts.replaceAll((name, value) -> Objects.toString(value, null));
    return new MessageView(
        messageId,
        correlationId,
        timestamp,
        expiration,
        priority,
        persistent,
        redelivered,
        replyTo,
        type,
        texts,
        bodyType,
        null);
  }

  String bodyText() {
    if (body == null) {
      return "";
    }
    return body instanceof String text ? text : Terminal.json(body);
  }

  /** A heading, then the body indented, so that no body can pass for another message. */
  String describe() {
    return String.format(
        "%s  %s  priority %d  %s%s\n    %s",
        messageId,
        Objects.toString(timestamp, "no timestamp"),
        priority,
        bodyType,
        correlationId == null ? "" : "  correlation " + Terminal.json(correlationId),
        bodyText().replace("\n", "\n    "));
  }

  /** An object stays serialized: the tools run nobody's classes. */
  private static Body read(Message message, Received received) throws JMSException {
    if (message instanceof TextMessage text) {
      return new Body("text", text.getText());
    } else if (message instanceof MapMessage map) {
      return new Body("map", entries(map.getMapNames(), map::getObject));
    } else if (message instanceof StreamMessage stream) {
      return new Body("stream", items(stream));
    } else if (message instanceof BytesMessage) {
      return new Body("bytes", printable(received.message().bytes()));
    } else if (message instanceof ObjectMessage) {
      return new Body("object", printable(received.message().bytes()));
    }
    return new Body("none", null);
  }

  private static Map<String, @Nullable Object> entries(Enumeration<?> names, Lookup values)
      throws JMSException {
    Map<String, @Nullable Object> entries = new TreeMap<>();
    while (names.hasMoreElements()) {
      String name = (String) names.nextElement();
      entries.put(name, printable(values.get(name)));
    }
    return entries;
  }

  private static List<@Nullable Object> items(StreamMessage stream) throws JMSException {
    List<@Nullable Object> items = new ArrayList<>();
    try {
      while (true) {
        items.add(printable(stream.readObject()));
      }
    } catch (MessageEOFException end) {
      return items;
    }
  }

  /** JSON has no bytes, infinities or NaN. */
  private static @Nullable Object printable(@Nullable Object value) {
    if (value instanceof byte[] bytes) {
      return Base64.getEncoder().encodeToString(bytes);
    } else if (value instanceof Number number && !Double.isFinite(number.doubleValue())) {
      return number.toString();
    }
    return value;
  }

  private static @Nullable String time(long epochMillis) {
    return epochMillis == 0 ? null : Instant.ofEpochMilli(epochMillis).toString();
  }
}
