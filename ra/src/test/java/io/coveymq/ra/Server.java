package io.coveymq.ra;

import static org.awaitility.Awaitility.await;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.coveymq.Covey;
import io.coveymq.jms.CoveyConnectionFactory;
import io.coveymq.mqi.CommandResult;
import io.coveymq.mqi.MqConnection;
import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.work.Work;
import jakarta.resource.spi.work.WorkManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.ObjectName;
import javax.transaction.xa.Xid;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Plays the application server for one adapter, which hosts a queue manager unless told otherwise.
 */
final class Server implements AfterEachCallback {
  final String url = "covey:mem:" + UUID.randomUUID();
  final CoveyResourceAdapter adapter = new CoveyResourceAdapter();
  final Set<Work> runningWorks = ConcurrentHashMap.newKeySet();

  /** What the adapter has asked the timer to repeat. */
  TimerTask periodicTask;

  Server() {
    adapter.setUrl(url);
  }

  static ConditionFactory patiently() {
    return await().pollInterval(Duration.ofMillis(10)).atMost(Duration.ofMinutes(1));
  }

  static Xid newXid() {
    byte[] id = UUID.randomUUID().toString().getBytes(StandardCharsets.UTF_8);
    return new Xid() {
      @Override
      public int getFormatId() {
        return 1;
      }

      @Override
      public byte[] getGlobalTransactionId() {
        return id;
      }

      @Override
      public byte[] getBranchQualifier() {
        return new byte[] {1};
      }
    };
  }

  void start() throws ResourceException {
    WorkManager works = mock(WorkManager.class, call -> run(call.getArgument(0)));
    BootstrapContext context = mock(BootstrapContext.class);
    when(context.getWorkManager()).thenReturn(works);
    when(context.createTimer())
        .thenReturn(
            new Timer(true) {
              @Override
              public void schedule(TimerTask task, long delay, long period) {
                periodicTask = task;
                super.schedule(task, delay, period);
              }
            });
    TransactionSynchronizationRegistry transactions =
        mock(TransactionSynchronizationRegistry.class);
    doAnswer(
            call -> {
              Bean.setRollbackOnly();
              return null;
            })
        .when(transactions)
        .setRollbackOnly();
    when(context.getTransactionSynchronizationRegistry()).thenReturn(transactions);
    adapter.start(context);
  }

  /** Also defines the queues A and B. */
  void startHosting() throws ResourceException {
    start();
    command("DEFINE QLOCAL(A)\nDEFINE QLOCAL(B)");
  }

  void command(String script) {
    try (MqConnection connection = Covey.connect(url)) {
      CommandResult.requireSetUp(connection.command(script), "the test's script");
    }
  }

  void send(String name, String... bodies) {
    try (JMSContext context = new CoveyConnectionFactory(url).createContext()) {
      Destination to =
          name.startsWith("topic:") ? context.createTopic(name) : context.createQueue(name);
      Stream.of(bodies).forEach(body -> context.createProducer().send(to, body));
    }
  }

  List<String> drain(String queue) {
    try (JMSContext context = new CoveyConnectionFactory(url).createContext()) {
      JMSConsumer consumer = context.createConsumer(context.createQueue(queue));
      return Stream.generate(() -> consumer.receiveBodyNoWait(String.class))
          .takeWhile(Objects::nonNull)
          .toList();
    }
  }

  /** From names and values in turn, set as a server does. */
  CoveyActivationSpec spec(String... properties) throws ReflectiveOperationException {
    var spec = new CoveyActivationSpec();
    spec.setResourceAdapter(adapter);
    configure(spec, properties);
    return spec;
  }

  static void configure(Object bean, String... properties) throws ReflectiveOperationException {
    for (int i = 0; i < properties.length; i += 2) {
      String setter =
          "set" + Character.toUpperCase(properties[i].charAt(0)) + properties[i].substring(1);
      bean.getClass().getMethod(setter, String.class).invoke(bean, properties[i + 1]);
    }
  }

  HealthMXBean health() throws JMException {
    return JMX.newMXBeanProxy(
        ManagementFactory.getPlatformMBeanServer(),
        new ObjectName("io.coveymq:type=ResourceAdapter,id=1"),
        HealthMXBean.class);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    adapter.stop();
    patiently().until(runningWorks::isEmpty);
  }

  private Object run(Work work) {
    runningWorks.add(work);
    new Thread(
            () -> {
              try {
                work.run();
              } finally {
                runningWorks.remove(work);
              }
            })
        .start();
    return null;
  }
}
