package io.coveymq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.coveymq.mqi.MqException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CoveyUrlTest {
  @Test
  void addressesKeepTheirOrderAndGetTheDefaultPort() {
    assertThat(CoveyUrl.parse(" COVEY://one, two:1414,[::1]:9/\r\n").place())
        .isEqualTo(
            new CoveyUrl.Remote(
                List.of(
                    InetSocketAddress.createUnresolved("one", 7414),
                    InetSocketAddress.createUnresolved("two", 1414),
                    InetSocketAddress.createUnresolved("::1", 9))));
  }

  @Test
  void embeddedPlacesAndValuesLoseTheirEscapes() {
    CoveyUrl url = CoveyUrl.parse("covey:file:my%20data/a+b?clientid=a%26b=c&autoCreate=TRUE&");

    assertThat(url.place()).isEqualTo(new CoveyUrl.Directory(Path.of("my data/a+b")));
    assertThat(url.option("clientId")).contains("a&b=c");
    assertThat(url.option("objectFilter")).isEmpty();
    assertThat(url.flag(UrlOption.AUTO_CREATE)).isTrue();
    assertThat(CoveyUrl.parse("covey:mem:x").place()).isEqualTo(new CoveyUrl.Memory("x"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          tcp://host:1                          | not 'tcp://host:1'
          covey:mem:                            | nothing after covey:mem:
          covey://a,,b                          | the address ''
          covey://a:70000                       | from 1 to 65535
          covey://a:b                           | the address 'a:b'
          covey:file:100%                       | write '%' as %25
          covey:mem:x?autocrate=true            | the nearest known one is autoCreate
          covey://a?heartbeat=5                 | the nearest known one is heartbeatMillis
          covey://a?autoCreate=true             | is for covey:file: and covey:mem:
          covey://a?reconnect                   | needs '=' and a value
          covey://a?reconnect=yes               | takes true or false, not 'yes'
          covey://a?callTimeoutMillis=0         | milliseconds from 1
          covey://a?clientId=a&clientId=b       | clientId twice
          """)
  void aMalformedUrlNamesWhatIsWrong(String url, String cause) {
    assertThatThrownBy(() -> CoveyUrl.parse(url))
        .isInstanceOf(MqException.class)
        .hasMessageStartingWith("2273")
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({"covey://me:secret@a", "amqp://me:secret@a", "x://a?p=secret", "covey://a?p=secret"})
  void anErrorDoesNotRepeatAPassword(String url) {
    assertThatThrownBy(() -> CoveyUrl.parse(url))
        .isInstanceOf(MqException.class)
        .hasMessageNotContaining("secret");
  }

  @Test
  void aNullUrlIsRefusedWithTheForms() {
    assertThatThrownBy(() -> Covey.connect(null))
        .isInstanceOf(MqException.class)
        .hasMessageContainingAll("2273", "covey:mem:NAME, not null");
  }
}
