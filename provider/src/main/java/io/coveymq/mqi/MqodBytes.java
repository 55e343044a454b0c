package io.coveymq.mqi;

import static io.coveymq.mqi.Structure.NAME_BYTES;
import static io.coveymq.mqi.Structure.RESPONSE_BYTES;

import io.coveymq.mqi.Structure.Array;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An MQOD of version 1 to 3 as a program holds it in bytes, with its MQOR and MQRR arrays located
 * by offsets. Calls write their output fields back into those bytes.
 */
public final class MqodBytes {
  private static final Structure.Shape SHAPE =
      new Structure.Shape("OD", Reason.OD_ERROR, 168, 192, 136);
  private static final int OBJECT_TYPE = 8;
  private static final int OBJECT_NAME = 12;
  private static final int DYNAMIC_QUEUE_NAME = 108;
  private static final int ALTERNATE_USER_ID = 156;
  private static final int USER_ID_BYTES = 12;
  private static final int RECS_PRESENT = 168;
  private static final int COUNTS = 172;
  private static final int MQOR_BYTES = 2 * NAME_BYTES;
  private static final int MQOT_Q = 1;

  private final Structure structure;
  private final Mqod descriptor;
  private final Array responses;

  private MqodBytes(Structure structure) {
    this.structure = structure;
    int count = structure.recordCount(RECS_PRESENT);
    int type = structure.getInt(OBJECT_TYPE);
    if (type != MQOT_Q) {
      throw new MqException(
          count > 0 ? Reason.RECS_PRESENT_ERROR : Reason.OBJECT_TYPE_ERROR,
          "ObjectType is " + type + ", not MQOT_Q");
    }
    Mqod.checkMembers(count);
    Array members =
        structure.locate("ObjectRec", 0, count, MQOR_BYTES, Reason.OBJECT_RECORDS_ERROR);
    if (members.count() != count) {
      throw new MqException(
          Reason.OBJECT_RECORDS_ERROR,
          "RecsPresent is " + count + ", but ObjectRecOffset and ObjectRecPtr are both zero");
    }
    responses = structure.locateResponses(count);
    Mqor own = names(structure, OBJECT_NAME);
    descriptor =
        new Mqod(
            ObjectType.QUEUE,
            own.objectName(),
            own.queueManagerName(),
            structure.text(DYNAMIC_QUEUE_NAME, NAME_BYTES),
            IntStream.range(0, count)
                .mapToObj(i -> names(structure, members.offsetOf(i)))
                .toList());
    descriptor.check();
  }

  /**
   * Reads the MQOD at the buffer's position, which stays as it is. The arrays may lie anywhere from
   * index zero to the limit.
   *
   * @throws MqException with the reason that IBM MQ gives for the malformed structure
   */
  public static MqodBytes read(ByteBuffer memory, Platform platform) {
    return new MqodBytes(Structure.at(SHAPE, memory, platform));
  }

  /**
   * A new version 2 MQOD, followed by the MQORs and room for as many MQRRs.
   *
   * @throws MqException for a topic or a name of over 48 bytes, which the structure cannot hold
   */
  public static MqodBytes write(Mqod descriptor, Platform platform) {
    descriptor.check();
    List<Mqor> records = descriptor.records();
    int count = records.size();
    var structure = Structure.allocate(SHAPE, platform, count * (MQOR_BYTES + RESPONSE_BYTES));
    structure.putInt(OBJECT_TYPE, MQOT_Q);
    putNames(
        structure,
        OBJECT_NAME,
        new Mqor(descriptor.objectName(), descriptor.queueManagerName(), descriptor.type()));
    structure.putText(
        DYNAMIC_QUEUE_NAME, NAME_BYTES, descriptor.dynamicQueueName(), Reason.OBJECT_NAME_ERROR);
    structure.putText(ALTERNATE_USER_ID, USER_ID_BYTES, "", Reason.OD_ERROR);
    structure.putInt(RECS_PRESENT, count);
    Array members =
        structure.place(0, new Array(SHAPE.versionTwoBytes(platform), count, MQOR_BYTES));
    structure.place(1, new Array(members.offsetOf(count), count, RESPONSE_BYTES));
    for (int i = 0; i < count; i++) {
      putNames(structure, members.offsetOf(i), records.get(i));
    }
    return new MqodBytes(structure);
  }

  /** The input fields, as they were when the structure was read. */
  public Mqod descriptor() {
    return descriptor;
  }

  /** The bytes themselves, positioned at the structure. */
  public ByteBuffer memory() {
    return structure.memory();
  }

  /** The Reason field of each MQRR. */
  public List<Reason> reasons() {
    return structure.reasons(responses);
  }

  /**
   * MQOPEN. Fills in the counts, the MQRRs, the resolved names and that of a queue made from a
   * model.
   */
  public MqObject open(MqSession session, OpenOption... options) {
    MqObject object = session.open(descriptor, options);
    report(object.opened());
    if (!descriptor.isList() && object.opened().isOk()) {
      try {
        structure.putText(OBJECT_NAME, NAME_BYTES, object.resolvedName(), Reason.OBJECT_NAME_ERROR);
      } catch (MqException e) {
        // Only a queue just made can have a longer name than the one that was read.
        object.close(CloseOption.DELETE);
        throw e;
      }
    }
    return object;
  }

  void report(Completion completion) {
    if (structure.hasRecordFields()) {
      structure.putCounts(COUNTS, completion);
      structure.putResponses(responses, completion);
    }
    if (structure.version() == 3) {
      // The two names end the structure.
      structure.putResolved(structure.length() - 2 * NAME_BYTES, completion.resolved());
    }
  }

  /** An object's name and then its queue manager's, as both MQOD and MQOR have them. */
  private static Mqor names(Structure structure, int offset) {
    return Mqor.queue(
        structure.text(offset, NAME_BYTES), structure.text(offset + NAME_BYTES, NAME_BYTES));
  }

  private static void putNames(Structure structure, int offset, Mqor object) {
    if (object.type() != ObjectType.QUEUE) {
      throw new MqException(Reason.OBJECT_TYPE_ERROR, "a version 2 MQOD cannot name " + object);
    }
    structure.putText(offset, NAME_BYTES, object.objectName(), Reason.OBJECT_NAME_ERROR);
    structure.putText(
        offset + NAME_BYTES, NAME_BYTES, object.queueManagerName(), Reason.OBJECT_Q_MGR_NAME_ERROR);
  }
}
