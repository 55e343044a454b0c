package io.coveymq.narayana;

import io.coveymq.mqi.NamedResource;
import java.util.function.Consumer;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** Announces the steps of two-phase commit, such as "before covey prepare". */
public final class PausingResource extends ForwardingResource implements NamedResource {
  private final String label;
  private final Consumer<String> steps;

  public PausingResource(String label, XAResource resource, Consumer<String> steps) {
    super(resource);
    this.label = label;
    this.steps = steps;
  }

  @Override
  public int prepare(Xid xid) throws XAException {
    steps.accept("before " + label + " prepare");
    int vote = resource.prepare(xid);
    steps.accept("after " + label + " prepare");
    return vote;
  }

  @Override
  public void commit(Xid xid, boolean onePhase) throws XAException {
    steps.accept("before " + label + " commit");
    resource.commit(xid, onePhase);
    steps.accept("after " + label + " commit");
  }

  @Override
  public String resourceName() {
    return resource instanceof NamedResource named ? named.resourceName() : label;
  }

  @Override
  public boolean isSameRM(XAResource other) {
    return other == this;
  }
}
