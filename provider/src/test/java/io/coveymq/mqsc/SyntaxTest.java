package io.coveymq.mqsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import io.coveymq.mqi.CommandResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SyntaxTest extends Administered {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "DEFINE QLOCAL(Q) MAXDEPTH(12) DESCR('a b')",
        "\u00a0\nDEFINE\u00a0QLOCAL\u00a0(Q) MAX+\u00a0\n\u00a0DEPTH(12) DESCR('a b')",
        "\uFEFF* two files\n\uFEFFDEFINE QLOCAL(Q) MAXDEPTH(12) DESCR('a b')",
        "def ql(q) descr('a b') maxdepth(012)",
        "DEFINE,QLOCAL ( 'Q' ),,MAXDEPTH\t(12)\tDESCR('a b') ; ",
        "\uFEFF* © a comment\r\n\r\n  DEFINE QLOCAL(Q) +\r\n  MAXDEPTH(12) DESCR('a b')\r\n",
        "DEFINE QLOCAL(Q) MAX+ \n   DEPTH(1+\n 2) DESCR('a +\n     b')",
        "DEFINE QLOCAL(Q) MAX-\nDEPTH(12) DESCR('a-\n b')",
        "DEFINE QLOCAL(Q) +\n* MAXDEPTH(5) +\n\n \t\n MAXDEPTH(12)DESCR('a b')",
        "DEFINE QLOCAL(Q) MAXDEPTH(12) DESCR('a b')\nend\nDELETE QLOCAL(Q)"
      })
  void everyWayToWriteACommandGivesTheSameQueue(String script) {
    assertThat(connection.command(script)).singleElement().matches(CommandResult::ok);

    assertThat(queue("Q")).containsEntry("MAXDEPTH", "12").containsEntry("DESCR", "a b");
  }

  @Test
  void quotesKeepCaseAndPunctuation() {
    run("DEFINE QLOCAL('orders') DESCR('''it''s'' (a), b; * +')", "DEFINE QLOCAL(orders)");

    assertThat(queue("orders")).containsEntry("DESCR", "'it's' (a), b; * +");
    assertThat(queue("ORDERS")).containsEntry("DESCR", "");
  }

  @Test
  void synonymsAreFixedWords() {
    run("DEF QA(A) TARGQ(X)", "DEF QM(M)", "DEF QR(R) RNAME('')", "ALT QA(A) PUT(disabled)");

    assertThat(run("DIS Q(A)").rows().get(0))
        .contains(entry("TARGET", "X"), entry("PUT", "DISABLED"));
    assertThat(failure("DEFI QL(Q)")).contains("'DEFI'", "nearest is DEFINE");
    assertThat(failure("DEL QA(A)")).contains("unknown verb");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          DEFINE                                      | a verb and an object
          DEFINE QLOCAL                               | QLOCAL takes one value
          DEFINE QLOCAL(A B)                          | QLOCAL takes one value
          DEFINE QLOCAL()                             | parentheses are empty
          DEFINE QLOCAL(Q                             | character 16: expected a value or ')'
          DEFINE QLOCAL(Q))                           | character 17: expected a keyword
          DEFINE QLOCAL('Q)                           | character 15: the quote is never closed
          DEFINE QLOCAL(Q) +                          | ends after a continuation
          DEFINE QLOCAL(Q); DEFINE QLOCAL(R)          | new line
          DEFINE QLOCAL(Q) DEFPRTY(1) DEFPRTY(1)      | 'DEFPRTY' is given twice
          DEFINE QALIAS(Q) TARGET(A) TARGQ(B)         | 'TARGET' is given twice
          DEFINE QLOCAL(Q) REPLACE NOREPLACE          | not both
          DEFINE QLOCAL(Q) REPLACE(YES)               | takes no value
          DEFINE QLOCAL(Q) MAXDEPHT(5)                | nearest is MAXDEPTH
          DEFINE QALIAS(Q) MAXDEPTH(5)                | unknown to DEFINE QALIAS
          DEFINE QLOCAL(Q) DEFTYPE(TEMPDYN)           | unknown to DEFINE QLOCAL
          DEFINE QMODEL(Q) DEFTYPE(PREDEFINED)        | TEMPDYN or PERMDYN
          DEFINE QLOCL(Q)                             | nearest is QLOCAL
          CLEAR QALIAS(Q)                             | CLEAR applies to QLOCAL
          DEFINE QLOCAL(Q) DEFPRTY(10)                | DEFPRTY: '10' is not a number from 0 to 9
          DEFINE QLOCAL(Q) MAXDEPTH(-1)               | MAXDEPTH: '-1'
          DEFINE QLOCAL(Q) MAXMSGL(99999999999999999999) | 0 to 104857600
          DEFINE QLOCAL(Q) PUT(YES)                   | ENABLED or DISABLED
          DEFINE QLOCAL(Q) BOQNAME('a b')             | BOQNAME: queue name 'a b'
          DEFINE QLOCAL(Q.+AUTOCL+)                   | template insert +AUTOCL+
          DEFINE QLOCAL(Q*)                           | holds '*'
          DEFINE QLOCAL(COVEY.TEMP.1)                 | belong to connections
          DEFINE TOPIC(T)                             | needs a TOPICSTR
          ALTER QMGR(QM1)                             | takes no value
          DISPLAY QUEUE(A*B)                          | one '*', at its end
          DISPLAY QUEUE(*) WHERE(CURDEPHT GT 0)       | nearest is CURDEPTH
          DISPLAY QUEUE(*) WHERE(CURDEPTH > 0)        | is not EQ
          RESOLVE INDOUBT('x')                        | needs ACTION
          """)
  void aMalformedCommandNamesItsCauseWhetherRunOrVerified(String command, String cause) {
    assertThat(failure(command)).contains(cause);
    assertThat(Script.verify(command)).isEqualTo(connection.command(command));
  }

  @Test
  void resultsGiveEachCommandsFirstLineAndAFailureStopsNothing() {
    String script = "* note\nDEFINE QL(A) +\n  DESCR('x')\n\nDEFINE QL('B\nDEFINE QL(C)\n";

    assertThat(connection.command(script))
        .extracting(CommandResult::line, CommandResult::ok)
        .containsExactly(tuple(2, true), tuple(5, false), tuple(6, true));
  }

  @Test
  void verifyingNeedsNoObjectToExist() {
    assertThat(Script.verify("DELETE QLOCAL(X)\nDEFINE TOPIC(T) LIKE(Y)"))
        .extracting(CommandResult::ok)
        .containsExactly(true, true);
  }

  @Test
  void aHugeCommandIsParsedWithoutRecursionAndItsErrorIsShort() {
    String huge = "DEFINE QLOCAL(Q) DESCR('" + "''+\n".repeat(500_000) + "')";

    assertThat(
            Script.verify(
                huge + "\n" + "(".repeat(1_000_000) + "\n" + "X".repeat(1_000_000) + " Y"))
        .hasSize(3)
        .allMatch(result -> !result.ok() && result.text().length() < 500);
  }
}
