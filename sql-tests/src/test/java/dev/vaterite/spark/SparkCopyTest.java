package dev.vaterite.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.differential.Answer;
import dev.vaterite.differential.Engines;
import dev.vaterite.interop.LocalSpark;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.write.CopyOptions;
import dev.vaterite.runtime.write.DividedCopy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** COPY from tasks. */
class SparkCopyTest extends WithShop {
    @Test
    void aFolderGetsAFileFromEachTaskInTheRowsOrder() throws IOException, SQLException {
        Path out = Files.createDirectory(folder.resolve("parts"));
        LocalSpark.SESSION.conf().set("spark.sql.files.minPartitionNum", "12");
        try (Statement statement = spark.createStatement()) {
            assertThat(statement.executeUpdate("COPY (SELECT v FROM orders) TO 'parts' (OVERWRITE true)"))
                    .isEqualTo(Shop.ORDERS);
        }
        assertThat(Shop.names(out)).hasSize(12).startsWith("part-00.parquet").endsWith("part-11.parquet");
        assertSameRows("SELECT v FROM parts", "SELECT v FROM orders");
    }

    @Test
    void aLoneFileKeepsTheQuerysOrder() throws SQLException {
        String query = "SELECT v FROM customers ORDER BY v:tier";
        Engines.execute(spark, "COPY (" + query + ") TO 'lone.jsonl'");
        assertSameRows("SELECT v FROM lone", query);
    }

    @Test
    void partitionsHaveNoEmptyFilesUnlessThereIsNoRow() throws IOException, SQLException {
        String copy =
                "COPY (SELECT v, v:tier::int AS tier FROM customers WHERE v:id < %d) TO 'tiers' (PARTITION_BY (tier), OVERWRITE true)";
        Engines.execute(spark, copy.formatted(1002));
        assertThat(Shop.names(folder.resolve("tiers")))
                .containsExactly("tier=0/part-0.parquet", "tier=1/part-0.parquet");
        Engines.execute(spark, copy.formatted(0));
        assertThat(Shop.names(folder.resolve("tiers"))).containsExactly("part-0.parquet");
    }

    @Test
    void aFailureOrARefusalLeavesNothing() throws IOException, SQLException {
        List<String> before = Shop.names(folder);
        assertThatThrownBy(() -> Engines.execute(
                        spark,
                        "COPY (SELECT v:odd::int AS n, v:state::varchar AS s FROM orders) TO 'x' (PARTITION_BY (s))"))
                .hasMessageContaining("bad9000");
        assertThatThrownBy(() -> Engines.execute(spark, "COPY (SELECT v FROM orders) TO 'customers.parquet'"))
                .hasMessageContaining("ALREADY_EXISTS");
        assertThatThrownBy(() -> Engines.execute(spark, "COPY (SELECT v FROM orders) TO '../out.parquet'"))
                .hasMessageContaining("ACCESS_DENIED");
        spark.setReadOnly(true);
        assertThatThrownBy(() -> Engines.execute(spark, "COPY (SELECT v FROM orders) TO 'x.parquet'"))
                .hasMessageContaining("READ_ONLY");
        assertThat(Shop.names(folder)).isEqualTo(before);
    }

    @Test
    void aPartThatIsTriedTwiceAppearsOnce() throws IOException, SQLException {
        List<Field> columns = List.of(new Field("n", DataType.BIGINT));
        Batch row = Batch.of(1, JavaValues.toVector(DataType.BIGINT, List.of(7L)));
        Path out = Files.createDirectories(folder.resolve("tries/out"));
        try (QueryContext context = new QueryContext(Settings.defaults());
                DividedCopy copy =
                        new DividedCopy(columns, out, CopyOptions.parse(Map.of("overwrite", List.of())), context)) {
            List<DividedCopy.Part> tries = Stream.of(0, 0, 1)
                    .map(part -> copy.writer().write(Pipeline.of(List.of(row), context), part, 2, context))
                    .toList();
            assertThat(copy.commit(tries.subList(1, 3))).isEqualTo(2);
        }
        assertThat(Shop.names(out.getParent())).containsExactly("out/part-0.parquet", "out/part-1.parquet");
        assertSameRows("SELECT n FROM tries", "VALUES 7, 7");
    }

    private void assertSameRows(String sql, String expected) throws SQLException {
        assertThat(Answer.of(embedded, sql).differenceFrom(Answer.of(embedded, expected)))
                .isEmpty();
    }
}
