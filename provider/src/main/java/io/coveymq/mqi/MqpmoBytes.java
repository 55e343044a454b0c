package io.coveymq.mqi;

import static io.coveymq.mqi.Structure.RESPONSE_BYTES;

import io.coveymq.mqi.Structure.Array;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * An MQPMO of version 1 or 2 as a program holds it in bytes, with its MQPMR and MQRR arrays located
 * by offsets. Calls write their output fields back into those bytes.
 */
public final class MqpmoBytes {
  private static final Structure.Shape SHAPE =
      new Structure.Shape("PMO", Reason.PMO_ERROR, 128, 144, 0);
  private static final int OPTIONS = 8;
  private static final int TIMEOUT = 12;
  private static final int COUNTS = 20;
  private static final int RESOLVED_NAMES = 32;
  private static final int RECS_PRESENT = 128;
  private static final int RECORD_FIELDS = 132;

  /** MQPMO_DEFAULT_CONTEXT, the four that pass or set context, and MQPMO_NO_CONTEXT. */
  private static final int CONTEXT_OPTIONS = 32 | 256 | 512 | 1024 | 2048 | 16_384;

  private static final int FAIL_IF_QUIESCING = 8192;
  private static final Set<PutField> OUTPUT_FIELDS =
      Set.of(PutField.MSG_ID, PutField.CORREL_ID, PutField.GROUP_ID);

  private final Structure structure;
  private final Set<PutOption> options;
  private final Set<PutField> fields;
  private final int count;
  private final Array records;
  private final Array responses;

  private MqpmoBytes(Structure structure) {
    this.structure = structure;
    int optionBits = structure.getInt(OPTIONS) & ~(CONTEXT_OPTIONS | FAIL_IF_QUIESCING);
    options = decode("Options", optionBits, PutOption.class, PutOption::flag, Reason.OPTIONS_ERROR);
    count = structure.recordCount(RECS_PRESENT);
    fields =
        decode(
            "PutMsgRecFields",
            structure.hasRecordFields() ? structure.getInt(RECORD_FIELDS) : 0,
            PutField.class,
            PutField::flag,
            Reason.PMO_RECORD_FLAGS_ERROR);
    records =
        structure.locate("PutMsgRec", 0, count, recordBytes(fields), Reason.PUT_MSG_RECORDS_ERROR);
    responses = structure.locateResponses(count);
    options().check(true);
  }

  /**
   * Reads the MQPMO at the buffer's position, which stays as it is. The arrays may lie anywhere
   * from index zero to the limit.
   *
   * @throws MqException with the reason that IBM MQ gives for the malformed structure
   */
  public static MqpmoBytes read(ByteBuffer memory, Platform platform) {
    return new MqpmoBytes(Structure.at(SHAPE, memory, platform));
  }

  /**
   * A new version 2 MQPMO, followed by an MQPMR and room for an MQRR for each member of a list.
   *
   * @param members zero for a put to one object
   * @param fallback gives the flagged fields that a record leaves null, which bytes cannot
   */
  public static MqpmoBytes write(Mqpmo options, int members, Mqmd fallback, Platform platform) {
    options.check(members > 0);
    Mqod.checkMembers(members);
    if (!options.duplicateKey().isEmpty()) {
      throw new MqException(Reason.PMO_ERROR, "an MQPMO has no field for a duplicate key");
    }
    Set<PutField> fields = options.recordFields();
    int recordBytes = recordBytes(fields);
    var structure = Structure.allocate(SHAPE, platform, members * (recordBytes + RESPONSE_BYTES));
    structure.putInt(OPTIONS, options.options().stream().mapToInt(PutOption::flag).sum());
    structure.putInt(TIMEOUT, -1);
    structure.putResolved(RESOLVED_NAMES, null);
    structure.putInt(RECS_PRESENT, members);
    structure.putInt(RECORD_FIELDS, fields.stream().mapToInt(PutField::flag).sum());
    Array records =
        structure.place(0, new Array(SHAPE.versionTwoBytes(platform), members, recordBytes));
    structure.place(1, new Array(records.offsetOf(members), members, RESPONSE_BYTES));
    var written = new MqpmoBytes(structure);
    for (int i = 0; i < members; i++) {
      Mqpmr given = i < options.records().size() ? options.records().get(i) : Mqpmr.NONE;
      written.putRecord(i, given.orElse(fallback.toRecord()));
    }
    return written;
  }

