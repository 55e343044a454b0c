package io.coveymq.ra;

import static java.util.Objects.requireNonNull;

import io.coveymq.CoveyUrl;
import io.coveymq.mqi.MqException;
import jakarta.resource.spi.InvalidPropertyException;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The properties that say where to connect, and as whom. What a factory or a bean leaves unset
 * comes from the adapter. Servers pass an unset property as null or as a blank.
 */
public abstract class ConnectionProperties implements Serializable {
  private static final long serialVersionUID = 1L;

  /** One entry of IBM's list, {@code HOST(PORT)}. */
  private static final Pattern PORT_IN_BRACKETS = Pattern.compile("\\s*\\(\\s*(\\d+)\\s*\\)");

  private final TreeMap<String, String> values = new TreeMap<>();

  ConnectionProperties() {}

  public @Nullable String getUrl() {
    return get("url");
  }

  public void setUrl(@Nullable String url) {
    set("url", url);
  }

  public @Nullable String getConnectionNameList() {
    return get("connectionNameList");
  }

  /** IBM's form of a URL: {@code HOST(PORT),HOST(PORT)}. */
  public void setConnectionNameList(@Nullable String list) {
    set("connectionNameList", list);
  }

  public @Nullable String getHostName() {
    return get("hostName");
  }

  public void setHostName(@Nullable String host) {
    set("hostName", host);
  }

  public @Nullable String getPort() {
    return get("port");
  }

  public void setPort(@Nullable String port) {
    set("port", port);
  }

  public @Nullable String getUserName() {
    return get("userName");
  }

  public void setUserName(@Nullable String user) {
    set("userName", user);
  }

  public @Nullable String getPassword() {
    return get("password");
  }

  public void setPassword(@Nullable String password) {
    setSecret("password", password);
  }

  final @Nullable String get(String name) {
    return values.get(name);
  }

  final void set(String name, @Nullable String value) {
    setSecret(name, value == null ? null : value.strip());
  }

  /** Keeps the blanks around the value. */
  final void setSecret(String name, @Nullable String value) {
    if (value == null || value.isEmpty()) {
      values.remove(name);
    } else {
      values.put(name, value);
    }
  }

  /** The adapter's, for a factory or a bean that has been given one. */
  abstract @Nullable ConnectionProperties adapterProperties();

  /** Null if no property names a place. */
  final @Nullable CoveyUrl ownUrl() throws InvalidPropertyException {
    List<String> given =
        Stream.of("url", "connectionNameList", "hostName")
            .filter(name -> values.containsKey(name) && !isCopied(name))
            .toList();
    if (given.size() > 1) {
      throw invalid(given.get(1), "cannot be set together with " + given.get(0));
    }
    if (getPort() != null && getHostName() == null && !isCopied("port")) {
      throw invalid("port", "needs a hostName");
    }
    if (given.isEmpty()) {
      return null;
    }
    String name = given.get(0);
    String value = requireNonNull(get(name));
    boolean hasPort = name.equals("hostName") && getPort() != null;
    String address = !hasPort ? value : value + ":" + getPort();
    CoveyUrl url;
    try {
      url =
          CoveyUrl.parse(
              name.equals("url")
                  ? value
                  : "covey://" + PORT_IN_BRACKETS.matcher(address).replaceAll(":$1"));
    } catch (MqException e) {
      throw invalid(hasPort ? "hostName or port" : name, "is wrong: " + e.detail());
    }
    // Every connection would ask for it, even the one that recovers its last holder's branches.
    if (url.option("connectionTag").isPresent()) {
      throw invalid(name, "takes no connectionTag; give a bean the property of that name");
    }
    return url;
  }

  /** The adapter's or a factory's target, changed by what is set here. */
  final Target over(@Nullable Target inherited) throws InvalidPropertyException {
    CoveyUrl url = ownUrl();
    if (url != null && url.isEmbedded()) {
      throw invalid("url", "must name a server; only the adapter's own url runs a queue manager");
    }
    Target base = url == null ? inherited : inherited == null ? Target.of(url) : inherited.at(url);
    if (base == null) {
      throw invalid("url", "is missing; set it on the adapter, or on each factory and bean");
    }
    return base.as(isCopied("userName") ? null : getUserName(), getPassword())
        .withClientId(get("clientId"));
  }

  static InvalidPropertyException invalid(String property, String complaint) {
    return new InvalidPropertyException("Covey's property " + property + " " + complaint);
  }

  final boolean hasSameValues(ConnectionProperties other) {
    return getClass() == other.getClass() && values.equals(other.values);
  }

  final int hashOfValues() {
    return values.hashCode();
  }

  /**
   * Servers copy the adapter's properties to its factories and beans. Such a copy is no choice, and
   * must not overrule a bean's factory.
   */
  private boolean isCopied(String name) {
    ConnectionProperties adapter = adapterProperties();
    List<String> unit =
        switch (name) {
          case "hostName" -> List.of(name, "port");
          case "userName" -> List.of(name, "password");
          default -> List.of(name);
        };
    return adapter != null
        && unit.stream().allMatch(each -> Objects.equals(get(each), adapter.get(each)));
  }
}
