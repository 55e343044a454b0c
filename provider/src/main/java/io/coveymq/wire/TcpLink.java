package io.coveymq.wire;

import io.coveymq.mqi.Decoder;
import io.coveymq.mqi.MqException;
import io.coveymq.protocol.Answer;
import io.coveymq.protocol.Call;
import io.coveymq.protocol.Event;
import io.coveymq.protocol.Link;
import io.coveymq.protocol.Spinner;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A client's link over TCP. The channel never blocks, since an interrupt closes one that does. The
 * link breaks when the server has been silent for three heartbeats, so its user must ask for some
 * answer once in each.
 */
public final class TcpLink implements Link {
  private static final Logger LOG = LoggerFactory.getLogger(TcpLink.class);
  private static final String UNGREETED =
      "the server closed the link at once; it may need coveys:// or a client certificate, or be at"
          + " its limit of connections";
  private static final long STALL_POLL_MILLIS = 5;

  private final SocketChannel channel;
  private final Carrier carrier;
  private final Selector readable;
  private final long silenceMillis;
  private volatile long heardNanos = System.nanoTime();
  private volatile boolean woken;
  private volatile boolean selecting;

  /** Guarded by itself. */
  private final FrameQueue outbound = new FrameQueue();

  private final ReentrantLock flushing = new ReentrantLock();
  private volatile int queuedBytes;

  /** Guards the fields below. */
  private final ReentrantLock reading = new ReentrantLock();

  private final FrameBuffer inbound = new FrameBuffer();
  private final EventFrames eventFrames = new EventFrames();
  private final Spinner spinner = new Spinner(System::nanoTime);
  private boolean greeted;

  private TcpLink(SocketChannel channel, Carrier carrier, Selector readable, int heartbeatMillis) {
    this.carrier = carrier;
    this.channel = channel;
    this.readable = readable;
    this.silenceMillis = (long) Greeting.SILENT_BEATS * heartbeatMillis;
  }

  /** Looks the host up, connects and agrees on a version; over TLS, unless that is null. */
  public static TcpLink open(
      InetSocketAddress address, @Nullable Tls tls, int timeoutMillis, int heartbeatMillis)
      throws IOException {
    var resolved = new InetSocketAddress(address.getHostString(), address.getPort());
    if (resolved.isUnresolved()) {
      throw new UnknownHostException("unknown host");
    }
    SocketChannel channel = SocketChannel.open();
    Selector selector = null;
    try {
      selector = Selector.open();
      Carrier carrier =
          tls == null
              ? new Carrier.Plain(channel)
              : new TlsCarrier(channel, tls.newClientEngine(address));
      var link = new TcpLink(channel, carrier, selector, heartbeatMillis);
      link.connect(resolved, timeoutMillis, heartbeatMillis);
      return link;
    } catch (IOException | RuntimeException e) {
      release(channel);
      release(selector);
      if (e.getCause() instanceof CertificateException untrusted) {
        throw new IOException(
            "its certificate is refused, and the URL's trustStore must vouch for one that names the host: "
                + untrusted.getMessage(),
            e);
      }
      throw e;
    }
  }

  /** Throws {@link MqException} 2031, and queues nothing, if the call does not fit a frame. */
  @Override
  public void write(Call call) {
    synchronized (outbound) {
      CallFrames.write(call, outbound);
      countQueued();
    }
  }

  @Override
  public int queuedBytes() {
    return queuedBytes;
  }

  @Override
  public void flush() throws IOException {
    flushing.lock();
    try {
      // No further than what is queued now, or other writers could hold this thread for ever.
      long left;
      synchronized (outbound) {
        left = outbound.bytes();
      }
      for (ByteBuffer chunk; left > 0 && (chunk = nextChunk()) != null; ) {
        left -= chunk.remaining();
        int sent;
        do {
          sent = carrier.write(chunk);
        } while (sent > 0 && isUnsent(chunk));
        if (isUnsent(chunk)) {
          finishStalledWrite(chunk);
        }
      }
      if (!channel.isOpen()) {
        throw new AsynchronousCloseException();
      }
    } catch (IOException e) {
      close();
      throw e;
    } finally {
      flushing.unlock();
    }
  }

  @Override
  public void read(List<Event> events, long timeoutNanos) throws IOException {
    reading.lock();
    try {
      if (!decode(events)) {
        boolean received = timeoutNanos > 0 ? awaitBytes(timeoutNanos) : receive();
        while (received && !decode(events)) {
          received = receive();
        }
      }
    } catch (ClosedSelectorException e) {
      throw new IOException("the link was closed", e);
    } catch (IOException e) {
      close();
      throw e;
    } finally {
      reading.unlock();
    }
  }

  @Override
  public void wakeReader() {
    woken = true;
    if (selecting) {
      readable.wakeup();
    }
  }

  @Override
  public boolean isInProcess() {
    return false;
  }

  @Override
  public void close() {
    release(channel);
    release(readable);
  }

