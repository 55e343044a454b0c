package io.coveymq.mqsc;

import io.coveymq.catalog.Attribute;
import io.coveymq.catalog.Catalog;
import io.coveymq.catalog.ChannelDefinition;
import io.coveymq.catalog.Definition;
import io.coveymq.catalog.ObjectKind;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Names;
import io.coveymq.mqi.Reason;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The commands that define and control sender and receiver channels. */
final class ChannelCommands {
  private static final List<ObjectKind> KINDS = List.of(ObjectKind.SDR, ObjectKind.RCVR);

  private ChannelCommands() {}

  static Action define(Command command) {
    ObjectKind kind = kindOf(command);
    if (kind == null) {
      return ForeignCommands.compile(command);
    }
    String name = Names.checkQueue(command.name());
    boolean replace = command.isOn("REPLACE");
    Definition defined = Definition.of(kind, name, attributes(kind, command));
    return (catalog, operations) -> {
      ChannelDefinition existing = catalog.channels().find(name);
      ObjectCommands.checkReplaceable(existing, kind, replace);
      catalog.define(defined);
      return changed(name, operations, existing == null ? "defined" : "replaced");
    };
  }

  static Action alter(Command command) {
    ObjectKind kind = kindOf(command);
    if (kind == null) {
      return ForeignCommands.compile(command);
    }
    String name = command.name();
    Map<Attribute, String> changes = attributes(kind, command);
    return (catalog, operations) -> {
      ChannelDefinition existing = require(catalog, name);
      if (existing.kind() != kind) {
        throw Command.error(existing + " has CHLTYPE(" + existing.kind() + ")");
      }
      catalog.define(existing.with(changes));
      return changed(name, operations, "altered");
    };
  }

  static Action delete(Command command) {
    String name = command.name();
    boolean mayBeMissing = command.ignoresState();
    return (catalog, operations) -> {
      if (mayBeMissing && catalog.channels().find(name) == null) {
        return new Action.Reply(label(name) + " does not exist");
      }
      if (operations.movers().status(require(catalog, name)).stream()
          .anyMatch(end -> end.inDoubt() > 0)) {
        throw new MqException(
            Reason.OBJECT_IN_USE,
            label(name) + " has a batch in doubt; STOP it, and RESOLVE it if the batch remains");
      }
      catalog.channels().delete(name);
      return changed(name, operations, "deleted");
    };
  }

  static Action startOrStop(Command command) {
    String name = command.name();
    boolean stop = command.verb().equals("STOP");
    command.ignore(stop ? "MODE" : "IGNSTATE");
    return (catalog, operations) -> {
      require(catalog, name);
      catalog.channels().setStopped(name, stop);
      return changed(name, operations, stop ? "stops after any batch on its way" : "started");
    };
  }

  static Action resolve(Command command) {
    String name = command.name();
    String action = command.choice("ACTION", List.of("COMMIT", "BACKOUT"));
    if (action == null) {
      throw Command.error(
          "RESOLVE needs ACTION(COMMIT) if the batch has arrived, or else ACTION(BACKOUT)");
    }
    return (catalog, operations) -> {
      require(catalog, name);
      operations.movers().resolve(name, action.equals("COMMIT"));
      return new Action.Reply(label(name) + " resolved");
    };
  }

  static Action display(Command command) {
    Set<String> columns = new LinkedHashSet<>();
    KINDS.stream()
        .flatMap(kind -> Attribute.of(kind).stream())
        .filter(attribute -> !attribute.isSecret())
        .forEach(attribute -> columns.add(attribute.name()));
    String type = command.isBare("CHLTYPE") ? null : command.value("CHLTYPE");
    ForeignAttributes.of(ObjectKind.SDR).display(command, columns);
    var listing = new Listing(command, List.of("CHANNEL", "CHLTYPE"), columns);
    return (catalog, operations) ->
        listing.reply(
            catalog.channels().all().stream()
                .filter(channel -> listing.includes(channel.name()))
                .filter(
                    channel ->
                        type == null || type.equals("ALL") || type.equals(channel.kind().name()))
                .map(ChannelCommands::row)
                .toList());
  }

  /** Without its secrets. */
  static Map<String, String> row(ChannelDefinition channel) {
    Map<String, String> row = new LinkedHashMap<>();
    row.put("CHANNEL", channel.name());
    row.put("CHLTYPE", channel.kind().name());
    channel.attributes().entrySet().stream()
        .filter(attribute -> !attribute.getKey().isSecret())
        .forEach(attribute -> row.put(attribute.getKey().name(), attribute.getValue()));
    return row;
  }

  /** Null for a type that only IBM MQ has. */
  private static @Nullable ObjectKind kindOf(Command command) {
    Parameter type = command.peek("CHLTYPE");
    if (type == null) {
      command.take("CHLTYPE");
      throw Command.error("a channel needs CHLTYPE(SDR) or CHLTYPE(RCVR)");
    }
    for (ObjectKind kind : KINDS) {
      if (kind.name().equalsIgnoreCase(type.value())) {
        command.take("CHLTYPE");
        return kind;
      }
    }
    return null;
  }

  private static Map<Attribute, String> attributes(ObjectKind kind, Command command) {
    Parameter password = command.peek("PASSWORD");
    // Unquoted, it would silently turn into upper case.
    if (password != null && (!password.quoted() || password.values().size() != 1)) {
      throw Command.error("a password goes in quotes: PASSWORD('...')");
    }
    return ObjectCommands.attributes(kind, command);
  }

  private static Action.Reply changed(String name, Operations operations, String how) {
    operations.movers().channelChanged(name);
    return new Action.Reply(label(name) + " " + how);
  }

  private static ChannelDefinition require(Catalog catalog, String name) {
    ChannelDefinition channel = catalog.channels().find(name);
    if (channel == null) {
      throw ObjectCommands.missing("CHANNEL", name);
    }
    return channel;
  }

  private static String label(String name) {
    return "CHANNEL(" + Names.quote(name) + ")";
  }
}
