package io.coveymq.catalog;

import io.coveymq.journal.Store;
import io.coveymq.mqi.Decoder;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Mqor;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A queue manager's definitions. The store's owner makes all calls, and ends the batch that holds
 * their changes; the constructor makes changes too.
 */
public final class Catalog {
  public static final String DEAD_LETTER_QUEUE = "SYSTEM.DEAD.LETTER.QUEUE";

  /** Is told of each change of a queue's definition, once it has been made. */
  public interface Observer {
    /** A new queue has no before, and a deleted one no after. Both are shared, or neither. */
    void changed(@Nullable QueueDefinition before, @Nullable QueueDefinition after);

    /** Whether deleting this private local queue would lose a message, committed or not. */
    default boolean holdsMessages(QueueDefinition queue) {
      return true;
    }
  }

  private final StoredValues storedManager;
  private final Observer observer;
  private final PrivateQueues queues;
  private final TopicObjects topics;

  private final GroupCatalog group;
  private final Channels channels;
  private final Users users;
  private final Authorities authorities;

  private ManagerDefinition manager;
  private long version;

  /**
   * Reads the recovered values whose keys begin with {@code def:}, and adds the system's queues.
   */
  public Catalog(
      Store store,
      Map<String, byte[]> recoveredValues,
      String queueManagerName,
      Observer observer) {
    this.observer = observer;
    group = new GroupCatalog(store, recoveredValues);
    channels = new Channels(store, recoveredValues);
    storedManager = new StoredValues(store, "qmgr");

    Definition saved = storedManager.read(recoveredValues, Definition::readFrom).get("");
    manager =
        new ManagerDefinition(queueManagerName, saved == null ? Map.of() : saved.attributes());
    users = new Users(new StoredValues(store, "user"), recoveredValues, manager.grantsAnonymous());
    authorities = new Authorities(new StoredValues(store, "authority"), recoveredValues);
    topics = new TopicObjects(store, recoveredValues);
    queues = new PrivateQueues(store, recoveredValues);
  }

  /** Whether this is one of the queues that every queue manager has, and must keep. */
  public static boolean isSystemQueue(String name) {
    return name.equals(DEAD_LETTER_QUEUE) || PrivateQueues.isTemplate(name);
  }

  /** Rises with every change of a definition. While it stays, so does every resolution. */
  public long version() {
    return version;
  }

  public ManagerDefinition manager() {
    return manager;
  }

  public Users users() {
    return users;
  }

  public Authorities authorities() {
    return authorities;
  }

  /** The names of the topic objects that have this string, with or without a closing slash. */
  public List<String> topicsAt(String topicString) {
    return topics.namesAt(topicString);
  }

  public Channels channels() {
    return channels;
  }

  public GroupCatalog group() {
    return group;
  }

  /** The private queue of this name, or else the shared one. */
  public @Nullable QueueDefinition find(String name) {
    QueueDefinition own = queues.find(name);
    return own != null ? own : group.findShared(name);
  }

  /** The private definition of this name and then the group's, where they exist. */
  public List<QueueDefinition> findAll(String name) {
    return Stream.concat(Stream.ofNullable(queues.find(name)), Stream.ofNullable(group.find(name)))
        .toList();
  }

  /** A live view of the private queues, in no order. */
  public Collection<QueueDefinition> queues() {
    return queues.all();
  }

  public TopicObjects topics() {
    return topics;
  }

  /** The SYSTEM.DEFAULT queue from which a new queue of this kind inherits. */
  public QueueDefinition template(ObjectKind queueKind) {
    return queues.template(queueKind);
  }

  /** What DEFINE QLOCAL with no attributes would define. Throws 2152 for an illegal name. */
  public QueueDefinition defaultLocal(String name) {
    return new QueueDefinition(ObjectKind.QLOCAL, name, template(ObjectKind.QLOCAL).attributes());
  }

  /** Follows the name to where its messages go, or throws the reason why it leads nowhere. */
  public Resolution resolve(Mqor object) {
    return Resolver.resolve(this, object, true);
  }

  /**
   * Where a name that leads through the group's transmission queue sends the messages that are too
   * long for that queue. Null if there can be none, or they have no other route.
   */
  public @Nullable Resolution detour(Mqor object) {
    QueueDefinition transmit = group.transmitQueue();
    if (transmit == null || transmit.maxMessageBytes() >= manager.maxMessageBytes()) {
      return null;
    }
    try {
      return resolve(object).intraGroup() ? Resolver.resolve(this, object, false) : null;
    } catch (MqException noRoute) {
      return null;
    }
  }

