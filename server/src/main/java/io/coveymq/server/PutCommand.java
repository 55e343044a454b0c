package io.coveymq.server;

import io.coveymq.jms.destination.CoveyDestination;
import io.coveymq.jms.destination.MemberResult;
import io.coveymq.jms.destination.SendResults;
import io.coveymq.jms.message.Messages;
import io.coveymq.jms.message.ObjectFilter;
import io.coveymq.jms.message.Send;
import io.coveymq.jms.message.SendOptions;
import io.coveymq.journal.Progress;
import io.coveymq.mqi.Completion;
import io.coveymq.mqi.MqConnection;
import io.coveymq.mqi.MqObject;
import io.coveymq.mqi.MqSession;
import io.coveymq.mqi.Mqod;
import io.coveymq.mqi.Mqrr;
import io.coveymq.mqi.OpenOption;
import io.coveymq.mqi.PutResult;
import io.coveymq.mqi.Reason;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.TextMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "put", description = "Send one message, and print a result for each destination.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class PutCommand implements Callable<Integer> {
  static final SendOptions PERSISTENT =
      new SendOptions(DeliveryMode.PERSISTENT, Message.DEFAULT_PRIORITY, 0, 0, true, false);
  private static final Messages MESSAGES = new Messages(ObjectFilter.of(""));

  private final Terminal terminal;

  @Spec private CommandSpec command;

  @Parameters(
      paramLabel = "DEST",
      description = "A queue, or a list of queues and topic:// members, as createQueue takes it.")
  private String name;

  @Option(names = "--text", paramLabel = "TEXT", description = "The body.")
  private @Nullable String text;

  @Option(
      names = "--file",
      paramLabel = "FILE",
      description = "Read the body from this file. With neither option: from standard input.")
  private @Nullable Path file;

  @Option(names = "--bytes", description = "Send the input as a BytesMessage, not as UTF-8 text.")
  private boolean bytes;

  @Option(names = "--lines", description = "Send each line that is not blank as a message.")
  private boolean lines;

  @Option(names = "--property", paramLabel = "NAME=VALUE", description = "A string property.")
  private Map<String, String> properties = new LinkedHashMap<>();

  @Option(names = "--create", description = "First define each queue that does not exist.")
  private boolean create;

  @Mixin private Target target;

  @Option(names = "--json", description = "Print the results as one JSON object.")
  private boolean json;

  PutCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws JMSException {
    target.check(terminal);
    if (text != null && (file != null || bytes)) {
      throw new ParameterException(
          command.commandLine(), "--text cannot be combined with --file or --bytes");
    } else if (lines && (bytes || properties.containsKey("JMS_Covey_DuplicateKey"))) {
      throw new ParameterException(
          command.commandLine(), "--lines cannot be combined with --bytes or a duplicate key");
    }
    CoveyDestination destination = Destinations.parse(command, name);
    Input input =
        text == null
            ? new Input(terminal.in(), file)
            : new Input(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), null);
    return lines ? putLines(input, destination) : putOne(input, destination);
  }

  private int putOne(Input input, CoveyDestination destination) throws JMSException {
    Send send = Send.prepare(withProperties(message(input)), destination, PERSISTENT);
    try (MqConnection connection = target.connect(terminal, create);
        MqSession session = connection.openSession()) {
      createMissing(connection, session, destination);
      PutResult put = session.put1(destination.descriptor(), send.message(), send.options());
      Completion completion = put.completion();
      printAfter(
          "the message was put to %d of %d destinations"
              .formatted(
                  completion.knownCount() + completion.unknownCount(),
                  completion.responses().size()),
          describe(new SendResults(destination, destination.records(), put)));
      return completion.isOk() ? ExitCode.OK : ExitCode.SOFTWARE;
    }
  }

  private int putLines(Input input, CoveyDestination destination) throws JMSException {
    TextMessage template = withProperties(MESSAGES.createTextMessage(""));
    try (Lines source = Lines.open(input)) {
      var progress = Progress.of("Putting", source.check(), "lines");
      try (MqConnection connection = target.connect(terminal, create);
          MqSession session = connection.openSession()) {
        createMissing(connection, session, destination);
        BulkPut.Sent sent = new BulkPut(session, destination).send(source, template, progress);
        printAfter(
            "every line was put",
            json ? Terminal.json(sent) : "put " + sent.messages() + " messages");
        return ExitCode.OK;
      }
    } catch (IOException e) {
      throw new CommandFailure("cannot read the lines of " + input + ": " + e, e);
    }
  }

  private Message message(Input input) throws JMSException {
    if (!bytes) {
      return MESSAGES.createTextMessage(input.text("add --bytes"));
    }
    BytesMessage binary = MESSAGES.createBytesMessage();
    binary.writeBytes(input.bytes());
    return binary;
  }

  private <M extends Message> M withProperties(M message) throws JMSException {
    for (Map.Entry<String, String> property : properties.entrySet()) {
      try {
        message.setStringProperty(property.getKey(), property.getValue());
      } catch (IllegalArgumentException e) {
        throw new ParameterException(command.commandLine(), "--property: " + e.getMessage(), e);
      }
    }
    return message;
  }

  private static Set<String> missingQueues(MqSession session, Mqod descriptor) {
    Set<String> missing = new LinkedHashSet<>();
    // As a list, since opening a model queue by itself would make a queue from it.
    try (MqObject list = session.open(Mqod.list(descriptor.destinations()), OpenOption.OUTPUT)) {
      List<Mqrr> responses = list.opened().responses();
      for (int i = 0; i < responses.size(); i++) {
        if (responses.get(i).reason() == Reason.UNKNOWN_OBJECT_NAME) {
          missing.add(descriptor.destinations().get(i).objectName());
        }
      }
    }
    return missing;
  }

  /** A refusal only warns: another process may have been first, and the put has the last word. */
  private void createMissing(
      MqConnection connection, MqSession session, CoveyDestination destination) {
    Set<String> missing = create ? missingQueues(session, destination.descriptor()) : Set.of();
    if (!missing.isEmpty()) {
      String script =
          missing.stream()
              .map(queue -> "DEFINE QLOCAL(" + Scripts.quote(queue) + ")\n")
              .collect(Collectors.joining());
      connection.command(script).stream()
          .filter(result -> !result.ok() && !result.foundExisting())
          .forEach(result -> terminal.warn(result.text()));
    }
  }

  private String describe(SendResults results) throws JMSException {
    if (json) {
      return Terminal.json(PutReport.of(results));
    }
    List<MemberResult> members = results.members();
    int width = members.stream().mapToInt(m -> m.member().toString().length()).max().orElse(1);
    var table = new StringJoiner("\n");
    for (MemberResult member : members) {
      String outcome =
          member.isOk()
              ? "OK      " + member.messageId()
              : "FAILED  " + member.reason().label() + ": " + member.response().detail();
      table.add(String.format("%-" + width + "s  %s", member.member(), outcome));
    }
    return table.toString();
  }

  /** A failure says what was done, or the caller would take it as a reason to send again. */
  private void printAfter(String done, String result) {
    try {
      terminal.println(result);
    } catch (CommandFailure e) {
      throw new CommandFailure(done + ", but " + e.getMessage(), e);
    }
  }
}
