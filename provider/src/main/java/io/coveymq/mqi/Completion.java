package io.coveymq.mqi;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How an open or a put ended, as a whole and for each destination.
 *
 * @param overall for a list, OK, or else WARNING (some succeeded) or FAILED (none did) with 2136;
 *     for one object or a malformed call, its own reason
 * @param responses one for each destination, in the descriptor's order
 * @param unknownCount successes that resolved to another queue manager
 * @param resolved the queue, with its queue manager, to which the one name of an open or an MQPUT1
 *     led; null for a list, a topic, any other put, and a name that led nowhere
 */
public record Completion(
    Mqrr overall, List<Mqrr> responses, int unknownCount, @Nullable Mqor resolved) {
  private static final int NAMED_FAILURES = 5;

  public Completion(Mqrr overall, List<Mqrr> responses, int unknownCount) {
    this(overall, responses, unknownCount, null);
  }

  /** Sums up the destinations' responses. */
  public static Completion of(boolean list, List<Mqrr> responses, int unknownCount) {
    if (!list) {
      return new Completion(responses.get(0), responses, unknownCount);
    }
    int failures = countFailures(responses);
    if (failures == 0) {
      return new Completion(Mqrr.OK, responses, unknownCount);
    }
    String causes =
        responses.stream()
            .filter(response -> !response.isOk() && response.reason() != Reason.BACKED_OUT)
            .limit(NAMED_FAILURES)
            .map(response -> "; " + response.reason().label() + ": " + response.detail())
            .collect(Collectors.joining());
    return new Completion(
        new Mqrr(
            failures == responses.size() ? CompCode.FAILED : CompCode.WARNING,
            Reason.MULTIPLE_REASONS,
            failures + " of " + responses.size() + " destinations failed" + causes),
        responses,
        unknownCount);
  }

  /** The call as a whole was refused, so every destination fails for the same reason. */
  public static Completion refused(Mqrr failure, int destinations) {
    return new Completion(failure, Collections.nCopies(destinations, failure), 0);
  }

  private static int countFailures(List<Mqrr> responses) {
    int failures = 0;
    for (Mqrr response : responses) {
      failures += response.isOk() ? 0 : 1;
    }
    return failures;
  }

  public Completion resolvedTo(@Nullable Mqor queue) {
    return new Completion(overall, responses, unknownCount, queue);
  }

  public CompCode compCode() {
    return overall.compCode();
  }

  public Reason reason() {
    return overall.reason();
  }

  public boolean isOk() {
    return overall.isOk();
  }

  /** KnownDestCount: successes on the connected queue manager. */
  public int knownCount() {
    return responses.size() - invalidCount() - unknownCount;
  }

  /** InvalidDestCount: failures, a put's including the members that failed to open. */
  public int invalidCount() {
    return countFailures(responses);
  }

  /** Throws unless every destination succeeded. */
  public Completion orThrow() {
    if (!isOk()) {
      throw overall.toException();
    }
    return this;
  }

  public void writeTo(Encoder out) {
    overall.writeTo(out);
    out.putInt(unknownCount).putInt(responses.size());
    if (!isOk()) {
      responses.forEach(response -> response.writeTo(out));
    }
    out.putBoolean(resolved != null);
    if (resolved != null) {
      resolved.writeTo(out);
    }
  }

  public static Completion readFrom(Decoder in) {
    Mqrr overall = Mqrr.readFrom(in);
    int unknownCount = in.getInt();
    List<Mqrr> responses = overall.isOk() ? readSuccesses(in) : readResponses(in);
    Mqor resolved = in.getBoolean() ? Mqor.readFrom(in) : null;
    return new Completion(overall, responses, unknownCount, resolved);
  }

  private static List<Mqrr> readSuccesses(Decoder in) {
    int count = in.getInt();
    Mqod.checkMembers(count);
    return Collections.nCopies(count, Mqrr.OK);
  }

  private static List<Mqrr> readResponses(Decoder in) {
    List<Mqrr> responses = new ArrayList<>();
    for (int left = in.getCount(); left > 0; left--) {
      responses.add(Mqrr.readFrom(in));
    }
    return Collections.unmodifiableList(responses);
  }
}
