package dev.vaterite.runtime.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.testing.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class UnionByNameTest extends Tables {
    /** A table with one Parquet file, written by DuckDB, for each query. */
    private TableSource tableOf(String... queries) throws SQLException {
        try (DuckDb duckDb = new DuckDb()) {
            for (int i = 0; i < queries.length; i++) {
                duckDb.write("SELECT " + queries[i], root.resolve(i + ".parquet"), "COMPRESSION snappy");
            }
        }
        return at(".");
    }

    @Test
    void widensAndFillsColumns() throws SQLException {
        TableSource table =
                tableOf("1::INT AS id, 'a' AS s, 1.5::DECIMAL(2,1) AS d", "100 AS d, 5000000000 AS \"ID\", true AS b");
        assertThat(table.columns()).hasToString("[id BIGINT, s VARCHAR, d DECIMAL(11, 1), b BOOLEAN]");
        assertThat(select(table, "b", "id", "d", "s", "_row", "_file"))
                .containsExactly("null|1|1.5|a|0|0.parquet", "true|5000000000|100.0|null|0|1.parquet");
    }

    @Test
    void keepsTypesThatDoNotWidenAsVariants() throws SQLException {
        TableSource table = tableOf("'soon' AS x", "DATE '2024-01-02' AS x", "{'a': 7} AS x");
        assertThat(select(table, "x", "x$.a")).containsExactly("\"soon\"|null", "\"2024-01-02\"|null", "{\"a\":7}|7");
        assertThat(selectWhere(table, new Expr.Literal(7L, DataType.BIGINT), "x$.a"))
                .containsExactly("7");
    }

    @Test
    void unitesMembersByName() throws SQLException {
        TableSource table = tableOf(
                "{'a': 1, 'b': 'x'} AS r, [{'p': 1}] AS l", "{'c': true, 'A': 5000000000} AS r, [{'q': 2}, NULL] AS l");
        assertThat(select(table, "r", "l"))
                .containsExactly("[1, x, null]|[[1, null]]", "[5000000000, null, true]|[[null, 2], null]");
        assertThat(select(table, "r/a", "r/c")).containsExactly("1|null", "5000000000|true");
    }

    @Test
    void pushesFiltersIntoEachFile() throws SQLException {
        TableSource table = tableOf(
                "'x' AS other", "'y' AS other, 1::BIGINT AS id", "2::INT AS id", "3::BIGINT AS id, 'z' AS other");
        assertThat(selectWhere(table, new Expr.Literal(3L, DataType.BIGINT), "id", "other"))
                .containsExactly("3|z");
        assertThat(context.counted(Counter.ROW_GROUPS_READ)).isEqualTo(1);
    }

    @Test
    void takesParquetWithoutAnExtensionAndIgnoresEmptyFiles() throws SQLException, IOException {
        tableOf("1 AS n", "2 AS n WHERE false", "3 AS n");
        Files.move(root.resolve("2.parquet"), root.resolve("2_bucket"));
        write("3.parquet", "");
        write("4.jsonl", "");
        assertThat(at(".").columns()).hasToString("[n INTEGER]");
        assertThat(select(at("."), "n")).containsExactly("1", "3");
        assertThat(select(at("4.jsonl"), "v")).isEmpty();
    }

    @Test
    void prefersAStoredColumnToAVirtualOne() throws SQLException {
        assertThat(select(tableOf("'mine' AS _file, 9::BIGINT AS _row", "1 AS n"), "_file", "_row"))
                .containsExactly("mine|9", "null|null");
    }
}
