package io.coveymq.jms;

import io.coveymq.engine.Embedded;
import io.coveymq.engine.QueueManager;
import io.coveymq.jms.error.JmsErrors;
import io.coveymq.journal.JournalOptions;
import io.coveymq.journal.JournalStore;
import jakarta.jms.JMSContext;
import java.nio.file.Path;
import java.time.InstantSource;

/** Embeds the queue manager in a directory, listens on A, and halts on the text "poison". */
final class HaltingProgram {
  private HaltingProgram() {}

  public static void main(String[] arguments) {
    // Without threads, so that no timer happens to sync before the halt.
    var store = JournalStore.open(Path.of(arguments[0]), JournalOptions.defaults());
    Embedded.publish("own", QueueManager.withoutThreads(store, InstantSource.system(), null));
    JMSContext context = new CoveyConnectionFactory("covey:mem:own").createContext();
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
