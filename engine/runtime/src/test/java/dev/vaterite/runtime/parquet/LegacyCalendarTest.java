package dev.vaterite.runtime.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files whose footers say that Spark wrote them in the Julian calendar. */
class LegacyCalendarTest {
    private static final KeyValue ASKED = new KeyValue("org.apache.spark.legacyDateTime").setValue("");

    @TempDir
    Path folder;

    private static KeyValue version(String number) {
        return new KeyValue("org.apache.spark.version").setValue(number);
    }

    private Object read(KeyValue entry, ConvertedType annotation, Integer... words) throws IOException {
        Type type = words.length == 1 ? Type.INT32 : Type.INT64;
        return new HandMadeFile(FieldRepetitionType.REQUIRED)
                .page(1, Encoding.RLE, Encoding.PLAIN, HandMadeFile.plain(List.of(words)))
                .write(folder.resolve("old.parquet"), 1, footer -> {
                    footer.addToKey_value_metadata(entry);
                    footer.schema.get(1).setType(type).setConverted_type(annotation);
                    footer.row_groups.get(0).columns.get(0).meta_data.setType(type);
                })
                .rows()
                .get(0)
                .get(0);
    }

    @Test
    void aDateKeepsItsYearMonthAndDay() throws IOException {
        assertThat(read(ASKED, ConvertedType.DATE, -719_164)).isEqualTo(LocalDate.of(1, 1, 1));
        assertThat(read(version("2.4.8"), ConvertedType.DATE, -141_428)).isEqualTo(LocalDate.of(1582, 10, 4));
        assertThat(read(ASKED, ConvertedType.DATE, -141_427)).isEqualTo(LocalDate.of(1582, 10, 15));
        assertThat(read(version("4.0.0"), ConvertedType.DATE, -141_428)).isEqualTo(LocalDate.of(1582, 10, 14));
    }

    @Test
    void anInstantBefore1900IsRefused() throws IOException {
        assertThat(read(ASKED, ConvertedType.TIMESTAMP_MILLIS, 1000, 0)).isEqualTo(Instant.ofEpochSecond(1));
        assertThatThrownBy(() -> read(ASKED, ConvertedType.TIMESTAMP_MICROS, 0, -1_000_000))
                .hasMessageContainingAll("UNSUPPORTED_FILE", "old.parquet", "before 1900");
    }
}
