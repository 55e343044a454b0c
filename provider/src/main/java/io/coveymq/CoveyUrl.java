package io.coveymq;

import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Names;
import io.coveymq.mqi.Reason;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a queue manager is, and the options of a connection to it. */
public final class CoveyUrl {
  public static final int DEFAULT_PORT = 7414;

  private static final Pattern FORM =
      Pattern.compile(
          "covey(?:s(?=://))?:(//|file:|mem:)([^?]*)(?:\\?(.*))?",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
  private static final Pattern ADDRESS =
      Pattern.compile("(?:\\[([0-9A-Fa-f:.]+)]|([\\w.-]+))(?::(\\d{1,5}))?/?");
  private static final Pattern DATABASE = Pattern.compile("(?is)(groupUrl\\s*=).*");
  private static final int HIGHEST_PORT = 65_535;

  /** The part before the options. */
  sealed interface Place {}

  /** The addresses are unresolved, so that each attempt to connect looks them up afresh. */
  record Remote(List<InetSocketAddress> addresses) implements Place {}

  record Directory(Path path) implements Place {}

  record Memory(String name) implements Place {}

  private final String text;
  private final Place place;
  private final Map<UrlOption, String> options = new EnumMap<>(UrlOption.class);

  private CoveyUrl(String text, Place place) {
    this.text = text;
    this.place = place;
  }

  /** Throws {@link MqException} 2273, which names the part that is wrong. */
  public static CoveyUrl parse(@Nullable String url) {
    Matcher parts = FORM.matcher(url == null ? "" : url.strip());
    if (!parts.matches()) {
      throw invalid(
          "a URL is covey[s]://HOST[:PORT][,HOST[:PORT]...], covey:file:DIR or covey:mem:NAME, not "
              + (url == null
                  ? "null"
                  : Names.quote(url.replaceFirst("(?s)\\?.*|(?<=//).*@.*", "..."))));
    }
    var parsed = new CoveyUrl(parts.group(), place(parts.group(1), parts.group(2)));
    if (parts.group(3) != null) {
      Stream.of(parts.group(3).split("&", -1)).filter(pair -> !pair.isBlank()).forEach(parsed::set);
    }
    return parsed;
  }

  /** The value that the URL gives an option, such as {@code clientId}, without its escapes. */
  public Optional<String> option(String name) {
    return Optional.ofNullable(options.get(UrlOption.named(name)));
  }

  /** Whether the queue manager runs in this process. */
  public boolean isEmbedded() {
    return !(place instanceof Remote);
  }

  /** A copy in which the option has this value, or is as before if the value is null. */
  public CoveyUrl with(String name, @Nullable String value) {
    var copy = new CoveyUrl(text, place);
    copy.options.putAll(options);
    if (value != null) {
      UrlOption option = UrlOption.named(name);
      check(option, value);
      copy.options.put(option, value);
    }
    return copy;
  }

  /** The URL without its database's, which may hold a password. */
  public static String withoutSecrets(String url) {
    return DATABASE.matcher(url).replaceFirst("$1...");
  }

  boolean usesTls() {
    return text.regionMatches(true, 0, "coveys:", 0, "coveys:".length());
  }

  Place place() {
    return place;
  }

  boolean flag(UrlOption option) {
    return Boolean.parseBoolean(options.getOrDefault(option, option.defaultValue()));
  }

  int millis(UrlOption option) {
    return Integer.parseInt(options.getOrDefault(option, option.defaultValue()));
  }

  /** Null for an option that is not given, and has no default. */
  @Nullable String text(UrlOption option) {
    String value = options.getOrDefault(option, option.defaultValue());
    return value.isEmpty() ? null : value;
  }

  @Override
  public String toString() {
    return withoutSecrets(text);
  }

  static MqException invalid(String detail) {
    return new MqException(Reason.CONNECTION_ERROR, detail);
  }

  private void set(String pair) {
    String[] sides = pair.split("=", 2);
    UrlOption option = UrlOption.named(sides[0].strip());
    if (sides.length == 1) {
      throw invalid("the URL option " + option + " needs '=' and a value");
    }
    String value = unescape(sides[1].strip(), "the value of " + option);
    check(option, value);
    if (options.put(option, value) != null) {
      throw invalid("the URL gives the option " + option + " twice");
    }
  }

  private void check(UrlOption option, String value) {
    option.check(value, isEmbedded());
    if (option.needsTls() && !usesTls()) {
      throw invalid("the URL option " + option + " is for TLS; begin the URL with coveys://");
    }
  }

  private static Place place(String kind, String where) {
    if (where.isBlank()) {
      throw invalid("the URL names nothing after covey:" + kind);
    }
    if (kind.equals("//")) {
      if (where.contains("@")) {
        throw invalid("a URL holds no user or password; pass them when you connect");
      }
      return new Remote(Stream.of(where.split(",", -1)).map(CoveyUrl::address).toList());
    }
    if (kind.equalsIgnoreCase("mem:")) {
      return new Memory(unescape(where, Names.quote(where)));
    }
    try {
      return new Directory(Path.of(unescape(where, Names.quote(where))));
    } catch (InvalidPathException e) {
      throw invalid(Names.quote(where) + " is no directory's name: " + e.getReason());
    }
  }

  private static InetSocketAddress address(String text) {
    Matcher parts = ADDRESS.matcher(text.strip());
    if (!parts.matches()) {
      throw invalid("the address " + Names.quote(text) + " is not HOST, HOST:PORT or [IPV6]:PORT");
    }
    int port = parts.group(3) == null ? DEFAULT_PORT : Integer.parseInt(parts.group(3));
    if (port == 0 || port > HIGHEST_PORT) {
      throw invalid("the port of " + Names.quote(text) + " must be from 1 to " + HIGHEST_PORT);
    }
    return InetSocketAddress.createUnresolved(parts.group(parts.group(1) == null ? 2 : 1), port);
  }

  private static String unescape(String text, String what) {
    try {
      // Only forms write a blank as '+'.
      return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
    } catch (IllegalArgumentException e) {
      throw invalid(what + " has a '%' without two hex digits; write '%' as %25");
    }
  }
}
