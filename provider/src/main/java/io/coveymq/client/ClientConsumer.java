package io.coveymq.client;

import io.coveymq.client.Pending.OnBreak;
import io.coveymq.mqi.CloseOption;
import io.coveymq.mqi.MqConsumer;
import io.coveymq.mqi.Received;
import io.coveymq.mqi.Settlement;
import io.coveymq.mqi.Source;
import io.coveymq.protocol.Answer;
import io.coveymq.protocol.Event;
import io.coveymq.protocol.Request;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Holds a consumer's read-ahead, hands it over in order, and gives it back when recalled. */
final class ClientConsumer implements MqConsumer, Handle {
  /** Read-ahead is served without a look for recalls only while the last look is this recent. */
  private static final long FRESH_NANOS = 1_000_000;

  /** Fewer takes than this are not worth a write of their own. */
  private static final int TAKES_PER_WRITE = 8;

  /** A get with no wait asks again if a recall or a break spoilt its question. */
  private static final int QUESTIONS = 3;

  private record Ahead(Event.Delivery delivery, long arrivedNanos) {
    boolean hasExpired() {
      long lifetimeMillis = delivery.lifetimeMillis();
      return lifetimeMillis > 0
          && TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - arrivedNanos) >= lifetimeMillis;
    }
  }

  private final ClientSession session;
  private final Exchange exchange;
  private final Lane lane;
  private final int handle;
  private final Request.Consume consume;
  private final ArrayDeque<Ahead> readAhead = new ArrayDeque<>();
  private final BooleanSupplier canGoOn = this::canGoOn;

  /** Whether the queue manager has this consumer, as far as is known. */
  private boolean consuming;

  /** Whether the queue manager sends deliveries without being asked again. */
  private boolean wanted;

  private boolean opened;
  private boolean closed;
  private Answer.@Nullable Refused refusal;

  /** The messages that were handed over, and whose acknowledgements a break may have lost. */
  private final ArrayDeque<Event.Delivery> inDoubt = new ArrayDeque<>(0);

  private long flushesAtTake;
  private int unflushedTakes;

  private ClientConsumer(ClientSession session, int object, Source source) {
    this.session = session;
    this.exchange = session.exchange;
    this.lane = session.lane;
    this.handle = session.connection.nextHandle();
    this.consume = new Request.Consume(handle, object, source);
  }

  static ClientConsumer open(ClientSession session, int object, Source source) {
    var consumer = new ClientConsumer(session, object, source);
    consumer.start();
    return consumer;
  }

  @Override
  public @Nullable Received get(long waitMillis, Settlement settlement) {
    Event.Delivery delivery;
    exchange.lock();
    try {
      delivery = next(waitMillis, settlement);
    } finally {
      exchange.unlock();
    }
    return delivery == null ? null : delivery.decode();
  }

  @Override
  public void close() {
    exchange.run(this::end);
  }

  @Override
  public void onBreak() {
    readAhead.clear();
    wanted = false;
    forgetPassingRefusal();
  }

  @Override
  public void restore() {
    if (opened) {
      consumeAgain();
    }
  }

  @Override
  public void discard() {
    closed = true;
    readAhead.clear();
    inDoubt.clear();
    session.handles.remove(this);
    session.connection.consumers.remove(handle);
    exchange.waiters.touch(lane);
  }

  /** The answer to the close follows that to an outstanding acknowledgement. */
  void end() {
    if (!closed) {
      discard();
      exchange.callIfLinked(lane, new Request.Close(handle, CloseOption.NONE));
    }
  }

  void onDelivery(Event.Delivery delivery) {
    readAhead.add(new Ahead(delivery, delivery.lifetimeMillis() > 0 ? System.nanoTime() : 0));
    exchange.waiters.touch(lane);
  }

  void onRecall() {
    readAhead.clear();
    wanted = false;
    exchange.tell(lane, new Request.Returned(handle), Urgency.NOW);
    exchange.waiters.touch(lane);
  }

  /** If this very message comes again, it is acknowledged and not handed over. */
  void expectAgain(Event.Delivery delivery) {
    inDoubt.add(delivery);
  }

  /** Whether a get would return a message or throw a refusal, without a trip. */
  boolean hasResult() {
    return hasMessage()
        ? !session.acknowledgements.isOutstanding()
        : refusal != null && !closed && session.connection.isDelivering(lane);
  }

  boolean needsAttention() {
    return hasResult() || needsWant();
  }

  void wantIfNeeded() {
    if (needsWant()) {
      want(false);
    }
  }

  private void start() {
    exchange.checkOpen(lane);
    // Deliveries may come ahead of the answer.
    session.connection.consumers.put(handle, this);
    session.handles.add(this);
    var call = new Pending(lane, consume, OnBreak.REPEAT);
    try {
      exchange.demand(
          call.whenAccepted(
              done -> {
                opened = true;
                consuming = true;
              }));
    } catch (RuntimeException e) {
      discard();
      throw e;
    }
  }

  private Event.@Nullable Delivery next(long waitMillis, Settlement settlement) {
    long startNanos = System.nanoTime();
    if (!closed) {
      session.puts.throwLateRefusal();
    }
    forgetPassingRefusal();
    if (!readAhead.isEmpty() && exchange.inbox.nanosSinceRead(startNanos) > FRESH_NANOS) {
      exchange.poll();
    }
    int questions = 0;
    boolean timeIsUp = waitMillis == 0;
    while (!closed) {
      exchange.checkOpen(lane);
      if (hasResult()) {
        Event.Delivery delivery = handOver(settlement);
        if (delivery != null) {
          return delivery;
        }
        questions = 0;
      } else if (!timeIsUp) {
        wantIfNeeded();
        long leftNanos =
            waitMillis < 0
                ? Exchange.FOR_EVER
                : TimeUnit.MILLISECONDS.toNanos(waitMillis) - (System.nanoTime() - startNanos);
        timeIsUp = !exchange.await(lane, canGoOn, leftNanos, true);
      } else if (hasMessage()) {
        session.acknowledgements.awaitDurable();
      } else if (waitMillis != 0 || (questions > 0 && wanted) || questions++ == QUESTIONS) {
        break;
      } else if (!ask()) {
        break;
      }
    }
    return null;
  }

  /** Has the queue searched. Returns false while delivery is stopped. */
  private boolean ask() {
    if (!exchange.isReady(lane)) {
      exchange.awaitReady(lane);
    }
    if (closed || !session.connection.isDelivering(lane)) {
      return false;
    }
    exchange.finish(want(true));
    return true;
  }

  private boolean hasMessage() {
    return !readAhead.isEmpty() && session.connection.isDelivering(lane);
  }

  private boolean needsWant() {
    return !wanted
        && readAhead.isEmpty()
        && refusal == null
        && !closed
        && session.connection.isDelivering(lane);
  }

  private boolean canGoOn() {
    return needsAttention() || closed || exchange.isEnded();
  }

  private Pending want(boolean awaited) {
    if (!consuming) {
      consumeAgain();
    }
    wanted = true;
    var call = new Pending(lane, new Request.Want(handle), OnBreak.MOOT);
    exchange.submit(call.whenEnded(this::noteRefusal), awaited, Urgency.NOW);
    return call;
  }

  /** If it is refused, a get throws that, and the get after it tries once more. */
  private void consumeAgain() {
    consuming = true;
    var call = new Pending(lane, consume, OnBreak.MOOT);
    call.whenEnded(
        ended -> {
          consuming = ended.refusal() == null;
          noteRefusal(ended);
        });
    exchange.submit(call, false, Urgency.LATER);
  }

  /** It may be long out of date, so the queue manager is asked afresh. */
  private void forgetPassingRefusal() {
    if (refusal != null && Handle.mayPass(refusal.reason())) {
      refusal = null;
    }
  }

  private void noteRefusal(Pending ended) {
    if (ended.refusal() != null) {
      wanted = false;
      refusal = refusal == null ? ended.refusal() : refusal;
    }
  }

  /** Returns null if the oldest delivery was not for the application after all. */
  private Event.@Nullable Delivery handOver(Settlement settlement) {
    Answer.Refused refused = refusal;
    if (readAhead.isEmpty() && refused != null) {
      refusal = null;
      throw refused.toException();
    }
    Ahead oldest = readAhead.remove();
    Event.Delivery delivery = oldest.delivery();
    if (oldest.hasExpired()) {
      exchange.tell(lane, new Request.Skip(handle), Urgency.SOON);
      return null;
    }
    boolean seenBefore = !inDoubt.isEmpty() && hasComeAgain(delivery);
    take(delivery, seenBefore ? Settlement.AT_ONCE : settlement);
    return seenBefore ? null : delivery;
  }

  private boolean hasComeAgain(Event.Delivery delivery) {
    if (!delivery.redelivered()) {
      // They would have come ahead of any fresh message that does not outrank them.
      inDoubt.removeIf(doubted -> doubted.copy().priority() >= delivery.copy().priority());
      return false;
    }
    for (var each = inDoubt.iterator(); each.hasNext(); ) {
      Event.Delivery doubted = each.next();
      // A restart may give the serial of a message that has gone to a new one.
      if (delivery.serial() == doubted.serial()
          && Arrays.equals(delivery.message(), doubted.message())) {
        each.remove();
        return true;
      }
    }
    return false;
  }

  private void take(Event.Delivery delivery, Settlement settlement) {
    var take = new Request.Take(handle, settlement == Settlement.SYNCPOINT);
    if (take.syncpoint()) {
      session.unit.addGet(this, delivery);
      exchange.tell(lane, take, urgency(delivery, Urgency.LATER));
    } else if (settlement == Settlement.AT_ONCE) {
      Urgency usual = delivery.copy().persistent() ? Urgency.NOW : Urgency.LATER;
      session.acknowledgements.send(take, this, delivery, urgency(delivery, usual));
    } else {
      Urgency usual = delivery.copy().persistent() ? Urgency.SOON : Urgency.LATER;
      exchange.tell(lane, take, urgency(delivery, usual));
    }
  }

  private Urgency urgency(Event.Delivery delivery, Urgency usual) {
    if (delivery.redelivered()) {
      // The message may be what kills this process, and only a take that has arrived is counted.
      return Urgency.FORCED;
    }
    if (flushesAtTake != exchange.outbox.flushes()) {
      flushesAtTake = exchange.outbox.flushes();
      unflushedTakes = 0;
    }
    // Takes earn more deliveries, so they leave while half of the read-ahead is still here.
    return ++unflushedTakes >= Math.max(TAKES_PER_WRITE, readAhead.size()) ? Urgency.NOW : usual;
  }
}
