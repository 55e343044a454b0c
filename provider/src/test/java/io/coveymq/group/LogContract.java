package io.coveymq.group;

import static io.coveymq.group.Peer.bytes;
import static io.coveymq.group.Peer.newcomer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.awaitility.Awaitility.await;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a group's log keeps and tells, in whichever database. */
abstract class LogContract extends Peers {
  @Test
  void eachChangeIsHeardWithTheStatesOfItsMoment() {
    Peer a = join("A");
    Peer b = join("B");
    a.turn(
        group -> {
          SharedBlob blob = a.add("m", bytes("body"), 2, 7);
          group.putValue("k", bytes("v"));
          group.setState(blob, 0, 8);
          group.remove(blob, 1);
          group.removeValue("k");
          group.removeValue("absent");
          group.remove(blob, 0);
        });

    assertThat(b.news())
        .containsExactly(
            "added m [7, 7]", "k=v", "m/0 [8, 7]", "m/1 [8, -1]", "k=null", "m/0 [-1, -1]");
    assertThat(b.membership.blobs()).isEmpty();
    assertThat(a.news()).isEmpty();
  }

  @Test
  void aJoinerHearsOfTheValuesAndThenOfTheLiveBlobs() {
    Peer a = join("A");
    a.turn(
        group -> {
          group.remove(a.add("first", bytes("1"), 2, 0), 0);
          group.remove(a.add("dead", bytes("2"), 1, 0), 0);
          group.setState(a.add("last", bytes("3"), 1, 0), 0, 5);
          group.putValue("k", bytes("v"));
        });

    Peer b = join("B");

    assertThat(b.heard).containsExactly("k=v", "added first [-1, 0]", "added last [5]");
    assertThat(b.membership.groupId()).isEqualTo(a.membership.groupId());
    assertThat(b.membership.number()).isNotEqualTo(a.membership.number());
  }

  @Test
  void groupsInOneDatabaseShareNothing() {
    Peer a = join("A");
    a.put("k", "v");
    a.begin();

    Peer other = join(GroupSettings.of(groupName + "2", url()), newcomer("A"));

    assertThat(other.news()).isEmpty();
    assertThat(other.membership.groupId()).isNotEqualTo(a.membership.groupId());
  }

  @Test
  void aTurnThatIsDroppedLeavesNothingEvenOfTheRowsItHasWritten() {
    Peer a = join("A");
    Peer b = join("B");
    a.begin();
    a.add("large", new byte[3 << 20], 1, 0);
    a.close();

    assertThat(a.add("late", new byte[3 << 20], 1, 0).id()).isPositive();
    assertOver(a::commit);
    assertOver(a::begin);
    assertThat(b.news()).isEmpty();
  }

  @Test
  void aBodyThatCannotBeReadIsNullAndFailsTheCommit() {
    sizes = TINY;
    Peer a = join("A");
    a.begin();
    SharedBlob blob = a.add("m", new byte[10_000], 1, 0);
    a.commit();
    a.begin();
    a.close();

    assertThat(a.membership.body(blob)).isNull();
    assertOver(a::commit);
  }

  @Test
  void changesOutsideATurnAreRefused() {
    Peer a = join("A");

    assertThatIllegalStateException().isThrownBy(() -> a.membership.putValue("k", bytes("v")));
    assertThat(a.membership.values()).isEmpty();
  }

  @Test
  void largeTurnsAndBodiesArriveWhole() {
    sizes = new Sizes(4096, 16 << 20, 1 << 20);
    Peer a = join("A");
    Peer b = join("B");
    var random = new Random(1);
    Map<Long, byte[]> bodies = new TreeMap<>();
    a.begin();
    for (int i = 0; i < 3000; i++) {
      byte[] body = new byte[i == 1500 ? 9 << 20 : i % 2000];
      random.nextBytes(body);
      bodies.put(a.add("m", body, 1, 0).id(), body);
    }
    a.commit();

    assertThat(b.news()).hasSize(bodies.size());
    for (Peer peer : List.of(a, b, join("C"))) {
      Membership group = peer.membership;
      assertThat(group.blobs()).map(SharedBlob::id).isEqualTo(List.copyOf(bodies.keySet()));
      assertThat(group.blobs()).allMatch(m -> Arrays.equals(group.body(m), bodies.get(m.id())));
    }
  }

  @Test
  void blobsCanBeRemovedAndAddedWhileTheyAreGoneThrough() {
    Peer a = join("A");
    a.begin();
    IntStream.range(0, 1000).forEach(i -> a.add("old", bytes(""), 1, 0));
    for (SharedBlob blob : a.membership.blobs()) {
      a.membership.remove(blob, 0);
      a.add("new", bytes(""), 1, 0);
    }

    assertThat(a.membership.blobs())
        .hasSize(1000)
        .allMatch(blob -> "new".equals(blob.attachment()));
  }

  @Test
  void randomWorkWithCompactionAndRejoinsLeavesEveryMemberEqualToAModel() {
    sizes = TINY;
    var random = new Random(7);
    var model = new Model(random);
    List<Peer> members = new ArrayList<>(List.of(join("A"), join("B"), join("C")));
    for (int turn = 0; turn < 400; turn++) {
      int index = random.nextInt(members.size());
      if (turn % 100 == 99) {
        members.set(index, join(members.get(index).applicant));
      }
      Peer peer = members.get(index);
      peer.begin();
      model.assertMirroredBy(peer.membership);
      IntStream.range(0, random.nextInt(12)).forEach(i -> model.changeSomething(peer));
      peer.commit();
    }
  }

  @Test
  void aRelocationIsNotHeardAndLetsTheOldRowsGo() {
    sizes = TINY;
    Peer a = join("A");
    Peer b = join("B");
    a.put("k", "v");
    a.turn(group -> group.remove(a.add("kept", bytes("body"), 2, 3), 0));
    b.news();
    var kept = (MirroredBlob) b.membership.blobs().iterator().next();
    long firstPosition = kept.position;

    churn(a, 200);

    assertThat(b.news()).hasSize(400).allMatch(news -> news.contains("churn"));
    assertThat(kept.position).isGreaterThan(firstPosition);
    assertThat(b.membership.body(kept)).isEqualTo(bytes("body"));
    Applicant probe = newcomer("C");
    await().pollInSameThread().until(() -> logStart(probe) > firstPosition);
    assertThat(join(probe).heard).containsExactly("k=v", "added kept [-1, 3]");
  }

  static void churn(Peer peer, int turns) {
    for (int i = 0; i < turns; i++) {
      peer.turn(group -> group.remove(peer.add("churn", new byte[1000], 1, 0), 0));
    }
  }

  /** Where a joiner finds that the log starts. */
  private long logStart(Applicant probe) {
    try (Log log = database().open(groupName, probe, sizes)) {
      long start = log.start();
      log.leave();
      return start;
    }
  }
}
