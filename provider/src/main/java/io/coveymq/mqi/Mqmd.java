package io.coveymq.mqi;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A message descriptor (MQMD). Times count from the epoch, and zero means none.
 *
 * @param messageId {@link MqId#NONE} gets a distinct, generated id for each destination
 * @param sequenceNumber the position in the group, or zero
 * @param lastInGroup frees the group from its consumer once this message is consumed
 * @param report the {@link Report} bits; reports go to {@code replyTo}
 * @param format how the body is to be read, such as {@link #FORMAT_STRING}; empty for plain bytes
 * @param deliverAtMillis the message stays hidden until then
 */
public record Mqmd(
    MqId messageId,
    MqId correlationId,
    MqId groupId,
    int sequenceNumber,
    boolean lastInGroup,
    int feedback,
    AccountingToken accountingToken,
    int messageType,
    int report,
    String format,
    int priority,
    Persistence persistence,
    long putAtMillis,
    long deliverAtMillis,
    long expiresAtMillis,
    @Nullable Mqor replyTo) {
  public static final int REQUEST = 1;
  public static final int REPLY = 2;
  public static final int REPORT = 4;
  public static final int DATAGRAM = 8;
  public static final int PRIORITY_AS_QUEUE_DEFINITION = -1;

  /** The body is text in UTF-8. */
  public static final String FORMAT_STRING = "MQSTR";

  public static final Mqmd DEFAULT = builder().build();

  private static final List<Persistence> PERSISTENCES = List.of(Persistence.values());

  public static Builder builder() {
    return new Builder();
  }

  /** Throws 2014 unless a message can have it. */
  public static void checkFeedback(int feedback) {
    if (feedback < 0 || feedback > Limits.HIGHEST_FEEDBACK) {
      throw new MqException(
          Reason.FEEDBACK_ERROR,
          "feedback " + feedback + " is not 0 to " + Limits.HIGHEST_FEEDBACK);
    }
  }

  public Builder toBuilder() {
    return builder()
        .messageId(messageId)
        .correlationId(correlationId)
        .groupId(groupId)
        .sequenceNumber(sequenceNumber)
        .lastInGroup(lastInGroup)
        .feedback(feedback)
        .accountingToken(accountingToken)
        .messageType(messageType)
        .report(report)
        .format(format)
        .priority(priority)
        .persistence(persistence)
        .putAtMillis(putAtMillis)
        .deliverAtMillis(deliverAtMillis)
        .expiresAtMillis(expiresAtMillis)
        .replyTo(replyTo);
  }

  /** The values that a put message record can override. */
  public Mqpmr toRecord() {
    return new Mqpmr(messageId, correlationId, groupId, feedback, accountingToken);
  }

  public void writeTo(Encoder out) {
    messageId.writeTo(out);
    correlationId.writeTo(out);
    groupId.writeTo(out);
    out.putInt(sequenceNumber).putBoolean(lastInGroup).putInt(feedback);
    accountingToken.writeTo(out);
    out.putInt(messageType).putInt(report).putString(format);
    out.putInt(priority).putEnum(persistence, PERSISTENCES);
    out.putLong(putAtMillis).putLong(deliverAtMillis).putLong(expiresAtMillis);
    out.putBoolean(replyTo != null);
    if (replyTo != null) {
      replyTo.writeTo(out);
    }
  }

  public static Mqmd readFrom(Decoder in) {
    return new Mqmd(
        MqId.readFrom(in),
        MqId.readFrom(in),
        MqId.readFrom(in),
        in.getInt(),
        in.getBoolean(),
        in.getInt(),
        AccountingToken.readFrom(in),
        in.getInt(),
        in.getInt(),
        in.getString(),
        in.getInt(),
        in.getEnum(PERSISTENCES),
        in.getLong(),
        in.getLong(),
        in.getLong(),
        in.getBoolean() ? Mqor.readFrom(in) : null);
  }

  /** Starts from IBM's initial values. */
  public static final class Builder {
    private MqId messageId = MqId.NONE;
    private MqId correlationId = MqId.NONE;
    private MqId groupId = MqId.NONE;
    private int sequenceNumber;
    private boolean lastInGroup;
    private int feedback;
    private AccountingToken accountingToken = AccountingToken.NONE;
    private int messageType = DATAGRAM;
    private int report;
    private String format = "";
    private int priority = PRIORITY_AS_QUEUE_DEFINITION;
    private Persistence persistence = Persistence.AS_QUEUE_DEFINITION;
    private long putAtMillis;
    private long deliverAtMillis;
    private long expiresAtMillis;
    private @Nullable Mqor replyTo;

    private Builder() {}

    public Builder messageId(MqId value) {
      messageId = value;
      return this;
    }

    public Builder correlationId(MqId value) {
      correlationId = value;
      return this;
    }

    public Builder groupId(MqId value) {
      groupId = value;
      return this;
    }

    public Builder sequenceNumber(int value) {
      sequenceNumber = value;
      return this;
    }

    public Builder lastInGroup(boolean value) {
      lastInGroup = value;
      return this;
    }

    public Builder feedback(int value) {
      feedback = value;
      return this;
    }

    public Builder accountingToken(AccountingToken value) {
      accountingToken = value;
      return this;
    }

    public Builder messageType(int value) {
      messageType = value;
      return this;
    }

    public Builder report(int value) {
      report = value;
      return this;
    }

    public Builder format(String value) {
      format = value;
      return this;
    }

    public Builder priority(int value) {
      priority = value;
      return this;
    }

    public Builder persistence(Persistence value) {
      persistence = value;
      return this;
    }

    public Builder putAtMillis(long value) {
      putAtMillis = value;
      return this;
    }

    public Builder deliverAtMillis(long value) {
      deliverAtMillis = value;
      return this;
    }

    public Builder expiresAtMillis(long value) {
      expiresAtMillis = value;
      return this;
    }

    public Builder replyTo(@Nullable Mqor value) {
      replyTo = value;
      return this;
    }

    /** Sets the fields that the record has. */
    public Builder override(Mqpmr overrides) {
      messageId = Objects.requireNonNullElse(overrides.messageId(), messageId);
      correlationId = Objects.requireNonNullElse(overrides.correlationId(), correlationId);
      groupId = Objects.requireNonNullElse(overrides.groupId(), groupId);
      feedback = Objects.requireNonNullElse(overrides.feedback(), feedback);
      accountingToken = Objects.requireNonNullElse(overrides.accountingToken(), accountingToken);
      return this;
    }

    public Mqmd build() {
      return new Mqmd(
          messageId,
          correlationId,
          groupId,
          sequenceNumber,
          lastInGroup,
          feedback,
          accountingToken,
          messageType,
          report,
          format,
          priority,
          persistence,
          putAtMillis,
          deliverAtMillis,
          expiresAtMillis,
          replyTo);
    }
  }
}
