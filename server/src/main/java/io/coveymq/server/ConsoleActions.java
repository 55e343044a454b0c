package io.coveymq.server;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_CONFLICT;

import io.coveymq.jms.destination.CoveyDestination;
import io.coveymq.jms.destination.SendResults;
import io.coveymq.jms.message.Messages;
import io.coveymq.jms.message.ObjectFilter;
import io.coveymq.jms.message.Send;
import io.coveymq.mqi.CommandResult;
import io.coveymq.mqi.MqBrowser;
import io.coveymq.mqi.MqConnection;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.MqSession;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.PutResult;
import io.coveymq.mqi.Received;
import io.coveymq.mqi.Source;
import io.coveymq.server.web.Refusal;
import io.coveymq.server.web.Request;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the console's buttons do. Each result becomes a JSON answer. */
final class ConsoleActions {
  private static final int PAGE_MESSAGES = 100;
  private static final long PAGE_BYTES = 32 << 20;
  private static final int PREVIEW_CHARACTERS = 4096;

  record Page(List<Shown> messages, boolean more) {}

  /** A message without its body, or null if it is malformed; the preview then says how. */
  record Shown(
      @Nullable MessageView message, String preview, int bytes, @Nullable DeadLetter dead) {}

  record Done(String text) {}

  private ConsoleActions() {}

  static Page browse(MqConnection connection, Request request) {
    Source source =
        Source.of(Mqor.queue(request.field("queue")), request.optionalField("selector"));
    List<Shown> messages = new ArrayList<>();
    try (MqSession session = connection.openSession();
        MqBrowser browser = session.browse(source)) {
      long bytes = 0;
      for (Received next = browser.next(); next != null; next = browser.next()) {
        if (messages.size() == PAGE_MESSAGES || bytes > PAGE_BYTES) {
          return new Page(messages, true);
        }
        bytes += next.message().encode().length;
        messages.add(show(next));
      }
    }
    return new Page(messages, false);
  }

  static PutReport send(MqConnection connection, Request request) throws JMSException {
    CoveyDestination destination = Destinations.parse(request.field("destination"));
    Message message = new Messages(ObjectFilter.of("")).createTextMessage(request.field("text"));
    Send send = Send.prepare(message, destination, PutCommand.PERSISTENT);
    try (MqSession session = connection.openSession()) {
      PutResult put = session.put1(destination.descriptor(), send.message(), send.options());
      return PutReport.of(new SendResults(destination, destination.records(), put));
    }
  }

  static Done replay(MqConnection connection, Request request) throws JMSException {
    var letter = new DeadLetter(request.field("messageId"), request.field("destination"));
    String named = request.optionalField("to");
    Mqor to = named.isEmpty() ? letter.origin() : Destinations.queue(named);
    try (MqSession session = connection.openSession()) {
      letter.replay(session, Mqor.queue(request.field("queue")), to);
    }
    return new Done("replayed to " + to);
  }

  static Done resolve(MqConnection connection, Request request) {
    String command =
        "RESOLVE INDOUBT(%s) ACTION(%s)"
            .formatted(word(request, "xid", "[\\w:.-]+"), word(request, "action", "[A-Z]+"));
    CommandResult result = connection.command(command).get(0);
    if (!result.ok()) {
      throw new Refusal(HTTP_CONFLICT, result.text());
    }
    return new Done(result.text());
  }

  /** Quotes are not enough in MQSC, where the end of a line ends the command. */
  private static String word(Request request, String field, String pattern) {
    String value = request.field(field);
    if (!value.matches(pattern)) {
      throw new Refusal(HTTP_BAD_REQUEST, "\"" + field + "\" must match " + pattern);
    }
    return Scripts.quote(value);
  }

  private static Shown show(Received received) {
    int bytes = received.message().bodyLength();
    try {
      MessageView view = MessageView.of(received);
      String body = view.bodyText();
      String preview =
          body.length() > PREVIEW_CHARACTERS ? body.substring(0, PREVIEW_CHARACTERS) + "…" : body;
      return new Shown(view.heading(), preview, bytes, DeadLetter.of(received.message()));
    } catch (JMSException | MqException e) {
      return new Shown(null, String.valueOf(e.getMessage()), bytes, null);
    }
  }
}
