package io.coveymq.engine;

import io.coveymq.catalog.Attribute;
import io.coveymq.catalog.ChannelDefinition;
import io.coveymq.catalog.Channels;
import io.coveymq.mover.MoverStatus;
import io.coveymq.mover.MoverStatus.State;
import io.coveymq.mover.Standing;
import io.coveymq.mqi.Encoder;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Names;
import io.coveymq.mqi.Reason;
import io.coveymq.mqsc.Movers;
import io.coveymq.protocol.Answer;
import io.coveymq.protocol.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The receiving ends of channels. A batch commits together with a receipt, which tells its sender
 * after any break whether it has arrived.
 */
final class ReceiverChannels {

  private static final String PREFIX = "receipt:";

  private final Engine engine;
  private final Channels definitions;
  private final GroupLedger group;
  private final Map<String, Receipt> receipts = new HashMap<>();
  private final Map<String, Inbound> byKey = new TreeMap<>();

  /** A batch with shared work has arrived only if the group holds the same receipt. */
  private record Receipt(long batchId, boolean inGroup) {}

  /** One sender's use of one channel. */
  private record Inbound(
      String key, String channel, String sender, Connection connection, Standing standing) {
    boolean succeeds(Inbound other) {
      return other.connection.ended && other.channel.equals(channel) && other.sender.equals(sender);
    }
  }

  ReceiverChannels(Engine engine, Map<String, byte[]> recovered) {
    this.engine = engine;
    this.definitions = engine.queues.catalog.channels();
    this.group = engine.ledger.group;
    Ledger.forEachRecord(
        recovered,
        PREFIX,
        (key, in) -> receipts.put(key, new Receipt(in.getLong(), in.getBoolean())));
  }

  Answer open(Connection connection, Request.OpenChannel request) {
    String channel = authorize(connection, request.channel()).name();
    String sender = Names.checkQueueManager(request.senderName());
    // The group keeps the receipts of all members, so a key names the receiver too.
    String key = PREFIX + engine.identity.storeId() + ":" + request.senderStoreId() + ":" + channel;
    long lastBatch = lastBatch(key);
    Inbound earlier = byKey.get(key);
    var inbound =
        new Inbound(
            key,
            channel,
            sender,
            connection,
            earlier == null ? new Standing() : earlier.standing());
    inbound.standing().enter(State.RUNNING);
    // A sender without a data directory has another key at each start.
    byKey.values().removeIf(inbound::succeeds);
    byKey.put(key, inbound);
    connection.receiptKey = key;
    connection.bound = true;

    return new Answer.LastBatch(lastBatch);
  }

  void transfer(Connection connection, Request.Transfer request) {
    Inbound inbound = byKey.get(connection.receiptKey);
    // A batch on a link that has been replaced was reported as not having arrived.
    if (inbound == null || inbound.connection() != connection) {
      throw new MqException(Reason.CHANNEL_NOT_AVAILABLE, "this connection has no channel open");
    }
    try {
      ChannelDefinition channel = authorize(connection, inbound.channel());
      var unit = new UnitOfWork();
      MoverStatus.Tally tally =
          new Unloading(engine, unit, "channel " + channel.name(), channel::receiverUsers)
              .unload(request.shipments());
      write(inbound.key(), new Receipt(request.batchId(), unit.shared));
      List<Arrival> arrivals = List.copyOf(unit.puts);
      engine.commits.commit(unit);
      // Even a non-persistent message comes again if a crash loses the receipt.
      arrivals.forEach(arrival -> arrival.message.followsSync = true);
      inbound.standing().moved(tally);
    } catch (MqException e) {
      inbound.standing().interrupted(State.INACTIVE, String.valueOf(e.getMessage()));
      throw e;
    }
  }

  List<Movers.Channel> status(String channel) {
    State idle = definitions.isStopped(channel) ? State.STOPPED : State.INACTIVE;
    List<Movers.Channel> ends = new ArrayList<>();
    for (Inbound inbound : byKey.values()) {
      if (inbound.channel().equals(channel)) {
        MoverStatus status = inbound.standing().status();
        boolean live = idle != State.STOPPED && !inbound.connection().ended;
        ends.add(new Movers.Channel(inbound.sender(), live ? status : status.in(idle), 0));
      }
    }
    return ends.isEmpty()
        ? List.of(new Movers.Channel("", MoverStatus.INACTIVE.in(idle), 0))
        : ends;
  }

  /** A channel vouches for its messages' users, so only the user that it names may feed it. */
  private ChannelDefinition authorize(Connection connection, String name) {
    ChannelDefinition channel = definitions.find(name);
    String here = engine.identity.name();
    if (channel == null || channel.isSender()) {
      throw new MqException(
          Reason.UNKNOWN_CHANNEL_NAME,
          here + " needs DEFINE CHANNEL(" + Names.quote(name) + ") CHLTYPE(RCVR)");
    }
    if (!engine.guard.isExempt(connection)
        && !channel.setting(Attribute.MCAUSER).equals(Optional.of(connection.userId))) {
      throw new MqException(
          Reason.NOT_AUTHORIZED,
          "the sender must sign on as the MCAUSER of " + channel + " on " + here);
    }
    if (definitions.isStopped(name)) {
      throw new MqException(Reason.CHANNEL_NOT_AVAILABLE, channel + " is stopped on " + here);
    }
    return channel;
  }

  private long lastBatch(String key) {
    Receipt receipt = receipts.getOrDefault(key, new Receipt(0, false));
    if (!receipt.inGroup()) {
      return receipt.batchId();
    }
    engine.queues.catalog.group().require("finding the channel's last batch");
    byte[] shared = group.value(key);
    return shared == null ? 0 : Ledger.openRecord(shared).getLong();
  }

  private void write(String key, Receipt receipt) {
    Encoder record = Ledger.newRecord().putLong(receipt.batchId()).putBoolean(receipt.inGroup());
    receipts.put(key, receipt);
    engine.ledger.putValue(key, record);
    if (receipt.inGroup()) {
      group.putValue(key, record);
    }
  }
}
