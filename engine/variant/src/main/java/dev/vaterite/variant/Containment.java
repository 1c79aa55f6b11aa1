package dev.vaterite.variant;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** Whether one value contains another, by the rules of PostgreSQL's {@code @>}. */
final class Containment {
    private static final int FEW = 2;

    /** Each container in one array is tried against each in the other. */
    private static final long SPARE_STEPS = 10_000_000;

    private final ByteSink key = new ByteSink();
    private long stepsLeft;

    boolean test(Variant whole, Variant part) {
        stepsLeft = SPARE_STEPS + whole.length() + part.length();
        if (whole.type() == VariantType.ARRAY && !part.type().isContainer()) {
            return scalarsOf(whole, new ChildCursor()).contains(keyOf(part));
        }
        return contains(whole, new ChildCursor(), part, new ChildCursor());
    }

    private boolean contains(Variant whole, ChildCursor wholes, Variant part, ChildCursor parts) {
        step();
        if (!whole.type().isContainer() && !part.type().isContainer()) {
            key.clear();
            SortKey.appendScalar(whole.bytes(), whole.offset(), key);
            int middle = key.size();
            SortKey.appendScalar(part.bytes(), part.offset(), key);
            return Arrays.equals(key.bytes(), 0, middle, key.bytes(), middle, key.size());
        }
        if (whole.type() != part.type()) {
            return false;
        }
        return whole.type() == VariantType.OBJECT
                ? containsFields(whole, wholes, part, parts)
                : containsElements(whole, wholes, part, parts);
    }

    private boolean containsFields(Variant whole, ChildCursor wholes, Variant part, ChildCursor parts) {
        FieldJoin fields = new FieldJoin(whole, wholes, part, parts);
        while (fields.next()) {
            step();
            if (fields.inRight()
                    && !(fields.inLeft()
                            && contains(
                                    whole.at(wholes.position()),
                                    wholes.deeper(),
                                    part.at(parts.position()),
                                    parts.deeper()))) {
                return false;
            }
        }
        return true;
    }

    private boolean containsElements(Variant whole, ChildCursor wholes, Variant part, ChildCursor parts) {
        // Hashing the elements pays only when several are looked for.
        Set<ByteBuffer> scalars = part.size() > FEW ? scalarsOf(whole, wholes) : null;
        part.children(parts);
        while (parts.next()) {
            Variant wanted = part.at(parts.position());
            boolean found = false;
            if (scalars != null && !wanted.type().isContainer()) {
                found = scalars.contains(keyOf(wanted));
            } else {
                whole.children(wholes);
                while (!found && wholes.next()) {
                    found = contains(whole.at(wholes.position()), wholes.deeper(), wanted, parts.deeper());
                }
            }
            if (!found) {
                return false;
            }
        }
        return true;
    }

    private Set<ByteBuffer> scalarsOf(Variant array, ChildCursor elements) {
        Set<ByteBuffer> scalars = new HashSet<>();
        array.children(elements);
        while (elements.next()) {
            step();
            if (!Header.isContainer(array.bytes()[elements.position()])) {
                scalars.add(keyOf(array.at(elements.position())));
            }
        }
        return scalars;
    }

    private void step() {
        if (--stepsLeft < 0) {
            throw new VateriteException(
                    ErrorCode.LIMIT_EXCEEDED, "a test of containment compares too many pairs of objects or arrays");
        }
    }

    private ByteBuffer keyOf(Variant scalar) {
        key.clear();
        SortKey.appendScalar(scalar.bytes(), scalar.offset(), key);
        return ByteBuffer.wrap(key.toByteArray());
    }
}
