package io.coveymq.members;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.coveymq.engine.Embedded;
import io.coveymq.jms.CoveyConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;

class SharingTest extends TwoMembers {
  @Test
  void prioritiesSelectorsExpiryAndDelayHoldAcrossMembers() {
    JMSContext sender = context(one);
    var queue = sender.createQueue("A");
    sender.createProducer().setTimeToLive(1).send(queue, "expired");
    sender.createProducer().setDeliveryDelay(3_600_000).send(queue, "much later");
    sender.createProducer().setPriority(1).send(queue, "low");
    sender.createProducer().setProperty("red", true).send(queue, "red");
    sender.createProducer().setPriority(9).send(queue, "high");
    sender.createProducer().setDeliveryDelay(50).send(sender.createQueue("B"), "soon");

    JMSContext receiver = context(two);
    assertThat(text(receive(consumer(receiver, "B")))).isEqualTo("soon");
    assertThat(text(receive(receiver.createConsumer(queue, "red")))).isEqualTo("red");
    assertThat(drain(two, "A")).containsExactly("high", "low");
  }

  @Test
  void aPutCannotCommitOnceAnotherMemberHasDeletedItsQueue() {
    JMSContext sender = context(one.url(), JMSContext.SESSION_TRANSACTED);
    send(sender, "A,B", "order");
    eventually(() -> assertThat(one.queue("A")).containsEntry("UNCOM", "1"));

    two.mqsc("DELETE QLOCAL(A)", "DEFINE QLOCAL(A) QSGDISP(SHARED)");

    assertThatThrownBy(sender::commit).hasMessageContaining("queue A has been deleted");
    assertThat(drain(two, "B")).isEmpty();
  }

  @Test
  void openTransactionsOnTwoMembersCannotTogetherPassMaxdepth() {
    one.mqsc("ALTER QLOCAL(A) MAXDEPTH(3)");
    JMSContext late = context(one.url(), JMSContext.SESSION_TRANSACTED);
    JMSContext early = context(two.url(), JMSContext.SESSION_TRANSACTED);
    send(late, "A,B", "late", "late");
    eventually(() -> assertThat(one.queue("A")).containsEntry("UNCOM", "2"));
    send(early, "A", "early", "early");
    early.commit();

    assertThatThrownBy(late::commit).hasMessageContaining("queue A is full");

    send(late, "A", "fits");
    late.commit();
    assertThat(drain(two, "A")).containsExactly("early", "early", "fits");
    assertThat(drain(two, "B")).isEmpty();
  }

  @Test
  void aTransactionThatPutsNoMoreThanItGotCommitsOnAFullQueue() {
    one.mqsc("ALTER QLOCAL(A) MAXDEPTH(1)");
    send(one, "A", "first try");
    JMSContext retrying = context(one.url(), JMSContext.SESSION_TRANSACTED);
    JMSConsumer consumer = consumer(retrying, "A");
    receive(consumer);
    consumer.close();
    send(retrying, "A", "second try");
    eventually(() -> assertThat(one.queue("A")).containsEntry("UNCOM", "2"));
    send(two, "A", "other");

    retrying.commit();

    assertThat(drain(two, "A")).containsExactly("other", "second try");
  }

  @Test
  void consumersOnBothMembersGetEachMessageOnce() {
    List<String> got = new CopyOnWriteArrayList<>();
    for (Member member : List.of(one, two)) {
      consumer(context(member), "A").setMessageListener(message -> got.add(text(message)));
    }

    send(one, "A", numbers(300));

    eventually(
        () ->
            assertThat(two.queue("A")).containsEntry("CURDEPTH", "0").containsEntry("UNCOM", "0"));
    assertThat(got).containsExactlyInAnyOrder(numbers(300));
  }

  @Test
  void aStalledConsumersReadAheadMovesToAnotherMemberUnseen() throws JMSException {
    send(one, "A", numbers(100));
    JMSConsumer stalled = consumer(context(one), "A");
    List<String> got = new ArrayList<>();
    while (got.size() < 20) {
      got.add(text(receive(stalled)));
    }

    JMSConsumer other = consumer(context(two), "A");
    while (got.size() < 100) {
      Message message = receive(other);
      assertThat(message.getIntProperty("JMSXDeliveryCount")).isEqualTo(1);
      got.add(text(message));
    }

    assertThat(got).containsExactlyInAnyOrder(numbers(100));
    assertThat(stalled.receiveNoWait()).isNull();
  }

