package io.coveymq.crash;

import io.coveymq.jms.CoveyConnectionFactory;
import io.coveymq.narayana.NarayanaRecovery;
import io.coveymq.narayana.PausingResource;
import jakarta.jms.XAJMSContext;
import jakarta.transaction.RollbackException;
import jakarta.transaction.TransactionManager;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.util.Map;
import java.util.Scanner;
import javax.sql.XAConnection;
import javax.transaction.xa.XAResource;
import org.postgresql.xa.PGXADataSource;

/**
 * The application that {@link TwoPhaseKillIT} kills. It runs Narayana's recovery, and one
 * transaction for each line of input, such as {@code covey,database,before covey commit}: the order
 * of the resources, and the step at which to wait for one more line.
 */
final class OrderApplication {
  /** Starts each line that names the step of a pause, or an outcome. */
  static final String REPORT = "report: ";

  private final Scanner input = new Scanner(System.in);
  private final CoveyConnectionFactory factory;
  private final PGXADataSource database = new PGXADataSource();
  private volatile String pauseAt = "";

  private OrderApplication(String coveyUrl, String jdbcUrl) {
    factory = new CoveyConnectionFactory(coveyUrl);
    database.setUrl(jdbcUrl);
  }

  public static void main(String[] arguments) throws Exception {
    new OrderApplication(arguments[0], arguments[1]).run(Path.of(arguments[2]));
  }

  private void run(Path log) throws Exception {
    NarayanaRecovery.start("orders", log, factory).withDatabase("database", database);
    while (input.hasNextLine()) {
      String[] fields = input.nextLine().split(",");
      pauseAt = fields[2];
      try {
        bookOrder(fields[0], fields[1]);
        System.out.println(REPORT + "committed");
      } catch (RollbackException e) {
        System.out.println(REPORT + "rolled back");
      }
    }
  }

  private void bookOrder(String first, String second) throws Exception {
    TransactionManager manager = com.arjuna.ats.jta.TransactionManager.transactionManager();
    XAConnection connection = database.getXAConnection();
    try (XAJMSContext context = factory.createXAContext();
        PreparedStatement update =
            connection
                .getConnection()
                .prepareStatement("UPDATE orders SET bookings = bookings + 1 WHERE id = ?")) {
      Map<String, XAResource> resources =
          Map.of(
              "covey",
              new PausingResource("covey", context.getXAResource(), this::reach),
              "database",
              NarayanaRecovery.named(
                  "database",
                  new PausingResource("database", connection.getXAResource(), this::reach)));
      manager.begin();
      manager.getTransaction().enlistResource(resources.get(first));
      manager.getTransaction().enlistResource(resources.get(second));
      String order =
          context.createConsumer(context.createQueue("NEW")).receiveBodyNoWait(String.class);
      update.setString(1, order);
      update.executeUpdate();
      context.createProducer().send(context.createQueue("BILLING,AUDIT"), order);
      reach("after the work");
      manager.commit();
    } finally {
      connection.close();
    }
  }

  private void reach(String step) {
    if (step.equals(pauseAt)) {
      pauseAt = "";
      System.out.println(REPORT + step);
      input.nextLine();
    }
  }
}
