package io.coveymq.mqi;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The fields of an MQOD or MQPMO within a program's memory, and of the arrays that it locates.
 * Offsets count from the structure's start, and may be negative.
 */
final class Structure {
  static final int NAME_BYTES = 48;
  static final int RESPONSE_BYTES = 8;

  private static final int VERSION = 4;

  /**
   * What sets MQOD and MQPMO apart.
   *
   * @param pointersOffset where version 2's two pointers begin, which end that version
   * @param versionThreeAdds the bytes that follow them in version 3, or zero if that is refused
   */
  record Shape(
      String id, Reason malformed, int versionOneBytes, int pointersOffset, int versionThreeAdds) {
    int versionTwoBytes(Platform platform) {
      return pointersOffset + 2 * platform.pointerBytes();
    }
  }

  /** An array of records that lies within the memory. */
  record Array(int offset, int count, int recordBytes) {
    static final Array ABSENT = new Array(0, 0, 0);

    int offsetOf(int index) {
      return offset + index * recordBytes;
    }
  }

  private final Shape shape;
  private final Platform platform;
  private final ByteBuffer memory;
  private final int start;

  private Structure(Shape shape, ByteBuffer memory, Platform platform) {
    this.shape = shape;
    this.platform = platform;
    this.memory = memory.duplicate().order(platform.order());
    this.start = memory.position();
  }

  /** The structure at the buffer's position, if its id, version and length are right. */
  static Structure at(Shape shape, ByteBuffer memory, Platform platform) {
    var structure = new Structure(shape, memory, platform);
    structure.check();
    return structure;
  }

  /** A new version 2 structure, followed by zeroed room for its arrays. */
  static Structure allocate(Shape shape, Platform platform, int arrayBytes) {
    var memory = ByteBuffer.allocate(shape.versionTwoBytes(platform) + arrayBytes);
    var structure = new Structure(shape, memory, platform);
    structure.putText(0, VERSION, shape.id(), shape.malformed());
    structure.putInt(VERSION, 2);
    return structure;
  }

  private void check() {
    if (memory.isReadOnly()) {
      throw malformed("is read-only, but has output fields");
    }
    checkLength(shape.versionOneBytes());
    if (!text(0, VERSION).equals(shape.id())) {
      throw malformed("has the StrucId " + Names.quote(text(0, VERSION)));
    }
    int version = version();
    int newest = shape.versionThreeAdds() == 0 ? 2 : 3;
    if (version < 1 || version > newest) {
      throw malformed(
          "has version " + version + ", not 1 to " + newest + "; is the byte order right?");
    }
    checkLength(length());
  }

  int version() {
    return getInt(VERSION);
  }

  /** Of the structure alone, in its version. */
  int length() {
    return switch (version()) {
      case 1 -> shape.versionOneBytes();
      case 2 -> shape.versionTwoBytes(platform);
      default -> shape.versionTwoBytes(platform) + shape.versionThreeAdds();
    };
  }

  private void checkLength(int bytes) {
    if (memory.remaining() < bytes) {
      throw malformed("needs " + bytes + " bytes, but " + memory.remaining() + " are left");
    }
  }

  private MqException malformed(String fault) {
    return new MqException(shape.malformed(), "the MQ" + shape.id() + " " + fault);
  }

  ByteBuffer memory() {
    return memory;
  }

  boolean hasRecordFields() {
    return version() > 1;
  }

  /** RecsPresent, which version 1 lacks. */
  int recordCount(int offset) {
    int count = hasRecordFields() ? getInt(offset) : 0;
    if (count < 0) {
      throw new MqException(Reason.RECS_PRESENT_ERROR, "RecsPresent is negative: " + count);
    }
    return count;
  }

