package io.coveymq.server;

import io.coveymq.jms.destination.CoveyDestination;
import io.coveymq.jms.message.Send;
import io.coveymq.jms.message.SendOptions;
import io.coveymq.journal.Progress;
import io.coveymq.mqi.Completion;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.MqObject;
import io.coveymq.mqi.MqSession;
import io.coveymq.mqi.Mqrr;
import io.coveymq.mqi.OpenOption;
import io.coveymq.mqi.Pacing;
import io.coveymq.mqi.PutResult;
import io.coveymq.mqi.Reason;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.TextMessage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Sends each line of a text as a message, in units of work of a bounded size. */
final class BulkPut {
  private static final int COPIES_PER_COMMIT = 1000;
  private static final int BYTES_PER_COMMIT = 4 << 20;
  private static final SendOptions TRANSACTED =
      new SendOptions(DeliveryMode.PERSISTENT, Message.DEFAULT_PRIORITY, 0, 0, true, true);

  /** The JSON form of the result. */
  record Sent(long messages) {}

  private final MqSession session;
  private final CoveyDestination destination;
  private final List<PutResult> uncommitted = new ArrayList<>();
  private long uncommittedBytes;
  private long committedLines;
  private long committedMessages;

  BulkPut(MqSession session, CoveyDestination destination) {
    this.session = session;
    this.destination = destination;
  }

  /** The template lends its properties to every message. Blank lines are skipped. */
  Sent send(Lines lines, TextMessage template, Progress progress) {
    int perCommit = Math.max(1, COPIES_PER_COMMIT / destination.descriptor().destinations().size());
    try (MqObject output = session.open(destination.descriptor(), OpenOption.OUTPUT)) {
      requireAll(output.opened());
      for (String line = lines.next(); line != null; line = lines.next()) {
        if (!line.isBlank()) {
          template.setText(line);
          Send send = Send.prepare(template, destination, TRANSACTED);
          uncommitted.add(output.put(send.message(), send.options(), Pacing.ASYNCHRONOUS));
          uncommittedBytes += send.message().bodyLength();
        }
        if (uncommitted.size() == perCommit || uncommittedBytes >= BYTES_PER_COMMIT) {
          commit(lines.number());
        }
        progress.advance();
      }
      commit(lines.number());
    } catch (MqException | JMSException | IOException | CommandFailure e) {
      String rest =
          e instanceof MqException refusal && refusal.reason() == Reason.CALL_INTERRUPTED
              ? "those up to line " + lines.number() + " may have been"
              : "no others";
      throw new CommandFailure(
          "the first %d lines were put, and %s: %s".formatted(committedLines, rest, e.getMessage()),
          e);
    }
    return new Sent(committedMessages);
  }

  private void commit(long lastLine) {
    uncommitted.forEach(put -> requireAll(put.completion()));
    session.commit();
    committedLines = lastLine;
    committedMessages += uncommitted.size();
    uncommitted.clear();
    uncommittedBytes = 0;
  }

  private static void requireAll(Completion completion) {
    for (Mqrr response : completion.responses()) {
      if (!response.isOk() && response.reason() != Reason.BACKED_OUT) {
        throw response.toException();
      }
    }
    completion.orThrow();
  }
}
