package dev.vaterite.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.file.DataFolder;
import dev.vaterite.runtime.function.Manual;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.sql.parser.Scripts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreparedSqlTest {
    @TempDir
    Path folder;

    private Database database;

    @BeforeEach
    void open() throws IOException {
        Files.writeString(folder.resolve("t.jsonl"), "{\"n\":1}\n{\"n\":2}\n{\"n\":3}\n");
        database = new Database(folder);
    }

    @AfterEach
    void close() {
        database.close();
    }

    private static Expr.Literal number(long value) {
        return new Expr.Literal(value, DataType.BIGINT);
    }

    private static Expr.Literal text(String value) {
        return new Expr.Literal(value, DataType.VARCHAR);
    }

    @Test
    void parametersTakeTheirTypesFromTheirPlaces() {
        PreparedSql statement =
                database.prepare("SELECT ?, upper(?), ?::date FROM t WHERE v:n::int > ? AND ? IN (SELECT 1.5) LIMIT ?");
        assertThat(statement.parameterTypes())
                .containsExactly(
                        DataType.NULL,
                        DataType.VARCHAR,
                        DataType.DATE,
                        DataType.INTEGER,
                        DataType.decimal(2, 1),
                        DataType.BIGINT);
    }

    @Test
    void aParameterIsNotRoundedToTheSuggestedType() {
        PreparedSql statement = database.prepare("SELECT v:n FROM t WHERE v:n::int >= ? ORDER BY 1 LIMIT ? OFFSET ?");
        assertThat(database.rows(statement, new Expr.Literal(1.4, DataType.DOUBLE), number(1), number(0)))
                .containsExactly("2");
        assertThat(database.rows(statement, text("1"), text("2"), number(1))).containsExactly("2", "3");
        assertThat(database.rows(statement, new Expr.Literal(null, DataType.VARCHAR), number(9), number(0)))
                .isEmpty();
        assertThatThrownBy(() -> database.rows(statement, number(1))).hasMessageContaining("3 parameters");
    }

    @Test
    void aNumberInAStringKeepsAllItsDigits() {
        assertThat(database.rows(
                        "SELECT 1.5 = ?, 1.5 + ?, 1.5 < ?, 23 >= ?, 1 < ?, repeat('a', ?)",
                        text("1.54"),
                        text(".25"),
                        text("1e2"),
                        text(" 23.4"),
                        text("5000000000"),
                        text("2.0")))
                .containsExactly("false | 1.75 | true | false | true | aa");
        assertThatThrownBy(() -> database.rows("SELECT 1 < ?", text("."))).hasMessageStartingWith("INVALID_CAST");
    }

    @Test
    void aStringParameterStaysAStringAgainstAVariant() {
        PreparedSql statement = database.prepare("SELECT count(*) FROM t WHERE v:n = ?");
        assertThat(database.rows(statement, number(2))).containsExactly("1");
        assertThat(database.rows(statement, text("2"))).containsExactly("0");
    }

    @Test
    void pathsReachTheScanFromParametersAndFunctions() {
        List<String> plan = database.rows(
                "EXPLAIN SELECT v[?], variant_get(v, '$.b.c', 'int'), json_value(v, '$.d') FROM t", text("a"));
        assertThat(plan.get(plan.size() - 1)).contains("v:a", "v:b.c", "v:d");
    }

    @Test
    void seesChangedRowsAndChangedColumns() throws IOException {
        PreparedSql statement = database.prepare("SELECT * FROM t");
        Files.writeString(folder.resolve("t.jsonl"), "7\n");
        assertThat(database.rows(statement)).containsExactly("7");

        Files.delete(folder.resolve("t.jsonl"));
        assertThatThrownBy(() -> database.rows(statement)).hasMessageContaining("there is no table t");

        database.rows("COPY (SELECT 1 AS a, 'x' AS b) TO 't.parquet'");
        assertThat(database.prepare("SELECT * FROM t")).isSameAs(statement);
        assertThat(statement.columns())
                .containsExactly(new Field("a", DataType.INTEGER), new Field("b", DataType.VARCHAR));
        assertThat(database.rows(statement)).containsExactly("1 | x");
    }

    @Test
    void aReadOnlySessionWritesNothing() {
        database.rows("CREATE VIEW saved AS SELECT 1");
        database.session.setReadOnly(true);
        for (String sql : List.of("COPY t TO 'u.jsonl'", "CREATE VIEW u AS SELECT 1", "DROP VIEW saved")) {
            assertThatThrownBy(() -> database.rows(sql)).hasMessageStartingWith("READ_ONLY");
        }
        database.rows("CREATE TEMP VIEW u AS SELECT * FROM saved");
        assertThat(database.rows("TABLE u")).containsExactly("1");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("t.jsonl", "saved.view.sql");
    }

    @Test
    void skippedRowsAreOneWarning() throws IOException {
        Files.writeString(folder.resolve("bad.jsonl"), "1\n{\n[\n2\n");
        try (QueryContext context = new QueryContext(database.session.settings())) {
            Outcome outcome = database.prepare("SELECT * FROM read_json('bad.jsonl', on_error => 'skip')")
                    .execute(List.of(), context);
            Pipeline.drain(((Outcome.Rows) outcome).cursor(), context, Batch::columns);
            assertThat(context.warnings()).containsExactly("skipped 2 bad JSON rows");
        }
    }

    @Test
    void explainAnalyzeCountsRows() {
        assertThat(String.join("\n", database.rows("EXPLAIN ANALYZE SELECT v:n FROM t")))
                .contains("rows=3", "bytes_read=", "row_groups_skipped=0");
    }

    @Test
    void aFunctionAddedToTheRegistryNeedsNothingElse() {
        ScalarFunction same = new ScalarFunction(
                new Manual("same", List.of(), "Test", "same(x)", "Gives x.", "same(1)", "1"),
                ScalarFunction.Volatility.IMMUTABLE,
                arguments -> new ScalarFunction.Bound(
                        List.of(DataType.BIGINT), DataType.BIGINT, context -> (values, size) -> values[0]));
        try (Database extended = new Database(new Session(DataFolder.confinedTo(folder), Settings.defaults(), true))) {
            extended.session.addFunction(same);
            assertThat(extended.rows("SELECT sum(SAME(v:n)) FROM t")).containsExactly("6");
            assertThat(extended.rows("SHOW FUNCTIONS")).contains("same | Test | same(x) | Gives x.");
        }
    }

    @Test
    void scriptsSplitAtSemicolonsOutsideQuotesAndComments() {
        assertThat(Scripts.split("SELECT ';' AS \"a;\"; ; /* ; */ SELECT 2 -- ;\r\n;\nSELECT 'open; 3"))
                .containsExactly("SELECT ';' AS \"a;\"", "/* ; */ SELECT 2 -- ;", "SELECT 'open; 3");
        assertThat(Scripts.split(" -- nothing\n")).isEmpty();
    }
}
