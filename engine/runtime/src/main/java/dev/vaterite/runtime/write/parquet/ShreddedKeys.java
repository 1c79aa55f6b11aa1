package dev.vaterite.runtime.write.parquet;

import dev.vaterite.runtime.hash.BytesTable;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.variant.VariantMetadata;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Numbers the keys that a shredding names, and translates each dictionary's ids to those numbers once. */
final class ShreddedKeys {
    private final BytesTable names = new BytesTable();
    private VariantMetadata[] table = {};
    private int[][] numbersByMetadata = {};
    private @Nullable VariantVector variants;

    int number(String key) {
        byte[] utf8 = key.getBytes(StandardCharsets.UTF_8);
        return names.number(utf8, 0, utf8.length, true);
    }

    /** Turns to other rows. */
    void reset(VariantVector rows) {
        variants = rows;
        if (rows.metadataTable() != table) {
            table = rows.metadataTable();
            numbersByMetadata = new int[table.length][];
        }
    }

    /** For each id in a row's dictionary, its key's number, or -1 if the key is shredded nowhere. */
    int[] numbers(int row) {
        int entry = Objects.requireNonNull(variants).metadataId(row);
        int[] numbers = numbersByMetadata[entry];
        if (numbers == null) {
            VariantMetadata metadata = table[entry];
            numbers = new int[metadata.size()];
            for (int id = 0; id < numbers.length; id++) {
                numbers[id] = names.number(metadata.bytes(), metadata.keyOffset(id), metadata.keyLength(id), false);
            }
            numbersByMetadata[entry] = numbers;
        }
        return numbers;
    }
}
