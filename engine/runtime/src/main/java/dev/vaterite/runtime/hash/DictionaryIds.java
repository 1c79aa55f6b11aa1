package dev.vaterite.runtime.hash;

import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Numbers one column's values, asking the table behind it about each dictionary entry only once. */
final class DictionaryIds {
    private static final int UNSEEN = -2;
    private static final int ASKED = UNSEEN - 1;

    private final BiConsumer<Vector, int[]> table;
    private @Nullable Vector dictionary;
    private int[] idOfEntry = {};

    DictionaryIds(BiConsumer<Vector, int[]> table) {
        this.table = table;
    }

    void number(Vector values, int[] ids) {
        int size = values.size();
        DictionaryVector coded = DictionaryVector.behind(values);
        if (coded != null) {
            numberEntries(values, coded, ids);
        } else if (values instanceof ConstantVector constant && size > 0) {
            table.accept(constant.value(), ids);
            Arrays.fill(ids, 0, size, ids[0]);
        } else {
            table.accept(values, ids);
        }
    }

    private void numberEntries(Vector values, DictionaryVector coded, int[] ids) {
        if (coded.dictionary() != dictionary) {
            dictionary = coded.dictionary();
            idOfEntry = new int[dictionary.size()];
            Arrays.fill(idOfEntry, UNSEEN);
        }
        int[] entries = coded.ids();
        int size = coded.size();
        if (!translate(entries, size, ids)) {
            int[] unseen = new int[size];
            int count = listUnseen(ids, size, unseen);
            learn(values, entries, unseen, count);
            for (int i = 0; i < count; i++) {
                ids[unseen[i]] = idOfEntry[entries[unseen[i]]];
            }
        }
    }

    private static int listUnseen(int[] ids, int size, int[] rows) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += ids[row] + 1 >>> 31;
        }
        return count;
    }

    /** Asks the table about the first row of each entry. */
    private void learn(Vector values, int[] entries, int[] rows, int count) {
        int[] firsts = new int[count];
        int asked = 0;
        for (int i = 0; i < count; i++) {
            int entry = entries[rows[i]];
            firsts[asked] = rows[i];
            asked += idOfEntry[entry] - ASKED;
            idOfEntry[entry] = ASKED;
        }
        int[] answers = new int[asked];
        table.accept(values.gather(firsts, asked), answers);
        for (int i = 0; i < asked; i++) {
            idOfEntry[entries[firsts[i]]] = answers[i];
        }
    }

    /** Whether every entry was known. */
    private boolean translate(int[] entries, int size, int[] ids) {
        int[] known = idOfEntry;
        int signs = 0;
        for (int row = 0; row < size; row++) {
            int id = known[entries[row]];
            ids[row] = id;
            signs |= id + 1;
        }
        return signs >= 0;
    }
}
