package io.coveymq.jms;

import io.coveymq.jms.destination.CoveyDestination;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.ObjectType;
import io.coveymq.mqi.Source;
import jakarta.jms.Destination;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Topic;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Checks what a consumer or browser is asked to read, and says it in {@code mqi}'s terms. */
final class Sources {
  private Sources() {}

  static Source plain(@Nullable Destination destination, @Nullable String selector, boolean noLocal)
      throws JMSException {
    Mqor object = CoveyDestination.of(destination).object();
    return source(object, selector, "", false, false, noLocal && object.type() == ObjectType.TOPIC);
  }

  static Source durable(
      @Nullable Topic topic,
      @Nullable String name,
      @Nullable String selector,
      boolean noLocal,
      @Nullable String clientId)
      throws JMSException {
    Mqor object = CoveyDestination.of(topic).object();
    if (clientId == null) {
      throw new IllegalStateException(
          "an unshared durable subscription needs a client id; set one, or use a shared one");
    }
    return source(object, selector, subscriptionName(name), true, false, noLocal);
  }

  static Source shared(
      @Nullable Topic topic, @Nullable String name, @Nullable String selector, boolean durable)
      throws JMSException {
    return source(
        CoveyDestination.of(topic).object(),
        selector,
        subscriptionName(name),
        durable,
        true,
        false);
  }

  /** A queue, or one private subscription that several sessions read. */
  static Source sharedBySessions(@Nullable Destination destination, @Nullable String selector)
      throws JMSException {
    return destination instanceof Topic topic
            && CoveyDestination.of(topic).object().type() == ObjectType.TOPIC
        ? shared(topic, "connection-consumer-" + UUID.randomUUID(), selector, /* durable= */ false)
        : plain(destination, selector, /* noLocal= */ false);
  }

  static String subscriptionName(@Nullable String name) throws InvalidDestinationException {
    if (name == null || name.isEmpty()) {
      throw new InvalidDestinationException("a subscription name cannot be null or empty");
    }
    return name;
  }

  /** As JMS reports it. */
  static @Nullable String selectorOf(Source source) {
    return source.selector().isEmpty() ? null : source.selector();
  }

  private static Source source(
      Mqor object,
      @Nullable String selector,
      String name,
      boolean durable,
      boolean shared,
      boolean noLocal)
      throws JMSException {
    String text = selector == null || selector.isBlank() ? "" : selector;
    return Calls.get(() -> new Source(object, text, name, durable, shared, noLocal));
  }
}
