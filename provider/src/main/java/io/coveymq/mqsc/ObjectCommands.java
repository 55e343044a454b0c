package io.coveymq.mqsc;

import io.coveymq.catalog.Attribute;
import io.coveymq.catalog.Catalog;
import io.coveymq.catalog.Definition;
import io.coveymq.catalog.Disposition;
import io.coveymq.catalog.ObjectKind;
import io.coveymq.catalog.QueueDefinition;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Names;
import io.coveymq.mqi.Reason;
import io.coveymq.mqsc.Action.Reply;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** DEFINE, ALTER, DELETE and CLEAR of queues, topics and the queue manager. */
final class ObjectCommands {
  private ObjectCommands() {}

  static Action define(ObjectKind kind, Command command) {
    String name = administeredName(command);
    boolean replace = command.isOn("REPLACE");
    String like = command.value("LIKE");
    Map<Attribute, String> given = attributes(kind, command);
    if (like == null) {
      // Shows a missing attribute to a verification, which runs nothing.
      Definition.of(kind, name, given);
    }
    return (catalog, operations) -> {
      Disposition disposition = Disposition.valueOf(given.getOrDefault(Attribute.QSGDISP, "QMGR"));
      if (disposition == Disposition.COPY) {
        return copyMaster(catalog, kind, name, replace);
      }
      Definition existing =
          kind.isQueue()
              ? findToReplace(catalog, name, disposition, replace)
              : catalog.topics().find(name);
      checkReplaceable(existing, kind, replace);
      Map<Attribute, String> attributes = new EnumMap<>(Attribute.class);
      if (like != null) {
        attributes.putAll(require(catalog, Selection.LIVE, kind, like).attributes());
        attributes.remove(Attribute.QSGDISP);
      } else if (kind.isQueue()) {
        attributes.putAll(catalog.template(kind).attributes());
      }
      if (kind == ObjectKind.QLOCAL) {
        // A queue stays dynamic when it is replaced, but one defined like it is not.
        attributes.compute(
            Attribute.DEFTYPE,
            (key, old) -> existing == null ? null : existing.attributes().get(key));
      }
      attributes.putAll(given);
      Definition defined = Definition.of(kind, name, attributes);
      catalog.define(defined);
      return new Reply(defined + (existing == null ? " defined" : " replaced"));
    };
  }

  static Action alter(ObjectKind kind, Command command) {
    if (kind == ObjectKind.QMGR) {
      command.object().checkBare();
    }
    String name = kind == ObjectKind.QMGR ? "" : administeredName(command);
    Selection selection = Selection.take(kind, command);
    Map<Attribute, String> changes = attributes(kind, command);
    return (catalog, operations) -> {
      Definition existing = require(catalog, selection, kind, name);
      checkHasNoMaster(catalog, existing);
      catalog.define(existing.with(changes));
      return new Reply(existing + " altered");
    };
  }

  static Action delete(ObjectKind kind, Command command) {
    String name = administeredName(command);
    boolean purge = kind == ObjectKind.QLOCAL && command.isOn("PURGE");
    boolean mayBeMissing = command.ignoresState();
    Selection selection = Selection.take(kind, command);
    command.ignore("AUTHREC");
    if (kind.isQueue() && Catalog.isSystemQueue(name)) {
      throw Command.error("the queue manager needs " + name + "; it may be altered, not deleted");
    }
    return (catalog, operations) -> {
      if (mayBeMissing && selection.find(catalog, kind, name) == null) {
        return new Reply(kind + "('" + name + "') does not exist");
      }
      Definition existing = require(catalog, selection, kind, name);
      checkHasNoMaster(catalog, existing);
      if (existing instanceof QueueDefinition queue) {
        if (queue.holdsMessages()) {
          empty(queue, purge, operations);
        }
        catalog.delete(queue);
      } else {
        catalog.deleteTopic(name);
      }
      return new Reply(existing + " deleted");
    };
  }

  static Action clear(Command command) {
    String name = Names.checkQueue(command.name());
    Selection selection = Selection.take(ObjectKind.QLOCAL, command);
    return (catalog, operations) -> {
      var queue = (QueueDefinition) require(catalog, selection, ObjectKind.QLOCAL, name);
      if (!queue.holdsMessages()) {
        throw new MqException(Reason.Q_TYPE_ERROR, queue + " is a master, and holds no messages");
      }
      operations.clear(queue);
      return new Reply(queue + " cleared");
    };
  }

