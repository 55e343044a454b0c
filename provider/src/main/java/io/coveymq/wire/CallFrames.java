package io.coveymq.wire;

import io.coveymq.mqi.CloseOption;
import io.coveymq.mqi.ConnectionTag;
import io.coveymq.mqi.Decoder;
import io.coveymq.mqi.Encoder;
import io.coveymq.mqi.Limits;
import io.coveymq.mqi.MqException;
import io.coveymq.mqi.Mqod;
import io.coveymq.mqi.Mqor;
import io.coveymq.mqi.Mqpmr;
import io.coveymq.mqi.ObjectType;
import io.coveymq.mqi.OpenOption;
import io.coveymq.mqi.Source;
import io.coveymq.protocol.BranchId;
import io.coveymq.protocol.Call;
import io.coveymq.protocol.Request;
import io.coveymq.protocol.Shipment;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** The frames that a client sends. A row's position is its tag, so new rows go at the end. */
final class CallFrames {
  private static final List<ObjectType> OBJECT_TYPES = List.of(ObjectType.values());
  private static final List<OpenOption> OPEN_OPTIONS = List.of(OpenOption.values());
  private static final List<CloseOption> CLOSE_OPTIONS = List.of(CloseOption.values());
  private static final List<ConnectionTag.Kind> TAG_KINDS = List.of(ConnectionTag.Kind.values());
  private static final List<Request.XaVerb> XA_VERBS = List.of(Request.XaVerb.values());

  private static final FrameTable<Request> REQUESTS =
      new FrameTable<Request>("request")
          .row(
              Request.Connect.class,
              (connect, out) ->
                  writeUuid(connect.connectionId(), out)
                      .putString(connect.user())
                      .putString(connect.password())
                      .putBoolean(connect.autoCreate()),
              in ->
                  new Request.Connect(
                      readUuid(in), in.getString(), in.getString(), in.getBoolean()))
          .row(new Request.Disconnect())
          .row(new Request.Ping())
          .row(
              Request.SetClientId.class,
              (set, out) -> out.putString(set.clientId()),
              in -> new Request.SetClientId(in.getString()))
          .row(
              Request.CreateTemporary.class,
              (create, out) -> create.object().writeTo(out),
              in -> new Request.CreateTemporary(Mqor.readFrom(in)))
          .row(
              Request.DeleteTemporary.class,
              (delete, out) -> delete.object().writeTo(out),
              in -> new Request.DeleteTemporary(Mqor.readFrom(in)))
          .row(
              Request.Unsubscribe.class,
              (unsubscribe, out) -> out.putString(unsubscribe.subscriptionName()),
              in -> new Request.Unsubscribe(in.getString()))
          .row(
              Request.Command.class,
              (command, out) -> out.putString(command.script()),
              in -> new Request.Command(in.getString()))
          .row(new Request.CloseSession())
          .row(new Request.AskOutcome())
          .row(Request.Open.class, CallFrames::writeOpen, CallFrames::readOpen)
          .row(
              Request.Close.class,
              (close, out) ->
                  out.putInt(close.handle()).putByte(CLOSE_OPTIONS.indexOf(close.option())),
              in -> new Request.Close(in.getInt(), in.getEnum(CLOSE_OPTIONS)))
          .row(Request.Put.class, CallFrames::writePut, CallFrames::readPut)
          .row(
              Request.Consume.class,
              (consume, out) ->
                  writeSource(
                      consume.source(), out.putInt(consume.handle()).putInt(consume.object())),
              in -> new Request.Consume(in.getInt(), in.getInt(), readSource(in)))
          .row(
              Request.Want.class,
              (want, out) -> out.putInt(want.handle()),
              in -> new Request.Want(in.getInt()))
          .row(
              Request.Take.class,
              (take, out) -> out.putInt(take.handle()).putBoolean(take.syncpoint()),
              in -> new Request.Take(in.getInt(), in.getBoolean()))
          .row(
              Request.Skip.class,
              (skip, out) -> out.putInt(skip.handle()),
              in -> new Request.Skip(in.getInt()))
          .row(
              Request.Returned.class,
              (returned, out) -> out.putInt(returned.handle()),
              in -> new Request.Returned(in.getInt()))
          .row(
              Request.OpenBrowser.class,
              (open, out) ->
                  writeSource(open.source(), out.putInt(open.handle()).putInt(open.object())),
              in -> new Request.OpenBrowser(in.getInt(), in.getInt(), readSource(in)))
          .row(
              Request.Browse.class,
              (browse, out) -> out.putInt(browse.handle()),
              in -> new Request.Browse(in.getInt()))
          .row(
              Request.Commit.class,
              (commit, out) -> out.putBoolean(commit.keepsOutcome()),
              in -> new Request.Commit(in.getBoolean()))
          .row(
              Request.Backout.class,
              (backout, out) -> out.putString(backout.cause()),
              in -> new Request.Backout(in.getString()))
          .row(
              Request.Xa.class,
              (xa, out) -> {
                xa.branch().writeTo(out.putByte(XA_VERBS.indexOf(xa.verb())));
                out.putInt(xa.flags()).putInt(xa.timeoutSeconds());
              },
              in ->
                  new Request.Xa(
                      in.getEnum(XA_VERBS), BranchId.readFrom(in), in.getInt(), in.getInt()))
          .row(new Request.XaRecover())
          .row(
              Request.HoldTag.class,
              (hold, out) ->
                  out.putString(hold.tag().text()).putByte(TAG_KINDS.indexOf(hold.tag().kind())),
              CallFrames::readHoldTag)
          .row(new Request.Bound())
          .row(
              Request.OpenChannel.class,
              (open, out) ->
                  writeUuid(
                      open.senderStoreId(),
                      out.putString(open.channel()).putString(open.senderName())),
              in -> new Request.OpenChannel(in.getString(), in.getString(), readUuid(in)))
          .row(
              Request.Transfer.class,
              (transfer, out) ->
                  FrameTable.writeList(
                      transfer.shipments(),
                      out.putFixedLong(transfer.batchId()),
                      Shipment::writeTo),
              in ->
                  new Request.Transfer(
                      in.getFixedLong(),
                      FrameTable.readList(in, Limits.LIST_MEMBERS, Shipment::readFrom)));

