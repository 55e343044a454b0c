package io.coveymq.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.jline.reader.LineReaderBuilder;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;

class UserTest extends ToolFixture {
  @Test
  void theOwnerOfTheDirectoryManagesUsersWithoutSigningOn() throws IOException {
    put("Q", "x");
    String password = "it's') REPLACE +";
    Path file = Files.writeString(scratch.resolve("password"), password + "\r\n");
    assertThat(covey("user", "add", "admin", "--certificate").out()).contains("every authority");
    assertThat(piped(password, "user", "add", "o'hara", "--new-password-file=-").status()).isZero();

    assertThat(covey("user", "list").out()).isEqualTo("admin\no'hara\n");
    String[] get = {"get", "Q", "--user=o'hara", "--password-file=" + file};
    String refusal = covey(get).err();
    assertThat(refusal).contains("lacks GET");
    assertThat(piped(refusal.substring(refusal.indexOf("SET AUTHREC")), "mqsc").status()).isZero();
    assertThat(covey(get).out()).isEqualTo("x\n");
    assertThat(covey("user", "add", "admin", "--certificate").err()).contains("--replace");
    assertThat(covey("user", "remove", "o'hara").status()).isZero();
    assertThat(piped("DISPLAY USER(*)", "mqsc").out()).contains("1 found");
  }

  @Test
  void aNewDataDirectoryIsItsOwnersAlone() throws IOException {
    put("Q", "x");
    assertThat(Files.getPosixFilePermissions(data()))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
  }

  @Test
  void aWrongCallDefinesNobody() {
    assertThat(covey("user", "add", "ann").err()).contains("COVEY_NEW_PASSWORD");
    assertThat(covey("user", "add", "a\nb", "--certificate").err()).contains("control character");
    assertThat(covey("user", "drop", "ann").status()).isEqualTo(2);
    assertThat(data()).doesNotExist();
  }

  @Test
  void thePromptJoinsContinuedLinesAndKeepsPasswordsOutOfItsHistory() throws IOException {
    String typed =
        "DEFINE QL(A) +\nREPLACE\n\nDEFINE US+\nER(B) PA+\nSSWORD('hunter2')\nend\nNEVER\n";
    Path history = scratch.resolve("history");
    List<String> commands = new ArrayList<>();
    var keys = new ByteArrayInputStream(typed.getBytes(StandardCharsets.UTF_8));

    try (var screen = new DumbTerminal(keys, new ByteArrayOutputStream())) {
      Prompt.converse(LineReaderBuilder.builder().terminal(screen), history, commands::add);
    }

    assertThat(commands).hasSize(2).startsWith("DEFINE QL(A) +\nREPLACE");
    assertThat(history).content().contains("DEFINE QL(A)").doesNotContain("hunter2");
  }
}
