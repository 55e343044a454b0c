package io.coveymq.group;

import static io.coveymq.group.Peer.newcomer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Reason;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** A group for each test, and the members that join it. */
@Timeout(60)
abstract class Peers {
  /** Makes compaction, reads of bodies and the rotation of tables happen all the time. */
  static final Sizes TINY = new Sizes(4096, 8192, 32 << 10);

  final String groupName = "G'; --" + UUID.randomUUID();
  Sizes sizes = Sizes.DEFAULT;

  private final List<Peer> peers = new CopyOnWriteArrayList<>();

  abstract String url();

  abstract Database database();

  /** Ends the lease of a member that has been closed, without the wait. */
  abstract void expireLease(Peer closed) throws Exception;

  @AfterEach
  void closePeers() {
    peers.forEach(Peer::close);
  }

  Peer join(String name) {
    return join(newcomer(name));
  }

  Peer join(Applicant applicant) {
    return join(GroupSettings.of(groupName, url()), applicant);
  }

  Peer join(GroupSettings settings, Applicant applicant) {
    var peer = new Peer(settings.withSizes(sizes), applicant);
    peers.add(peer);
    return peer;
  }

  static void assertRefused(Reason reason, String text, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(MqException.class, e -> assertThat(e.reason()).isEqualTo(reason))
        .hasMessageContaining(text);
  }

  static void assertOver(ThrowingCallable call) {
    assertRefused(Reason.CF_NOT_AVAILABLE, "2345", call);
  }

  static <T> CompletableFuture<T> inBackground(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
  }

  static void awaitFenced(Peer survivor, Peer gone) {
    await().pollInSameThread().until(survivor::fence, List.of(gone.membership.number())::equals);
  }
}
