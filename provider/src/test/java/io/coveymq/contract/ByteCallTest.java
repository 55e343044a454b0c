package io.coveymq.contract;

import static io.coveymq.mqi.OpenOption.INPUT_SHARED;
import static io.coveymq.mqi.OpenOption.OUTPUT;
import static io.coveymq.mqi.Reason.NONE;
import static io.coveymq.mqi.Reason.OPEN_FAILED;
import static io.coveymq.mqi.Reason.RECS_PRESENT_ERROR;
import static io.coveymq.mqi.Reason.UNKNOWN_OBJECT_NAME;
import static io.coveymq.mqi.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.coveymq.mqi.MqId;
import io.coveymq.mqi.MqObject;
import io.coveymq.mqi.Mqmd;
import io.coveymq.mqi.Mqod;
import io.coveymq.mqi.MqodBytes;
import io.coveymq.mqi.Mqpmo;
import io.coveymq.mqi.MqpmoBytes;
import io.coveymq.mqi.Mqpmr;
import io.coveymq.mqi.Platform;
import io.coveymq.mqi.PutField;
import io.coveymq.mqi.Reason;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Calls made with structures held as bytes, and the output fields that they fill in. */
class ByteCallTest extends Contract {
  private static final Platform PLATFORM = new Platform(ByteOrder.LITTLE_ENDIAN, 8);

  private final MqodBytes list = MqodBytes.write(Mqod.list("A", "X", "B"), PLATFORM);

  @Test
  void anOpenFillsInTheCountsAndResponses() {
    list.open(session, OUTPUT);

    assertThat(ints(list.memory(), 172, 3)).containsExactly(2, 0, 1);
    assertThat(ints(list.memory(), 208 + 3 * 96, 6)).containsExactly(0, 0, 2, 2085, 0, 0);
  }

  @Test
  void aPutFillsInTheCountsResponsesAndIds() {
    MqpmoBytes options = options(3);

    options.put(list.open(session, OUTPUT), text("x"));

    assertThat(ints(options.memory(), 20, 3)).containsExactly(2, 0, 1);
    assertThat(options.reasons()).containsExactly(NONE, OPEN_FAILED, NONE);
    assertThat(options.options().records())
        .extracting(Mqpmr::messageId)
        .containsExactly(descriptorOn("A").messageId(), MqId.NONE, descriptorOn("B").messageId());
  }

  @Test
  void thereMayBeFewerOrMoreRecordsThanMembers() {
    MqObject opened = list.open(session, OUTPUT);
    MqpmoBytes fewer = options(2);
    MqpmoBytes more = options(4);

    fewer.put(opened, text("x"));
    more.put(opened, text("x"));

    assertThat(fewer.reasons()).containsExactly(NONE, OPEN_FAILED);
    assertThat(more.reasons()).containsExactly(NONE, OPEN_FAILED, NONE, NONE);
    assertThat(depth("B")).isEqualTo(2);
  }

  @Test
  void put1AnswersInTheDescriptorsResponsesOnly() {
    MqpmoBytes options = options(3);

    options.put1(session, list, text("x"));

    assertThat(list.reasons()).containsExactly(NONE, UNKNOWN_OBJECT_NAME, NONE);
    assertThat(options.reasons()).containsOnly(NONE);
    assertThat(ints(options.memory(), 20, 3)).containsExactly(2, 0, 1);
  }

  @Test
  void recordsWithoutAListAre2154() {
    MqpmoBytes responsesOnly = MqpmoBytes.write(Mqpmo.DEFAULT, 1, Mqmd.DEFAULT, PLATFORM);
    MqodBytes queue = MqodBytes.write(Mqod.queue("A"), PLATFORM);

    assertRefused(RECS_PRESENT_ERROR, () -> responsesOnly.put(open("A", OUTPUT), text("x")));
    assertRefused(RECS_PRESENT_ERROR, () -> responsesOnly.put1(session, queue, text("x")));
    assertThat(depth("A")).isZero();
  }

  @Test
  void openingAModelWritesBackTheNewQueuesName() {
    MqodBytes model = MqodBytes.write(Mqod.queue("SYSTEM.DEFAULT.MODEL.QUEUE"), PLATFORM);

    MqObject dynamic = model.open(session, INPUT_SHARED);

    assertThat(MqodBytes.read(model.memory(), PLATFORM).descriptor().objectName())
        .startsWith("AMQ.")
        .isEqualTo(dynamic.resolvedName());
  }

  @Test
  void aDynamicNameThatDoesNotFitLeavesNoQueueBehind() {
    mqsc("DEFINE QMODEL(M) DEFTYPE(PERMDYN)");
    Mqod model = Mqod.queue("M").withDynamicQueueName("D".repeat(40) + "*");

    assertRefused(
        Reason.OBJECT_NAME_ERROR, () -> MqodBytes.write(model, PLATFORM).open(session, OUTPUT));

    assertThat(mqsc("DISPLAY QLOCAL(D*)").get(0).rows()).isEmpty();
  }

  @Test
  void aPutToOneQueueSaysWhereItsNameLed() {
    mqsc(
        "DEFINE QALIAS(NICK) TARGET(A)",
        "DEFINE QLOCAL(FAR) USAGE(XMITQ)",
        "DEFINE QREMOTE(AWAY) RNAME(THERE) RQMNAME(FAR)");
    MqpmoBytes options = options(0);

    options.put(open("NICK", OUTPUT), text("x"));
    assertThat(names(options.memory(), 32)).containsExactly("A", connection.queueManagerName());

    options.put1(session, MqodBytes.write(Mqod.queue("AWAY"), PLATFORM), text("x"));
    assertThat(names(options.memory(), 32)).containsExactly("THERE", "FAR");

    options.put1(session, list, text("x"));
    assertThat(names(options.memory(), 32)).containsExactly("", "");
  }

  @Test
  void aVersion3DescriptorGetsTheResolvedNamesThatFit() {
    String tooLong = "L".repeat(49);
    mqsc(
        "DEFINE QALIAS(NICK) TARGET(A)",
        "DEFINE QLOCAL(" + tooLong + ")",
        "DEFINE QALIAS(SHORT) TARGET(" + tooLong + ")");
    ByteBuffer memory = ByteBuffer.allocate(344).order(PLATFORM.order());
    memory.put(MqodBytes.write(Mqod.queue("NICK"), PLATFORM).memory()).putInt(4, 3).clear();

    MqodBytes.read(memory, PLATFORM).open(session, OUTPUT);
    assertThat(names(memory, 248)).containsExactly("A", connection.queueManagerName());

    MqodBytes.read(memory.put(12, "SHORT".getBytes(UTF_8)), PLATFORM).open(session, OUTPUT);
    assertThat(names(memory, 248)).containsExactly("", connection.queueManagerName());

    assertRefused(Reason.OD_ERROR, () -> MqodBytes.read(memory.limit(343), PLATFORM));
  }

  private static List<String> names(ByteBuffer memory, int offset) {
    return IntStream.of(offset, offset + 48)
        .mapToObj(start -> UTF_8.decode(memory.slice(start, 48)).toString().stripTrailing())
        .toList();
  }

  private static MqpmoBytes options(int records) {
    Mqpmo options =
        Mqpmo.DEFAULT.withRecords(Set.of(PutField.MSG_ID, PutField.FEEDBACK), List.of());
    return MqpmoBytes.write(options, records, Mqmd.DEFAULT, PLATFORM);
  }

  private static int[] ints(ByteBuffer memory, int offset, int count) {
    return IntStream.range(0, count).map(i -> memory.getInt(offset + 4 * i)).toArray();
  }
}