  /**
   * The array that an offset field locates; absent if the count, or offset and pointer, are zero.
   *
   * @param field the names' common beginning, such as {@code ObjectRec}
   * @param slot 0 for the first of the structure's two arrays, and 1 for the second
   */
  Array locate(String field, int slot, int count, int recordBytes, Reason wrong) {
    if (count == 0) {
      return Array.ABSENT;
    }
    int offset = getInt(offsetField(slot));
    int pointer = shape.pointersOffset() + slot * platform.pointerBytes();
    if (!Arrays.equals(
        bytes(pointer, platform.pointerBytes()), new byte[platform.pointerBytes()])) {
      throw new MqException(
          wrong,
          offset != 0
              ? "give " + field + "Offset or " + field + "Ptr, not both"
              : field + "Ptr cannot be followed from Java; give " + field + "Offset instead");
    }
    if (offset == 0) {
      return Array.ABSENT;
    }
    long end = offset + (long) count * recordBytes;
    if (offset < -start || end > memory.remaining()) {
      throw new MqException(
          wrong, count + " records at " + field + "Offset " + offset + " lie outside the buffer");
    }
    if (end > 0 && offset < length()) {
      throw new MqException(
          wrong, "the records at " + field + "Offset " + offset + " overlap the MQ" + shape.id());
    }
    return new Array(offset, count, recordBytes);
  }

  /** The MQRR array, which is the second in both structures. */
  Array locateResponses(int count) {
    return locate("ResponseRec", 1, count, RESPONSE_BYTES, Reason.RESPONSE_RECORDS_ERROR);
  }

  /** Makes the slot's offset field locate the array, unless that is empty. */
  Array place(int slot, Array array) {
    putInt(offsetField(slot), array.count() * array.recordBytes() == 0 ? 0 : array.offset());
    return array;
  }

  /** The two offset fields come just before the two pointers. */
  private int offsetField(int slot) {
    return shape.pointersOffset() - (2 - slot) * Integer.BYTES;
  }

  /** KnownDestCount, UnknownDestCount and InvalidDestCount, which follow each other. */
  void putCounts(int offset, Completion completion) {
    putInt(offset, completion.knownCount());
    putInt(offset + Integer.BYTES, completion.unknownCount());
    putInt(offset + 2 * Integer.BYTES, completion.invalidCount());
  }

  /** ResolvedQName and ResolvedQMgrName. The call is over, so a name that is too long is blank. */
  void putResolved(int offset, @Nullable Mqor queue) {
    putNameIfItFits(offset, queue == null ? "" : queue.objectName());
    putNameIfItFits(offset + NAME_BYTES, queue == null ? "" : queue.queueManagerName());
  }

  private void putNameIfItFits(int offset, String name) {
    boolean fits = name.getBytes(StandardCharsets.UTF_8).length <= NAME_BYTES;
    putText(offset, NAME_BYTES, fits ? name : "", shape.malformed());
  }

  /** Fills as many records as there are both slots and destinations. */
  @SuppressWarnings("EnumOrdinal") // A completion code's ordinal is IBM's number.
  void putResponses(Array slots, Completion completion) {
    List<Mqrr> responses = completion.responses();
    for (int i = 0; i < Math.min(slots.count(), responses.size()); i++) {
      putInt(slots.offsetOf(i), responses.get(i).compCode().ordinal());
      putInt(slots.offsetOf(i) + Integer.BYTES, responses.get(i).reason().code());
    }
  }

  List<Reason> reasons(Array slots) {
    return IntStream.range(0, slots.count())
        .mapToObj(i -> Reason.of(getInt(slots.offsetOf(i) + Integer.BYTES)))
        .toList();
  }

  int getInt(int offset) {
    return memory.getInt(start + offset);
  }

  void putInt(int offset, int value) {
    memory.putInt(start + offset, value);
  }

  byte[] bytes(int offset, int length) {
    var bytes = new byte[length];
    memory.get(start + offset, bytes);
    return bytes;
  }

  void putBytes(int offset, byte[] bytes) {
    memory.put(start + offset, bytes);
  }

  /** Without its padding: trailing blanks, or anything from a zero byte on. */
  String text(int offset, int length) {
    String text = new String(bytes(offset, length), StandardCharsets.UTF_8);
    int zero = text.indexOf(0);
    return (zero < 0 ? text : text.substring(0, zero)).stripTrailing();
  }

  void putText(int offset, int length, String text, Reason tooLong) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    if (bytes.length > length) {
      throw new MqException(
          tooLong, Names.quote(text) + " does not fit a field of " + length + " bytes");
    }
    byte[] padded = Arrays.copyOf(bytes, length);
    Arrays.fill(padded, bytes.length, length, (byte) ' ');
    putBytes(offset, padded);
  }
}
