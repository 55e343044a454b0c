package io.coveymq.mqsc;

import static io.coveymq.catalog.Authority.BROWSE;
import static io.coveymq.catalog.Authority.CHG;
import static io.coveymq.catalog.Authority.CLR;
import static io.coveymq.catalog.Authority.CONNECT;
import static io.coveymq.catalog.Authority.CRT;
import static io.coveymq.catalog.Authority.CTRL;
import static io.coveymq.catalog.Authority.DLT;
import static io.coveymq.catalog.Authority.DSP;
import static io.coveymq.catalog.Authority.GET;
import static io.coveymq.catalog.Authority.PUB;
import static io.coveymq.catalog.Authority.PUT;
import static io.coveymq.catalog.Authority.SETID;
import static io.coveymq.catalog.Authority.SUB;
import static io.coveymq.catalog.Authority.XA;

import io.coveymq.catalog.Authorities;
import io.coveymq.catalog.Authority;
import io.coveymq.catalog.Profile;
import io.coveymq.mqi.Names;
import io.coveymq.mqsc.Action.Reply;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** SET, DELETE and DISPLAY of authority records. */
final class AuthorityCommands {
  private static final List<String> TYPES = List.of("QMGR", "QUEUE", "TOPIC");
  private static final List<String> FOREIGN_TYPES =
      List.of(
          "AUTHINFO",
          "CHANNEL",
          "CLNTCONN",
          "COMMINFO",
          "LISTENER",
          "NAMELIST",
          "PROCESS",
          "RQMNAME",
          "SERVICE");

  /** Each word of AUTHADD and AUTHRMV, and what it stands for. */
  private static final Map<String, Set<Authority>> WORDS = new HashMap<>();

  static {
    for (Authority authority : Authority.values()) {
      WORDS.put(authority.name(), Set.of(authority));
    }
    WORDS.put("ALLMQI", Set.of(CONNECT, PUT, GET, BROWSE, PUB, SUB, SETID, XA));
    WORDS.put("ALLADM", Set.of(DSP, CHG, CLR, DLT, CTRL));
    WORDS.put("ALL", EnumSet.complementOf(EnumSet.of(CRT)));
    WORDS.put("SETALL", Set.of(SETID));
    // These allow calls that Covey does not have.
    Stream.of("NONE", "INQ", "SET", "PASSID", "PASSALL", "ALTUSR", "CTRLX", "RESUME")
        .forEach(word -> WORDS.put(word, Set.of()));
  }

  private AuthorityCommands() {}

  static Action set(Command command) {
    Set<Authority> added = authorities(command, "AUTHADD");
    Parameter removal = command.peek("AUTHRMV");
    if (removal != null && removal.values().contains("RESUME") && !added.contains(SUB)) {
      command.refuse("SUB allows resuming a subscription too; remove SUB, not RESUME");
    }
    Set<Authority> removed = authorities(command, "AUTHRMV");
    if (removal != null && removal.values().contains("ALL")) {
      removed.add(CRT);
    }
    return change(
        command,
        (authorities, key) -> {
          Set<Authority> held = EnumSet.noneOf(Authority.class);
          held.addAll(Objects.requireNonNullElse(authorities.find(key), Set.of()));
          held.removeAll(removed);
          held.addAll(added);
          authorities.set(key, held);
          return "is now AUTHLIST(" + list(held) + ")";
        });
  }

  static Action delete(Command command) {
    boolean mayBeMissing = command.ignoresState();
    return change(
        command,
        (authorities, key) -> {
          if (authorities.find(key) != null) {
            authorities.delete(key);
          } else if (!mayBeMissing) {
            throw ObjectCommands.missing("AUTHREC", key.profile().name());
          }
          return "deleted";
        });
  }

  static Action display(Command command) {
    command.object().checkBare();
    Map<String, String> wanted = new HashMap<>();
    for (String column : List.of("PROFILE", "PRINCIPAL", "OBJTYPE")) {
      String value = command.isBare(column) ? null : command.value(column);
      if (value != null) {
        wanted.put(column, value.stripTrailing());
      }
    }
    var listing =
        new Listing(command, List.of("PROFILE", "OBJTYPE", "PRINCIPAL", "AUTHLIST"), List.of());
    return (catalog, operations) ->
        listing.reply(
            catalog.authorities().keys().stream()
                .map(key -> row(key, catalog.authorities()))
                .filter(row -> row.entrySet().containsAll(wanted.entrySet()))
                .toList());
  }

  /** Lets a new user connect, and the first one do everything, so that nobody is locked out. */
  static void welcome(Authorities authorities, String user, boolean first) {
    Set<Authority> all = EnumSet.allOf(Authority.class);
    authorities.set(new Authorities.Key(user, Profile.MANAGER), first ? all : Set.of(CONNECT));
    if (first) {
      authorities.set(new Authorities.Key(user, Profile.queue("**")), all);
      authorities.set(new Authorities.Key(user, Profile.topic("**")), all);
    }
  }

  private static Action change(
      Command command, BiFunction<Authorities, Authorities.Key, String> change) {
    command.object().checkBare();
    String type =
        command.choice("OBJTYPE", Stream.concat(TYPES.stream(), FOREIGN_TYPES.stream()).toList());
    String name = command.value("PROFILE");
    String principal = command.value("PRINCIPAL");
    if (command.take("GROUP") != null) {
      command.refuse("Covey has no groups of users; name each user as a PRINCIPAL");
      return ForeignCommands.NOTHING;
    }
    if (type == null || principal == null || (name == null && !type.equals("QMGR"))) {
      throw Command.error("AUTHREC needs OBJTYPE, PRINCIPAL and, except for QMGR, PROFILE");
    }
    if (FOREIGN_TYPES.contains(type)) {
      command.finish();
      command.ignoreAll();
      return ForeignCommands.NOTHING;
    }
    String user = principal.stripTrailing();
    Profile profile =
        name == null || type.equals("QMGR")
            ? Profile.MANAGER
            : new Profile(Profile.Type.valueOf(type), name.stripTrailing()).checked();
    return (catalog, operations) -> {
      if (!user.isEmpty()) {
        UserCommands.require(catalog, user);
      }
      String outcome = change.apply(catalog.authorities(), new Authorities.Key(user, profile));
      return new Reply(profile + " PRINCIPAL(" + Names.quote(user) + ") " + outcome);
    };
  }

  private static Set<Authority> authorities(Command command, String keyword) {
    Parameter given = command.take(keyword);
    Set<Authority> authorities = EnumSet.noneOf(Authority.class);
    for (String word : given == null ? List.<String>of() : given.values()) {
      Set<Authority> meant = WORDS.get(word);
      if (meant == null) {
        throw Command.unknown("authority", word, WORDS.keySet());
      }
      authorities.addAll(meant);
    }
    return authorities;
  }

  private static Map<String, String> row(Authorities.Key key, Authorities authorities) {
    Map<String, String> row = new LinkedHashMap<>();
    row.put("PROFILE", key.profile().name());
    row.put("OBJTYPE", key.profile().type().name());
    row.put("PRINCIPAL", key.principal());
    row.put("AUTHLIST", list(Objects.requireNonNull(authorities.find(key))));
    return row;
  }

  private static String list(Set<Authority> authorities) {
    return authorities.isEmpty()
        ? "NONE"
        : authorities.stream().map(Enum::name).sorted().collect(Collectors.joining(","));
  }
}
