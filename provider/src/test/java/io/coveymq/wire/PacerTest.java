package io.coveymq.wire;

import static org.assertj.core.api.Assertions.assertThat;

import io.coveymq.protocol.Service;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PacerTest {
  private final List<Runnable> tasks = new ArrayList<>();
  private final List<String> done = new ArrayList<>();
  private final Writes writes = new Writes();
  private final Pacer pacer = new Pacer(new Answering(), writes);

  /** Has one answer, which waits for a sync. */
  private final class Answering implements Service {
    @Override
    public Endpoint attach(EventSink sink) {
      throw new UnsupportedOperationException();
    }

    @Override
    public boolean needsSync() {
      return done.isEmpty();
    }

    @Override
    public void sync() {
      if (needsSync()) {
        done.add("sync");
        writes.add(() -> done.add("write"), tasks::add);
      }
    }

    @Override
    public long syncDelayNanos() {
      return 0;
    }
  }

  @Test
  void aLongRoundOfReadsPausesToSyncAndWriteOnce() {
    for (int link = 1; link < Pacer.LINKS_BETWEEN_ANSWERS; link++) {
      pacer.afterCalls(tasks::add);
    }
    assertThat(done).isEmpty();

    pacer.afterCalls(tasks::add);
    assertThat(done).containsExactly("sync", "write");

    tasks.forEach(Runnable::run);
    assertThat(done).containsExactly("sync", "write");
  }
}
