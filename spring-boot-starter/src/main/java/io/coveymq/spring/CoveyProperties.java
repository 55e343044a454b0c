package io.coveymq.spring;

import io.coveymq.Covey;
import io.coveymq.CoveyUrl;
import io.coveymq.mqi.ConnectionTag;
import io.coveymq.mqi.MqConnection;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.io.Resource;

/**
 * The properties under "covey".
 *
 * @param url URL of the queue manager. If it is not set, one runs embedded in the data directory.
 * @param user User to sign on as.
 * @param password Password of that user.
 * @param dataDirectory Directory of the embedded queue manager's journal.
 * @param autoCreate Whether the embedded queue manager defines an unknown queue on first use.
 * @param mqsc MQSC script to run at start. If neither it nor the URL is set, classpath:covey.mqsc
 *     is run if it exists.
 */
@ConfigurationProperties("covey")
public record CoveyProperties(
    @Nullable String url,
    @DefaultValue("") String user,
    @DefaultValue("") String password,
    @DefaultValue("covey-data") String dataDirectory,
    @DefaultValue("false") boolean autoCreate,
    @Nullable Resource mqsc) {

  boolean hasUrl() {
    return url != null && !url.isBlank();
  }

  String effectiveUrl() {
    if (hasUrl()) {
      return Objects.requireNonNull(url);
    }
    String directory = URLEncoder.encode(dataDirectory, StandardCharsets.UTF_8).replace("+", "%20");
    return "covey:file:" + directory + "?autoCreate=" + autoCreate;
  }

  /** For the starter's own errands. A tag that nobody else has leaves the URL's one free. */
  MqConnection connect() {
    CoveyUrl own = CoveyUrl.parse(effectiveUrl());
    if (own.option("connectionTag").isPresent()) {
      own =
          own.with("connectionTag", UUID.randomUUID().toString())
              .with("connectionTagKind", ConnectionTag.Kind.SERIALIZE_Q_MGR.name());
    }
    return Covey.connect(own, user, password, null);
  }

  /** Leaves out the password, and the URL, which may hold one. */
  @Override
  public String toString() {
    return "CoveyProperties[user=" + user + "]";
  }
}
