package io.coveymq.jms.destination;

import io.coveymq.mqi.AccountingToken;
import io.coveymq.mqi.Limits;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.MqId;
import io.coveymq.mqi.Mqmd;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Mqpmr;
import io.coveymq.mqi.Names;
import io.coveymq.mqi.Reason;
import io.coveymq.mqi.Spelling;
import io.coveymq.mqi.Utf8;
import jakarta.jms.DeliveryMode;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;

/** The options that may follow a name, and how each value is read. */
final class MemberOptions {
  static final String HEX_PREFIX = "ID:";

  /** IBM's options for conversions and client behaviour that Covey has no need to vary. */
  private static final List<String> WITHOUT_EFFECT =
      List.of(
          "brokerVersion",
          "CCSID",
          "encoding",
          "failIfQuiesce",
          "mdMessageContext",
          "mdReadEnabled",
          "mdWriteEnabled",
          "messageBody",
          "putAsyncAllowed",
          "readAheadAllowed",
          "readAheadClosePolicy",
          "receiveCCSID",
          "receiveConversion",
          "replyToStyle",
          "targetClient");

  private static final Map<String, BiFunction<Member, String, Member>> READERS = readers();

  private MemberOptions() {}

  /** Reads the text after a name's question mark. */
  static Member read(Mqor object, String query) {
    Member member = Member.of(object);
    Set<String> given = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String option : query.split("&", -1)) {
      if (option.isBlank()) {
        continue;
      }
      int equals = option.indexOf('=');
      String name = (equals < 0 ? option : option.substring(0, equals)).trim();
      BiFunction<Member, String, Member> reader = READERS.get(name);
      if (reader == null) {
        throw refusal(
            object,
            name,
            "is unknown; did you mean " + Spelling.nearest(name, READERS.keySet()) + "?");
      }
      if (equals < 0) {
        throw refusal(object, name, "needs '=' and a value");
      }
      if (!given.add(name)) {
        throw refusal(object, name, "is given twice");
      }
      String value = Escapes.decode(option.substring(equals + 1).trim());
      try {
        member = reader.apply(member, value);
      } catch (IllegalArgumentException e) {
        throw refusal(object, name, "has the value " + Names.quote(value) + "; " + e.getMessage());
      }
    }
    return member;
  }

  /** Keeps out of a built list the one value that its name could not give back. */
  static void checkFeedback(Mqpmr overrides) {
    Integer feedback = overrides.feedback();
    if (feedback != null) {
      Mqmd.checkFeedback(feedback);
    }
  }

  private static Map<String, BiFunction<Member, String, Member>> readers() {
    Map<String, BiFunction<Member, String, Member>> readers =
        new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    readers.put(
        "msgId",
        (member, value) ->
            member.with(member.overrides().withMessageId(MqId.of(bytes(value, MqId.LENGTH)))));
    readers.put(
        "correlId",
        (member, value) -> member.with(member.overrides().withCorrelationId(MqId.of(value))));
    readers.put(
        "groupId", (member, value) -> member.with(member.overrides().withGroupId(MqId.of(value))));
    readers.put(
        "feedback",
        (member, value) ->
            member.with(
                member.overrides().withFeedback((int) number(value, 0, Limits.HIGHEST_FEEDBACK))));
    readers.put("accountingToken", MemberOptions::readAccountingToken);
    readers.put("delivery", MemberOptions::readDelivery);
    readers.put("persistence", MemberOptions::readPersistence);
    readers.put("priority", MemberOptions::readPriority);
    readers.put("expiry", MemberOptions::readExpiry);
    WITHOUT_EFFECT.forEach(name -> readers.put(name, (member, value) -> member));
    return readers;
  }

  private static Member readAccountingToken(Member member, String value) {
    var token = AccountingToken.of(bytes(value, AccountingToken.LENGTH));
    return member.with(member.overrides().withAccountingToken(token));
  }

  private static Member readDelivery(Member member, String value) {
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "all" -> member.with(Delivery.ALL);
      case "each" -> member.with(Delivery.EACH);
      default -> throw new IllegalArgumentException("use all or each");
    };
  }

  private static Member readPersistence(Member member, String value) {
    int mode =
        switch (value) {
          case "1" -> DeliveryMode.NON_PERSISTENT;
          case "2" -> DeliveryMode.PERSISTENT;
          case "-1" -> HeaderOptions.AS_QUEUE;
          case "-2" -> HeaderOptions.AS_APPLICATION;
          default ->
              throw new IllegalArgumentException(
                  "use 1 (non-persistent), 2 (persistent), -1 (the queue's) or -2 (the sender's)");
        };
    HeaderOptions old = member.headerOptions();
    return member.with(new HeaderOptions(mode, old.priority(), old.expiryMillis()));
  }

  private static Member readPriority(Member member, String value) {
    int priority = (int) number(value, HeaderOptions.AS_APPLICATION, Limits.HIGHEST_PRIORITY);
    HeaderOptions old = member.headerOptions();
    return member.with(new HeaderOptions(old.persistence(), priority, old.expiryMillis()));
  }

  private static Member readExpiry(Member member, String value) {
    long given = number(value, HeaderOptions.AS_APPLICATION, Long.MAX_VALUE);
    // A descriptor writes "unlimited" as -1, and programs carry that over into URIs.
    long millis = given == -1 ? 0 : given;
    HeaderOptions old = member.headerOptions();
    return member.with(new HeaderOptions(old.persistence(), old.priority(), millis));
  }

  private static long number(String value, long lowest, long highest) {
    try {
      long number = Long.parseLong(value);
      if (number >= lowest && number <= highest) {
        return number;
      }
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("use a whole number", e);
    }
    throw new IllegalArgumentException("use a number from " + lowest + " to " + highest);
  }

  private static byte[] bytes(String value, int limit) {
    byte[] bytes =
        value.startsWith(HEX_PREFIX)
            ? HexFormat.of().parseHex(value, HEX_PREFIX.length(), value.length())
            : Utf8.encode(value, "the option's value", Reason.OBJECT_NAME_ERROR);
    if (bytes.length > limit) {
      throw new IllegalArgumentException(
          "it has " + bytes.length + " bytes, and " + limit + " fit");
    }
    return bytes;
  }

  private static MqException refusal(Mqor object, String option, String problem) {
    return new MqException(
        Reason.OBJECT_NAME_ERROR,
        "option " + Names.quote(option) + " of " + Names.quote(object.toString()) + " " + problem);
  }
}
