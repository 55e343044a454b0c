package io.coveymq.catalog;

import io.coveymq.mqi.Decoder;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Names;
import io.coveymq.mqi.Reason;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The authority records. The empty principal stands for anonymous connections. The catalog's owner
 * makes the calls, except that any thread may ask for a record.
 */
public final class Authorities {
  private final StoredValues stored;
  private final Map<Key, Set<Authority>> records = new ConcurrentHashMap<>();
  private final Map<String, SortedSet<Profile>> genericProfiles = new HashMap<>();
  private long version;

  /** Whose record it is, and what it is about. */
  public record Key(String principal, Profile profile) {
    private String storedName() {
      return profile.type() + " " + profile.name() + " " + principal;
    }
  }

  Authorities(StoredValues stored, Map<String, byte[]> recoveredValues) {
    this.stored = stored;
    stored
        .read(recoveredValues, Authorities::read)
        .values()
        .forEach(entry -> index(entry.getKey(), entry.getValue()));
  }

  /** The refusal, with the command that would lift it. */
  public static MqException refusal(String principal, Authority needed, Profile object) {
    return new MqException(
        Reason.NOT_AUTHORIZED,
        "%s lacks %s authority; an administrator grants it with SET AUTHREC %s PRINCIPAL(%s) AUTHADD(%2$s)"
            .formatted(
                principal.isEmpty() ? "an anonymous connection" : "user " + Names.quote(principal),
                needed,
                object,
                "'" + principal.replace("'", "''") + "'"));
  }

  /** Rises with every change. */
  public long version() {
    return version;
  }

  /** What the principal's most specific profile for the object grants. */
  public Set<Authority> granted(String principal, Profile object) {
    Set<Authority> exact = find(new Key(principal, object));
    if (exact != null) {
      return exact;
    }
    for (Profile generic : genericProfiles.getOrDefault(principal, Collections.emptySortedSet())) {
      if (generic.type() == object.type() && generic.covers(object.name())) {
        return records.getOrDefault(new Key(principal, generic), Set.of());
      }
    }
    return Set.of();
  }

  public @Nullable Set<Authority> find(Key key) {
    return records.get(key);
  }

  /** By principal and type, and then with the most specific first. */
  public List<Key> keys() {
    return records.keySet().stream()
        .sorted(
            Comparator.comparing(Key::principal)
                .thenComparing(key -> key.profile().type())
                .thenComparing(Key::profile))
        .toList();
  }

  /** An empty record is kept, since it overrides the more generic ones. */
  public void set(Key key, Set<Authority> authorities) {
    stored.put(
        key.storedName(),
        out -> {
          out.putString(key.principal()).putString(key.profile().type().name());
          out.putString(key.profile().name()).putInt(authorities.size());
          authorities.stream().sorted().forEach(authority -> out.putString(authority.name()));
        });
    index(key, authorities);
  }

  public void delete(Key key) {
    version++;
    stored.remove(key.storedName());
    records.remove(key);
    if (key.profile().isGeneric()) {
      genericsOf(key).remove(key.profile());
    }
  }

  private void index(Key key, Set<Authority> authorities) {
    version++;
    records.put(key, Set.copyOf(authorities));
    if (key.profile().isGeneric()) {
      genericsOf(key).add(key.profile());
    }
  }

  private SortedSet<Profile> genericsOf(Key key) {
    return genericProfiles.computeIfAbsent(key.principal(), principal -> new TreeSet<>());
  }

  private static Map.Entry<Key, Set<Authority>> read(Decoder in) {
    var key =
        new Key(in.getString(), new Profile(Profile.Type.valueOf(in.getString()), in.getString()));
    Set<Authority> authorities = EnumSet.noneOf(Authority.class);
    for (int left = in.getCount(); left > 0; left--) {
      authorities.add(Authority.valueOf(in.getString()));
    }
    return Map.entry(key, authorities);
  }
}