  /** The group's members, in whatever state. */
  public void setMembers(Set<String> names) {
    if (group.setMembers(names)) {
      version++;
    }
  }

  /** Adds or replaces a queue, a topic, a channel or the queue manager's attributes. */
  public void define(Definition definition) {
    version++;
    if (definition instanceof QueueDefinition queue && queue.disposition().keptByGroup()) {
      group.require(queue.toString());
      group.stored().put(queue.name(), queue::writeTo);
      applyGroupChange(queue.name(), queue);
    } else if (definition instanceof QueueDefinition queue) {
      QueueDefinition before = queues.define(queue);
      observer.changed(before, queue);
    } else if (definition instanceof ChannelDefinition channel) {
      channels.define(channel);
    } else if (definition instanceof TopicDefinition topic) {
      topics.define(topic);
    } else {
      storedManager.put("", definition::writeTo);
      manager = (ManagerDefinition) definition;
      users.grantAnonymous(manager.grantsAnonymous());
    }
  }

  /** Deletes the queue that {@link #find} gives, if there is one. */
  public void delete(String name) {
    QueueDefinition queue = find(name);
    if (queue != null) {
      delete(queue);
    }
  }

  /** Deletes a queue that is defined. */
  public void delete(QueueDefinition queue) {
    String name = queue.name();
    if (queue.disposition().keptByGroup()) {
      group.stored().remove(name);
      applyGroupChange(name, null);
      return;
    }
    version++;
    queues.delete(queue);
    observer.changed(queue, null);
  }

  /**
   * Makes this a member's catalog, whose group is away until {@link #groupLoaded}. Call it once.
   */
  public void joinGroup(String groupName, SharedDefinitions sink) {
    group.join(groupName, sink);
  }

  /** Applies a value that the group holds, or with null its removal. Only copies are written. */
  public void mirror(String key, byte @Nullable [] value) {
    String name = group.stored().nameOf(key);
    if (name != null) {
      applyGroupChange(
          name,
          value == null
              ? null
              : (QueueDefinition)
                  StoredValues.decode(key, new Decoder(value), Definition::readFrom));
    }
  }

  /** All of the group's definitions have been mirrored. */
  public void groupLoaded() {
    version++;
    group.setAway(false);
    Set<String> names = new TreeSet<>();
    queues.all().forEach(queue -> names.add(queue.name()));
    group.queues().forEach(queue -> names.add(queue.name()));
    names.forEach(this::followMaster);
  }

  /** Forgets the group's definitions until they are mirrored again. Copies stay. */
  public void groupLost() {
    version++;
    group.setAway(true);
    List.copyOf(group.queues()).forEach(queue -> applyGroupChange(queue.name(), null));
  }

  /** Deletes a topic object that is defined. */
  public void deleteTopic(String name) {
    version++;
    topics.delete(name);
  }

  /** Whether the name is blank, this queue manager's or its group's. */
  public boolean isOwnName(String queueManagerName) {
    return queueManagerName.isEmpty()
        || queueManagerName.equals(manager.name())
        || queueManagerName.equals(group.name());
  }

  private void applyGroupChange(String name, @Nullable QueueDefinition definition) {
    version++;
    QueueDefinition before = group.findShared(name);
    group.set(name, definition);
    QueueDefinition after = group.findShared(name);
    if (before != null && after != null && before.kind() != after.kind()) {
      observer.changed(before, null);
      observer.changed(null, after);
    } else if (before != null || after != null) {
      observer.changed(before, after);
    }
    if (!group.isAway()) {
      followMaster(name);
    }
  }

  /** Makes, refreshes or drops the copy. A QMGR queue of the name stays, as does any message. */
  private void followMaster(String name) {
    QueueDefinition master = group.findMaster(name);
    QueueDefinition copy = queues.find(name);
    if (copy != null && copy.disposition() != Disposition.COPY) {
      return;
    }
    if (copy != null && (master == null || master.kind() != copy.kind())) {
      if (copy.type() == QueueType.LOCAL && observer.holdsMessages(copy)) {
        return;
      }
      delete(copy);
    }
    if (master != null && !master.asCopy().equals(copy)) {
      define(master.asCopy());
    }
  }

  boolean isAmbiguous(String name) {
    return queues.find(name) != null && group.findShared(name) != null;
  }
}
