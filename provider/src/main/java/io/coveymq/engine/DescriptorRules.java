package io.coveymq.engine;

import io.coveymq.mqi.Limits;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Mqmd;
import io.coveymq.mqi.Reason;

/** What a message's descriptor must satisfy, whatever its destination. */
final class DescriptorRules {
  private DescriptorRules() {}

  static void check(Mqmd descriptor) {
    int priority = descriptor.priority();
    if (priority < Mqmd.PRIORITY_AS_QUEUE_DEFINITION || priority > Limits.HIGHEST_PRIORITY) {
      throw new MqException(Reason.PRIORITY_ERROR, "priority " + priority + " is not 0 to 9");
    }
    if (descriptor.expiresAtMillis() < 0) {
      throw new MqException(Reason.EXPIRY_ERROR, "the expiry time is negative");
    }
    boolean needsReply =
        (descriptor.report() & DueReports.Kind.ANY) != 0
            || descriptor.messageType() == Mqmd.REQUEST;
    if (needsReply && descriptor.replyTo() == null) {
      throw new MqException(
          Reason.MISSING_REPLY_TO_Q,
          "a request, or a message that asks for reports, needs a reply-to queue");
    }
  }
}