  private void connect(InetSocketAddress address, int timeoutMillis, int heartbeatMillis)
      throws IOException {
    long deadlineNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
    channel.configureBlocking(false);
    channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
    SelectionKey key = channel.register(readable, SelectionKey.OP_CONNECT);
    channel.connect(address);
    while (!channel.finishConnect()) {
      selectUntil(deadlineNanos, timeoutMillis);
    }
    while (!carrier.handshake()) {
      key.interestOps(carrier.hasUnsent() ? SelectionKey.OP_WRITE : SelectionKey.OP_READ);
      selectUntil(deadlineNanos, timeoutMillis);
    }
    key.interestOps(SelectionKey.OP_READ);
    Greeting.ours(heartbeatMillis).write(outbound);
    flush();
    while (!greeted) {
      selectUntil(deadlineNanos, timeoutMillis);
      heardNanos = System.nanoTime();
      receive();
      readGreeting();
    }
  }

  private void readGreeting() throws ProtocolException {
    try {
      Decoder frame = inbound.next(FrameBuffer.OPENING_FRAME_BYTES);
      if (frame != null) {
        Greeting.read(frame);
        greeted = true;
      }
    } catch (IllegalArgumentException e) {
      throw new ProtocolException(e.getMessage());
    }
  }

  private void selectUntil(long deadlineNanos, int timeoutMillis) throws IOException {
    long millis = TimeUnit.NANOSECONDS.toMillis(deadlineNanos - System.nanoTime());
    if (millis <= 0) {
      throw new SocketTimeoutException("no answer within " + timeoutMillis + " ms");
    }
    selectUninterruptibly(readable, millis);
  }

  private @Nullable ByteBuffer nextChunk() {
    synchronized (outbound) {
      ByteBuffer chunk = outbound.poll();
      countQueued();
      return chunk;
    }
  }

  private boolean isUnsent(ByteBuffer chunk) {
    return chunk.hasRemaining() || carrier.hasUnsent();
  }

  private void countQueued() {
    queuedBytes = (int) Math.min(outbound.bytes(), Integer.MAX_VALUE);
  }

  /**
   * The server reads no more until it has been able to write, so this reads if nobody else does.
   */
  private void finishStalledWrite(ByteBuffer chunk) throws IOException {
    try (Selector writable = Selector.open()) {
      channel.register(writable, SelectionKey.OP_WRITE);
      while (isUnsent(chunk)) {
        if (!receiveUnlessReading()) {
          selectUninterruptibly(writable, STALL_POLL_MILLIS);
        }
        if (carrier.write(chunk) > 0) {
          heardNanos = System.nanoTime();
        }
      }
    } catch (CancelledKeyException e) {
      throw new IOException("the link was closed", e);
    }
  }

  /** Returns whether some may have come. */
  private boolean awaitBytes(long timeoutNanos) throws IOException {
    try {
      if (spinner.beginWait(() -> woken || receive(), timeoutNanos)) {
        return true;
      }
      selecting = true;
      if (!woken) {
        long millis = TimeUnit.NANOSECONDS.toMillis(timeoutNanos - 1) + 1;
        readable.select(key -> {}, Math.min(millis, silenceMillis / Greeting.SILENT_BEATS));
      }
      return receive();
    } finally {
      selecting = false;
      woken = false;
      spinner.endWait();
    }
  }

  private boolean receiveUnlessReading() throws IOException {
    if (!reading.tryLock()) {
      return false;
    }
    try {
      return receive();
    } finally {
      reading.unlock();
    }
  }

  private boolean receive() throws IOException {
    int count = carrier.read(inbound);
    if (count < 0) {
      throw new EOFException(greeted ? "the server closed the link" : UNGREETED);
    }
    long nowNanos = System.nanoTime();
    if (count > 0) {
      heardNanos = nowNanos;
    } else if (TimeUnit.NANOSECONDS.toMillis(nowNanos - heardNanos) > silenceMillis) {
      throw new SocketTimeoutException("the server has been silent for " + silenceMillis + " ms");
    }
    return count > 0;
  }

  private boolean decode(List<Event> events) throws ProtocolException {
    int before = events.size();
    try {
      for (Decoder frame; (frame = inbound.next(FrameBuffer.FRAME_BYTES)) != null; ) {
        Event event = eventFrames.read(frame);
        if (event instanceof Event.Reply reply
            && reply.callId() == EventFrames.NO_CALL
            && reply.answer() instanceof Answer.Refused refused) {
          throw new ProtocolException("the server ended the link: " + refused.detail());
        }
        events.add(event);
      }
    } catch (IllegalArgumentException | MqException e) {
      throw new ProtocolException("malformed frame from the server: " + e.getMessage());
    }
    return events.size() > before;
  }

  private static void selectUninterruptibly(Selector selector, long millis) throws IOException {
    boolean interrupted = Thread.interrupted();
    try {
      selector.select(key -> {}, millis);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static void release(@Nullable Closeable resource) {
    try {
      if (resource != null) {
        resource.close();
      }
    } catch (IOException e) {
      LOG.debug("Could not close a link's socket", e);
    }
  }
}
