package io.coveymq.narayana;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.coveymq.engine.QueueManager;
import io.coveymq.fixtures.Loopback;
import io.coveymq.group.GroupSettings;
import io.coveymq.jms.CoveyConnectionFactory;
import io.coveymq.journal.MemoryStore;
import io.coveymq.wire.Listener;
import java.net.InetSocketAddress;
import java.util.UUID;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.jboss.tm.XAResourceWrapper;
import org.junit.jupiter.api.Test;

class RecoverySourceTest {
  @Test
  void aScanOfOneMemberNeverPassesForAScanOfAnother() throws Exception {
    var group = GroupSettings.of("QSG1", "mem:" + UUID.randomUUID());
    var first = new InetSocketAddress(Loopback.HOST, Loopback.freePort());
    var second = new InetSocketAddress(Loopback.HOST, Loopback.freePort());
    RecoverySource source =
        RecoverySource.of(
            new CoveyConnectionFactory(
                "covey://%s:%d,%1$s:%d"
                    .formatted(Loopback.HOST, first.getPort(), second.getPort())));
    try (QueueManager one = QueueManager.start(new MemoryStore(1 << 20), "QM1", group);
        QueueManager other = QueueManager.start(new MemoryStore(1 << 20), "QM2", group)) {
      XAResourceWrapper before;
      try (Listener unused = Listener.start(one, first)) {
        before = (XAResourceWrapper) source.getXAResources()[0];
      }
      try (Listener unused = Listener.start(other, second)) {
        await()
            .ignoreExceptions()
            .until(() -> before.getResource().recover(XAResource.TMSTARTRSCAN).length == 0);

        assertThatThrownBy(() -> before.recover(XAResource.TMSTARTRSCAN))
            .hasFieldOrPropertyWithValue("errorCode", XAException.XAER_RMFAIL);

        var after = (XAResourceWrapper) source.getXAResources()[0];
        assertThat(after.recover(XAResource.TMSTARTRSCAN)).isEmpty();
        assertThat(after.getJndiName()).isNotEqualTo(before.getJndiName());
      }
    } finally {
      source.disconnect();
    }
  }
}
