package io.coveymq.ra;

import io.coveymq.CoveyUrl;
import io.coveymq.mqi.MqException;
import jakarta.resource.NotSupportedException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.InvalidPropertyException;
import jakarta.resource.spi.ResourceAdapter;
import jakarta.resource.spi.ResourceAdapterInternalException;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** Connects to Covey servers or, given an embedded URL, runs a queue manager of its own. */
public final class CoveyResourceAdapter extends ConnectionProperties implements ResourceAdapter {
  private static final long serialVersionUID = 1L;

  private transient volatile @Nullable Deployment deployment;

  public CoveyResourceAdapter() {}

  public @Nullable String getQueueManager() {
    return get("queueManager");
  }

  /** The name of the hosted queue manager. */
  public void setQueueManager(@Nullable String name) {
    set("queueManager", name);
  }

  public @Nullable String getGroupName() {
    return get("groupName");
  }

  public void setGroupName(@Nullable String name) {
    set("groupName", name);
  }

  public @Nullable String getGroupUrl() {
    return get("groupUrl");
  }

  public void setGroupUrl(@Nullable String jdbcUrl) {
    set("groupUrl", jdbcUrl);
  }

  public @Nullable String getGroupPassword() {
    return get("groupPassword");
  }

  public void setGroupPassword(@Nullable String password) {
    setSecret("groupPassword", password);
  }

  public @Nullable String getMqscFile() {
    return get("mqscFile");
  }

  /** A script that the hosted queue manager runs at each start. */
  public void setMqscFile(@Nullable String path) {
    set("mqscFile", path);
  }

  @Override
  public void start(BootstrapContext server) throws ResourceAdapterInternalException {
    try {
      deployment = Deployment.start(server, target(), script());
    } catch (ResourceException | MqException e) {
      throw new ResourceAdapterInternalException(e.getMessage(), e);
    }
  }

  @Override
  public void stop() {
    Deployment running = deployment;
    deployment = null;
    if (running != null) {
      running.stop();
    }
  }

  @Override
  public void endpointActivation(MessageEndpointFactory endpoints, ActivationSpec spec)
      throws ResourceException {
    deployment().activate(endpoints, own(spec));
  }

  @Override
  public void endpointDeactivation(MessageEndpointFactory endpoints, ActivationSpec spec) {
    Deployment running = deployment;
    if (running != null) {
      running.deactivate(endpoints, spec);
      running.serving().deactivate(endpoints, spec);
    }
  }

  /** One for each specification, which connects when recovery uses it. */
  @Override
  public XAResource[] getXAResources(ActivationSpec[] specs) throws ResourceException {
    Deployment running = deployment();
    List<XAResource> resources = new ArrayList<>();
    for (ActivationSpec spec : specs) {
      resources.add(running.recoveryFor(own(spec)));
    }
    return resources.toArray(XAResource[]::new);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CoveyResourceAdapter that && hasSameValues(that);
  }

  @Override
  public int hashCode() {
    return hashOfValues();
  }

  @Override
  @Nullable ConnectionProperties adapterProperties() {
    return null;
  }

  Deployment deployment() throws ResourceException {
    Deployment running = deployment;
    if (running == null) {
      throw new ResourceException("Covey's resource adapter is not running");
    }
    return running.serving();
  }

  private static CoveyActivationSpec own(ActivationSpec spec) throws NotSupportedException {
    if (spec instanceof CoveyActivationSpec own) {
      return own;
    }
    throw new NotSupportedException(spec.getClass() + " is not Covey's activation specification");
  }

  /** Null if the adapter names no place. */
  private @Nullable Target target() throws InvalidPropertyException {
    CoveyUrl url = ownUrl();
    for (String name :
        List.of("queueManager", "groupName", "groupUrl", "groupPassword", "mqscFile")) {
      if (get(name) != null && (url == null || !url.isEmbedded())) {
        throw invalid(name, "is for a hosted queue manager; set url to covey:file:DIR");
      }
    }
    if (url == null) {
      return null;
    }
    if (url.option("clientId").isPresent()) {
      throw invalid("url", "serves every connection, so it takes no clientId");
    }
    url =
        url.with("name", getQueueManager())
            .with("group", getGroupName())
            .with("groupUrl", getGroupUrl());
    Optional<String> database = url.option("groupUrl");
    if (url.option("group").isPresent() != database.isPresent()) {
      throw invalid(database.isPresent() ? "groupName" : "groupUrl", "is needed to join a group");
    }
    String password = getGroupPassword();
    if (password != null) {
      String jdbcUrl = database.orElseThrow(() -> invalid("groupPassword", "needs a groupUrl"));
      url =
          url.with(
              "groupUrl",
              jdbcUrl
                  + (jdbcUrl.contains("?") ? "&" : "?")
                  + "password="
                  + URLEncoder.encode(password, StandardCharsets.UTF_8));
    }
    return Target.of(url).as(getUserName(), getPassword());
  }

  private String script() throws InvalidPropertyException {
    String file = getMqscFile();
    try {
      return file == null ? "" : Files.readString(Path.of(file));
    } catch (IOException | IllegalArgumentException e) {
      throw invalid("mqscFile", "names a file that cannot be read as UTF-8: " + e);
    }
  }
}
