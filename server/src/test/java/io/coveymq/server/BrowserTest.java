package io.coveymq.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.coveymq.fixtures.Prerequisite;
import io.coveymq.group.MemoryDatabase;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;

/** Uses the console in headless Chromium, and leaves pictures in target/screenshots. */
@Tag("slow")
class BrowserTest extends ConsoleFixture {
  private static ChromeDriver browser;

  @BeforeAll
  static void openBrowser() {
    var options = new ChromeOptions().setBinary(program("chromium"));
    options.addArguments(
        "--headless",
        "--window-size=1200,860",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    var driver = new ChromeDriverService.Builder().usingDriverExecutable(program("chromedriver"));
    browser = new ChromeDriver(driver.build(), options);
  }

  @AfterAll
  static void closeBrowser() {
    if (browser != null) {
      browser.quit();
    }
  }

  /** The browser also logs each refusal's status, which the tests cause on purpose. */
  @AfterEach
  void noScriptFailedOrWasBlocked() {
    browser.get("about:blank");
    assertThat(browser.manage().logs().get(LogType.BROWSER).getAll())
        .allMatch(entry -> entry.getMessage().contains("responded with a status of 401"));
  }

  @Test
  void markupInADescriptionOrAMessageShowsAsText() throws IOException {
    mqsc("ALTER QLOCAL(ORDERS) DESCR('" + MARKUP + "')");
    put("ORDERS", MARKUP);
    browser.get(console.url());
    expect("tbody", MARKUP);
    assertThat(browser.findElements(By.cssSelector("main img, main b"))).isEmpty();

    click("a[href='#queue/ORDERS']");
    expect("pre", MARKUP);
    click("summary");
    expect(".heading", MARKUP);
    assertThat(browser.findElements(By.cssSelector("main img, main b"))).isEmpty();
    photograph("queue");
  }

  @Test
  void aUserSignsOnAndSendsToAList() throws IOException {
    defineUsers();
    browser.get(console.url() + "#send");
    type("user", "admin");
    type("password", "wrong");
    click(".primary");
    expect(".notice", "password wrong");
    photograph("sign-on");
    type("password", "sécret");
    click(".primary");

    type("destination", "ORDERS?delivery=each, AUDIT, BILING");
    type("text", "order 42");
    click(".primary");
    expect(".notice", "Put to 2 of 3");
    expect("tbody tr:last-child", "2085");
    photograph("send");

    click("a[href='#queues']");
    expect(".chart .depth", "2");
    click("#account");
    expect("h1", "Sign on");
    assertThat(browser.getPageSource()).doesNotContain("ORDERS");
  }

  @Test
  void deadLettersAreReplayed() throws IOException {
    mqsc("ALTER QMGR DEADQ(NOT.DEFINED)");
    for (String queue : new String[] {"ORDERS", "AUDIT", "AUDIT"}) {
      put(queue, "{\"order\": 42}");
      poison(queue);
    }
    browser.get(console.url() + "#dead");
    expect(".cause", "For ORDERS: no such customer");
    photograph("dead-letters");
    click(".replay");
    expect(".primary", "Replay these 2");
    click(".primary");
    expect(".messages", "No messages");
    assertThat(status("ORDERS", "CURDEPTH")).isEqualTo("1");
    assertThat(status("AUDIT", "CURDEPTH")).isEqualTo("2");
  }

  @Test
  void aBranchIsCommittedOnceThatIsConfirmed() throws IOException, XAException {
    String xid = prepare();
    browser.get(console.url() + "#doubt");
    expect("tbody", xid);
    photograph("in-doubt");
    click("[name=COMMIT]");
    browser.switchTo().alert().dismiss();
    assertThat(status("ORDERS", "PUTS")).isEqualTo("0");
    click("[name=COMMIT]");
    browser.switchTo().alert().accept();
    expect(".actions", "Forget");
    assertThat(status("ORDERS", "PUTS")).isEqualTo("1");
  }

  @Test
  void membersAreListedAndALostGroupIsAnnounced() throws IOException {
    MemoryDatabase database = joinGroup("browser");
    browser.get(console.url() + "#group");
    expect("tbody", "ACTIVE");
    expect("tbody", "RUNNING");
    photograph("group");
    database.setReachable(false);
    expect("#banner", "out of reach");
  }

  @Test
  void aStuckChannelShowsItsCauseUntilItRuns() throws IOException {
    try (var neighbour = new Neighbour()) {
      mqsc(neighbour.route());
      put("REMOTE", "order 42");
      browser.get(console.url() + "#channels");
      expect("tbody", "Next try");
      expect("tbody", "RCVR");
      expect("#channel-count", "1");
      photograph("channels");
      neighbour.receive();
      expect("tbody", "RUNNING");
      expect("tbody td:last-child", "1");
    }
  }

  private static File program(String name) {
    File found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(directory -> new File(directory, name))
            .filter(File::canExecute)
            .findFirst()
            .orElse(null);
    if (found == null) {
      Prerequisite.failInCiOrSkip(
          "BrowserTest", name + " is not on the PATH; apt-get install chromium chromium-driver");
    }
    return found;
  }

  /** The page redraws itself, so an element may not be there yet, or any more. */
  private static void with(String selector, Consumer<WebElement> action) {
    await()
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptionsInstanceOf(WebDriverException.class)
        .untilAsserted(() -> action.accept(browser.findElement(By.cssSelector(selector))));
  }

  private static void expect(String selector, String text) {
    with(selector, element -> assertThat(element.getText()).contains(text));
  }

  private static void click(String selector) {
    with(selector, WebElement::click);
  }

  private static void type(String name, String text) {
    with("[name=" + name + "]", WebElement::clear);
    with("[name=" + name + "]", element -> element.sendKeys(text));
  }

  private static void photograph(String name) throws IOException {
    Path directory = Files.createDirectories(Path.of("target", "screenshots"));
    Files.write(directory.resolve(name + ".png"), browser.getScreenshotAs(OutputType.BYTES));
  }
}
