package dev.vaterite.runtime.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.testing.SampleTable;
import dev.vaterite.variant.VateriteException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopyOptionsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            t.csv         | header=true                     | COPY has no option HEADER
            t.csv         | format=xml                      | not xml
            t.csv         | format=csv & format=jsonl       | FORMAT takes one value
            t.csv         | overwrite=maybe                 | OVERWRITE is true or false
            t.parquet     | row_group_size=0                | ROW_GROUP_SIZE
            t.parquet     | row_group_size=1.5              | ROW_GROUP_SIZE
            t.parquet     | compression=brotli              | COMPRESSION
            t.parquet.gz  | format=parquet                  | use COMPRESSION
            t.jsonl       | compression=zstd                | .zst
            t.jsonl       | compression=snappy              | zstd, gzip or none
            t.jsonl       | shredding=none                  | for Parquet
            t.txt         | overwrite                       | FORMAT
            t             | partition_by                    | at least one column
            t             | partition_by=x                  | not among id, v
            t             | partition_by=v & partition_by=V | repeated
            t             | partition_by=v & partition_by=id| no column to write
            t.parquet     | shredding=some                  | expected auto, none
            t.parquet     | shredding=a[0] INT              | character 2
            t.parquet     | shredding=a BLOB                | BLOB is not a type
            t.parquet     | shredding=a DECIMAL(40)         | 38 digits
            t.parquet     | shredding=a INT b INT           | expected a comma
            t.parquet     | shredding=a INT, a.b INT        | contradicts
            t.parquet     | shredding=a[*] INT, a.b INT     | contradicts
            t.parquet     | shredding=a INT,                | expected auto, none
            """)
    void whatMakesNoSenseIsRefused(String name, String options, String message) {
        assertThatThrownBy(() -> SampleTable.ofJson("1").copyTo(folder.resolve(name), options.split(" & ")))
                .isInstanceOf(VateriteException.class)
                .hasMessageContaining(message);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void columnsNeedNamesOfTheirOwn() {
        SampleTable table =
                new SampleTable(List.of(new Field("a", DataType.BIGINT), new Field("A", DataType.BIGINT)), List.of());
        assertThatThrownBy(() -> table.copyTo(folder.resolve("t.parquet")))
                .hasMessageContaining("two columns are named A");
    }
}
