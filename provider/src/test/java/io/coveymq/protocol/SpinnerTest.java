package io.coveymq.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class SpinnerTest {
  private static final long MILLI_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
  private static final int MANY = 20;

  private long nowNanos;
  private long tickNanos = 1000;
  private final Spinner spinner = new Spinner(() -> nowNanos += tickNanos);

  @Test
  void pollsOnlyWhileQuickAnswersFollowEachOther() {
    assertThat(answeredAtOnce()).isFalse();
    getManyQuickAnswers();
    assertThat(answeredAtOnce()).isTrue();

    spinner.beginWait(() -> false, Long.MAX_VALUE);
    nowNanos += MILLI_NANOS;
    spinner.endWait();
    assertThat(answeredAtOnce()).isFalse();
  }

  @Test
  void aCallerThatPausesBetweenQuickAnswersNeverPolls() {
    for (int i = 0; i < MANY; i++) {
      nowNanos += MILLI_NANOS;
      assertThat(answeredAtOnce()).isFalse();
      assertThat(answeredAtOnce()).isFalse();
    }
  }

  @Test
  void givesUpWhenNothingComes() {
    getManyQuickAnswers();
    long startNanos = nowNanos;

    assertThat(spinner.beginWait(() -> false, Long.MAX_VALUE)).isFalse();
    assertThat(nowNanos - startNanos).isBetween(MILLI_NANOS / 20, MILLI_NANOS / 5);
  }

  @Test
  void restsAfterOthersHaveKeptTheCore() {
    tickNanos = 2 * MILLI_NANOS;
    spinner.spin(() -> false, MILLI_NANOS);
    tickNanos = 1000;
    assertThat(spinner.spin(() -> true, MILLI_NANOS)).isFalse();

    nowNanos += 200 * MILLI_NANOS;
    assertThat(spinner.spin(() -> true, MILLI_NANOS)).isTrue();
  }

  @Test
  void oneBriefLossOfTheCoreIsForgivenButNotARunOfThem() {
    tickNanos = MILLI_NANOS / 4;
    assertThat(spinner.spin(() -> true, MILLI_NANOS)).isTrue();
    assertThat(spinner.spin(() -> true, MILLI_NANOS)).isTrue();

    spinner.spin(() -> false, MILLI_NANOS);
    assertThat(spinner.spin(() -> true, MILLI_NANOS)).isFalse();
  }

  private void getManyQuickAnswers() {
    for (int i = 0; i < MANY; i++) {
      answeredAtOnce();
    }
  }

  /** Returns whether polling found the answer. */
  private boolean answeredAtOnce() {
    boolean found = spinner.beginWait(() -> true, Long.MAX_VALUE);
    spinner.endWait();
    return found;
  }
}
