package dev.vaterite.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random queries give DuckDB's answers, over typed columns and over the same rows as documents. */
class RandomQueriesTest {
    static final int QUERIES_PER_ROUND = 100;

    @TempDir
    Path folder;

    @Test
    void twoHundred() throws IOException, SQLException {
        for (int round = 0; round < 2; round++) {
            assertThat(differences(round, folder)).isEmpty();
        }
    }

    @Test
    @Tag("long")
    void thousands() throws IOException, SQLException {
        for (int round = 2; round < 100; round++) {
            assertThat(differences(round, folder)).isEmpty();
        }
    }

    /** Each round has its own rows and its own queries. */
    static List<String> differences(int round, Path folder) throws IOException, SQLException {
        RandomTables tables = new RandomTables(round);
        List<String> differences = new ArrayList<>();
        Connection duckDb = tables.inDuckDb();
        try (Connection columns = tables.asColumns(folder.resolve("columns" + round));
                Connection documents = tables.asDocuments(folder.resolve("documents" + round), round)) {
            for (int seed = round * QUERIES_PER_ROUND; seed < (round + 1) * QUERIES_PER_ROUND; seed++) {
                RandomQueries.Generated query = RandomQueries.generate(seed);
                String place = "DuckDB";
                Optional<String> difference;
                try {
                    Optional<Answer> theirs = oracle(duckDb, query);
                    if (theirs.isEmpty()) {
                        duckDb.close();
                        duckDb = tables.inDuckDb();
                    }
                    Answer expected = theirs.isPresent() ? theirs.get() : answer(columns, query);
                    place = "columns";
                    difference = answer(columns, query).differenceFrom(expected);
                    if (difference.isEmpty()) {
                        place = "documents";
                        difference = answer(documents, query).differenceFrom(expected);
                    }
                } catch (SQLException e) {
                    difference = Optional.of(e.getMessage());
                }
                if (difference.isPresent()) {
                    differences.add("seed " + seed + ", " + place + ": " + difference.get() + "\n" + query.sql());
                }
            }
        } finally {
            duckDb.close();
        }
        return differences;
    }

    /**
     * Empty when DuckDB fails an assertion of its own, about once in 2,000 queries. It must then be opened again, and our
     * two layouts can only check each other.
     */
    private static Optional<Answer> oracle(Connection duckDb, RandomQueries.Generated query) throws SQLException {
        try {
            return Optional.of(answer(duckDb, query));
        } catch (SQLException e) {
            if (!e.getMessage().startsWith("INTERNAL")) {
                throw e;
            }
            return Optional.empty();
        }
    }

    static Answer answer(Connection connection, RandomQueries.Generated query) throws SQLException {
        Answer answer = Answer.of(connection, query.sql());
        return query.ordered() ? answer : answer.sorted();
    }
}
