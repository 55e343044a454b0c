package io.coveymq.simulation;

import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMONEPHASE;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.XA_OK;

import io.coveymq.mqi.Mqod;
import io.coveymq.mqi.Reason;
import io.coveymq.mqi.Source;
import io.coveymq.protocol.Answer;
import io.coveymq.protocol.BranchId;
import io.coveymq.protocol.Request;
import io.coveymq.protocol.Request.XaVerb;
import io.coveymq.simulation.Model.Phase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import javax.transaction.xa.XAException;

/** Chooses what a client does next, and does it to both the queue manager and the model. */
final class Workload {
  private static final List<String> QUEUES = List.of("Q1", "Q2", "Q3", "Q4");
  private static final int CONSUMER = 1;
  private static final int NO_TIMEOUT_SECONDS = 1_000_000;

  /** Longer than any pause before a redelivery. */
  private static final int BACK_OFF_MILLIS = 33_000;

  private final Random random;
  private final Machine machine;
  private final Promises promises;
  private final Consumer<String> trace;
  private final int putWeight;
  private int messages;
  private int keys;
  private int branches;
  private Model model;
  private Client client;

  Workload(Random random, Machine machine, Promises promises, Consumer<String> trace) {
    this.random = random;
    this.machine = machine;
    this.promises = promises;
    this.trace = trace;
    this.putWeight = 15 + random.nextInt(35);
  }

  void act(Model current, Client actor) {
    model = current;
    client = actor;
    if (model.reserved().containsKey(client.number)) {
      if (!client.isWaiting()) {
        take();
      }
      return;
    }
    int choice = random.nextInt(putWeight + 75);
    if (choice < 4 || model.queues().size() < 2) {
      administer();
    } else if (choice < 36) {
      get();
    } else if (choice < 55) {
      endUnit();
    } else if (choice < 61) {
      startBranch();
    } else if (choice < 75) {
      finishBranch();
    } else {
      put();
    }
  }

  private void put() {
    List<String> names = new ArrayList<>(QUEUES);
    Collections.shuffle(names, random);
    names = names.subList(0, random.nextBoolean() ? 1 : 1 + random.nextInt(names.size()));
    int length = random.nextInt(random.nextInt(25) == 0 ? 9000 : 700);
    var message = new Item.Message(++messages, length, random.nextInt(2), random.nextInt(4) > 0);
    var put = new Model.Put(message, names, random.nextBoolean(), random.nextInt(3) == 0, key());
    long call =
        client.submit(
            true,
            new Request.Put(
                0,
                Mqod.list(names.toArray(String[]::new)),
                message.encode(),
                false,
                List.of(),
                put.syncpoint(),
                put.allOrNothing(),
                put.key(),
                false));
    // A duplicate changes nothing, yet its answer says that the original is safe.
    expect(put, model.put(client.number, call, put, machine.takeHadRoom()), !put.key().isEmpty());
  }

  /** Mostly none, and otherwise a new or a recent one. */
  private String key() {
    if (random.nextInt(4) > 0) {
      return "";
    }
    String key = "k" + (random.nextBoolean() ? ++keys : keys - random.nextInt(5));
    return promises.uncertainKeys.contains(key) ? "" : key;
  }

  private void get() {
    if (!model.available().isEmpty()) {
      String queue = pick(model.available()).queue();
      client.submit(
          false, new Request.Consume(CONSUMER, Source.queue(queue)), new Request.Want(CONSUMER));
      expect("get " + queue, model.reserve(client.number, queue), false);
    }
  }

  private void take() {
    var take = new Request.Take(CONSUMER, random.nextBoolean());
    client.submit(true, take, Client.close(CONSUMER));
    model.take(client.number, take.syncpoint());
    expect(take, Answer.DONE, false);
  }

  private void endUnit() {
    BranchId started = model.startedBy(client.number);
    Model.Unit unit = model.unitOf(client.number);
    if (started != null) {
      xa(XaVerb.END, started, TMSUCCESS);
      model.move(started, Phase.ENDED);
      expect("end " + started, XA_OK, false);
      return;
    }
    if (random.nextInt(3) == 0) {
      client.submit(true, new Request.Backout(""));
      model.backOut(unit);
      expect("backout", Answer.DONE, false);
    } else {
      long call = client.submit(true, new Request.Commit(true));
      boolean room = machine.takeHadRoom();
      model.commit(client.number, call, unit, room);
      expect("commit", room ? Answer.DONE : Reason.Q_SPACE_NOT_AVAILABLE, false);
    }
    outwaitBackOff();
  }

