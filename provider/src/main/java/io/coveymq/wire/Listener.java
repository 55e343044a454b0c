package io.coveymq.wire;

import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Reason;
import io.coveymq.protocol.Service;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.nio.channels.spi.SelectorProvider;
import java.util.concurrent.TimeUnit;

/** Serves a queue manager on a TCP port, with one thread for all its clients. */
public final class Listener implements AutoCloseable {
  private static final int BACKLOG = 4096;
  private static final int SHUTDOWN_SECONDS = 10;
  private static final WriteBufferWaterMark UNSENT_BYTES =
      new WriteBufferWaterMark(256 << 10, 1 << 20);

  /** Answers wait for a round of reads, so one flood must not make it long. */
  private static final int READS_IN_A_ROW = 2;

  private final Service service;
  private final Writes writes = new Writes();
  private final Pacer pacer;
  private final EventLoopGroup loop;
  private int port;

  private Listener(Service service) {
    this.service = service;
    this.pacer = new Pacer(service, writes);
    this.loop =
        new MultiThreadIoEventLoopGroup(
            1,
            new DefaultThreadFactory("covey-listener"),
            NioIoHandler.newFactory(SelectorProvider.provider(), () -> pacer));
  }

  /**
   * Returns once the port is open.
   *
   * @param address with port zero for any free one
   * @throws MqException 2273 if the port cannot be opened
   */
  public static Listener start(Service service, InetSocketAddress address) {
    return start(service, address, ListenerSettings.DEFAULTS);
  }

  /** With TLS, or other limits. */
  public static Listener start(
      Service service, InetSocketAddress address, ListenerSettings settings) {
    var listener = new Listener(service);
    listener.bind(address, settings);
    return listener;
  }

  public int port() {
    return port;
  }

  /** Closes the port and breaks every link. Leaves the queue manager running. */
  @Override
  public void close() {
    loop.shutdownGracefully(0, SHUTDOWN_SECONDS, TimeUnit.SECONDS).awaitUninterruptibly();
  }

  private void bind(InetSocketAddress address, ListenerSettings settings) {
    var door = new Door(settings);
    int connectMillis = settings.connectMillis();
    ChannelFuture bound =
        new ServerBootstrap()
            .group(loop)
            .channel(NioServerSocketChannel.class)
            .option(ChannelOption.SO_BACKLOG, BACKLOG)
            .childOption(ChannelOption.TCP_NODELAY, true)
            .childOption(
                ChannelOption.RECVBUF_ALLOCATOR,
                new AdaptiveRecvByteBufAllocator().maxMessagesPerRead(READS_IN_A_ROW))
            .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, UNSENT_BYTES)
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel channel) {
                    Runnable afterCalls = () -> pacer.afterCalls(loop);
                    var peer = new Peer(channel, writes, service, afterCalls, connectMillis);
                    door.admit(channel, peer);
                  }
                })
            .bind(address)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      close();
      throw new MqException(
          Reason.CONNECTION_ERROR,
          "cannot listen on %s:%d: %s"
              .formatted(address.getHostString(), address.getPort(), bound.cause()),
          bound.cause());
    }
    port = ((InetSocketAddress) bound.channel().localAddress()).getPort();
  }
}
