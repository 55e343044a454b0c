package io.coveymq.mqsc;

import io.coveymq.catalog.Catalog;
import io.coveymq.catalog.TopicDefinition;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Names;
import io.coveymq.mqi.Reason;
import io.coveymq.mqsc.Action.Reply;
import io.coveymq.mqsc.Clients.Client;
import io.coveymq.mqsc.Clients.Subscriber;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** The commands for connections and subscriptions. */
final class ClientCommands {
  private static final List<String> OF_CONNECTION =
      List.of("CONN", "USERID", "CONNAME", "CLIENTID", "SESSIONS", "HANDLES");
  private static final List<String> OF_SUBSCRIPTION =
      List.of("SUB", "TOPICSTR", "SELECTOR", "DEST", "DURABLE", "CURDEPTH", "IPPROCS");
  private static final ForeignAttributes FOREIGN =
      new ForeignAttributes(
          List.of("PSPROP", "SUBSCOPE", "USERDATA", "VARUSER", "PUBAPPID", "CMDSCOPE"),
          Map.of(
              "DESTCLAS", List.of("PROVIDED"),
              "DESTQMGR", List.of(""),
              "EXPIRY", List.of("UNLIMITED"),
              "REQONLY", List.of("NO"),
              "WSCHEMA", List.of("TOPIC")));

  private ClientCommands() {}

  static Action displayConnections(Command command) {
    command.choice("TYPE", List.of("CONN", "ALL", "*"));
    return display(
        command,
        OF_CONNECTION,
        clients -> clients.connections().stream().map(ClientCommands::values));
  }

  static Action stopConnection(Command command) {
    String number = command.name();
    if (!number.matches("\\d{1,18}")) {
      throw Command.error("STOP CONN takes a number that DISPLAY CONN(*) shows");
    }
    return (catalog, operations) -> {
      if (!operations.clients().stop(Long.parseLong(number))) {
        throw ObjectCommands.missing("CONN", number);
      }
      return new Reply("CONN(" + number + ") stopped");
    };
  }

  static Action displaySubscriptions(Command command) {
    return display(
        command,
        OF_SUBSCRIPTION,
        clients -> clients.subscriptions().stream().map(ClientCommands::values));
  }

  static Action defineSubscription(Command command) {
    String name = Names.checkQueue(command.name());
    boolean replace = command.isOn("REPLACE");
    String object = text(command, "TOPICOBJ");
    String below = text(command, "TOPICSTR");
    String selector = text(command, "SELECTOR");
    String destination = text(command, "DEST");
    FOREIGN.set(command);
    command.finish();
    if (destination.isEmpty() || (object.isEmpty() && below.isEmpty())) {
      throw Command.error("a subscription needs DEST, and TOPICSTR or TOPICOBJ");
    }
    return (catalog, operations) -> {
      boolean exists = operations.clients().hasSubscription(name);
      if (exists && !replace) {
        throw new MqException(Reason.OBJECT_ALREADY_EXISTS, label(name) + " exists; add REPLACE");
      }
      operations.clients().subscribe(name, topic(catalog, object, below), selector, destination);
      return new Reply(label(name) + (exists ? " replaced" : " defined"));
    };
  }

  static Action deleteSubscription(Command command) {
    String name = command.name();
    boolean mayBeMissing = command.ignoresState();
    return (catalog, operations) -> {
      if (operations.clients().hasSubscription(name)) {
        operations.clients().unsubscribe(name);
      } else if (!mayBeMissing) {
        throw ObjectCommands.missing("SUB", name);
      }
      return new Reply(label(name) + " deleted");
    };
  }

  private static Action display(
      Command command, List<String> columns, Function<Clients, Stream<List<Object>>> source) {
    var listing = new Listing(command, columns.subList(0, 1), columns.subList(1, columns.size()));
    return (catalog, operations) ->
        listing.reply(
            source
                .apply(operations.clients())
                .filter(values -> listing.includes(values.get(0).toString()))
                .map(values -> row(columns, values))
                .toList());
  }

  private static Map<String, String> row(List<String> columns, List<Object> values) {
    Map<String, String> row = new LinkedHashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      row.put(columns.get(i), values.get(i).toString());
    }
    return row;
  }

  private static List<Object> values(Client it) {
    return List.of(it.number(), it.userId(), it.host(), it.clientId(), it.sessions(), it.handles());
  }

  private static List<Object> values(Subscriber it) {
    String durable = it.durable() ? "YES" : "NO";
    return List.of(
        it.name(),
        it.topic(),
        it.selector(),
        it.destination(),
        durable,
        it.depth(),
        it.consumers());
  }

  private static String topic(Catalog catalog, String object, String below) {
    if (object.isEmpty()) {
      return below;
    }
    TopicDefinition definition = catalog.topics().find(object);
    if (definition == null) {
      throw ObjectCommands.missing("TOPIC", object);
    }
    return definition.topicString() + (below.isEmpty() ? "" : "/" + below);
  }

  private static String text(Command command, String keyword) {
    return Objects.requireNonNullElse(command.value(keyword), "").strip();
  }

  private static String label(String name) {
    return "SUB(" + Names.quote(name) + ")";
  }
}
