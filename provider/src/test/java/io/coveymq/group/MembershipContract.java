package io.coveymq.group;

import static io.coveymq.group.MemberStatus.State.ACTIVE;
import static io.coveymq.group.MemberStatus.State.FAILED;
import static io.coveymq.group.MemberStatus.State.STOPPED;
import static io.coveymq.group.Peer.bytes;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.coveymq.mqi.Reason;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How members share a log, in whichever database: their turns, names and leases. */
abstract class MembershipContract extends LogContract {
  @Test
  void membersThatStartTogetherTakeTurnsWithoutLosingAnUpdate() {
    List<CompletableFuture<Integer>> numbers =
        IntStream.range(0, 4)
            .mapToObj(i -> inBackground(() -> countUp(join("M" + i), 200)))
            .toList();

    assertThat(numbers).map(CompletableFuture::join).containsExactlyInAnyOrder(1, 2, 3, 4);
    assertThat(join("Z").heard).containsExactly("count=800");
  }

  @Test
  void aMemberThatNeverRestsStarvesNobody() {
    Peer busy = join("A");
    Peer b = join("B");
    var done = new AtomicBoolean();
    CompletableFuture<Integer> load =
        inBackground(
            () -> {
              int turns = 0;
              while (!done.get()) {
                takeTurn(busy, turns++ < 50);
              }
              busy.close();
              return turns;
            });
    try {
      await().pollInSameThread().until(() -> b.news().contains("count=50"));
      countUp(b, 20);
    } finally {
      done.set(true);
    }

    assertThat(load.join()).isGreaterThanOrEqualTo(50);
    assertThat(join("C").heard).containsExactly("count=70");
  }

  @Test
  void anIdleMemberIsWokenByAnothersCommitAndByWake() {
    Peer a = join("A");
    Peer b = join("B");
    Supplier<Peer> idle =
        () -> {
          b.membership.idle(TimeUnit.HOURS.toNanos(1));
          return b;
        };
    CompletableFuture<Peer> woken = inBackground(idle);
    a.put("k", "v");
    assertThat(woken.join().news()).containsExactly("k=v");

    b.membership.wake();
    assertThat(idle.get().news()).isEmpty();
  }

  @Test
  void aLiveMembersNameIsRefused() {
    Peer a = join("A");

    assertRefused(Reason.Q_MGR_NAME_ERROR, "two live members", () -> join(a.restarted()));
    a.put("still", "here");
  }

  @Test
  void aRestartedMemberWaitsOutItsLease() {
    Peer a = join("A");
    a.put("k", "v");
    a.close();

    Peer again = join(a.restarted());

    assertThat(again.heard).containsExactly("k=v");
    assertThat(again.membership.number()).isEqualTo(a.membership.number());
  }

  @Test
  void aRejoinFencesTheOldEpochInTheMiddleOfItsTurn() {
    Peer old = join("A");
    old.begin();
    old.add("never", new byte[2 << 20], 1, 0);

    Peer again = join(old.applicant);

    assertOver(old::commit);
    assertThat(again.news()).isEmpty();
  }

  @Test
  void aStoppedMembersNameIsFreeForAnotherStore() {
    Peer a = join("A");
    Peer b = join("B");
    b.membership.leave();
    a.news();
    assertThat(a.roster()).isEqualTo(Map.of("A", ACTIVE, "B", STOPPED));

    join("B");

    a.news();
    assertThat(a.roster()).isEqualTo(Map.of("A", ACTIVE, "B", ACTIVE));
  }

  @Test
  void aFailedMembersNameIsFreeForAnotherStoreOnlyOnceRetired() throws Exception {
    Peer a = join("A");
    Peer b = join("B");
    assertThat(a.fence()).isEmpty();
    b.close();
    expireLease(b);
    assertRefused(Reason.Q_MGR_NAME_ERROR, "RETIRE MEMBER(B)", () -> join("B"));
    awaitFenced(a, b);
    assertThat(a.fence()).isEmpty();
    assertThat(a.roster()).containsEntry("B", FAILED);
    assertRefused(Reason.Q_MGR_NAME_ERROR, "RETIRE MEMBER(B)", () -> join("B"));

    a.turn(group -> List.of("A", "B").forEach(group::retire));

    assertThat(a.roster()).containsOnlyKeys("A");
    assertThat(join("B").roster()).isEqualTo(Map.of("A", ACTIVE, "B", ACTIVE));
  }

  @Test
  void aFenceCountsOnlyIfItsTurnCommits() throws Exception {
    Peer a = join("A");
    Peer b = join("B");
    Peer gone = join("C");
    gone.close();
    expireLease(gone);
    await().until(() -> a.membership.members().stream().anyMatch(MemberStatus::isOverdue));
    a.begin();
    assertThat(a.membership.fenceExpired()).containsExactly(gone.membership.number());
    a.close();

    awaitFenced(b, gone);
  }

  /** Back to back, as a busy engine would. Returns the member's number. */
  private static int countUp(Peer peer, int turns) {
    IntStream.range(0, turns).forEach(i -> takeTurn(peer, true));
    peer.news();
    return peer.membership.number();
  }

  private static void takeTurn(Peer peer, boolean counts) {
    Membership group = peer.membership;
    peer.begin();
    if (counts) {
      String count = new String(group.values().getOrDefault("count", bytes("0")), UTF_8);
      group.putValue("count", bytes(Integer.toString(Integer.parseInt(count) + 1)));
    }
    group.commit();
    group.idle(0);
  }
}
