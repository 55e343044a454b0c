package io.coveymq.engine;

import io.coveymq.catalog.ChannelDefinition;
import io.coveymq.catalog.Channels;
import io.coveymq.mover.MoverStatus;
import io.coveymq.mover.SenderChannel;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Reason;
import io.coveymq.mqsc.Movers;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The queue manager's agent and channels: their lives, and what MQSC can see and do to them. */
final class Moving implements Movers {
  private static final Logger LOG = LoggerFactory.getLogger(Moving.class);

  final IntraGroupAgent agent;
  final ReceiverChannels receivers;
  final BatchesInDoubt batches;
  private final Engine engine;
  private final Channels definitions;
  private final InstantSource time;
  private final Map<String, Sender> senders = new ConcurrentHashMap<>();

  /** Null until it may start threads, and once it has ended them. */
  private volatile @Nullable QueueManager manager;

  private record Sender(SenderChannel channel, ChannelDock dock) {}

  Moving(Engine engine, InstantSource time, Map<String, byte[]> recovered) {
    this.engine = engine;
    this.time = time;
    this.definitions = engine.queues.catalog.channels();
    this.agent = new IntraGroupAgent(engine);
    this.receivers = new ReceiverChannels(engine, recovered);
    this.batches = new BatchesInDoubt(engine.ledger, engine.commits, engine.backouts);
  }

  /** Call it within a step. */
  void startSenders(QueueManager running) {
    manager = running;
    batches.dropEmpty();
    definitions.all().forEach(channel -> channelChanged(channel.name()));
  }

  /** Any thread. Each ends after the batch that is on its way. */
  void endSenders() {
    manager = null;
    senders.values().forEach(sender -> sender.channel().end());
  }

  /** Call it outside any step. */
  void awaitSenders() {
    senders.values().forEach(sender -> sender.channel().awaitEnd());
  }

  @Override
  public void channelChanged(String name) {
    ChannelDefinition channel = definitions.find(name);
    Sender sender = senders.get(name);
    QueueManager running = manager;
    boolean run = !definitions.isStopped(name);
    if (channel == null && sender != null) {
      senders.remove(name);
      sender.dock().close();
      sender.channel().end();
    } else if (channel != null && sender != null) {
      sender.channel().direct(channel, run);
    } else if (channel != null && channel.isSender() && running != null) {
      var dock = new ChannelDock(running, engine, batches, name);
      senders.put(name, new Sender(SenderChannel.start(channel, run, dock, time), dock));
    }
  }

  @Override
  public SortedMap<String, MoverStatus> agents() {
    return agent.statusOfAll();
  }

  @Override
  public List<Movers.Channel> status(ChannelDefinition channel) {
    if (!channel.isSender()) {
      return receivers.status(channel.name());
    }
    Sender sender = senders.get(channel.name());
    int inDoubt = batches.copies(channel.name());
    return List.of(
        sender == null
            ? new Movers.Channel("", MoverStatus.INACTIVE, inDoubt)
            : new Movers.Channel(
                sender.channel().receiverName(), sender.channel().status(), inDoubt));
  }

  @Override
  public void resolve(String channel, boolean arrived) {
    Sender sender = senders.get(channel);
    if (!definitions.isStopped(channel) || (sender != null && sender.dock().isAttached())) {
      throw new MqException(
          Reason.OBJECT_IN_USE, "STOP CHANNEL first, and wait until it is STOPPED");
    }
    if (!batches.settle(channel, arrived)) {
      throw new MqException(Reason.OPTIONS_ERROR, "channel " + channel + " has no batch in doubt");
    }
    LOG.warn(
        "COV7104 An operator has {} the batch of channel {}",
        arrived ? "committed" : "backed out",
        channel);
  }
}
