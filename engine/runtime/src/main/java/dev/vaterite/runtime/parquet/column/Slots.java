package dev.vaterite.runtime.parquet.column;

import dev.vaterite.runtime.parquet.io.Failures;
import dev.vaterite.runtime.parquet.page.LeafReader;
import dev.vaterite.runtime.parquet.page.Presence;
import dev.vaterite.runtime.parquet.schema.Nesting;
import dev.vaterite.runtime.vector.Gather;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Checks that the leaves under a node agree on how many slots it has. */
final class Slots {
    private Slots() {}

    static void check(int found, int expected, LeafReader leaf) {
        if (found != expected) {
            throw Failures.damaged(
                    "the lists in " + leaf.chunk().leaf().path() + " do not match those of the columns beside it");
        }
    }

    static Vector values(LeafReader leaf, Selection chosen, int slots) {
        Vector values = leaf.values();
        check(values.size(), slots, leaf);
        return values.gather(chosen);
    }

    /** Which of a node's chosen slots are NULL, according to any leaf below it. */
    static boolean @Nullable [] nulls(Nesting node, LeafReader witness, Selection chosen, int slots) {
        if (!node.isNullable()) {
            return null;
        }
        Presence presence = witness.levels().presence(node);
        check(presence.size(), slots, witness);
        boolean[] nulls = presence.nulls();
        return nulls == null || chosen.isAll() ? nulls : Gather.booleans(nulls, chosen.positions(), chosen.count());
    }
}
