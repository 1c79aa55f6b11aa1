package dev.vaterite.reliability;

import dev.vaterite.runtime.library.Functions;
import dev.vaterite.variant.ErrorCode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;

/** The text of a statement, on a connection that may not write. */
final class SqlTarget implements FuzzTarget {
    private static final String SEEDS = """
            SELECT v:a::int, v:"b"[0], v['b'][-1], t.v.c.d, v:['a'] FROM t WHERE v:a > 1 ORDER BY v:a DESC NULLS FIRST LIMIT 2
            SELECT e.key, e.value::varchar(3) FROM t, LATERAL variant_explode(v) AS e
            SELECT * FROM t, UNNEST(v:b) WITH ORDINALITY AS u(x, n)
            SELECT v:a AS k, count(*) FILTER (WHERE v:c IS NULL), sum(v:a) FROM 't.json*' GROUP BY ROLLUP (k) HAVING k <> 2
            SELECT rank() OVER w, sum(i) OVER (ORDER BY i ROWS 1 PRECEDING) FROM range(5) r(i) WINDOW w AS (ORDER BY i) QUALIFY i > 0
            WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 3) SELECT * FROM c EXCEPT VALUES (2)
            SELECT * FROM t a LEFT JOIN t b USING (v) WHERE EXISTS (SELECT 1 FROM t WHERE v = a.v) AND 1 IN (SELECT v:a FROM t)
            SELECT CAST(v AS struct<a:int, b:array<string>>), TRY_CAST(v:c AS map<string, decimal(9, 2)>) FROM read_json('t.jsonl', on_error => 'skip')
            SELECT variant_get(v, '$.b[*]'), try_variant_get(v, '$.a', 'date'), JSON_VALUE(v, 'lax $.a' RETURNING INT DEFAULT 0 ON ERROR) FROM t
            SELECT DATE '2024-02-29' + INTERVAL '1' YEAR, TIMESTAMP '2024-01-01 00:00:00.5' AT TIME ZONE 'UTC', EXTRACT(DAY FROM {d '2024-01-01'})
            SELECT CASE WHEN 1.5e0 BETWEEN 1 AND 2 THEN 'a' || x'00' END, TRIM(BOTH 'a' FROM 'ab') LIKE 'b%' ESCAPE '!', {fn ucase('a')}
            SELECT ARRAY[1, 2][1], MAP['a', 1]['a'], ROW(1, 'b'), lpad('a', 3, 'xy'), regexp_replace('ab', '(a)', '$1'), round(1.25, 1)
            SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY i), string_agg(DISTINCT i::varchar, ',') FROM generate_series(1, 9, 2) g(i)
            SELECT DISTINCT variant_set(v, '$.x', parse_json('[1]')), (SELECT max(v:a) FROM t u WHERE u.v:a < t.v:a) FROM t
            COPY (SELECT * FROM t) TO 'o.parquet' (SHREDDING 'a BIGINT', PARTITION_BY (k), OVERWRITE true)
            CREATE OR REPLACE TEMP VIEW w AS SELECT v:a AS a FROM t
            DROP VIEW IF EXISTS w
            EXPLAIN ANALYZE SELECT _file, _row FROM main.t
            SELECT * FROM flat.t
            DESCRIBE t
            SUMMARIZE t
            SHOW TABLES
            SET time_zone = 'Asia/Tokyo'
            """;

    private static final List<String> STATEMENTS =
            Stream.concat(SEEDS.lines(), examples().stream()).toList();
    private static final WordEdits EDITS = new WordEdits(STATEMENTS);

    private final Sql sql;

    SqlTarget(Path folder) throws IOException, SQLException {
        Files.writeString(folder.resolve("t.jsonl"), "{\"a\":1,\"b\":[1,\"x\"]}\n{\"a\":2.5,\"c\":{\"d\":null}}\n7\n");
        sql = Sql.in(folder, "threads=1", "read_only=true", "temp_directory=" + folder);
    }

    /** A query for each function, from the reference. */
    static List<String> examples() {
        return Functions.BUILTIN.all().stream()
                .map(function -> function.manual().example())
                .map(example -> example.startsWith("SELECT") ? example : "SELECT " + example + " FROM t")
                .toList();
    }

    @Override
    public List<byte[]> seeds() {
        return Stream.concat(
                        STATEMENTS.stream().map(text -> text.getBytes(StandardCharsets.UTF_8)),
                        FuzzTarget.recipes(STATEMENTS.size()))
                .toList();
    }

    @Override
    public void accept(byte[] input) throws SQLException {
        ByteBuffer recipe = FuzzTarget.recipe(input);
        answers(sql, recipe == null ? new String(input, StandardCharsets.UTF_8) : EDITS.apply(recipe));
    }

    /** Whether a statement gives an answer. It throws if the error is a fault of the engine's. */
    static boolean answers(Sql sql, String text) throws SQLException {
        try (Statement statement = sql.connection().createStatement()) {
            statement.setQueryTimeout(2);
            statement.setMaxRows(5000);
            Sql.run(statement, text);
            return true;
        } catch (SQLException e) {
            if (Sql.code(e) == ErrorCode.INTERNAL || e.getCause().getCause() instanceof OutOfMemoryError) {
                throw new AssertionError(text, e.getCause().getCause());
            }
            return false;
        }
    }

    @Override
    public void close() throws SQLException {
        sql.close();
    }
}
