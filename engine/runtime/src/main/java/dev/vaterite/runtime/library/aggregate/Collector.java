package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.function.Function;

/** Keeps every value of a group in order, for a function that needs them all. A state is an array of them. */
final class Collector extends GrowingAccumulator {
    private final DataType element;
    private final boolean skipNulls;
    private final Function<ArrayVector, Vector> finish;
    private final GroupLists lists;

    /**
     * @param element the first argument's type, or a ROW of the first two
     * @param finish given packed arrays, of which an empty group's is empty
     */
    Collector(DataType element, boolean skipNulls, Function<ArrayVector, Vector> finish) {
        this.element = element;
        this.skipNulls = skipNulls;
        this.finish = finish;
        this.lists = new GroupLists(element);
    }

    static Vector nullIfEmpty(ArrayVector arrays) {
        boolean[] empty = new boolean[arrays.size()];
        for (int row = 0; row < empty.length; row++) {
            empty[row] = arrays.lengths()[row] == 0;
        }
        return arrays.nullWhere(empty);
    }

    @Override
    void resize(int capacity) {
        lists.resize(capacity);
    }

    @Override
    public void add(int[] groups, Vector[] arguments, int size) {
        Vector values = arguments[0].type().equals(element)
                ? arguments[0]
                : States.of(element, size, arguments[0], arguments[1]);
        lists.append(groups, values, Selection.where(skipNulls ? values.nulls() : null, false, size));
    }

    @Override
    public void merge(int[] groups, Vector states, int size) {
        ArrayVector packed = states.asArrays().packed();
        lists.append(
                GroupLists.spread(groups, packed),
                packed.elements(),
                Selection.all(packed.elements().size()));
    }

    @Override
    public Vector states(int[] groups, int count) {
        return lists.arrays(groups, count);
    }

    @Override
    public Vector results(int[] groups, int count) {
        return finish.apply(lists.arrays(groups, count));
    }

    @Override
    public boolean collectsRows() {
        return true;
    }

    @Override
    public long retainedBytes() {
        return lists.retainedBytes();
    }
}
