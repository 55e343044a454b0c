package io.coveymq.jms;

import io.coveymq.jms.error.JmsErrors;
import jakarta.jms.JMSContext;

/** Listens on A at the URL in its argument, and halts the JVM on the text "poison". */
final class HaltingProgram {
  private HaltingProgram() {}

  public static void main(String[] arguments) {
    JMSContext context = new CoveyConnectionFactory(arguments[0]).createContext();
    context
        .createConsumer(context.createQueue("A"))
        .setMessageListener(
            message -> {
              if (JmsErrors.call(() -> message.getBody(String.class)).equals("poison")) {
                Runtime.getRuntime().halt(0);
              }
            });
  }
}