  /** The options, with the MQPMRs as they are now: after a put, they hold its ids. */
  public Mqpmo options() {
    // No list is longer, and surplus records are ignored.
    int used = Math.min(records.count(), Limits.LIST_MEMBERS);
    return new Mqpmo(options, fields, IntStream.range(0, used).mapToObj(this::record).toList(), "");
  }

  /** The bytes themselves, positioned at the structure. */
  public ByteBuffer memory() {
    return structure.memory();
  }

  /** The Reason field of each MQRR. */
  public List<Reason> reasons() {
    return structure.reasons(responses);
  }

  /** MQPUT. Fills in the counts, the resolved names, the MQRRs and the ids in the MQPMRs. */
  public PutResult put(MqObject object, MqMessage message) {
    checkTarget(object.resolvedName().isEmpty());
    PutResult result = object.put(message, options());
    structure.putResponses(responses, report(result));
    structure.putResolved(RESOLVED_NAMES, object.opened().resolved());
    return result;
  }

  /** MQPUT1. As {@link #put}, but the MQRRs that it fills in are the MQOD's. */
  public PutResult put1(MqSession session, MqodBytes object, MqMessage message) {
    checkTarget(object.descriptor().isList());
    PutResult result = session.put1(object.descriptor(), message, options());
    object.report(report(result));
    structure.putResolved(RESOLVED_NAMES, result.completion().resolved());
    return result;
  }

  private void checkTarget(boolean list) {
    if (count > 0 && !list) {
      throw new MqException(
          Reason.RECS_PRESENT_ERROR, "RecsPresent is " + count + ", but the object is no list");
    }
  }

  private Completion report(PutResult result) {
    Completion completion = result.completion();
    structure.putCounts(COUNTS, completion);
    for (int i = 0; i < Math.min(records.count(), completion.responses().size()); i++) {
      if (completion.responses().get(i).isOk()) {
        putRecord(i, result.record(i).only(OUTPUT_FIELDS).orElse(record(i)));
      }
    }
    return completion;
  }

  private Mqpmr record(int index) {
    Mqpmr record = Mqpmr.NONE;
    int offset = records.offsetOf(index);
    for (PutField field : fields) {
      byte[] bytes = structure.bytes(offset, fieldBytes(field));
      record =
          switch (field) {
            case MSG_ID -> record.withMessageId(MqId.of(bytes));
            case CORREL_ID -> record.withCorrelationId(MqId.of(bytes));
            case GROUP_ID -> record.withGroupId(MqId.of(bytes));
            case FEEDBACK -> record.withFeedback(structure.getInt(offset));
            case ACCOUNTING_TOKEN -> record.withAccountingToken(AccountingToken.of(bytes));
          };
      offset += bytes.length;
    }
    return record;
  }

  /** The record has every flagged field. */
  private void putRecord(int index, Mqpmr record) {
    int offset = records.offsetOf(index);
    for (PutField field : fields) {
      switch (field) {
        case MSG_ID ->
            structure.putBytes(offset, Objects.requireNonNull(record.messageId()).bytes());
        case CORREL_ID ->
            structure.putBytes(offset, Objects.requireNonNull(record.correlationId()).bytes());
        case GROUP_ID ->
            structure.putBytes(offset, Objects.requireNonNull(record.groupId()).bytes());
        case FEEDBACK -> structure.putInt(offset, Objects.requireNonNull(record.feedback()));
        case ACCOUNTING_TOKEN ->
            structure.putBytes(offset, Objects.requireNonNull(record.accountingToken()).bytes());
      }
      offset += fieldBytes(field);
    }
  }

  private static int recordBytes(Set<PutField> fields) {
    return fields.stream().mapToInt(MqpmoBytes::fieldBytes).sum();
  }

  private static int fieldBytes(PutField field) {
    return switch (field) {
      case MSG_ID, CORREL_ID, GROUP_ID -> MqId.LENGTH;
      case FEEDBACK -> Integer.BYTES;
      case ACCOUNTING_TOKEN -> AccountingToken.LENGTH;
    };
  }

  /** The constants whose flags are set, in their declared order. */
  private static <E extends Enum<E>> Set<E> decode(
      String field, int bits, Class<E> type, ToIntFunction<E> flag, Reason wrong) {
    Set<E> constants = EnumSet.allOf(type);
    constants.removeIf(constant -> (bits & flag.applyAsInt(constant)) == 0);
    int unknown = bits - constants.stream().mapToInt(flag).sum();
    if (unknown != 0) {
      throw new MqException(
          wrong, field + " has the unsupported bits 0x" + Integer.toHexString(unknown));
    }
    return constants;
  }
}
