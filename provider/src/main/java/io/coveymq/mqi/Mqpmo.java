package io.coveymq.mqi;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Put message options (MQPMO).
 *
 * @param recordFields PutMsgRecFields: which fields of the records count
 * @param records match a list's members by index; surplus ones are ignored, and members without one
 *     fall back to the descriptor
 * @param duplicateKey if not empty, a destination that has already had a put with this key reports
 *     success and gets nothing
 */
public record Mqpmo(
    Set<PutOption> options, Set<PutField> recordFields, List<Mqpmr> records, String duplicateKey) {
  public static final Mqpmo DEFAULT = of();

  public Mqpmo {
    options = Set.copyOf(options);
    recordFields = Set.copyOf(recordFields);
    records = List.copyOf(records);
  }

  public static Mqpmo of(PutOption... options) {
    return new Mqpmo(Set.copyOf(List.of(options)), Set.of(), List.of(), "");
  }

  public Mqpmo withRecords(Set<PutField> fields, List<Mqpmr> newRecords) {
    return new Mqpmo(options, fields, newRecords, duplicateKey);
  }

  /** With these records, of which every field that is not null counts. */
  public Mqpmo withRecords(List<Mqpmr> newRecords) {
    return withRecords(EnumSet.allOf(PutField.class), newRecords);
  }

  public Mqpmo withDuplicateKey(String key) {
    return new Mqpmo(options, recordFields, records, key);
  }

  public boolean has(PutOption option) {
    return options.contains(option);
  }

  /** Throws if the fields contradict each other, or hold records for a put to one object. */
  public void check(boolean list) {
    if (!duplicateKey.isEmpty()) {
      Utf8.encode(duplicateKey, "the duplicate key", Reason.MD_ERROR);
    }
    if (has(PutOption.SYNCPOINT) && has(PutOption.NO_SYNCPOINT)) {
      throw new MqException(Reason.OPTIONS_ERROR, "give SYNCPOINT or NO_SYNCPOINT, not both");
    }
    if (!records.isEmpty() && !list) {
      throw new MqException(
          Reason.RECS_PRESENT_ERROR, "put message records need a distribution list");
    }
    if (!records.isEmpty() && recordFields.isEmpty()) {
      throw new MqException(
          Reason.PMO_RECORD_FLAGS_ERROR, "there are put message records, but no field is flagged");
    }
  }
}
