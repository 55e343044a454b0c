package io.coveymq.narayana;

import java.util.Objects;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jboss.tm.XAResourceWrapper;
import org.jspecify.annotations.Nullable;

/** A resource with the name under which Narayana knows it. */
final class LabelledResource extends ForwardingResource implements XAResourceWrapper {
  private final @Nullable String name;
  private final @Nullable String firstOwnName;
  private final Runnable onFailedScan;

  LabelledResource(@Nullable String name, XAResource resource, Runnable onFailedScan) {
    super(resource);
    this.name = name;
    this.firstOwnName = ResourceNaming.nameOf(resource);
    this.onFailedScan = onFailedScan;
  }

  /** Whether its connection has gone over to another member of a group. */
  boolean hasMoved() {
    return !Objects.equals(firstOwnName, ResourceNaming.nameOf(resource));
  }

  @Override
  public XAResource getResource() {
    return resource;
  }

  @Override
  public @Nullable String getJndiName() {
    return name;
  }

  @Override
  public String getProductName() {
    return resource.getClass().getName();
  }

  @Override
  public @Nullable String getProductVersion() {
    return resource.getClass().getPackage().getImplementationVersion();
  }

  @Override
  public Xid[] recover(int flags) throws XAException {
    try {
      Xid[] inDoubt = resource.recover(flags);
      if (hasMoved()) {
        // Narayana would take the named member's branches for finished, and drop their records.
        throw new XAException(XAException.XAER_RMFAIL);
      }
      return inDoubt;
    } catch (XAException e) {
      onFailedScan.run();
      throw e;
    }
  }

  @Override
  public boolean isSameRM(XAResource other) throws XAException {
    return resource.isSameRM(
        other instanceof LabelledResource labelled ? labelled.resource : other);
  }
}
