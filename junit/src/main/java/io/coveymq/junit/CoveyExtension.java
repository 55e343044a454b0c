package io.coveymq.junit;

import io.coveymq.engine.Embedded;
import io.coveymq.engine.QueueManager;
import io.coveymq.jms.CoveyConnectionFactory;
import io.coveymq.journal.MemoryStore;
import io.coveymq.mqi.CommandResult;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Starts an empty queue manager in memory before each test, runs an MQSC script on it, and stops it
 * afterwards. Register it in an instance field with {@code @RegisterExtension}.
 */
public final class CoveyExtension implements BeforeEachCallback, AfterEachCallback {
  private static final long BUDGET_BYTES = Runtime.getRuntime().maxMemory() / 4;

  private final String scriptName;
  private final Function<Class<?>, String> scriptForTest;
  private final String name = "test-" + UUID.randomUUID();
  private @Nullable QueueManager manager;

  private CoveyExtension(String scriptName, Function<Class<?>, String> scriptForTest) {
    this.scriptName = scriptName;
    this.scriptForTest = scriptForTest;
  }

  /** Each argument is a line of the script. */
  public static CoveyExtension withCommands(String... lines) {
    String script = String.join("\n", lines);
    return new CoveyExtension("the MQSC script", test -> script);
  }

  /** The script is a UTF-8 resource, named as for the test class's {@link Class#getResource}. */
  public static CoveyExtension withResource(String resource) {
    return new CoveyExtension(resource, test -> read(test, resource));
  }

  /** Stays the same from test to test, and always reaches the present queue manager. */
  public String url() {
    return "covey:mem:" + name;
  }

  public CoveyConnectionFactory connectionFactory() {
    return new CoveyConnectionFactory(url());
  }

  /** Runs MQSC with every authority. */
  public List<CommandResult> command(String script) {
    if (manager == null) {
      throw new IllegalStateException("the queue manager runs only during a test");
    }
    return manager.command(script);
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    manager = QueueManager.start(new MemoryStore(BUDGET_BYTES), null);
    // A client that has connected since the last test has started one of its own.
    Embedded.stopMemory(name);
    Embedded.publish(name, manager);
    String script = scriptForTest.apply(context.getRequiredTestClass());
    CommandResult.requireSetUp(command(script), scriptName);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    manager = null;
    Embedded.stopMemory(name);
  }

  private static String read(Class<?> test, String resource) {
    try (InputStream in = test.getResourceAsStream(resource)) {
      if (in == null) {
        throw new IllegalArgumentException(test.getName() + " finds no resource " + resource);
      }
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
