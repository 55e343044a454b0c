package io.coveymq.catalog;

import io.coveymq.journal.Store;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The topics' definitions, by name and by topic string. */
public final class TopicObjects {
  private final StoredValues stored;
  private final Map<String, TopicDefinition> definitions;

  /** Null after a change. */
  private @Nullable Map<String, List<String>> namesByString;

  TopicObjects(Store store, Map<String, byte[]> recoveredValues) {
    stored = new StoredValues(store, "topic");
    definitions = stored.read(recoveredValues, in -> (TopicDefinition) Definition.readFrom(in));
  }

  public @Nullable TopicDefinition find(String name) {
    return definitions.get(name);
  }

  /** A live view, in no order. */
  public Collection<TopicDefinition> all() {
    return Collections.unmodifiableCollection(definitions.values());
  }

  List<String> namesAt(String topicString) {
    if (namesByString == null) {
      namesByString =
          definitions.values().stream()
              .collect(
                  Collectors.groupingBy(
                      topic -> topic.topicString().replaceFirst("/$", ""),
                      Collectors.mapping(Definition::name, Collectors.toList())));
    }
    return namesByString.getOrDefault(topicString, List.of());
  }

  void define(TopicDefinition topic) {
    stored.put(topic.name(), topic::writeTo);
    definitions.put(topic.name(), topic);
    namesByString = null;
  }

  void delete(String name) {
    stored.remove(name);
    definitions.remove(name);
    namesByString = null;
  }
}
