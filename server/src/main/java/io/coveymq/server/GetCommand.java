package io.coveymq.server;

import io.coveymq.mqi.MqConnection;
import io.coveymq.mqi.MqConsumer;
import io.coveymq.mqi.MqSession;
import io.coveymq.mqi.Received;
import io.coveymq.mqi.Settlement;
import io.coveymq.mqi.Source;
import jakarta.jms.JMSException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "get", description = "Print a queue's next message, then remove it.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class GetCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Spec private CommandSpec command;

  @Mixin private Selection selection;

  @Option(names = "--all", description = "Go on until the queue is empty, which it may already be.")
  private boolean all;

  @Option(
      names = "--wait",
      paramLabel = "SECONDS",
      description = "How long to wait for each message. Default: 0.")
  private double waitSeconds;

  @Option(
      names = "--batch",
      paramLabel = "N",
      description = "Remove up to N at a time. Faster, but after a failure all N come again.")
  private int batch = 1;

  @Mixin private Target target;

  @Option(names = "--json", description = "Print each message, headers too, as a line of JSON.")
  private boolean json;

  @Option(names = "--raw", description = "Write each body's exact bytes, with no line end.")
  private boolean raw;

  GetCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws JMSException {
    if (json && raw) {
      throw new ParameterException(command.commandLine(), "give --json or --raw, not both");
    } else if (waitSeconds < 0 || Double.isNaN(waitSeconds)) {
      throw new ParameterException(command.commandLine(), "--wait must be 0 or more");
    } else if (batch < 1) {
      throw new ParameterException(command.commandLine(), "--batch must be 1 or more");
    }
    Source source = selection.source();
    long limit = selection.limit(all ? Long.MAX_VALUE : 1);
    try (MqConnection connection = target.connect(terminal, false);
        MqSession session = connection.openSession();
        MqConsumer consumer = session.consume(source)) {
      long taken = 0;
      while (taken < limit) {
        int got = takeBatch(consumer, Math.min(batch, limit - taken));
        if (got == 0) {
          break;
        }
        // After a failure, closing the session puts the batch back.
        session.commit();
        taken += got;
      }
      if (taken == 0 && !all) {
        throw new CommandFailure("no message is available on " + source.object());
      }
    }
    return ExitCode.OK;
  }

  /** Waits only for the first, so that what has been printed is never held. Returns how many. */
  private int takeBatch(MqConsumer consumer, long most) throws JMSException {
    int got = 0;
    for (; got < most; got++) {
      long waitMillis = got == 0 ? (long) (waitSeconds * 1000) : 0;
      Received received = consumer.get(waitMillis, Settlement.SYNCPOINT);
      if (received == null) {
        break;
      }
      print(received);
    }
    return got;
  }

  private void print(Received received) throws JMSException {
    if (raw) {
      terminal.write(received.message().bytes());
    } else if (json) {
      terminal.printJson(MessageView.of(received));
    } else {
      terminal.println(MessageView.of(received).bodyText());
    }
  }
}
