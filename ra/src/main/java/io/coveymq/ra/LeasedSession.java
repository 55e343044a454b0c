package io.coveymq.ra;

import io.coveymq.mqi.CloseOption;
import io.coveymq.mqi.CompCode;
import io.coveymq.mqi.Completion;
import io.coveymq.mqi.MqBrowser;
import io.coveymq.mqi.MqConsumer;
import io.coveymq.mqi.MqMessage;
import io.coveymq.mqi.MqObject;
import io.coveymq.mqi.MqSession;
import io.coveymq.mqi.Mqgmo;
import io.coveymq.mqi.Mqod;
import io.coveymq.mqi.Mqpmo;
import io.coveymq.mqi.Mqrr;
import io.coveymq.mqi.OpenOption;
import io.coveymq.mqi.Pacing;
import io.coveymq.mqi.PutOption;
import io.coveymq.mqi.PutResult;
import io.coveymq.mqi.Received;
import io.coveymq.mqi.Settlement;
import io.coveymq.mqi.Source;
import java.util.List;
import java.util.Optional;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** An application's view of a pooled session. Transactions on it are the container's alone. */
final class LeasedSession implements MqSession {
  private final Lease lease;

  LeasedSession(Lease lease) {
    this.lease = lease;
  }

  @Override
  public MqObject open(Mqod descriptor, OpenOption... options) {
    return new Output(
        descriptor,
        new LeasedHandle<>(lease, session -> session.open(descriptor, options), MqObject::close));
  }

  @Override
  public PutResult put1(Mqod descriptor, MqMessage message, Mqpmo options, Pacing pacing) {
    return session().put1(descriptor, message, options, paced(options, pacing));
  }

  @Override
  public MqConsumer consume(Source source) {
    var handle = new LeasedHandle<>(lease, session -> session.consume(source), MqConsumer::close);
    return new MqConsumer() {
      @Override
      public @Nullable Received get(long waitMillis, Settlement settlement) {
        var leftMillis = lease.awaitStart(waitMillis, handle);
        return leftMillis.isEmpty() ? null : handle.get().get(leftMillis.getAsLong(), settlement);
      }

      @Override
      public void close() {
        handle.close();
      }
    };
  }

  @Override
  public MqBrowser browse(Source source) {
    var handle = new LeasedHandle<>(lease, session -> session.browse(source), MqBrowser::close);
    return new MqBrowser() {
      @Override
      public @Nullable Received next() {
        return handle.get().next();
      }

      @Override
      public void close() {
        handle.close();
      }
    };
  }

  @Override
  public @Nullable MqConsumer awaitAny(List<MqConsumer> consumers) {
    throw Lease.notLent("awaitAny");
  }

  @Override
  public void listen(Server server) {
    throw Lease.notLent("listen");
  }

  /** Nothing waits, since there are no listeners. */
  @Override
  public void wake() {}

  @Override
  public void commit() {
    throw Lease.notLent("commit");
  }

  @Override
  public void acknowledge(Settlement settlement) {
    session().acknowledge(settlement);
  }

  @Override
  public void backout(String cause) {
    lease.dropUnsettled();
  }

  @Override
  public XAResource xaResource() {
    throw Lease.notLent("xaResource");
  }

  /** Also true in a local transaction of the container's. */
  @Override
  public boolean inGlobalTransaction() {
    return lease.enlist();
  }

  @Override
  public void close() {
    lease.closeHandles();
  }

  private MqSession session() {
    return lease.owner().session();
  }

  /** A late refusal would be thrown at whoever has the pooled session next. */
  private static Pacing paced(Mqpmo options, Pacing asked) {
    return options.has(PutOption.SYNCPOINT) ? asked : Pacing.AWAITED;
  }

  private final class Output implements MqObject {
    private final Mqod descriptor;
    private final LeasedHandle<MqObject> handle;
    private final Completion opened;

    Output(Mqod descriptor, LeasedHandle<MqObject> handle) {
      this.descriptor = descriptor;
      this.handle = handle;
      opened = handle.get().opened();
      if (opened.compCode() == CompCode.FAILED) {
        handle.close();
      }
    }

    @Override
    public Completion opened() {
      return opened;
    }

    @Override
    public String resolvedName() {
      return handle.get().resolvedName();
    }

    @Override
    public PutResult put(MqMessage message, Mqpmo options, Pacing pacing) {
      MqObject object = handle.get();
      if (object.opened().isOk()) {
        return object.put(message, options, paced(options, pacing));
      }
      // It did not open again after a move. This names the cause, and the next put opens afresh.
      handle.detach();
      return put1(descriptor, message, options, pacing);
    }

    @Override
    public Optional<Received> get(Mqgmo options) {
      throw Lease.notLent("get");
    }

    @Override
    public MqBrowser browse() {
      throw Lease.notLent("browse");
    }

    @Override
    public Mqrr close(CloseOption option) {
      handle.close();
      return Mqrr.OK;
    }
  }
}
