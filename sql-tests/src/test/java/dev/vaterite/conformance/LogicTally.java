package dev.vaterite.conformance;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Runs sqllogictest scripts, and sorts their queries into those that pass, differ in a stated way, or fail. */
final class LogicTally {
    final Map<Difference, Integer> differences = new EnumMap<>(Difference.class);
    final List<String> failures = new ArrayList<>();
    int passed;

    /** Asks one query in so many, chosen with the script's name as the seed. The folder is empty. */
    void run(Path file, int oneIn, Path folder) throws IOException, SQLException {
        Random random = new Random(file.toString().hashCode());
        try (LogicScript script = new LogicScript(file);
                Connection connection = DriverManager.getConnection("jdbc:vaterite:" + folder)) {
            LogicTables tables = new LogicTables(connection, folder);
            for (LogicScript.Step step = script.next(); step != null; step = script.next()) {
                if (step instanceof LogicScript.Change change) {
                    tables.accept(change.sql());
                } else if (random.nextInt(oneIn) == 0) {
                    tables.settle();
                    judge(file, (LogicQuery) step, connection);
                }
            }
        }
    }

    private void judge(Path file, LogicQuery query, Connection connection) {
        LogicQuery.Answer answer = query.ask(connection);
        if (query.accepts(answer)) {
            passed++;
            return;
        }
        Difference.explain(query, answer, connection)
                .ifPresentOrElse(
                        difference -> differences.merge(difference, 1, Integer::sum),
                        () -> failures.add(
                                file + ": " + query.sql() + "\n  expected " + query.expected() + "\n  got " + answer));
    }
}
