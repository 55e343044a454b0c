package io.coveymq.jms.message;

import io.coveymq.mqi.MqMessage;
import io.coveymq.mqi.Reason;
import io.coveymq.mqi.Received;
import io.coveymq.mqi.Utf8;
import jakarta.jms.MessageNotWriteableException;
import jakarta.jms.TextMessage;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A body of text, which travels as UTF-8. Null text has a format of its own. */
final class CoveyTextMessage extends CoveyMessage implements TextMessage {
  private @Nullable String text;

  CoveyTextMessage(@Nullable Received received, @Nullable String text) {
    super(received);
    this.text = text;
  }

  @Override
  public @Nullable String getText() {
    MqMessage stored = stored();
    if (text == null && stored != null && stored.descriptor().format().equals(Formats.TEXT)) {
      text = stored.text();
    }
    return text;
  }

  @Override
  public void setText(@Nullable String text) throws MessageNotWriteableException {
    checkBodyWritable();
    this.text = text;
  }

  @Override
  String format(Draft draft) {
    MqMessage stored = stored();
    if (stored != null) {
      return stored.descriptor().format();
    }
    return text == null ? Formats.NULL_TEXT : Formats.TEXT;
  }

  @Override
  ByteBuffer encodeBody() {
    return text == null
        ? super.encodeBody()
        : ByteBuffer.wrap(Utf8.encode(text, "the body", Reason.MD_ERROR));
  }

  @Override
  @Nullable Object body() {
    return getText();
  }

  @Override
  void resetBody() {
    text = null;
  }
}
