package io.coveymq.simulation;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The states that a restart may find: the last one that a client was told of, and each later one.
 * It goes by answers alone, and takes no word from the journal on what is durable.
 */
final class Promises {
  /** Keys cannot be seen, so a restart may leave it open whether some of them were committed. */
  final Set<String> uncertainKeys = new HashSet<>();

  private final List<Model> possible = new ArrayList<>();
  private int firstVersion;

  Promises(Model initial) {
    possible.add(initial.afterCrash());
  }

  int version() {
    return firstVersion + possible.size() - 1;
  }

  /** Returns whether the model has changed in a way that must survive a restart. */
  boolean record(Model model) {
    Model durable = model.afterCrash();
    return !durable.equals(possible.get(possible.size() - 1)) && possible.add(durable);
  }

  void promise(int version) {
    for (; firstVersion < version; firstVersion++) {
      possible.remove(0);
    }
  }

  /** Returns the state that a restart has found, which is now the only possible one. */
  Model identify(View found, Map<Integer, Long> deeds) {
    List<Model> matches =
        possible.stream().filter(m -> m.deeds().equals(deeds) && m.view().equals(found)).toList();
    if (matches.isEmpty()) {
      Model promised = possible.get(0);
      throw new AssertionError(
          String.format(
              "A restart found%n  %s %s%nwhich is neither what was promised,%n  %s %s%n"
                  + "nor one of the %d later states",
              found, deeds, promised.view(), promised.deeds(), possible.size() - 1));
    }
    Model latest = matches.get(matches.size() - 1);
    for (String key : latest.keys()) {
      if (!matches.get(0).keys().contains(key)) {
        uncertainKeys.add(key.substring(0, key.indexOf('@')));
      }
    }
    firstVersion = version();
    possible.clear();
    possible.add(latest);
    // The restart's own dead letters may have ranks that the counter has not reached.
    latest.ranks().addAndGet(latest.available().size());
    return latest.afterCrash();
  }

  /** Whether a restart that found this state has dropped unacknowledged work. */
  boolean isBehind(View found) {
    return !possible.get(possible.size() - 1).view().equals(found);
  }
}
