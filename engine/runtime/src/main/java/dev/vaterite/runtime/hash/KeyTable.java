package dev.vaterite.runtime.hash;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives each distinct key a dense id, in order of first appearance. NULL is a key like any other.
 *
 * <p>A column of varying width is first numbered on its own, once for each dictionary entry. Every key is then a few
 * longs: the fixed-width values, and after them 32-bit fields, two to a long, that hold those numbers and the NULL bits.
 */
public final class KeyTable {
    private final List<DataType> types;
    private final @Nullable InternedColumn[] interned;

    /** A fixed-width column's first word, or an interned column's field. */
    private final int[] place;

    private final int valueWords;
    private final int internedCount;
    private final int width;

    /** The numbers of a lone interned column are the ids themselves. */
    private final @Nullable InternedColumn lone;

    private final WordTable words;
    private final Probe inserter;

    /** A table for keys of one column or more. */
    public KeyTable(List<DataType> types) {
        this.types = types;
        interned = new InternedColumn[types.size()];
        place = new int[types.size()];
        int nextWord = 0;
        int nextField = 0;
        for (int column = 0; column < place.length; column++) {
            int count = FixedWidth.words(types.get(column));
            interned[column] = count == 0 ? new InternedColumn(types.get(column)) : null;
            place[column] = count == 0 ? nextField++ : nextWord;
            nextWord += count;
        }
        valueWords = nextWord;
        internedCount = nextField;
        int nullFields = valueWords == 0 ? 0 : (types.size() + Integer.SIZE - 1) / Integer.SIZE;
        width = valueWords + (internedCount + nullFields + 1) / 2;
        lone = types.size() == 1 ? interned[0] : null;
        words = new WordTable(width);
        inserter = new Probe(true);
    }

    /** Writes each row's id, adding the keys that are new. */
    public void insert(Vector[] keys, int size, int[] ids) {
        inserter.find(keys, size, ids);
    }

    /** Adds the keys that are new, and gives the first row that has each. */
    public Selection insertUnseen(Vector[] keys, int size) {
        int next = size();
        int[] ids = new int[size];
        insert(keys, size, ids);
        boolean[] first = new boolean[size];
        for (int row = 0; row < size; row++) {
            first[row] = ids[row] == next;
            next += first[row] ? 1 : 0;
        }
        return Selection.where(first, true, size);
    }

    /** A finder for one thread. Once inserts have ended, many may be in use at once. */
    public Probe newProbe() {
        return new Probe(false);
    }

    public int size() {
        return lone == null ? words.size : lone.size();
    }

    public long retainedBytes() {
        long bytes = words.retainedBytes() + inserter.integerIds.retainedBytes();
        for (InternedColumn column : interned) {
            bytes += column == null ? 0 : column.retainedBytes();
        }
        return bytes;
    }

    /** The keys that have the first {@code count} of these ids. */
    public Vector[] keys(int[] ids, int count) {

        Vector[] keys = new Vector[types.size()];
        Arrays.setAll(keys, column -> key(column, ids, count));
        return keys;
    }

    /** One column of {@link #keys}. */
    public Vector key(int column, int[] ids, int count) {
        if (lone != null) {
            return lone.values(ids, count);
        }
        InternedColumn numbered = interned[column];
        if (numbered != null) {
            return numbered.values(field(place[column], ids, count), count);
        }
        int[] bits = field(nullField(column), ids, count);
        boolean[] nulls = new boolean[count];
        boolean anyNull = false;
        for (int i = 0; i < count; i++) {
            nulls[i] = (bits[i] >>> column & 1) != 0;
            anyNull |= nulls[i];
        }
        return FixedWidth.vector(
                types.get(column), count, word -> word(place[column] + word, ids, count), anyNull ? nulls : null);
    }

    private long[] word(int word, int[] ids, int count) {
        long[] values = new long[count];
        for (int i = 0; i < count; i++) {
            values[i] = words.word(ids[i], word);
        }
        return values;
    }

    private int[] field(int field, int[] ids, int count) {
        int[] values = new int[count];
        for (int i = 0; i < count; i++) {
            values[i] = (int) (words.word(ids[i], wordOf(field)) >>> shiftOf(field));
        }
        return values;
    }

    private int nullField(int column) {
        return internedCount + column / Integer.SIZE;
    }

    private int wordOf(int field) {
        return valueWords + field / 2;
    }

    private static int shiftOf(int field) {
        return field % 2 * Integer.SIZE;
    }

    /** Looks keys up. It belongs to one thread. */
    public final class Probe {
        private final boolean add;
        private final Scratch scratch = new Scratch();
        private final DictionaryIds[] columnIds = new DictionaryIds[types.size()];
        private final long[][] key = new long[width][0];

        private final IntegerIds integerIds = new IntegerIds(this::findLone);

        private final CombinationIds.Table severalColumns;

        private Probe(boolean add) {
            this.add = add;
            Arrays.setAll(columnIds, column -> {
                InternedColumn numbered = interned[column];
                if (numbered != null) {
                    return new DictionaryIds((values, ids) -> numbered.number(values, add, scratch, ids));
                }
                return new DictionaryIds(
                        add && types.get(column).storage() == Storage.LONG ? integerIds : this::findLone);
            });
            InternedColumn[] all =
                    Arrays.stream(interned).filter(Objects::nonNull).toArray(InternedColumn[]::new);
            severalColumns = add && valueWords == 0
                    ? new CombinationIds(all, columnIds, this::findWords)::find
                    : this::findWords;
        }

        /** Writes each row's id, or -1 for a key that is absent. */
        public void find(Vector[] keys, int size, int[] ids) {
            if (keys.length == 1) {
                columnIds[0].number(keys[0], ids);
            } else {
                severalColumns.find(keys, size, ids);
            }
        }

        private void findLone(Vector values, int[] ids) {
            findWords(new Vector[] {values}, values.size(), ids);
        }

        private void findWords(Vector[] keys, int size, int[] ids) {
            for (int word = valueWords; word < width; word++) {
                key[word] = key[word].length < size ? new long[size] : key[word];
                Arrays.fill(key[word], 0, size, 0);
            }
            for (int column = 0; column < keys.length; column++) {
                if (interned[column] == null) {
                    putFixed(column, keys[column].flat());
                } else {
                    // An absent value's -1 makes a key that is absent too.
                    columnIds[column].number(keys[column], ids);
                    putField(place[column], ids, size);
                }
            }
            words.number(key, size, add, scratch, ids);
        }

        private void putField(int field, int[] values, int size) {
            long[] word = key[wordOf(field)];
            int shift = shiftOf(field);
            for (int row = 0; row < size; row++) {
                word[row] |= Integer.toUnsignedLong(values[row]) << shift;
            }
        }

        private void putFixed(int column, FlatVector values) {
            for (int word = 0; word < FixedWidth.words(types.get(column)); word++) {
                key[place[column] + word] = FixedWidth.word(values, word);
            }
            boolean[] nulls = values.nulls();
            if (nulls != null) {
                long[] word = key[wordOf(nullField(column))];
                long bit = 1L << column % Integer.SIZE + shiftOf(nullField(column));
                for (int row = 0; row < values.size(); row++) {
                    word[row] |= nulls[row] ? bit : 0;
                }
            }
        }
    }
}
