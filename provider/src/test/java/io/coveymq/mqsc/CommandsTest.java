package io.coveymq.mqsc;

import static io.coveymq.mqi.OpenOption.INPUT_SHARED;
import static io.coveymq.mqi.PutOption.SYNCPOINT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.coveymq.mqi.CommandResult;
import io.coveymq.mqi.MqMessage;
import io.coveymq.mqi.MqSession;
import io.coveymq.mqi.Mqmd;
import io.coveymq.mqi.Mqod;
import io.coveymq.mqi.Mqpmo;
import io.coveymq.protocol.BranchId;
import java.util.List;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest extends Administered {
  @Test
  void omittedAttributesComeFromLikeOrElseTheDefaultQueue() {
    run(
        "ALTER QLOCAL(SYSTEM.DEFAULT.LOCAL.QUEUE) MAXDEPTH(7)",
        "DEFINE QLOCAL(A) DEFPRTY(1) NOSHARE",
        "DEFINE QLOCAL(B) LIKE(A) DEFPRTY(2)");

    assertThat(queue("B"))
        .contains(entry("MAXDEPTH", "7"), entry("DEFPRTY", "2"), entry("SHARE", "NO"));
    assertThat(failure("DEFINE QALIAS(C) LIKE(A)")).contains("QLOCAL('A') is not a QALIAS");
    assertThat(failure("DEFINE QLOCAL(C) LIKE(X)")).contains("2085");
  }

  @Test
  void alterKeepsOtherAttributesAndReplaceResetsThemButKeepsTheMessages() {
    run("DEFINE QLOCAL(A) MAXDEPTH(7)", "ALTER QLOCAL(A) DEFPRTY(1)");
    put("A");
    assertThat(queue("A")).contains(entry("MAXDEPTH", "7"), entry("DEFPRTY", "1"));
    assertThat(failure("DEFINE QLOCAL(A)")).contains("2100", "REPLACE");

    run("DEFINE QLOCAL(A) REPLACE");

    assertThat(queue("A")).contains(entry("DEFPRTY", "4"), entry("CURDEPTH", "1"));
  }

  @Test
  void queuesOfAllTypesShareANamespaceAndTopicsHaveTheirOwn() {
    run("DEFINE QLOCAL(A)", "DEFINE TOPIC(A) TOPICSTR('a')");

    assertThat(failure("DEFINE QALIAS(A) REPLACE")).contains("delete it to change its type");
    assertThat(failure("DELETE QREMOTE(A)")).contains("2057");
    assertThat(failure("ALTER TOPIC(A) TOPICSTR(' ')")).contains("needs a TOPICSTR");
    run("DELETE TOPIC(A)");
    assertThat(queue("A")).containsEntry("TYPE", "QLOCAL");
  }

  @Test
  void deletingMessagesTakesPurgeOrClear() {
    run("DEFINE QLOCAL(A)", "DEFINE QLOCAL(B)");
    put("A");
    put("B");
    assertThat(failure("DELETE QLOCAL(A)")).contains("2055", "PURGE");

    run("DELETE QLOCAL(A) PURGE", "CLEAR QLOCAL(B)", "DELETE QLOCAL(B) NOPURGE");

    assertThat(failure("DELETE QLOCAL(A)")).contains("2085");
    assertThat(run("DELETE QLOCAL(B) IGNSTATE(YES)").text()).contains("does not exist");
  }

  @Test
  void theSystemsQueuesCannotBeDeleted() {
    assertThat(names("DISPLAY QUEUE(SYSTEM.*) WHERE(TYPE EQ QLOCAL)"))
        .hasSize(2)
        .allSatisfy(name -> assertThat(failure("DELETE QLOCAL(" + name + ")")).contains("needs"));
  }

  @Test
  void displaySelectsByNameTypeAndCondition() {
    run(
        "DEFINE QL(X.B) MAXDEPTH(9)",
        "DEFINE QL(X.A) MAXDEPTH(10)",
        "DEFINE QA(X.C)",
        "DEFINE QL(Y)");
    put("X.B");

    assertThat(names("DISPLAY QUEUE(X.*)")).containsExactly("X.A", "X.B", "X.C");
    assertThat(names("DISPLAY QLOCAL(X.*)")).containsExactly("X.A", "X.B");
    assertThat(names("DISPLAY QUEUE(X.*) TYPE(QALIAS)")).containsExactly("X.C");
    assertThat(names("DISPLAY QUEUE(X.*) WHERE(MAXDEPTH GE 10)")).containsExactly("X.A");
    assertThat(names("DISPLAY QUEUE(X.*) WHERE(MAXDEPTH GT 9.5)")).containsExactly("X.A");
    assertThat(names("DISPLAY QUEUE(X.*) WHERE(TYPE NL 'QL*')")).containsExactly("X.C");
    assertThat(names("DISPLAY QSTATUS(*) WHERE(CURDEPTH GT 0)")).containsExactly("X.B");
    assertThat(names("DISPLAY QUEUE(Z*)")).isEmpty();
    assertThat(failure("DISPLAY QUEUE(X.*) WHERE(MAXDEPTH GT 5K)")).contains("not a number");
    assertThat(failure("DISPLAY QUEUE(Z)")).contains("2085");
  }

  @Test
  void displayShowsTheAttributesAskedFor() {
    run("DEFINE QLOCAL(A)", "ALTER QMGR MAXHANDS(5)");
    connection.openSession().open(Mqod.queue("A"), INPUT_SHARED);

    assertThat(run("DISPLAY QLOCAL(A) DEFPSIST IPPROCS TYPE").rows().get(0))
        .containsExactly(
            entry("QUEUE", "A"),
            entry("TYPE", "QLOCAL"),
            entry("IPPROCS", "1"),
            entry("DEFPSIST", "YES"));
    assertThat(run("DISPLAY QMGR MAXHANDS").rows().get(0))
        .containsExactly(entry("QMNAME", connection.queueManagerName()), entry("MAXHANDS", "5"));
  }

  @Test
  void whatHasNoMeaningHereIsReportedAsIgnored() {
    assertThat(run("DEFINE QL(A) HARDENBO CLUSTER(C) MAXDEPTH(5)").text())
        .contains("defined", "ignored", "CLUSTER, HARDENBO");
    assertThat(queue("A")).containsEntry("MAXDEPTH", "5");
    assertThat(
            connection.command(
                """
                ALTER QMGR CHLAUTH(DISABLED) CONNAUTH(' ')
                REFRESH SECURITY(*) TYPE(CONNAUTH)
                DEFINE CHL(APP) CHLTYPE(SVRCONN) SHARECNV(10) SSLCIPH('')
                DEFINE SERVICE(S) STARTCMD('run') STOPARG(+MQ_SERVER_PID+)
                RESET QMGR TYPE(ADVANCELOG)
                START LISTENER(L)"""))
        .hasSize(6)
        .allMatch(result -> result.ok() && result.text().contains("ignored"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SET CHLAUTH('*') TYPE(ADDRESSMAP) USERSRC(NOACCESS)  | access would not be
          SET AUTHREC GROUP('apps') AUTHRMV(CONNECT)           | no groups
          ALTER QMGR CONNAUTH('LDAP') MAXHANDS(1)              | cannot honour CONNAUTH
          DEFINE CHANNEL(APP) CHLTYPE(SVRCONN) SSLCIPH(ANY)    | cannot honour SSLCIPH
          DEFINE TOPIC(T) TOPICSTR('t') PUB(DISABLED)          | cannot honour PUB
          DEFINE QLOCAL(A) STREAMQ(B)                          | cannot honour STREAMQ
          DEFINE CHANNEL(TO.QM2) CHLTYPE(RQSTR)                | no channel of this type
          DEFINE CHANNEL(IN) CHLTYPE(RCVR) MSGEXIT('x')        | cannot honour MSGEXIT
          ALTER LISTENER(L) IPADDR('127.0.0.1')                | cannot honour IPADDR
          MOVE QLOCAL(A) TOQLOCAL(B)                           | no MOVE QLOCAL
          """)
  void whatWouldRestrictAccessOrMoveMessagesFails(String command, String cause) {
    assertThat(Script.vet(command)).noneMatch(CommandResult::ok);
    assertThat(Script.verify(command))
        .singleElement()
        .matches(result -> result.ok() && result.text().contains("will fail"));
    assertThat(failure(command)).contains(cause);
  }

  @Test
  void anOperatorListsResolvesAndForgetsAPreparedBranch() throws XAException {
    run("DEFINE QLOCAL(A)");
    prepare(1);
    prepare(2);
    assertThat(run("DISPLAY INDOUBT").rows())
        .hasSize(2)
        .allSatisfy(row -> assertThat(row).contains(entry("PUTS", "1"), entry("GETS", "0")));
    List<String> xids = names("DISPLAY INDOUBT(*)");

    run(
        "RESOLVE INDOUBT('" + xids.get(0) + "') ACTION(COMMIT)",
        "RESOLVE INDOUBT('" + xids.get(1) + "') ACTION(BACKOUT)",
        "RESOLVE INDOUBT('" + xids.get(0) + "') ACTION(FORGET)");

    assertThat(queue("A")).contains(entry("CURDEPTH", "1"), entry("UNCOM", "0"));
    assertThat(names("DISPLAY INDOUBT")).containsExactly(xids.get(1));
    assertThat(failure("RESOLVE INDOUBT('none') ACTION(COMMIT)")).contains("none");
  }

  private void prepare(int number) throws XAException {
    MqSession session = connection.openSession();
    Xid xid = new BranchId(1, "0" + number, "ab");
    session.xaResource().start(xid, XAResource.TMNOFLAGS);
    session.put1(Mqod.queue("A"), MqMessage.of(Mqmd.DEFAULT, "x"), Mqpmo.of(SYNCPOINT));
    session.xaResource().end(xid, XAResource.TMSUCCESS);
    session.xaResource().prepare(xid);
  }
}
