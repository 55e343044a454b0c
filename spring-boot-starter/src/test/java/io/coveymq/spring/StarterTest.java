package io.coveymq.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.coveymq.engine.QueueManager;
import io.coveymq.jms.CoveyConnectionFactory;
import io.coveymq.journal.MemoryStore;
import io.coveymq.wire.Listener;
import jakarta.jms.ConnectionFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.jms.JmsComponent;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.boot.jms.autoconfigure.JmsAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jms.InvalidDestinationException;
import org.springframework.jms.annotation.JmsListener;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.messaging.handler.annotation.SendTo;

class StarterTest {
  @TempDir Path directory;
  private Path data;
  private ApplicationContextRunner runner;

  /** Fails on its first delivery. */
  static final class Billing {
    private final AtomicBoolean failed = new AtomicBoolean();

    @JmsListener(destination = "ORDERS")
    @SendTo("BILLING,AUDIT")
    String bill(String order) {
      if (!failed.getAndSet(true)) {
        throw new IllegalStateException("not this time");
      }
      return "billed " + order;
    }
  }

  @BeforeEach
  void configure() {
    data = directory.resolve("odd ?+%& name");
    runner =
        new ApplicationContextRunner()
            .withConfiguration(
                AutoConfigurations.of(CoveyAutoConfiguration.class, JmsAutoConfiguration.class))
            .withPropertyValues(
                "covey.data-directory=" + data, "spring.jms.template.receive-timeout=30s");
  }

  @Test
  void withNoUrlMessagesAreKeptInTheDataDirectoryAcrossRestarts() {
    runner.run(context -> template(context).convertAndSend("ORDERS,AUDIT", "order 42"));

    assertThat(data).isNotEmptyDirectory();
    runner.run(
        context -> assertThat(template(context).receiveAndConvert("AUDIT")).isEqualTo("order 42"));
  }

  @Test
  void aListenerGetsAMessageAgainAfterItFailedAndAnswersToAList() {
    runner
        .withBean(Billing.class)
        .run(
            context -> {
              template(context).convertAndSend("ORDERS", "order 42");

              assertThat(List.of("BILLING", "AUDIT"))
                  .map(template(context)::receiveAndConvert)
                  .containsExactly("billed order 42", "billed order 42");
            });
  }

  @Test
  void anUnknownQueueIsMadeOnlyWithAutoCreate() {
    runner.run(
        context ->
            assertThatThrownBy(() -> template(context).convertAndSend("NEW", "x"))
                .isInstanceOf(InvalidDestinationException.class));
    runner
        .withPropertyValues("covey.auto-create=true")
        .run(
            context -> {
              template(context).convertAndSend("NEW", "x");
              assertThat(template(context).receiveAndConvert("NEW")).isEqualTo("x");
            });
  }

  @Test
  void aFailingScriptStopsTheStartAndFreesTheDirectory() throws IOException {
    Path script = Files.writeString(directory.resolve("bad.mqsc"), "\nALTER QLOCAL(ABSENT)");

    runner
        .withPropertyValues("covey.mqsc=" + script.toUri())
        .run(
            context -> assertThat(context).getFailure().rootCause().hasMessageContaining("line 2"));
    QueueManager.start(data, null).close();
  }

  @Test
  void healthFollowsTheServer() {
    try (QueueManager manager = QueueManager.start(new MemoryStore(1 << 20), "REMOTE")) {
      Listener listener =
          Listener.start(manager, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      runner
          .withPropertyValues("covey.url=covey://127.0.0.1:" + listener.port())
          .run(
              context -> {
                HealthIndicator health = context.getBean(HealthIndicator.class);
                assertThat(health.health().getDetails()).containsEntry("queueManager", "REMOTE");
                listener.close();
                assertThat(health.health().getStatus()).isEqualTo(Status.DOWN);
              });
    }
    assertThat(data).doesNotExist();
  }

  @Test
  void theUrlsTagIsLeftToTheApplication() {
    runner
        .withPropertyValues(
            "covey.url=covey:file:" + directory.resolve("tagged") + "?connectionTag=orders",
            "covey.mqsc=classpath:covey.mqsc")
        .run(
            context -> {
              template(context).convertAndSend("ORDERS", "order 42");

              assertThat(context.getBean(HealthIndicator.class).health().getStatus())
                  .isEqualTo(Status.UP);
            });
  }

  @Test
  void anApplicationsOwnFactoryIsLeftAlone() {
    var own = new CoveyConnectionFactory("covey:mem:own");

    runner
        .withBean(ConnectionFactory.class, () -> own)
        .run(context -> assertThat(context).getBean(ConnectionFactory.class).isSameAs(own));
    assertThat(data).doesNotExist();
  }

  @Test
  void thePropertiesHaveMetadata() throws IOException {
    var metadata = new ClassPathResource("META-INF/spring-configuration-metadata.json");

    assertThat(metadata.getContentAsString(StandardCharsets.UTF_8))
        .contains("covey.data-directory", "Directory of the embedded queue manager");
  }

  @Test
  void aCamelRouteAnswersARequestAndCopiesItToAList() {
    runner.run(
        context -> {
          try (CamelContext camel = new DefaultCamelContext()) {
            ConnectionFactory factory = context.getBean(ConnectionFactory.class);
            camel.addComponent("jms", JmsComponent.jmsComponent(factory));
            RouteBuilder.addRoutes(
                camel,
                routes ->
                    routes
                        .from("jms:ORDERS")
                        .to("jms:AUDIT,BILLING?exchangePattern=InOnly")
                        .transform(routes.simple("took ${body}")));
            camel.start();

            assertThat(camel.createProducerTemplate().requestBody("jms:ORDERS", "order 42"))
                .isEqualTo("took order 42");
            assertThat(template(context).receiveAndConvert("BILLING")).isEqualTo("order 42");
          }
        });
  }

  private static JmsTemplate template(ApplicationContext context) {
    return context.getBean(JmsTemplate.class);
  }
}
