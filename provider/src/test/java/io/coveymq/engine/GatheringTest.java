package io.coveymq.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GatheringTest {
  private static final long SYNC_NANOS = 100_000;
  private static final long PROMPT_NANOS = SYNC_NANOS / 10;

  private final Gathering gathering = new Gathering(10 * SYNC_NANOS);
  private long nowNanos;

  @BeforeEach
  void twoCallersComeBackPromptly() {
    for (int i = 0; i < 100; i++) {
      call(2);
      sync();
    }
  }

  @Test
  void theFirstCallerWaitsUntilTheOtherHasCome() {
    assertThat(gathering.onCalls(1, nowNanos)).isFalse();
    assertThat(gathering.delayNanos(nowNanos)).isPositive();
    assertThat(gathering.onCalls(1, nowNanos)).isTrue();
    assertThat(gathering.delayNanos(nowNanos)).isZero();
  }

  @Test
  void aWaitLastsNoLongerThanOneSync() {
    long delayNanos = call(1);

    assertThat(delayNanos).isBetween(SYNC_NANOS / 2, SYNC_NANOS);
    assertThat(gathering.delayNanos(nowNanos + delayNanos)).isZero();
  }

  @Test
  void aCallerThatIsLeftAloneWaitsOnlyOnce() {
    call(1);
    for (int i = 0; i < 100; i++) {
      sync();
      assertThat(call(1)).isZero();
    }
  }

  @Test
  void nobodyIsExpectedAfterSilence() {
    nowNanos += 5 * SYNC_NANOS;

    assertThat(call(1)).isZero();
  }

  @Test
  void aWaitInVainIsNotRepeatedAtOnce() {
    call(1);
    sync();
    call(2);
    sync();
    assertThat(call(1)).isZero();

    twoCallersComeBackPromptly();
    assertThat(call(1)).isPositive();
  }

  @Test
  void partiesThatSitOutEachOthersSyncsAreMerged() {
    call(8);
    Gathering.Start start = gathering.onSyncStart(nowNanos);
    call(8);
    gathering.onSyncEnd(start, nowNanos);

    assertThat(call(7)).isPositive();
    assertThat(call(1)).isZero();
  }

  @Test
  void aSyncThatTwoThreadsSharedCountsOnce() {
    call(2);
    Gathering.Start start = gathering.onSyncStart(nowNanos);
    sync();
    gathering.onSyncEnd(start, nowNanos);

    assertThat(call(1)).isPositive();
  }

  /** Returns the delay that follows. */
  private long call(int count) {
    nowNanos += PROMPT_NANOS;
    gathering.onCalls(count, nowNanos);
    return gathering.delayNanos(nowNanos);
  }

  private void sync() {
    Gathering.Start start = gathering.onSyncStart(nowNanos);
    nowNanos += SYNC_NANOS;
    gathering.onSyncEnd(start, nowNanos);
  }
}