  private void startBranch() {
    if (model.startedBy(client.number) == null && model.unitOf(client.number).isEmpty()) {
      BranchId id = branchId(++branches);
      xa(XaVerb.START, id, TMNOFLAGS);
      model.branches().put(id, new Model.Branch(new Model.Unit(), Phase.STARTED, client.number));
      expect("start " + id, XA_OK, false);
    }
  }

  /** Any client may finish any branch. */
  private void finishBranch() {
    if (model.branches().isEmpty()) {
      return;
    }
    BranchId id = pick(List.copyOf(model.branches().keySet()));
    Phase phase = model.branches().get(id).phase();
    int choice = random.nextInt(6);
    if (phase == Phase.STARTED) {
      return;
    } else if (phase == Phase.ENDED && choice < 4) {
      xa(XaVerb.PREPARE, id, TMNOFLAGS);
      expect("prepare " + id, model.prepare(id, machine.takeHadRoom()), false);
    } else if (phase == Phase.ENDED && choice == 4) {
      long call = xa(XaVerb.COMMIT, id, TMONEPHASE);
      boolean room = machine.takeHadRoom();
      model.commit(client.number, call, model.branches().remove(id).unit(), room);
      expect("one-phase " + id, room ? XA_OK : XAException.XA_RBROLLBACK, false);
    } else if (phase == Phase.PREPARED && choice == 0) {
      boolean commit = random.nextBoolean();
      model.force(id, commit);
      command("RESOLVE INDOUBT('" + id + "') ACTION(" + (commit ? "COMMIT)" : "BACKOUT)"), true);
    } else if (phase.isStored() && phase != Phase.PREPARED && choice < 3) {
      xa(XaVerb.FORGET, id, TMNOFLAGS);
      model.branches().remove(id);
      expect("forget " + id, XA_OK, false);
    } else {
      boolean commit = phase.isStored() && random.nextInt(3) > 0;
      // A transaction manager that retries forgets the branch on being told that it is unknown.
      for (int tries = 1 + random.nextInt(2); tries > 0; tries--) {
        xa(commit ? XaVerb.COMMIT : XaVerb.ROLLBACK, id, TMNOFLAGS);
        expect((commit ? "commit " : "rollback ") + id, model.complete(id, commit), true);
      }
    }
    outwaitBackOff();
  }

  private void administer() {
    String name = pick(QUEUES);
    boolean idle = model.reserved().values().stream().noneMatch(item -> item.queue().equals(name));
    int choice = model.queues().containsKey(name) && idle ? random.nextInt(6) : -1;
    if (choice == 0) {
      command("CLEAR QLOCAL(" + name + ")", model.clear(name));
    } else if (choice == 1) {
      boolean deleted = model.clear(name) && model.queues().remove(name) != null;
      command("DELETE QLOCAL(" + name + ") PURGE", deleted);
    } else {
      // On a full disk the model could not tell which of several dead letters had no room.
      var queue =
          new Model.Definition(
              random.nextInt(5) == 0 ? 1 + random.nextInt(6) : 1000,
              random.nextInt(8) > 0,
              machine.tight ? 0 : 1 + random.nextInt(3));
      model.queues().put(name, queue);
      command(
          String.format(
              "DEFINE QLOCAL(%s) MAXDEPTH(%s) PUT(%s) BOTHRESH(%s) REPLACE",
              name, queue.maxDepth(), queue.put(), queue.backoutThreshold()),
          true);
    }
  }

  private void command(String script, boolean ok) {
    client.submit(true, new Request.Command(script));
    expect(script, ok, false);
  }

  private long xa(XaVerb verb, BranchId id, int flags) {
    return client.submit(true, new Request.Xa(verb, id, flags, NO_TIMEOUT_SECONDS));
  }

  private void expect(Object action, Object answer, boolean vouchesForEarlierWork) {
    trace.accept("client " + client.number + ": " + action + " -> " + answer);
    boolean changed = promises.record(model);
    client.expect(answer, changed || vouchesForEarlierWork ? promises.version() : 0);
  }

  private void outwaitBackOff() {
    if (model.available().stream().anyMatch(item -> item.backouts() > 3)) {
      machine.passMillis(BACK_OFF_MILLIS);
      machine.manager().tick();
    }
  }

  private static BranchId branchId(int number) {
    return new BranchId(1, HexFormat.of().toHexDigits(number), "01");
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