  @Test
  void aMessageGroupStaysWithItsConsumerWhateverTheMember() {
    JMSConsumer owner = consumer(context(one), "A");
    JMSContext sender = context(two);
    var grouped = sender.createProducer().setProperty("JMSXGroupID", "g");
    grouped.send(sender.createQueue("A"), "first");
    assertThat(text(receive(owner))).isEqualTo("first");
    JMSConsumer other = consumer(context(two), "A");
    assertThat(other.receiveNoWait()).isNull();

    grouped.send(sender.createQueue("A"), "second");

    assertThat(other.receiveNoWait()).isNull();
    assertThat(text(receive(owner))).isEqualTo("second");
  }

  @Test
  void backoutsThroughDifferentMembersAddUp() {
    one.mqsc("ALTER QLOCAL(A) BOTHRESH(2) BOQNAME(B)");
    send(one, "A", "poison");

    for (Member member : List.of(one, two)) {
      JMSContext transacted = context(member.url(), JMSContext.SESSION_TRANSACTED);
      try (JMSConsumer consumer = consumer(transacted, "A")) {
        receive(consumer);
      }
      transacted.rollback();
    }

    assertThat(text(receive(consumer(context(one), "B")))).isEqualTo("poison");
  }

  @Test
  void aListOfPrivateAndSharedQueuesIsAllOrNothing() {
    two.mqsc("ALTER QLOCAL(A) MAXDEPTH(1)");
    send(one, "OWN,A", "both");

    assertRefused("2136", () -> send(one, "OWN,A", "neither"));

    assertThat(drain(one, "OWN")).containsExactly("both");
    assertThat(drain(two, "A")).containsExactly("both");
    assertThat(drain(two, "OWN")).isEmpty();
  }

  @Test
  void aUnitOfWorkSpansPrivateAndSharedQueues() {
    send(two, "A", "order");
    JMSContext mover = context(one.url(), JMSContext.SESSION_TRANSACTED);
    JMSConsumer from = consumer(mover, "A");
    send(mover, "OWN", text(receive(from)));
    mover.rollback();
    assertThat(drain(one, "OWN")).isEmpty();

    send(mover, "OWN", text(receive(from)));
    mover.commit();
    mover.close();
    one.stop();
    one.start();

    assertThat(drain(two, "A")).isEmpty();
    assertThat(drain(one, "OWN")).containsExactly("order");
  }

  @Test
  void aPublicationReachesSubscribersOnAllMembers() {
    JMSContext first = context(one);
    var topic = first.createTopic("prices");
    List<JMSConsumer> subscribers =
        List.of(first.createConsumer(topic), context(two).createConsumer(topic));

    first.createProducer().send(topic, "42");

    assertThat(subscribers)
        .extracting(subscriber -> text(receive(subscriber)))
        .containsExactly("42", "42");
  }

  @Test
  void aDurableSubscriptionIsResumedThroughAnotherMember() {
    JMSContext first = context(one.url() + "?clientId=shop", JMSContext.AUTO_ACKNOWLEDGE);
    var topic = first.createTopic("prices");
    first.createDurableConsumer(topic, "s");
    first.close();
    context(one).createProducer().send(topic, "missed");

    JMSContext second = context(two.url() + "?clientId=shop", JMSContext.AUTO_ACKNOWLEDGE);

    assertThat(text(receive(second.createDurableConsumer(topic, "s")))).isEqualTo("missed");
  }

  @Test
  void anEmbeddedQueueManagerJoinsByItsUrl() {
    String database = URLEncoder.encode(POSTGRES.jdbcUrl(), StandardCharsets.UTF_8);
    var factory =
        new CoveyConnectionFactory(
            "covey:file:%s?name=APP&group=%s&groupUrl=%s"
                .formatted(directory.resolve("app"), groupName, database));

    try (JMSContext embedded = factory.createContext()) {
      send(embedded, "A", "from inside");
    }

    assertThat(drain(one, "A")).containsExactly("from inside");
    assertThat(factory.toString()).contains("name=APP").doesNotContain("password");
    eventually(() -> assertThat(one.states()).contains("APP STOPPED"));
  }

  @Test
  void anEmbeddedMemberJoinsByADataSourceAndOutlivesItsLossOfIt() {
    Member relay = closeLater(new Member("APP", directory, groupName, POSTGRES.jdbcUrl()));
    var database = new PGSimpleDataSource();
    database.setUrl(relay.jdbcUrl);
    var factory =
        new CoveyConnectionFactory(
            "covey:mem:%s?name=APP&group=%s".formatted(groupName, groupName));
    factory.setGroupDataSource(database);
    closeLater(() -> Embedded.stopMemory(groupName));
    JMSConsumer inside = consumer(closeLater(factory.createContext()), "A");

    relay.loseDatabase();
    assertRefused("2345", () -> inside.receive(WAIT_MILLIS));
    send(one, "A", "meanwhile");
    relay.regainDatabase();

    eventually(() -> assertThat(inside.receiveBodyNoWait(String.class)).isEqualTo("meanwhile"));
  }
}
