package dev.vaterite.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.spill.SpillFile;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.variant.ErrorCode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What other statements and other programs do to a statement. */
class SurroundingsTest {
    @TempDir
    Path folder;

    @Test
    void aCrowdGetsFewerThreadsUntilItLeaves() {
        Settings greedy = Settings.defaults().withThreads(1024);
        List<QueryContext> crowd =
                Stream.generate(() -> new QueryContext(greedy)).limit(2000).toList();
        crowd.forEach(QueryContext::close);
        assertThat(crowd.get(1999).settings().threads()).isOne();
        try (QueryContext alone = new QueryContext(greedy)) {
            assertThat(alone.settings().threads()).isGreaterThan(1);
        }
    }

    @Test
    void aSpillFileThatIsTidiedAwayIsAnError() throws IOException {
        Batch batch = Batch.of(1, JavaValues.toVector(DataType.BIGINT, List.of(7L)));
        try (QueryContext context = new QueryContext(Settings.defaults().withTempDirectory(folder))) {
            SpillFile file = new SpillFile(List.of(DataType.BIGINT), context);
            file.write(batch);
            Files.delete(folder.resolve(ConfinementTest.entries(folder).get(0)));
            assertThatThrownBy(() -> file.write(batch)).hasMessageContaining("was deleted");
        }
        assertThat(folder).isEmptyDirectory();
    }

    /** Changes five bytes by CRC-32's own polynomial, which leaves the page's checksum right. */
    private void garble(String name, String marker) throws IOException {
        char[] garbled = marker.toCharArray();
        for (int i = 0; i < garbled.length; i++) {
            garbled[i] ^= (char) (0x1DB710641L >> 8 * i & 0xFF);
        }
        String bytes = Files.readString(folder.resolve(name), StandardCharsets.ISO_8859_1);
        Files.writeString(
                folder.resolve(name), bytes.replace(marker, new String(garbled)), StandardCharsets.ISO_8859_1);
    }

    @Test
    void aMalformedVariantNamesItsFile() throws IOException, SQLException {
        try (Sql sql = Sql.in(folder)) {
            sql.run(
                    "COPY (SELECT parse_json('[\"marker\"]') AS v) TO 'bad.parquet' (SHREDDING none, COMPRESSION none)");
            garble("bad.parquet", "\u0019mark");
            for (String query : List.of("TABLE bad", "SELECT to_json(v) FROM bad", "COPY (TABLE bad) TO 'x.jsonl'")) {
                assertThatThrownBy(() -> sql.run(query)).hasMessageContainingAll("MALFORMED_VARIANT", "bad.parquet");
            }
        }
    }

    @Test
    void textThatIsNotUtf8KeepsItsBytes() throws IOException, SQLException {
        try (Sql sql = Sql.in(folder)) {
            sql.run("COPY (SELECT ' g0+x' AS s) TO 't.parquet' (COMPRESSION none)");
            garble("t.parquet", " g0+x");
            sql.run("COPY (TABLE t) TO 'again.parquet'");
            assertThat(sql.run("SELECT s, hex(s) FROM again")).containsExactly("aaA\ufffdy|616141F079");
            assertThat(sql.refusal("COPY (TABLE t) TO 'x.jsonl'")).isEqualTo(ErrorCode.MALFORMED_VARIANT);
            for (String use : List.of("upper(s)", "reverse(s)", "right(s, 1)", "s LIKE '%_y_'", "trim(s FROM s)")) {
                assertThat(sql.refusal("SELECT " + use + " FROM t")).as(use).isNull();
            }
        }
    }
}
