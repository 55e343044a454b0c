package io.coveymq.jms.message;

import io.coveymq.jms.destination.CoveyDestination;
import io.coveymq.jms.destination.SendResults;
import io.coveymq.jms.error.JmsErrors;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.MqId;
import io.coveymq.mqi.MqMessage;
import io.coveymq.mqi.Mqmd;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Persistence;
import io.coveymq.mqi.Received;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The header half of a message. Headers that cost an allocation stay in the form in which they
 * arrived until they are asked for.
 */
abstract class MessageHeaders implements Message {
  /** A String, or else the MqId or SendResults that gives one. */
  private @Nullable Object messageId;

  /** Each a Destination, or else the Mqor that gives one. */
  private @Nullable Object destination;

  private @Nullable Object replyTo;

  /** A String, or else the Received whose properties may hold one. */
  private @Nullable Object type;

  private MqId correlationId = MqId.NONE;

  /** The String or bytes that the program set, which an MqId would give back padded. */
  private @Nullable Object correlationIdAsSet;

  private int deliveryMode = DEFAULT_DELIVERY_MODE;
  private int priority = DEFAULT_PRIORITY;
  private long timestamp;
  private long deliveryTime;
  private long expiration;
  private boolean redelivered;

  MessageHeaders(@Nullable Received received) {
    if (received != null) {
      Mqmd descriptor = received.message().descriptor();
      messageId = descriptor.messageId();
      destination = received.destination();
      replyTo = descriptor.replyTo();
      type = received;
      correlationId = descriptor.correlationId();
      deliveryMode = deliveryMode(descriptor.persistence(), DEFAULT_DELIVERY_MODE);
      priority = descriptor.priority();
      timestamp = descriptor.putAtMillis();
      deliveryTime = Math.max(descriptor.deliverAtMillis(), timestamp);
      expiration = descriptor.expiresAtMillis();
      redelivered = received.deliveryCount() > 1;
    }
  }

  static int deliveryMode(Persistence persistence, int otherwise) {
    return switch (persistence) {
      case PERSISTENT -> DeliveryMode.PERSISTENT;
      case NOT_PERSISTENT -> DeliveryMode.NON_PERSISTENT;
      case AS_QUEUE_DEFINITION -> otherwise;
    };
  }

  final void takeMessageIdFrom(SendResults results) {
    messageId = results;
  }

  final MqId correlationId() {
    return correlationId;
  }

  final @Nullable Mqor replyObject() throws JMSException {
    return replyTo instanceof Destination set ? CoveyDestination.of(set).object() : (Mqor) replyTo;
  }

  @Override
  public final @Nullable String getJMSMessageID() {
    Object id = messageId;
    if (id instanceof MqId received) {
      id = SendResults.jmsMessageId(received);
    } else if (id instanceof SendResults sent) {
      id = sent.firstMessageId();
    }
    messageId = id;
    return (String) id;
  }

  @Override
  public final void setJMSMessageID(@Nullable String id) {
    messageId = id;
  }

  @Override
  public final @Nullable String getJMSCorrelationID() {
    if (correlationIdAsSet instanceof String text) {
      return text;
    }
    return correlationId.isNone() ? null : correlationId.toString();
  }

  @Override
  public final void setJMSCorrelationID(@Nullable String id) throws JMSException {
    try {
      correlationId = id == null ? MqId.NONE : MqId.of(id);
      correlationIdAsSet = id;
    } catch (MqException e) {
      throw JmsErrors.checked(e);
    }
  }

  @Override
  public final byte @Nullable [] getJMSCorrelationIDAsBytes() {
    if (correlationIdAsSet instanceof byte[] bytes) {
      return bytes.clone();
    }
    return correlationId.isNone() ? null : correlationId.bytes();
  }

  @Override
  public final void setJMSCorrelationIDAsBytes(byte @Nullable [] id) throws JMSException {
    try {
      correlationId = id == null ? MqId.NONE : MqId.of(id);
      correlationIdAsSet = Conversions.toObject(id);
    } catch (MqException e) {
      throw JmsErrors.checked(e);
    }
  }

  @Override
  public final @Nullable Destination getJMSDestination() {
    return toDestination(destination);
  }

  @Override
  public final void setJMSDestination(@Nullable Destination destination) {
    this.destination = destination;
  }

  @Override
  public final @Nullable Destination getJMSReplyTo() {
    return toDestination(replyTo);
  }

  @Override
  public final void setJMSReplyTo(@Nullable Destination replyTo) {
    this.replyTo = replyTo;
  }

  @Override
  public final @Nullable String getJMSType() throws JMSException {
    return type instanceof Received received
        ? Objects.toString(MessageProperties.decode(received).get(MqMessage.TYPE_PROPERTY), null)
        : (String) type;
  }

  @Override
  public final void setJMSType(@Nullable String type) {
    this.type = type;
  }

  @Override
  public final int getJMSDeliveryMode() {
    return deliveryMode;
  }

  @Override
  public final void setJMSDeliveryMode(int deliveryMode) {
    this.deliveryMode = deliveryMode;
  }

  @Override
  public final int getJMSPriority() {
    return priority;
  }

  @Override
  public final void setJMSPriority(int priority) {
    this.priority = priority;
  }

  @Override
  public final long getJMSTimestamp() {
    return timestamp;
  }

  @Override
  public final void setJMSTimestamp(long timestamp) {
    this.timestamp = timestamp;
  }

  @Override
  public final long getJMSDeliveryTime() {
    return deliveryTime;
  }

  @Override
  public final void setJMSDeliveryTime(long deliveryTime) {
    this.deliveryTime = deliveryTime;
  }

  @Override
  public final long getJMSExpiration() {
    return expiration;
  }

  @Override
  public final void setJMSExpiration(long expiration) {
    this.expiration = expiration;
  }

  @Override
  public final boolean getJMSRedelivered() {
    return redelivered;
  }

  @Override
  public final void setJMSRedelivered(boolean redelivered) {
    this.redelivered = redelivered;
  }

  private static @Nullable Destination toDestination(@Nullable Object header) {
    return header instanceof Mqor object ? CoveyDestination.from(object) : (Destination) header;
  }
}
