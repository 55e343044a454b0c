package io.coveymq.mqsc;

import io.coveymq.catalog.Catalog;
import io.coveymq.catalog.Definition;
import io.coveymq.catalog.Disposition;
import io.coveymq.catalog.ObjectKind;
import io.coveymq.catalog.QueueDefinition;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Reason;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The dispositions that a command's QSGDISP picks, among queues that may have the same name. */
enum Selection {
  QMGR,
  SHARED,
  GROUP,
  COPY,
  /** QMGR and COPY. */
  PRIVATE,
  /** All that can be opened, and the default. */
  LIVE,
  ALL;

  static Selection take(ObjectKind kind, Command command) {
    String word =
        kind.isQueue()
            ? command.choice("QSGDISP", Stream.of(values()).map(Enum::name).toList())
            : null;
    return word == null ? LIVE : valueOf(word);
  }

  boolean includes(Definition definition) {
    Disposition disposition = definition.disposition();
    return switch (this) {
      case ALL -> true;
      case LIVE -> disposition != Disposition.GROUP;
      case PRIVATE -> !disposition.keptByGroup();
      default -> name().equals(disposition.name());
    };
  }

  boolean reachesGroup() {
    return this != QMGR && this != COPY && this != PRIVATE;
  }

  /** Throws if only a group can answer, and there is none or it is out of reach. */
  void checkAnswerable(Catalog catalog) {
    if (this == SHARED || this == GROUP) {
      catalog.group().require("QSGDISP(" + this + ")");
    }
  }

  /** The one object of this name in the kind's namespace, which may be of another kind. */
  @Nullable Definition find(Catalog catalog, ObjectKind kind, String name) {
    if (!kind.isQueue()) {
      return kind == ObjectKind.QMGR ? catalog.manager() : catalog.topics().find(name);
    }
    checkAnswerable(catalog);
    List<QueueDefinition> found = catalog.findAll(name).stream().filter(this::includes).toList();
    if (found.size() > 1) {
      throw new MqException(
          Reason.OBJECT_NOT_UNIQUE,
          name
              + " exists with QSGDISP("
              + found.get(0).disposition()
              + ") and with QSGDISP("
              + found.get(1).disposition()
              + "); say which is meant");
    }
    if (found.isEmpty() && reachesGroup()) {
      catalog.group().checkNotAway("finding " + kind + "('" + name + "')");
    }
    return found.isEmpty() ? null : found.get(0);
  }
}
