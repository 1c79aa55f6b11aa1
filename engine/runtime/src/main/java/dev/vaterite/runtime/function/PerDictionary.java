package dev.vaterite.runtime.function;

import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.VateriteException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Runs a deterministic kernel once for each entry of a dictionary, or once for constants, and not for each row. An entry
 * that fails may belong to no row, so after a failure that dictionary's rows are computed one by one.
 */
public final class PerDictionary implements Kernel {
    private final Kernel kernel;
    private Vector[] sources = {};
    private long rowsSeen;
    private @Nullable Vector entries;
    private boolean failed;

    public PerDictionary(Kernel kernel) {
        this.kernel = kernel;
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        Vector[] current = new Vector[arguments.length];
        DictionaryVector shared = null;
        for (int i = 0; i < arguments.length; i++) {
            DictionaryVector coded = DictionaryVector.behind(arguments[i]);
            if (arguments[i] instanceof ConstantVector constant) {
                current[i] = constant.value();
            } else if (coded != null && (shared == null || sameIds(shared, coded))) {
                shared = coded;
                current[i] = coded.dictionary();
            } else {
                return kernel.apply(arguments, size);
            }
        }
        if (!Arrays.equals(current, sources)) {
            sources = current;
            rowsSeen = 0;
            entries = null;
            failed = false;
        }
        rowsSeen += size;
        int count = shared == null ? 1 : shared.dictionary().size();
        if (entries == null && !failed && rowsSeen >= count) {
            computeEntries(arguments, count);
        }
        if (entries == null) {
            return kernel.apply(arguments, size);
        }
        if (shared == null || entries instanceof ConstantVector) {
            return new ConstantVector(entries, size);
        }
        return new DictionaryVector(size, shared.ids(), entries);
    }

    private static boolean sameIds(DictionaryVector first, DictionaryVector second) {
        return first.ids() == second.ids()
                && first.dictionary().size() == second.dictionary().size();
    }

    private void computeEntries(Vector[] arguments, int count) {
        Vector[] peeled = new Vector[arguments.length];
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i] instanceof ConstantVector) {
                peeled[i] = new ConstantVector(sources[i], count);
            } else {
                peeled[i] = arguments[i] instanceof ShreddedVector ? new ShreddedVector(sources[i], null) : sources[i];
            }
        }
        try {
            Vector computed = kernel.apply(peeled, count);
            entries = computed instanceof DictionaryVector || count == 1 ? computed.flat() : computed;
        } catch (VateriteException e) {
            failed = true;
        }
    }
}