  private CallFrames() {}

  static void write(Call call, FrameQueue frames) {
    Encoder out = frames.begin().putLong(call.id()).putInt(call.session());
    REQUESTS.write(call.request(), out.putBoolean(call.awaited()));
    if (call.request() instanceof Request.Put put) {
      frames.endWith(put.message());
    } else {
      frames.end();
    }
  }

  static Call read(Decoder in) {
    return FrameTable.whole(
        new Call(in.getLong(), in.getInt(), in.getBoolean(), REQUESTS.read(in)), in);
  }

  static Encoder writeUuid(UUID id, Encoder out) {
    return out.putFixedLong(id.getMostSignificantBits()).putFixedLong(id.getLeastSignificantBits());
  }

  static UUID readUuid(Decoder in) {
    return new UUID(in.getFixedLong(), in.getFixedLong());
  }

  private static Request.HoldTag readHoldTag(Decoder in) {
    try {
      return new Request.HoldTag(new ConnectionTag(in.getString(), in.getEnum(TAG_KINDS)));
    } catch (MqException e) {
      throw new IllegalArgumentException(e.detail(), e);
    }
  }

  private static void writeOpen(Request.Open open, Encoder out) {
    writeDescriptor(open.descriptor(), out.putInt(open.handle()));
    FrameTable.writeList(
        open.options(), out, (option, to) -> to.putByte(OPEN_OPTIONS.indexOf(option)));
  }

  private static Request.Open readOpen(Decoder in) {
    return new Request.Open(
        in.getInt(),
        readDescriptor(in),
        Set.copyOf(
            FrameTable.readList(in, OPEN_OPTIONS.size(), from -> from.getEnum(OPEN_OPTIONS))));
  }

  /** All but the message, which ends the frame. */
  private static void writePut(Request.Put put, Encoder out) {
    Mqod descriptor = put.descriptor();
    out.putInt(put.handle()).putBoolean(descriptor != null);
    if (descriptor != null) {
      writeDescriptor(descriptor, out);
    }
    FrameTable.writeList(put.overrides(), out, Mqpmr::writeTo);
    out.putBoolean(put.distinctIds()).putBoolean(put.syncpoint()).putBoolean(put.allOrNothing());
    out.putString(put.duplicateKey()).putBoolean(put.durableOnly());
  }

  private static Request.Put readPut(Decoder in) {
    int handle = in.getInt();
    Mqod descriptor = in.getBoolean() ? readDescriptor(in) : null;
    List<Mqpmr> overrides = FrameTable.readList(in, Limits.LIST_MEMBERS, Mqpmr::readFrom);
    boolean distinctIds = in.getBoolean();
    boolean syncpoint = in.getBoolean();
    boolean allOrNothing = in.getBoolean();
    String key = in.getString();
    boolean durableOnly = in.getBoolean();
    return new Request.Put(
        handle,
        descriptor,
        in.getBytes(),
        distinctIds,
        overrides,
        syncpoint,
        allOrNothing,
        key,
        durableOnly);
  }

  private static void writeDescriptor(Mqod descriptor, Encoder out) {
    out.putByte(OBJECT_TYPES.indexOf(descriptor.type()))
        .putString(descriptor.objectName())
        .putString(descriptor.queueManagerName())
        .putString(descriptor.dynamicQueueName());
    FrameTable.writeList(descriptor.records(), out, Mqor::writeTo);
  }

  private static Mqod readDescriptor(Decoder in) {
    return new Mqod(
        in.getEnum(OBJECT_TYPES),
        in.getString(),
        in.getString(),
        in.getString(),
        FrameTable.readList(in, Limits.LIST_MEMBERS, Mqor::readFrom));
  }

  private static void writeSource(Source source, Encoder out) {
    source.object().writeTo(out);
    out.putString(source.selector()).putString(source.subscriptionName());
    out.putBoolean(source.durable()).putBoolean(source.shared()).putBoolean(source.noLocal());
  }

  private static Source readSource(Decoder in) {
    return new Source(
        Mqor.readFrom(in),
        in.getString(),
        in.getString(),
        in.getBoolean(),
        in.getBoolean(),
        in.getBoolean());
  }
}
