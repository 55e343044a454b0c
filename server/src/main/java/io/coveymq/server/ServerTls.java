package io.coveymq.server;

import io.coveymq.wire.Tls;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The server's options for TLS. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ServerTls {
  private static final String KEYS_VARIABLE = "COVEY_KEY_STORE_PASSWORD";
  private static final String TRUST_VARIABLE = "COVEY_TRUST_STORE_PASSWORD";

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--key-store",
      paramLabel = "FILE",
      description = "Serve TLS only, with the key in this PKCS12 or JKS file.")
  private @Nullable Path keyStore;

  @Option(
      names = "--key-store-password-file",
      paramLabel = "FILE",
      description = "Default: the password in " + KEYS_VARIABLE + ".")
  private @Nullable Path keyStorePassword;

  @Option(
      names = "--trust-store",
      paramLabel = "FILE",
      description = "Require of each client a certificate that this store vouches for.")
  private @Nullable Path trustStore;

  @Option(
      names = "--trust-store-password-file",
      paramLabel = "FILE",
      description = "Default: the password in " + TRUST_VARIABLE + ".")
  private @Nullable Path trustStorePassword;

  @Option(names = "--optional-certificates", description = "Also admit clients that show none.")
  private boolean optional;

  boolean isOn() {
    return keyStore != null;
  }

  /** Null without TLS. */
  @Nullable Tls load(Terminal terminal) {
    if (trustStore == null && (optional || trustStorePassword != null)) {
      throw new ParameterException(command.commandLine(), "client certificates need --trust-store");
    }
    if (keyStore == null) {
      if (trustStore != null || keyStorePassword != null) {
        throw new ParameterException(command.commandLine(), "TLS needs --key-store");
      }
      return null;
    }
    var keys = new Tls.Store(keyStore, terminal.password(keyStorePassword, KEYS_VARIABLE));
    if (keys.password() == null) {
      throw new ParameterException(
          command.commandLine(),
          "--key-store needs a password: set "
              + KEYS_VARIABLE
              + ", or give --key-store-password-file");
    }
    if (trustStore == null) {
      return Tls.load(keys, null, Tls.PeerCheck.LEAST);
    }
    var trusted = new Tls.Store(trustStore, terminal.password(trustStorePassword, TRUST_VARIABLE));
    return Tls.load(keys, trusted, optional ? Tls.PeerCheck.OPTIONAL : Tls.PeerCheck.FULL);
  }
}
