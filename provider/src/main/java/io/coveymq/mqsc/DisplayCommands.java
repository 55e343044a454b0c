package io.coveymq.mqsc;

import io.coveymq.catalog.Attribute;
import io.coveymq.catalog.Catalog;
import io.coveymq.catalog.Definition;
import io.coveymq.catalog.ObjectKind;
import io.coveymq.catalog.QueueDefinition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** DISPLAY of queues, topics and the queue manager. */
final class DisplayCommands {
  private static final List<ObjectKind> QUEUE_KINDS =
      Stream.of(ObjectKind.values()).filter(ObjectKind::isQueue).toList();
  private static final List<String> STATUS =
      List.of("CURDEPTH", "IPPROCS", "OPPROCS", "UNCOM", "MSGAGE", "PUTS", "GETS");

  private DisplayCommands() {}

  static Action objects(ObjectKind kind, Command command) {
    if (kind == ObjectKind.QMGR) {
      command.object().checkBare();
    }
    return display(command, List.of(kind), columns(List.of(kind)));
  }

  /** DISPLAY QUEUE: queues of any type, or of the one that TYPE names. */
  static Action queues(Command command) {
    List<String> types = new ArrayList<>(QUEUE_KINDS.stream().map(Enum::name).toList());
    types.add("ALL");
    String type = command.isBare("TYPE") ? null : command.choice("TYPE", types);
    List<ObjectKind> kinds =
        (type == null || type.equals("ALL")) ? QUEUE_KINDS : List.of(ObjectKind.valueOf(type));
    return display(command, kinds, columns(QUEUE_KINDS));
  }

  static Action status(Command command) {
    if (!command.isBare("TYPE")) {
      command.choice("TYPE", List.of("QUEUE"));
    }
    return display(command, List.of(ObjectKind.QLOCAL), STATUS);
  }

  private static Action display(
      Command command, List<ObjectKind> kinds, Collection<String> columns) {
    ObjectKind family = kinds.get(0);
    ForeignAttributes.of(family).display(command, columns);
    Selection selection =
        command.isBare("QSGDISP") ? Selection.LIVE : Selection.take(family, command);
    var listing = new Listing(command, keys(family), columns);
    return (catalog, operations) -> {
      selection.checkAnswerable(catalog);
      List<Map<String, String>> rows =
          candidates(catalog, family, listing.exactName()).stream()
              .filter(object -> kinds.contains(object.kind()) && listing.includes(object.name()))
              .filter(selection::includes)
              .sorted(Comparator.comparing(Definition::name))
              .map(object -> row(object, operations))
              .toList();
      if (!family.isQueue() || !selection.reachesGroup() || !catalog.group().isAway()) {
        return listing.reply(rows);
      }
      if (rows.isEmpty()) {
        catalog.group().checkNotAway("listing shared queues");
      }
      Action.Reply found = listing.reply(rows);
      return new Action.Reply(
          found.text() + "; shared queues are left out, since the group is out of reach",
          found.rows());
    };
  }

  private static Collection<? extends Definition> candidates(
      Catalog catalog, ObjectKind kind, @Nullable String exactName) {
    return switch (kind) {
      case QMGR -> List.of(catalog.manager());
      case TOPIC -> catalog.topics().all();
      default ->
          exactName != null
              ? catalog.findAll(exactName)
              : Stream.concat(catalog.queues().stream(), catalog.group().queues().stream())
                  .toList();
    };
  }

  private static List<String> keys(ObjectKind kind) {
    return switch (kind) {
      case QMGR -> List.of("QMNAME");
      case TOPIC -> List.of("TOPIC");
      default -> List.of("QUEUE", "TYPE");
    };
  }

  private static Set<String> columns(List<ObjectKind> kinds) {
    Set<String> columns = new LinkedHashSet<>();
    kinds.forEach(kind -> Attribute.of(kind).forEach(attribute -> columns.add(attribute.name())));
    if (kinds.contains(ObjectKind.QLOCAL)) {
      columns.addAll(STATUS);
    }
    return columns;
  }

  private static Map<String, String> row(Definition object, Operations operations) {
    Map<String, String> row = new LinkedHashMap<>();
    row.put(keys(object.kind()).get(0), object.name());
    row.put("TYPE", object.kind().name());
    if (object instanceof QueueDefinition queue && queue.holdsMessages()) {
      Operations.QueueStatus status = operations.status(queue);
      row.put("CURDEPTH", Long.toString(status.depth()));
      row.put("IPPROCS", Integer.toString(status.inputHandles()));
      row.put("OPPROCS", Integer.toString(status.outputHandles()));
      row.put("UNCOM", Long.toString(status.uncommitted()));
      row.put("MSGAGE", Long.toString(status.oldestAgeMillis() / 1000));
      row.put("PUTS", Long.toString(status.puts()));
      row.put("GETS", Long.toString(status.gets()));
    }
    object.attributes().forEach((attribute, value) -> row.put(attribute.name(), value));
    return row;
  }
}
