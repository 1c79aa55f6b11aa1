package dev.vaterite.runtime.write.shredding;

import dev.vaterite.runtime.type.DataType;
import java.io.Serializable;
import java.util.SortedMap;

/** The typed columns for one place in a variant. Whatever does not fit them stays encoded beside them. */
public sealed interface Shredding extends Serializable {
    /** No typed column. */
    Shredding NONE = new Untyped();

    /** Everything stays encoded. */
    record Untyped() implements Shredding {}

    /** One column, for the values that equal one of this type and are of its kind. */
    record Scalar(DataType type) implements Shredding {}

    /** Columns for an array's elements. */
    record Elements(Shredding element) implements Shredding {}

    /** Columns for some of an object's fields, of which there is at least one. */
    record Fields(SortedMap<String, Shredding> fields) implements Shredding {}
}
