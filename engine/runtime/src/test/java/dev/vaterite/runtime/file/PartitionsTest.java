package dev.vaterite.runtime.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.testing.Shared;
import dev.vaterite.variant.Variant;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionsTest extends Tables {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            -5 10 NULL;                            BIGINT;  -5 10 null
            007 1;                                 VARCHAR; 007 1
            +1 -0 9223372036854775808;             VARCHAR; +1 -0 9223372036854775808
            2024-02-29 __HIVE_DEFAULT_PARTITION__; DATE;    2024-02-29 null
            2023-02-29;                            VARCHAR; 2023-02-29
            1 2024-01-01;                          VARCHAR; 1 2024-01-01
            %31 %4EULL;                            VARCHAR; 1 NULL
            100% a%2Fb+%C3%A9 x=%zz;               VARCHAR; 100% a/b+é x=%zz
            NULL;                                  VARCHAR; null
            """)
    void typesAKeyOnlyIfEveryValueRoundTrips(String folders, String type, String values) throws IOException {
        for (String value : folders.split(" ", -1)) {
            write("t/k=" + value + "/a.json", "1");
        }
        assertThat(at("t").columns()).hasToString("[v VARIANT, k " + type + "]");
        assertThat(String.join(" ", select(at("t"), "k"))).isEqualTo(values);
    }

    @Test
    void neverOpensAFileThatIsRuledOut() throws IOException {
        write("t/k=1/a.jsonl", "1\n2");
        write("t/k=2/a.jsonl", "broken");
        write("t/loose.jsonl", "broken");
        assertThat(selectWhere(at("t"), new Expr.Literal(1L, DataType.BIGINT), "k", "v", "_row"))
                .containsExactly("1|1|0", "1|2|1");
        assertThat(context.counted(Counter.FILES_SKIPPED)).isEqualTo(2);
        assertThat(selectWhere(at("t"), new Expr.Literal("t/k=1/a.jsonl", DataType.VARCHAR), "_file"))
                .hasSize(2);
    }

    @Test
    void keepsPathOrderAcrossDifferentKeys() throws IOException {
        write("t/a=1/x.json", "1");
        write("t/a=2/b=q/x.json", "2");
        write("t/a=3/x.json", "3");
        write("t/v=9/x.json", "4");
        assertThat(select(at("t"), "v", "a", "b")).containsExactly("1|1|null", "2|2|q", "3|3|null", "4|null|null");
    }

    @ParameterizedTest
    @ValueSource(strings = {"spark_hive", "duckdb_hive"})
    void readsOtherWritersPartitions(String name) throws IOException {
        List<String> expected = Files.readAllLines(Shared.path("corpus/writers/" + name + ".expected.jsonl")).stream()
                .map(Variant::parseJson)
                .map(row -> row.get("id") + "|" + row.get("kind").getString() + "|" + row.get("v"))
                .toList();
        TableSource table = DataFolder.confinedTo(Shared.path("corpus/writers"))
                .table(name, context)
                .orElseThrow();
        assertThat(select(table, "id", "kind", "v")).containsExactlyInAnyOrderElementsOf(expected);
    }
}
