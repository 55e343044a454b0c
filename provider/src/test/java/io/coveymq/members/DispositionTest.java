package io.coveymq.members;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.coveymq.Covey;
import io.coveymq.contract.TestQueueManager;
import io.coveymq.contract.Transport;
import io.coveymq.mqi.CloseOption;
import io.coveymq.mqi.CommandResult;
import io.coveymq.mqi.MqObject;
import io.coveymq.mqi.MqSession;
import io.coveymq.mqi.Mqod;
import io.coveymq.mqi.OpenOption;
import org.junit.jupiter.api.Test;

class DispositionTest extends TwoMembers {
  @Test
  void aChangeThroughOneMemberReachesTheOther() {
    two.mqsc("ALTER QLOCAL(A) PUT(DISABLED) CFSTRUCT(APP1)", "DELETE QLOCAL(B)");

    assertThat(one.queue("A")).containsEntry("QSGDISP", "SHARED").containsEntry("CFSTRUCT", "APP1");
    assertRefused("2051", () -> send(one, "A", "x"));
    assertRefused("2085", () -> send(one, "B", "x"));
  }

  @Test
  void aMasterGivesEachMemberItsOwnCopyAndRefreshesIt() {
    one.mqsc("DEFINE QLOCAL(LOG) QSGDISP(GROUP) MAXDEPTH(5)");
    Member late = start("QM3");
    send(two, "LOG", "mine");
    two.mqsc("ALTER QLOCAL(LOG) QSGDISP(GROUP) MAXDEPTH(7)");

    assertThat(late.queue("LOG"))
        .containsEntry("QSGDISP", "COPY")
        .containsEntry("MAXDEPTH", "7")
        .containsEntry("CURDEPTH", "0");
    assertThat(one.failure("ALTER QLOCAL(LOG) MAXDEPTH(1)")).contains("QSGDISP(GROUP)");
    assertThat(one.mqsc("DISPLAY QLOCAL(LOG) QSGDISP(ALL)").rows())
        .extracting(row -> row.get("QSGDISP"))
        .containsExactly("COPY", "GROUP");
    assertThat(drain(two, "LOG")).containsExactly("mine");
  }

  @Test
  void deletingAMasterDropsOnlyTheEmptyCopies() {
    Member absent = start("QM3");
    one.mqsc("DEFINE QLOCAL(LOG) QSGDISP(GROUP)");
    send(two, "LOG", "kept");
    assertThat(absent.queue("LOG")).containsEntry("QSGDISP", "COPY");
    absent.stop();

    one.mqsc("DELETE QLOCAL(LOG) QSGDISP(GROUP)");
    absent.start();

    assertThat(one.failure("DISPLAY QLOCAL(LOG)")).startsWith("2085");
    assertThat(absent.failure("DISPLAY QLOCAL(LOG)")).startsWith("2085");
    assertThat(drain(two, "LOG")).containsExactly("kept");
    two.mqsc("DELETE QLOCAL(LOG)");
  }

  @Test
  void aPrivateQueueKeepsAMastersNameUntilItIsMadeACopy() {
    two.mqsc("DEFINE QLOCAL(LOG)");
    send(two, "LOG", "kept");
    one.mqsc("DEFINE QLOCAL(LOG) QSGDISP(GROUP) MAXDEPTH(5)");
    assertThat(two.queue("LOG")).containsEntry("QSGDISP", "QMGR");

    two.mqsc("DEFINE QLOCAL(LOG) QSGDISP(COPY) REPLACE");

    assertThat(two.queue("LOG")).containsEntry("QSGDISP", "COPY").containsEntry("MAXDEPTH", "5");
    assertThat(drain(two, "LOG")).containsExactly("kept");
  }

  @Test
  void aSharedModelMakesSharedQueues() {
    one.mqsc("DEFINE QMODEL(M) QSGDISP(SHARED) DEFTYPE(PERMDYN)");
    MqSession session = closeLater(Covey.connect(two.url())).openSession();
    MqObject made = session.open(Mqod.queue("M"), OpenOption.OUTPUT);
    made.opened().orThrow();
    send(two, made.resolvedName(), "x");

    assertThat(drain(one, made.resolvedName())).containsExactly("x");
    assertThat(made.close(CloseOption.DELETE).isOk()).isTrue();
    assertRefused("2085", () -> send(one, made.resolvedName(), "y"));
  }

  @Test
  void aDispositionCannotChange() {
    assertThat(one.failure("ALTER QLOCAL(OWN) QSGDISP(SHARED)")).contains("QSGDISP(QMGR)");
    assertThat(one.failure("DEFINE QLOCAL(OWN) QSGDISP(SHARED) REPLACE")).startsWith("2043");
    assertThat(two.failure("DEFINE QLOCAL(A) REPLACE")).contains("QSGDISP(SHARED)");
    assertThat(one.failure("DEFINE QMODEL(M) QSGDISP(SHARED)")).contains("PERMDYN");
    assertThat(one.failure("DEFINE QALIAS(L) TARGET(A) QSGDISP(SHARED)")).contains("GROUP");
  }

  @Test
  void aNameThatIsBothPrivateAndSharedOpensNeither() {
    two.mqsc("DEFINE QLOCAL(TWICE)");
    one.mqsc("DEFINE QLOCAL(TWICE) QSGDISP(SHARED)");
    send(one, "TWICE", "shared");

    assertThat(two.failure("DELETE QLOCAL(TWICE)")).startsWith("2343");
    assertRefused("2343", () -> send(two, "TWICE", "x"));

    two.mqsc("DELETE QLOCAL(TWICE) QSGDISP(QMGR)");
    assertThat(drain(two, "TWICE")).containsExactly("shared");
  }

  @Test
  void theGroupsNameIsALocalOne() {
    send(one, "queue://" + groupName + "/A", "x");

    assertThat(drain(two, "A")).containsExactly("x");
  }

  @Test
  void twoLiveMembersCannotHaveOneName() {
    Member twin =
        closeLater(new Member("QM1", directory.resolve("twin"), groupName, POSTGRES.jdbcUrl()));

    assertThatThrownBy(twin::start).hasMessageContaining("2058");

    send(one, "A", "undisturbed");
    assertThat(drain(two, "A")).containsExactly("undisturbed");
  }

  @Test
  void onlyAMemberThatIsGoneCanBeRetired() {
    eventually(() -> assertThat(one.states()).containsExactly("QM1 ACTIVE", "QM2 ACTIVE"));
    assertThat(one.failure("RETIRE MEMBER(QM2)")).contains("active");
    two.stop();
    eventually(() -> assertThat(one.states()).containsExactly("QM1 ACTIVE", "QM2 STOPPED"));

    assertThat(one.mqsc("RETIRE MEMBER(QM2)").text()).contains("branches", "private queues");

    eventually(() -> assertThat(one.states()).containsExactly("QM1 ACTIVE"));
  }

  @Test
  void outsideAGroupItsCommandsSaySo() {
    try (TestQueueManager alone = TestQueueManager.inMemory(Transport.EMBEDDED)) {
      String script =
          "DEFINE QLOCAL(A) QSGDISP(SHARED)\nDEFINE QLOCAL(A) QSGDISP(GROUP)\nDISPLAY GROUP";

      assertThat(alone.connect().command(script))
          .hasSize(3)
          .noneMatch(CommandResult::ok)
          .allMatch(result -> result.text().contains("needs a queue-sharing group"));
      alone.mqsc("DEFINE CFSTRUCT(APP1) CFLEVEL(5)", "DEFINE QLOCAL(A) CFSTRUCT(APP1)");
    }
  }
}
