package io.coveymq.engine;

import io.coveymq.mover.Dock;
import io.coveymq.mqi.Decoder;
import io.coveymq.mqi.Encoder;
import io.coveymq.protocol.BranchId;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Each sender channel's batch that is on its way. The journal keeps it as a branch, so a restart
 * finds its messages taken, until the receiver has said whether they arrived.
 */
final class BatchesInDoubt {
  /** The format of their ids: "COVC". */
  private static final int FORMAT = 0x434F5643;

  private final Ledger ledger;
  private final Commits commits;
  private final Backouts backouts;
  private final Map<String, Branch> byChannel = new HashMap<>();

  BatchesInDoubt(Ledger ledger, Commits commits, Backouts backouts) {
    this.ledger = ledger;
    this.commits = commits;
    this.backouts = backouts;
  }

  void restore(Branch branch) {
    byChannel.put(new String(branch.id.getBranchQualifier(), StandardCharsets.UTF_8), branch);
  }

  /** Stores the unit's gets as a batch for that receiver, and returns its id. */
  long prepare(String channel, UUID receiverStoreId, UnitOfWork unit) {
    long id = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
    byte[] global = new Encoder(64).putLong(id).putString(receiverStoreId.toString()).toArray();
    HexFormat hex = HexFormat.of();
    var branch =
        new Branch(
            new BranchId(
                FORMAT,
                hex.formatHex(global),
                hex.formatHex(channel.getBytes(StandardCharsets.UTF_8))),
            unit);
    branch.state = Branch.State.IN_TRANSIT;
    ledger.putValue(branch.key(), branch.encode());
    byChannel.put(channel, branch);
    return id;
  }

  Dock.@Nullable Batch find(String channel) {
    Branch branch = byChannel.get(channel);
    if (branch == null) {
      return null;
    }
    var in = new Decoder(branch.id.getGlobalTransactionId());
    return new Dock.Batch(in.getLong(), UUID.fromString(in.getString()), List.of());
  }

  /** A restart leaves nothing of a non-persistent batch, so no receiver need be asked about it. */
  void dropEmpty() {
    for (String channel : List.copyOf(byChannel.keySet())) {
      if (copies(channel) == 0) {
        settle(channel, false);
      }
    }
  }

  int copies(String channel) {
    Branch branch = byChannel.get(channel);
    return branch == null ? 0 : branch.unit.gets.size();
  }

  boolean isHeldByAnother(LocalQueue queue, String channel) {
    return byChannel.entrySet().stream()
        .filter(batch -> !batch.getKey().equals(channel))
        .anyMatch(batch -> batch.getValue().unit.gets.stream().anyMatch(get -> get.queue == queue));
  }

  /** Returns whether there was a batch. */
  boolean settle(String channel, boolean arrived) {
    Branch branch = byChannel.remove(channel);
    if (branch == null) {
      return false;
    }
    ledger.removeValue(branch.key());
    if (arrived) {
      commits.commit(branch.unit);
    } else {
      backouts.abandon(branch.unit, "");
    }
    return true;
  }
}
