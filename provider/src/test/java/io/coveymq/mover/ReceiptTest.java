package io.coveymq.mover;

import static org.assertj.core.api.Assertions.assertThat;

import io.coveymq.engine.QueueManager;
import io.coveymq.journal.JournalOptions;
import io.coveymq.journal.JournalStore;
import io.coveymq.mqi.CommandResult;
import io.coveymq.mqi.MqMessage;
import io.coveymq.mqi.Mqmd;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Mqpmr;
import io.coveymq.mqi.Source;
import io.coveymq.protocol.Call;
import io.coveymq.protocol.Copy;
import io.coveymq.protocol.Event;
import io.coveymq.protocol.Request;
import io.coveymq.protocol.Service;
import io.coveymq.protocol.Shipment;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A receiver that syncs only when the test says so. */
class ReceiptTest {
  /** A crash would lose the receipt, and the sender would then send the message again. */
  @Test
  void aNonPersistentMessageIsNotDeliveredBeforeItsReceiptIsDurable(@TempDir Path directory) {
    var store = JournalStore.open(directory, JournalOptions.defaults());
    try (var manager = QueueManager.withoutThreads(store, InstantSource.system(), "QM2")) {
      assertThat(manager.command("DEFINE QLOCAL(Q)\nDEFINE CHANNEL(C) CHLTYPE(RCVR)"))
          .allMatch(CommandResult::ok);
      var consumer = new Caller(manager);
      consumer.call(new Request.Consume(1, Source.queue("Q")));
      consumer.call(new Request.Want(1));
      var sender = new Caller(manager);
      sender.call(new Request.OpenChannel("C", "QM1", UUID.randomUUID()));
      manager.syncNow();
      var copy = new Copy(Mqor.queue("Q", "QM2"), 0, Mqpmr.NONE, 4, false);
      var shipment = new Shipment(MqMessage.of(Mqmd.DEFAULT, "x").encode(), "", List.of(copy));

      sender.call(new Request.Transfer(1, List.of(shipment)));

      assertThat(consumer.heard).noneMatch(Event.Delivery.class::isInstance);
      manager.syncNow();
      assertThat(consumer.heard).anyMatch(Event.Delivery.class::isInstance);
    }
  }

  private static final class Caller implements Service.EventSink {
    private final List<Event> heard = new ArrayList<>();
    private final Service.Endpoint endpoint;
    private long lastCall;

    Caller(Service service) {
      endpoint = service.attach(this);
      call(new Request.Connect(UUID.randomUUID(), "", "", false));
    }

    void call(Request request) {
      endpoint.submit(List.of(new Call(++lastCall, 1, false, request)));
    }

    @Override
    public void send(List<Event> events) {
      heard.addAll(events);
    }

    @Override
    public void close() {}
  }
}
