package io.coveymq.jms;

import static io.coveymq.jms.Branches.ended;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.Queue;
import jakarta.jms.XAJMSContext;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.BeforeEach;

/** An XA context on each transport. */
abstract class XaRig extends OnEachTransport {
  XAJMSContext xa;
  XAResource resource;

  @BeforeEach
  void connect() {
    xa = closeLater(factory().createXAContext());
    resource = xa.getXAResource();
  }

  Xid sending(Queue to) throws XAException {
    return ended(xa, () -> xa.createProducer().send(to, "x"));
  }

  void assertQueuesHold(String inA, String inB, String inC) {
    assertThat(Stream.of(a, b, c).map(queue -> String.join(",", drain(queue))))
        .containsExactly(inA, inB, inC);
  }
}
