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
        try (Connection duckDb = tables.inDuckDb();
                Connection columns = tables.asColumns(folder.resolve("columns" + round));
                Connection documents = tables.asDocuments(folder.resolve("documents" + round), round)) {
            for (int seed = round * QUERIES_PER_ROUND; seed < (round + 1) * QUERIES_PER_ROUND; seed++) {
                RandomQueries.Generated query = RandomQueries.generate(seed);
                String place = "DuckDB";
                Optional<String> difference;
                try {
                    Answer expected = expected(duckDb, columns, query);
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
        }
        return differences;
    }

    /** About once in 2,000 queries DuckDB fails an assertion of its own. Then our two layouts can only check each other. */
    private static Answer expected(Connection duckDb, Connection columns, RandomQueries.Generated query)
            throws SQLException {
        try {
            return answer(duckDb, query);
        } catch (SQLException e) {
            if (!e.getMessage().startsWith("INTERNAL")) {
                throw e;
            }
            return answer(columns, query);
        }
    }

    private static Answer answer(Connection connection, RandomQueries.Generated query) throws SQLException {
        Answer answer = Answer.of(connection, query.sql());
        return query.ordered() ? answer : answer.sorted();
    }
}