  /** Throws if the name is taken with another disposition. */
  private static @Nullable Definition findToReplace(
      Catalog catalog, String name, Disposition disposition, boolean replace) {
    Definition same = Selection.valueOf(disposition.name()).find(catalog, ObjectKind.QLOCAL, name);
    for (QueueDefinition other :
        same == null ? catalog.findAll(name) : List.<QueueDefinition>of()) {
      // A copy that outlived its master gets a new one.
      if (disposition != Disposition.GROUP || other.disposition() != Disposition.COPY) {
        throw nameTaken(
            replace,
            other
                + " exists with QSGDISP("
                + other.disposition()
                + "); delete it to change its disposition");
      }
    }
    return same;
  }

  /** Copies are made unasked, except where a QMGR queue had the name first. */
  private static Reply copyMaster(Catalog catalog, ObjectKind kind, String name, boolean replace) {
    var master = (QueueDefinition) require(catalog, Selection.GROUP, kind, name);
    checkReplaceable(Selection.PRIVATE.find(catalog, kind, name), kind, replace);
    catalog.define(master.asCopy());
    return new Reply(master + " copied from its master");
  }

  /** The master would silently undo a change of its copy. */
  private static void checkHasNoMaster(Catalog catalog, Definition definition) {
    if (definition.disposition() == Disposition.COPY) {
      Definition master = Selection.GROUP.find(catalog, definition.kind(), definition.name());
      if (master != null && master.kind() == definition.kind()) {
        throw Command.error(
            definition + " is a copy; add QSGDISP(GROUP) to change it on every member");
      }
    }
  }

  static void checkReplaceable(@Nullable Definition existing, ObjectKind kind, boolean replace) {
    if (existing != null && existing.kind() != kind) {
      throw nameTaken(replace, existing + " exists; delete it to change its type");
    } else if (existing != null && !replace) {
      throw nameTaken(false, existing + " exists; add REPLACE");
    }
  }

  /** A start-up script goes on after 2100, which it must not after a REPLACE that failed. */
  private static MqException nameTaken(boolean replace, String detail) {
    return new MqException(
        replace ? Reason.OBJECT_TYPE_ERROR : Reason.OBJECT_ALREADY_EXISTS, detail);
  }

  private static void empty(QueueDefinition queue, boolean purge, Operations operations) {
    Operations.QueueStatus status = operations.status(queue);
    if (status.uncommitted() > 0) {
      throw new MqException(
          Reason.OBJECT_IN_USE,
          queue + " has uncommitted work; wait for it to end, or see DISPLAY INDOUBT");
    }
    if (status.depth() > 0) {
      if (!purge) {
        throw new MqException(
            Reason.Q_NOT_EMPTY,
            queue + " has a depth of " + status.depth() + "; add PURGE to delete its messages too");
      }
      operations.clear(queue);
    }
  }

  private static String administeredName(Command command) {
    String name = Names.checkQueue(command.name());
    if (Names.isTemporary(name)) {
      throw Command.error(
          "names that begin with " + Names.TEMPORARY_PREFIX + " belong to connections");
    }
    return name;
  }

  static Map<Attribute, String> attributes(ObjectKind kind, Command command) {
    Map<Attribute, String> given = new EnumMap<>(Attribute.class);
    for (Attribute attribute : Attribute.of(kind)) {
      String value = value(kind, attribute, command);
      if (value != null) {
        given.put(attribute, attribute.canonical(value));
      }
    }
    ForeignAttributes.of(kind).set(command);
    // Now, so that a misspelt attribute is not reported as a missing one.
    command.finish();
    return given;
  }

  private static @Nullable String value(ObjectKind kind, Attribute attribute, Command command) {
    return switch (attribute) {
      case SHARE -> {
        Boolean share = command.toggle("SHARE");
        yield share == null ? null : share ? "YES" : "NO";
      }
      case DEFTYPE ->
          kind == ObjectKind.QMODEL
              ? command.choice("DEFTYPE", List.of("TEMPDYN", "PERMDYN"))
              : null;
      default -> command.value(attribute.name());
    };
  }

  private static Definition require(
      Catalog catalog, Selection selection, ObjectKind kind, String name) {
    Definition found = selection.find(catalog, kind, name);
    if (found == null) {
      Definition other = selection == Selection.LIVE ? null : catalog.find(name);
      throw other == null
          ? missing(kind.name(), name)
          : new MqException(
              Reason.UNKNOWN_OBJECT_NAME,
              other
                  + " has QSGDISP("
                  + other.disposition()
                  + "), which cannot be changed to "
                  + selection);
    }
    if (found.kind() != kind) {
      throw new MqException(Reason.Q_TYPE_ERROR, found + " is not a " + kind);
    }
    return found;
  }

  static MqException missing(String objectType, String name) {
    return new MqException(
        Reason.UNKNOWN_OBJECT_NAME,
        "there is no "
            + objectType
            + "("
            + Names.quote(name)
            + "); a name without quotes is read in upper case");
  }
}
