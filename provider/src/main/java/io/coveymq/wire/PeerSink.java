package io.coveymq.wire;

import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Reason;
import io.coveymq.protocol.Answer;
import io.coveymq.protocol.Event;
import io.coveymq.protocol.Service;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.nio.AbstractNioChannel;
import io.netty.handler.ssl.SslHandler;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Writes one client's events. Any thread may add some; the listener's thread writes them after it
 * has read other channels, so they keep their order and leave together.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
final class PeerSink implements Service.EventSink {
  /** How long a peer may take to read the last events of a link that is ending. */
  private static final int FAREWELL_SECONDS = 5;

  private final Channel channel;
  private final Writes writes;
  private final String host;
  private final Executor loop = this::onLoop;
  private final Runnable drain = this::drain;
  private final FrameQueue outbound = new FrameQueue();
  private final EventFrames eventFrames = new EventFrames();
  private boolean greeted;
  private boolean drainScheduled;
  private long unsentBytes;
  private volatile boolean connected;
  private volatile boolean ending;

  PeerSink(Channel channel, Writes writes) {
    this.channel = channel;
    this.writes = writes;
    this.host =
        channel.remoteAddress() instanceof InetSocketAddress peer ? peer.getHostString() : "";
  }

  @Override
  public synchronized void send(List<Event> events) {
    if (ending) {
      return;
    }
    for (Event event : events) {
      if (event instanceof Event.Reply reply) {
        sendReply(reply);
      } else {
        eventFrames.write(event, outbound);
      }
    }
    drainSoon();
  }

  @Override
  public synchronized void close() {
    if (!ending) {
      ending = true;
      drainSoon();
      onLoop(() -> channel.eventLoop().schedule(this::abort, FAREWELL_SECONDS, TimeUnit.SECONDS));
    }
  }

  @Override
  public String host() {
    return host;
  }

  @Override
  public String certifiedName() {
    SslHandler tls = channel.pipeline().get(SslHandler.class);
    return tls == null ? "" : Tls.certifiedName(tls.engine());
  }

  /** Ends the link without waiting for the peer to read. */
  void abort() {
    ending = true;
    channel.close();
  }

  synchronized void greet() {
    if (!greeted) {
      greeted = true;
      Greeting.ours(0).write(outbound);
      drainSoon();
    }
  }

  /** Ends the link, and tells the peer why. */
  synchronized void refuse(Reason reason, String detail) {
    greet();
    send(List.of(new Event.Reply(EventFrames.NO_CALL, new Answer.Refused(reason, detail))));
    close();
  }

  synchronized void forgetMessages() {
    eventFrames.forgetMessages();
  }

  /**
   * Whether the backlog has moved since this was last asked, which is the only sign of life from a
   * peer whose calls are not being read. For the listener's thread.
   */
  boolean isBeingRead() {
    var socket = (AbstractNioChannel.NioUnsafe) channel.unsafe();
    // The selector reports room only once much of the system's buffer, perhaps megabytes, is free.
    socket.forceFlush();
    ChannelOutboundBuffer backlog = socket.outboundBuffer();
    long before = unsentBytes;
    unsentBytes =
        backlog == null ? 0 : backlog.totalPendingWriteBytes() - backlog.currentProgress();
    return unsentBytes != before;
  }

  /** Whether the queue manager has let the peer in. */
  boolean isConnected() {
    return connected;
  }

  boolean isEnding() {
    return ending;
  }

  synchronized void drainSoon() {
    if (!drainScheduled) {
      drainScheduled = true;
      writes.add(drain, loop);
    }
  }

  private void sendReply(Event.Reply reply) {
    if (reply.answer() instanceof Answer.Connected) {
      connected = true;
    }
    try {
      eventFrames.write(reply, outbound);
    } catch (MqException tooLong) {
      var refused = new Answer.Refused(tooLong.reason(), "the answer in " + tooLong.detail());
      eventFrames.write(new Event.Reply(reply.callId(), refused), outbound);
    }
  }

  private void onLoop(Runnable task) {
    try {
      channel.eventLoop().execute(task);
    } catch (RejectedExecutionException e) {
      // The listener has stopped, and has closed the channel.
      ending = true;
    }
  }

  private void drain() {
    boolean last;
    synchronized (this) {
      drainScheduled = false;
      last = ending;
    }
    for (ByteBuf chunk; channel.isWritable() && (chunk = nextChunk()) != null; ) {
      channel.write(chunk, channel.voidPromise());
    }
    if (last && channel.isWritable()) {
      channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
    } else {
      channel.flush();
    }
  }

  private synchronized @Nullable ByteBuf nextChunk() {
    ByteBuffer chunk = outbound.poll();
    return chunk == null ? null : channel.alloc().ioBuffer(chunk.remaining()).writeBytes(chunk);
  }
}
