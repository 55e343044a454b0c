package io.coveymq.server;

import io.coveymq.catalog.Catalog;
import io.coveymq.engine.Ailment;
import io.coveymq.mqi.CommandResult;
import io.coveymq.mqi.MqConnection;
import io.coveymq.mqi.Reason;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * All that one user may see of a queue manager at one moment. The console and the metrics show it.
 * Each result is the answer to a DISPLAY command, or its refusal.
 */
record Overview(
    String name,
    long atMillis,
    Set<Ailment> ailments,
    String deadLetterQueue,
    CommandResult queues,
    CommandResult inDoubt,
    CommandResult members,
    CommandResult agents,
    CommandResult channels) {
  private static final String SCRIPT =
      """
      DISPLAY QMGR DEADQ
      DISPLAY QLOCAL(*)
      DISPLAY INDOUBT(*)
      DISPLAY GROUP
      DISPLAY IGQ(*)
      DISPLAY CHSTATUS(*)
      """;

  static Overview read(MqConnection connection, Set<Ailment> ailments) {
    List<CommandResult> parts = connection.command(SCRIPT);
    return new Overview(
        connection.queueManagerName(),
        System.currentTimeMillis(),
        ailments,
        deadLetterQueue(connection, parts.get(0)),
        parts.get(1),
        parts.get(2),
        parts.get(3),
        parts.get(4),
        parts.get(5));
  }

  static String column(Map<String, String> row, String name) {
    return row.getOrDefault(name, "");
  }

  /** The system's serves while DEADQ is blank or undefined. */
  private static String deadLetterQueue(MqConnection connection, CommandResult manager) {
    String named = manager.ok() ? column(manager.rows().get(0), "DEADQ") : "";
    if (named.isEmpty()) {
      return Catalog.DEAD_LETTER_QUEUE;
    }
    String found = connection.command("DISPLAY QUEUE(" + Scripts.quote(named) + ")").get(0).text();
    return found.startsWith(Reason.UNKNOWN_OBJECT_NAME.label()) ? Catalog.DEAD_LETTER_QUEUE : named;
  }
}
