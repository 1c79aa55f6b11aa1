package dev.vaterite.runtime.function;

import dev.vaterite.runtime.vector.Vector;

/** Computes a function for a batch. One thread uses it at a time, so it may keep scratch space. */
@FunctionalInterface
public interface Kernel {
    /**
     * The arguments have the bound parameter types, in any encoding, and include NULL rows. The result may share their
     * arrays, but none that a later call writes to.
     */
    Vector apply(Vector[] arguments, int size);
}
