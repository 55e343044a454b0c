package io.coveymq.protocol;

import io.coveymq.mqi.Decoder;
import io.coveymq.mqi.Encoder;
import io.coveymq.mqi.MqId;
import io.coveymq.mqi.Mqmd;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Mqpmr;
import io.coveymq.mqi.Persistence;

/**
 * What sets one destination's copy apart from the encoded message that all copies share.
 *
 * @param idOffset gives the copy's id by {@code MqId.forMember}, unless the overrides have one
 * @param hops how often it has gone from one queue manager to another
 */
public record Copy(
    Mqor destination, int idOffset, Mqpmr overrides, int priority, boolean persistent, int hops) {
  /** One that has not travelled. */
  public Copy(Mqor destination, int idOffset, Mqpmr overrides, int priority, boolean persistent) {
    this(destination, idOffset, overrides, priority, persistent, 0);
  }

  /** The same copy, bound for somewhere else. */
  public Copy to(Mqor other) {
    return new Copy(other, idOffset, overrides, priority, persistent, hops);
  }

  /** The shared descriptor as this copy's receiver sees it. */
  public Mqmd applyTo(Mqmd shared) {
    Persistence persistence = persistent ? Persistence.PERSISTENT : Persistence.NOT_PERSISTENT;
    if (idOffset == 0
        && priority == shared.priority()
        && persistence == shared.persistence()
        && overrides.equals(Mqpmr.NONE)) {
      return shared;
    }
    return shared.toBuilder()
        .override(overrides)
        .messageId(messageId(shared))
        .priority(priority)
        .persistence(persistence)
        .build();
  }

  public MqId messageId(Mqmd shared) {
    MqId own = overrides.messageId();
    return own != null ? own : shared.messageId().forMember(idOffset);
  }

  public void writeTo(Encoder out) {
    destination.writeTo(out);
    overrides.writeTo(out.putInt(idOffset));
    out.putByte(priority).putBoolean(persistent).putByte(hops);
  }

  public static Copy readFrom(Decoder in) {
    return new Copy(
        Mqor.readFrom(in),
        in.getInt(),
        Mqpmr.readFrom(in),
        in.getByte(),
        in.getBoolean(),
        in.getByte());
  }
}
