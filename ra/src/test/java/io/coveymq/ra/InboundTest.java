package io.coveymq.ra;

import static io.coveymq.ra.Server.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.coveymq.engine.QueueManager;
import io.coveymq.fixtures.Loopback;
import io.coveymq.jms.CoveyConnectionFactory;
import io.coveymq.journal.MemoryStore;
import io.coveymq.wire.Listener;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.JMSContext;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.InvalidPropertyException;
import jakarta.resource.spi.work.Work;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.Semaphore;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InboundTest {
  @RegisterExtension final Server server = new Server();

  @MessageDriven(
      activationConfig =
          @ActivationConfigProperty(propertyName = "messageSelecter", propertyValue = "a = 1"))
  static final class Misspelt {}

  @ParameterizedTest
  @CsvSource({"true,true", "true,false", "false,false"})
  void aMessageComesAgainAfterAFailureAndIsGoneAfterASuccess(
      boolean transacted, boolean serverRollsBack) throws Exception {
    server.startHosting();
    var bean = new Bean(transacted);
    bean.rollsBackOnFailure = serverRollsBack;
    bean.action =
        body -> {
          if (bean.received.size() == 1) {
            throw new IllegalStateException("the first attempt fails");
          }
        };
    ActivationSpec spec = activate(bean, "destination", "A", "maxPoolDepth", "1");

    server.send("A", "one", "two");

    patiently().until(() -> bean.received.contains("two"));
    server.adapter.endpointDeactivation(bean, spec);
    assertThat(bean.received).containsExactly("one", "one", "two");
    assertThat(server.drain("A")).isEmpty();
  }

  @Test
  void workersGrowToTheLimitAndLeaveWhenIdle() throws Exception {
    server.startHosting();
    var bean = new Bean(true);
    var gate = new Semaphore(0);
    bean.action = body -> gate.acquireUninterruptibly();
    activate(bean, "destination", "A", "maxPoolDepth", "3", "poolTimeout", "1");

    server.send("A", "1", "2", "3", "4", "5");

    patiently().until(() -> bean.received.size() == 3);
    assertThat(server.runningWorks).hasSize(3);
    gate.release(5);
    patiently().until(() -> bean.received.size() == 5 && server.runningWorks.size() == 1);
  }

  @Test
  void aDeliveryLongerThanThePoolTimeoutCostsNoWorker() throws Exception {
    server.startHosting();
    var bean = new Bean(true);
    var gates = Map.of("1", new Semaphore(0), "2", new Semaphore(0), "3", new Semaphore(1));
    bean.action = body -> gates.get(body).acquireUninterruptibly();
    activate(bean, "destination", "A", "maxPoolDepth", "2", "poolTimeout", "1");
    try {
      server.send("A", "1", "2");
      patiently().until(() -> bean.received.size() == 2);
      server.send("A", "3");

      server.periodicTask.run();
      gates.get("2").release();

      patiently().until(() -> bean.received.contains("3"));
    } finally {
      gates.values().forEach(Semaphore::release);
    }
  }

  @Test
  void aBeanWhoseWorkTheServerHasEndedIsAProblem() throws Exception {
    server.startHosting();
    activateAndAwait(new Bean(true), "destination", "A");

    server.runningWorks.forEach(Work::release);

    awaitProblem("the server has ended its work");
  }

  @Test
  void beansShareAClientIdAndOutliveTheStopOfOneThatIsStuck() throws Exception {
    server.startHosting();
    var stuck = new Bean(true);
    var other = new Bean(true);
    var gate = new Semaphore(0);
    stuck.action = body -> gate.acquireUninterruptibly();
    ActivationSpec spec =
        activateAndAwait(stuck, "destination", "A", "clientId", "shop", "stopTimeout", "50");
    activateAndAwait(other, "destination", "B", "clientId", "shop");
    server.send("A", "stuck");
    patiently().until(() -> stuck.received.contains("stuck"));

    server.adapter.endpointDeactivation(stuck, spec);
    server.send("B", "later");

    patiently().until(() -> other.received.contains("later"));
    assertThat(server.drain("A")).containsExactly("stuck");
    gate.release();
  }

  @ParameterizedTest
  @CsvSource({
    "NonDurable,,,2",
    "Durable,,,3",
    "Durable,false,shop,3",
    "Durable,true,shop,3",
    "NonDurable,true,,2"
  })
  void aSubscriptionGetsEachPublicationOnceAndADurableOneMissesNone(
      String durability, String shared, String clientId, int expected) throws Exception {
    server.startHosting();
    var bean = new Bean(true);
    String[] properties = {
      "destination",
      "prices",
      "destinationType",
      "jakarta.jms.Topic",
      "subscriptionDurability",
      durability,
      "sharedSubscription",
      shared,
      "clientId",
      clientId
    };

    ActivationSpec first = activateAndAwait(bean, properties);
    server.send("topic://prices", "before");
    patiently().until(() -> bean.received.contains("before"));
    server.adapter.endpointDeactivation(bean, first);
    server.send("topic://prices", "between");
    activateAndAwait(bean, properties);
    server.send("topic://prices", "after");

    patiently().until(() -> bean.received.contains("after") && bean.received.size() >= expected);
    assertThat(bean.received).doesNotHaveDuplicates().hasSize(expected);
  }

  @Test
  void aBeanWaitsForAQueueManagerAndAQueueThatComeLater() throws Exception {
    int port = Loopback.freePort();
    server.adapter.setUrl(null);
    server.adapter.setConnectionNameList(Loopback.HOST + "(" + port + ")");
    server.start();
    var bean = new Bean(true);
    activate(bean, "destination", "LATE");
    awaitProblem("2059");

    try (QueueManager manager = QueueManager.start(new MemoryStore(1 << 24), null);
        Listener listener = Listener.start(manager, new InetSocketAddress(Loopback.HOST, port))) {
      awaitProblem("2085");
      manager.command("DEFINE QLOCAL(LATE)");
      try (JMSContext context =
          new CoveyConnectionFactory("covey://" + Loopback.HOST + ":" + listener.port())
              .createContext()) {
        context.createProducer().send(context.createQueue("LATE"), "at last");
      }
      patiently().until(() -> bean.received.contains("at last"));
      assertThat(server.health().getProblems()).isEmpty();
    }
  }

  @Test
  void aSuccessorWaitsForTheBranchThatTheTagsHolderLeftInDoubt() throws Exception {
    server.startHosting();
    var holder = new Bean(true);
    var successor = new Bean(true);
    String[] tagged = {"destination", "A", "connectionTag", "orders"};
    ActivationSpec spec = activateAndAwait(holder, tagged);
    activate(successor, tagged);
    patiently()
        .until(
            () ->
                String.join("", server.health().getEndpoints())
                    .contains("another connection holds it"));
    assertThat(server.health().getProblems()).isEmpty();

    holder.leavesInDoubt = true;
    server.send("A", "first");
    patiently().until(() -> holder.received.contains("first"));
    server.adapter.endpointDeactivation(holder, spec);
    server.send("A", "second");
    XAResource recovery = server.adapter.getXAResources(new ActivationSpec[] {spec})[0];
    Xid inDoubt = recovery.recover(XAResource.TMSTARTRSCAN)[0];
    awaitProblem("left branch " + inDoubt + " in doubt");
    assertThat(successor.received).isEmpty();
    recovery.rollback(inDoubt);

    patiently().until(() -> successor.received.size() == 2);
    assertThat(successor.received).containsExactly("first", "second");
  }

  @Test
  void recoveryFailsRetryablyWhileTheQueueManagerIsDown() throws Exception {
    server.start();
    ActivationSpec spec =
        server.spec(
            "destination", "A", "hostName", Loopback.HOST, "port", "" + Loopback.freePort());
    XAResource recovery = server.adapter.getXAResources(new ActivationSpec[] {spec})[0];

    assertThatThrownBy(() -> recovery.recover(XAResource.TMSTARTRSCAN))
        .hasFieldOrPropertyWithValue("errorCode", XAException.XAER_RMFAIL);
  }

  @Test
  void nothingIsDeliveredInATransactionThatCoveyIsNoPartOf() throws Exception {
    server.startHosting();
    var bean = new Bean(true);
    bean.enlists = false;
    ActivationSpec spec = activate(bean, "destination", "A");

    server.send("A", "kept");

    awaitProblem("did not enlist");
    server.adapter.endpointDeactivation(bean, spec);
    assertThat(bean.received).isEmpty();
    assertThat(server.drain("A")).containsExactly("kept");
  }

  @Test
  void aStopGivesUpOnAStuckBeanAndKeepsItsMessage() throws Exception {
    server.startHosting();
    var bean = new Bean(true);
    var gate = new Semaphore(0);
    bean.action = body -> gate.acquireUninterruptibly();
    ActivationSpec spec =
        activate(bean, "destination", "A", "stopTimeout", "50", "maxPoolDepth", "1");
    server.send("A", "stuck");
    patiently().until(() -> bean.received.contains("stuck"));

    server.adapter.endpointDeactivation(bean, spec);

    assertThat(server.drain("A")).containsExactly("stuck");
    gate.release();
  }

  @ParameterizedTest
  @CsvSource({
    "destination,,destination",
    "destination,'A,B',destination",
    "destination,a b,destination",
    "destinationType,Pipe,destinationType",
    "messageSelector,a = = 1,messageSelector",
    "acknowledgeMode,Client,acknowledgeMode",
    "subscriptionDurability,Durable,subscriptionDurability",
    "maxPoolDepth,0,maxPoolDepth",
    "maxPoolDepth,ten,maxPoolDepth",
    "useJNDI,yes,useJNDI",
    "connectionTag,MQtag,connectionTag",
    "connectionTagKind,SERIALIZE_QSG,connectionTagKind",
    "url,amqp://localhost,url",
    "url,covey:mem:other,url",
    "port,1414,port",
    "connectionNameList,localhost(99999),connectionNameList"
  })
  void aWrongPropertyFailsTheDeploymentAndIsNamed(String name, String value, String named)
      throws Exception {
    server.start();

    assertThatThrownBy(() -> activate(new Bean(true), "destination", "A", name, value))
        .isInstanceOf(InvalidPropertyException.class)
        .hasMessageContaining("property " + named + " ");
  }

  @Test
  void aTagInAUrlIsRefusedSinceRecoveryWouldAskForItToo() throws Exception {
    ActivationSpec spec =
        server.spec("destination", "A", "url", "covey://localhost?connectionTag=orders");

    assertThatThrownBy(spec::validate).hasMessageContaining("property url takes no connectionTag");
  }

  @Test
  void aMisspeltPropertyFailsTheDeployment() throws Exception {
    server.start();
    var bean = new Bean(true);
    bean.type = Misspelt.class;

    assertThatThrownBy(() -> activate(bean, "destination", "A"))
        .hasMessageContainingAll("'messageSelecter'", "nearest known one is messageSelector");
  }

  private ActivationSpec activate(Bean bean, String... properties) throws Exception {
    ActivationSpec spec = server.spec(properties);
    server.adapter.endpointActivation(bean, spec);
    return spec;
  }

  private ActivationSpec activateAndAwait(Bean bean, String... properties) throws Exception {
    ActivationSpec spec = activate(bean, properties);
    patiently().until(() -> server.health().getProblems().length == 0);
    return spec;
  }

  private void awaitProblem(String text) {
    patiently()
        .untilAsserted(
            () ->
                assertThat(server.health().getProblems())
                    .anyMatch(problem -> problem.contains(text) && problem.startsWith("Bean")));
  }
}
