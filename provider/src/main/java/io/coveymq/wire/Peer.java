package io.coveymq.wire;

import io.coveymq.mqi.Decoder;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Names;
import io.coveymq.mqi.Reason;
import io.coveymq.protocol.Call;
import io.coveymq.protocol.Request;
import io.coveymq.protocol.Service;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.ssl.NotSslRecordException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads one client's calls and submits them. Runs on the listener's thread. */
final class Peer extends SimpleChannelInboundHandler<ByteBuf> {
  private static final Logger LOG = LoggerFactory.getLogger(Peer.class);

  /** Keeps a client from making the listener busy with timers. */
  private static final int SHORTEST_HEARTBEAT_MILLIS = 50;

  private final Channel channel;
  private final Service service;
  private final Runnable afterCalls;
  private final int connectMillis;
  private final PeerSink sink;
  private final FrameBuffer inbound = new FrameBuffer();
  private final List<Call> calls = new ArrayList<>();
  private final List<Future<?>> timers = new ArrayList<>();
  private Service.@Nullable Endpoint endpoint;
  private @Nullable String refusal;
  private boolean greeted;
  private int silentBeats;

  Peer(Channel channel, Writes writes, Service service, Runnable afterCalls, int connectMillis) {
    this.channel = channel;
    this.service = service;
    this.afterCalls = afterCalls;
    this.connectMillis = connectMillis;
    this.sink = new PeerSink(channel, writes);
  }

  /**
   * Refuses the first call, with a reason that makes the client try again. Closing any sooner would
   * reset the link, and lose that reason.
   */
  void turnAway(String why) {
    refusal = why;
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    timers.add(
        channel.eventLoop().schedule(this::checkConnected, connectMillis, TimeUnit.MILLISECONDS));
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) {
    if (sink.isEnding()) {
      return;
    }
    silentBeats = 0;
    try {
      decode(bytes);
    } catch (IllegalArgumentException | MqException e) {
      submit();
      refuse(Reason.CONNECTION_ERROR, "malformed frame: " + e.getMessage());
    }
    submit();
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    // A peer that does not read must not be able to ask for more.
    channel.config().setAutoRead(channel.isWritable());
    if (channel.isWritable()) {
      silentBeats = 0;
      sink.drainSoon();
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    timers.forEach(timer -> timer.cancel(false));
    detach();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    if (cause.getCause() instanceof SSLException failure) {
      // Netty's own text for these holds the bytes, and so perhaps a password.
      String why =
          failure instanceof NotSslRecordException
              ? "it is not TLS; the client's URL must begin with coveys://"
              : Names.quote(String.valueOf(failure.getMessage()));
      LOG.warn("COV8002 TLS with {} has failed: {}", channel.remoteAddress(), why);
      sink.abort();
    } else if (cause instanceof IOException) {
      LOG.debug("The link from {} broke", channel.remoteAddress(), cause);
      sink.abort();
    } else {
      LOG.error("COV6001 Could not serve {}", channel.remoteAddress(), cause);
      calls.clear();
      refuse(Reason.UNEXPECTED_ERROR, "the queue manager could not serve a call: " + cause);
    }
  }

  private void decode(ByteBuf bytes) {
    int limitBytes = sink.isConnected() ? FrameBuffer.FRAME_BYTES : FrameBuffer.OPENING_FRAME_BYTES;
    while (bytes.isReadable()) {
      ByteBuffer room = inbound.room();
      int length = Math.min(room.remaining(), bytes.readableBytes());
      bytes.readBytes(room.limit(room.position() + length));
      for (Decoder frame; (frame = inbound.next(limitBytes)) != null; ) {
        if (greeted) {
          accept(CallFrames.read(frame));
        } else {
          greet(Greeting.read(frame));
        }
      }
    }
  }

  private void greet(Greeting greeting) {
    greeted = true;
    long millis = Math.max(greeting.heartbeatMillis(), SHORTEST_HEARTBEAT_MILLIS);
    timers.add(
        channel
            .eventLoop()
            .scheduleWithFixedDelay(this::beat, millis, millis, TimeUnit.MILLISECONDS));
    sink.greet();
  }

  private void accept(Call call) {
    if (refusal != null) {
      sink.refuse(Reason.Q_MGR_NOT_AVAILABLE, refusal);
      return;
    }
    if (endpoint == null) {
      if (!(call.request() instanceof Request.Connect)) {
        throw new IllegalArgumentException("the first call must be Connect");
      }
      endpoint = service.attach(sink);
    }
    calls.add(call);
  }

  private void submit() {
    if (endpoint != null && !calls.isEmpty()) {
      endpoint.submit(calls);
      calls.clear();
      afterCalls.run();
    }
  }

  private void checkConnected() {
    if (!sink.isConnected()) {
      refuse(Reason.CONNECTION_ERROR, "not connected within " + connectMillis + " ms");
    }
  }

  /** Counts beats and not time, so that a pause of this process drops nobody. */
  private void beat() {
    sink.forgetMessages();
    if (!channel.isWritable() && sink.isBeingRead()) {
      silentBeats = 0;
    }
    if (++silentBeats > Greeting.SILENT_BEATS && sink.isConnected()) {
      LOG.warn("COV6002 Dropping {}, which has missed its heartbeats", channel.remoteAddress());
      sink.abort();
    }
  }

  private void refuse(Reason reason, String detail) {
    if (!sink.isEnding()) {
      LOG.warn("COV6003 Dropping {}: {}", channel.remoteAddress(), detail);
      sink.refuse(reason, detail);
    }
    detach();
  }

  private void detach() {
    Service.Endpoint ended = endpoint;
    endpoint = null;
    if (ended != null) {
      ended.close();
      afterCalls.run();
    }
  }
}
