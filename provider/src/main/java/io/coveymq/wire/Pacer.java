package io.coveymq.wire;

import io.coveymq.protocol.Service;
import io.coveymq.protocol.Spinner;
import io.netty.channel.SelectStrategy;
import io.netty.util.IntSupplier;
import java.util.concurrent.Executor;

/** Decides when the listener's thread syncs, writes, polls and blocks. Only it calls this. */
final class Pacer implements SelectStrategy {
  /** A round pauses to answer after so many links, whose clients then work while it goes on. */
  static final int LINKS_BETWEEN_ANSWERS = 128;

  private final Service service;
  private final Writes writes;
  private final Spinner spinner = new Spinner(System::nanoTime);
  private final Runnable syncUnlessEarly = this::syncUnlessEarly;
  private boolean syncScheduled;
  private boolean syncDeferred;
  private boolean waiting;
  private int readyChannels;
  private int linksRead;

  Pacer(Service service, Writes writes) {
    this.service = service;
    this.writes = writes;
  }

  /** The loop runs its tasks when it has read every ready channel, so all share the sync. */
  void afterCalls(Executor loop) {
    if (waiting) {
      waiting = false;
      spinner.endWait();
    }
    if (++linksRead % LINKS_BETWEEN_ANSWERS == 0) {
      service.sync();
      writes.runEarly();
    }
    if (!syncScheduled && service.needsSync()) {
      syncScheduled = true;
      loop.execute(syncUnlessEarly);
    }
  }

  @Override
  public int calculateStrategy(IntSupplier selectNow, boolean hasTasks) throws Exception {
    linksRead = 0;
    if (hasTasks) {
      return selectNow.get();
    }
    Spinner.Poll<Exception> poll = () -> (readyChannels = selectNow.get()) > 0;
    if (syncDeferred) {
      if (spinner.spin(poll, service.syncDelayNanos())) {
        return readyChannels;
      }
      syncDeferred = false;
      service.sync();
      return CONTINUE;
    }
    if (waiting) {
      return SELECT;
    }
    waiting = true;
    return spinner.beginWait(poll, Long.MAX_VALUE) ? readyChannels : SELECT;
  }

  private void syncUnlessEarly() {
    syncScheduled = false;
    syncDeferred = service.syncDelayNanos() > 0;
    if (!syncDeferred) {
      service.sync();
    }
  }
}
