package io.coveymq.simulation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.coveymq.engine.QueueManager;
import io.coveymq.journal.JournalInspector;
import io.coveymq.mqi.Mqod;
import io.coveymq.protocol.Call;
import io.coveymq.protocol.Event;
import io.coveymq.protocol.Request;
import io.coveymq.protocol.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SalvagedQueueManagerTest {
  @TempDir Path data;
  @TempDir Path rescued;

  private static final class Deaf implements Service.EventSink {
    @Override
    public void send(List<Event> events) {}

    @Override
    public void close() {}
  }

  @Test
  void messagesOutliveTheLossOfTheirQueuesDefinition() throws IOException {
    try (QueueManager manager = QueueManager.start(data, null)) {
      manager.command("DEFINE QLOCAL(ORDERS) DESCR('to be damaged')");
      byte[] message = new Item.Message(1, 100, 0, true).encode();
      var put = Request.Put.plain(Mqod.queue("ORDERS"), message, "");
      var connect = new Request.Connect(new UUID(1, 1), "", "", false);
      manager
          .attach(new Deaf())
          .submit(List.of(new Call(1, 0, true, connect), new Call(2, 1, true, put)));
    }
    Path segment = data.resolve("journal-0000000001.log");
    Files.writeString(
        segment, Files.readString(segment, ISO_8859_1).replace("to be", "to bE"), ISO_8859_1);
    assertThatThrownBy(() -> QueueManager.start(data, null)).hasMessageContaining("salvage");

    JournalInspector.salvage(data, rescued);
    try (QueueManager manager = QueueManager.start(rescued, null)) {
      assertThat(manager.command("DEFINE QLOCAL(ORDERS)").get(0).ok()).isTrue();
    }

    try (QueueManager manager = QueueManager.start(rescued, null)) {
      assertThat(manager.command("DISPLAY QLOCAL(ORDERS) CURDEPTH").get(0).rows().get(0))
          .containsEntry("CURDEPTH", "1");
    }
  }
}
