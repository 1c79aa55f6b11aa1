package dev.vaterite.runtime.write.parquet;

import dev.vaterite.runtime.hash.BytesTable;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.variant.VariantBuilder;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VariantMetadata;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a shredding names: their numbers, which each dictionary's ids are translated to once, and the
 * dictionary that each row is stored with.
 *
 * <p>That one has all shredded keys, also those of fields that the row lacks, since parquet-java fails without them. It
 * also makes every fully shredded row's the same. Only where they are too many to repeat does a row keep its own.
 */
final class ShreddedKeys {
    private static final int MAX_REPEATED_KEYS = 100;
    private static final int MAX_REPEATED_BYTES = 2048;

    private final BytesTable names = new BytesTable();
    private final VariantBuilder builder = new VariantBuilder();
    private @Nullable VariantMetadata shreddedOnly;
    private @Nullable VariantVector variants;
    private boolean[] usesOwnIds = {};

    // These go by the entries of one table of metadata, and are filled on demand.
    private VariantMetadata[] table = {};
    private int[][] numbers = {};
    private @Nullable VariantMetadata[] extended = {};

    /** A shredded key's number. All are numbered before the first row. */
    int number(String key) {
        byte[] utf8 = key.getBytes(StandardCharsets.UTF_8);
        return names.number(utf8, 0, utf8.length, true);
    }

    /** Turns to other rows. */
    void reset(VariantVector rows) {
        variants = rows;
        usesOwnIds = new boolean[rows.size()];
        if (rows.metadataTable() != table) {
            table = rows.metadataTable();
            numbers = new int[table.length][];
            extended = new VariantMetadata[table.length];
        }
    }

    /** For each id in a row's dictionary, its key's number, or -1 if the key is shredded nowhere. */
    int[] numbers(int row) {
        int entry = entry(row);
        if (numbers[entry] == null) {
            VariantMetadata metadata = table[entry];
            numbers[entry] = new int[metadata.size()];
            for (int id = 0; id < metadata.size(); id++) {
                numbers[entry][id] =
                        names.number(metadata.bytes(), metadata.keyOffset(id), metadata.keyLength(id), false);
            }
        }
        return numbers[entry];
    }

    /** Notes the rows of those values, about to be stored encoded, that may refer to their dictionary. */
    void noteEncoded(byte[] bytes, Occurrences values) {
        for (int i = 0; i < values.count; i++) {
            if (VariantBytes.type(bytes, values.positions[i]).isContainer()) {
                usesOwnIds[values.rows[i]] = true;
            }
        }
    }

    /** Whether the keys are few enough to be in every row's dictionary. */
    boolean areRepeated() {
        return names.count() <= MAX_REPEATED_KEYS && names.start(names.count()) <= MAX_REPEATED_BYTES;
    }

    /** The dictionary of a row that has no encoded array or object, if the keys {@link #areRepeated}. */
    VariantMetadata ofShreddedRow() {
        if (shreddedOnly == null) {
            shreddedOnly = extend(VariantMetadata.EMPTY, new int[0]);
        }
        return shreddedOnly;
    }

    /** The dictionary to store with a row, once all its values are written. */
    VariantMetadata stored(int row) {
        int entry = entry(row);
        if (names.count() == 0 || !areRepeated()) {
            return table[entry];
        }
        if (!usesOwnIds[row]) {
            return ofShreddedRow();
        }
        VariantMetadata metadata = extended[entry];
        if (metadata == null) {
            metadata = extend(table[entry], numbers(row));
            extended[entry] = metadata;
        }
        return metadata;
    }

    private int entry(int row) {
        return Objects.requireNonNull(variants).metadataId(row);
    }

    private VariantMetadata extend(VariantMetadata base, int[] numbersInBase) {
        BitSet present = new BitSet();
        for (int number : numbersInBase) {
            if (number >= 0) {
                present.set(number);
            }
        }
        builder.reset(base).beginObject();
        for (int key = present.nextClearBit(0); key < names.count(); key = present.nextClearBit(key + 1)) {
            builder.key(names.bytes(), names.start(key), names.start(key + 1) - names.start(key))
                    .appendNull();
        }
        return builder.endObject().build().metadata();
    }
}
