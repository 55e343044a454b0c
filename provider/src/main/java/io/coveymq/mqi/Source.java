package io.coveymq.mqi;

/**
 * What a consumer or a browser reads.
 *
 * @param object a queue, or a topic in which {@code +} stands for one level and {@code #} for any
 *     number; levels are separated by {@code /}
 * @param selector a JMS message selector, or empty
 * @param subscriptionName names a durable or shared subscription, within the connection's client
 *     id; otherwise empty
 * @param noLocal leaves out what this connection publishes or, for a durable subscription, any
 *     connection with its client id
 */
public record Source(
    Mqor object,
    String selector,
    String subscriptionName,
    boolean durable,
    boolean shared,
    boolean noLocal) {
  public Source {
    Utf8.encode(selector, "the selector", Reason.SELECTOR_SYNTAX_ERROR);
    Utf8.encode(subscriptionName, "the subscription name", Reason.OPTIONS_ERROR);
  }

  public static Source of(Mqor object, String selector) {
    return new Source(object, selector, "", false, false, false);
  }

  public static Source queue(String name) {
    return of(Mqor.queue(name), "");
  }
}
