package dev.vaterite.variant;

import dev.vaterite.variant.VariantPath.Descendant;
import dev.vaterite.variant.VariantPath.Field;
import dev.vaterite.variant.VariantPath.Index;
import dev.vaterite.variant.VariantPath.Slice;
import dev.vaterite.variant.VariantPath.Step;
import dev.vaterite.variant.VariantPath.Union;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Finds all matches of a path in one value, a step at a time, as RFC 9535 defines them. */
final class PathMatcher {
    /** Unions and descendant steps can multiply matches, so a step may visit only this many more than the bytes. */
    private static final int SPARE_VISITS = 1 << 22;

    private final VariantMetadata metadata;
    private final byte[] bytes;
    private final int limit;
    private final ChildCursor cursor = new ChildCursor();
    private int[] matches = new int[8];
    private int count;
    private long visitsLeft;

    private @Nullable Field compiledField;
    private @Nullable VariantKey compiledKey;

    PathMatcher(VariantMetadata metadata, byte[] bytes, int limit) {
        this.metadata = metadata;
        this.bytes = bytes;
        this.limit = limit;
    }

    void match(Step[] steps, int root, IntConsumer action) {
        long size = VariantBytes.size(bytes, root, limit);
        matches[count++] = root;
        for (Step step : steps) {
            int[] inputs = Arrays.copyOf(matches, count);
            count = 0;
            visitsLeft = 2 * size + SPARE_VISITS;
            for (int input : inputs) {
                apply(step, input, cursor);
            }
        }
        for (int i = 0; i < count; i++) {
            action.accept(matches[i]);
        }
    }

    private void apply(Step step, int position, ChildCursor children) {
        if (!Header.isContainer(bytes[position])) {
            visit();
        } else if (step instanceof Field field) {
            if (compiledKey == null || field != compiledField) {
                compiledField = field;
                compiledKey = VariantKey.of(field.name());
            }
            add(compiledKey.find(metadata, bytes, position, limit));
        } else if (step instanceof Index index) {
            add(VariantBytes.element(bytes, position, limit, index.index()));
        } else if (step instanceof Slice slice) {
            addSlice(slice, position);
        } else if (step instanceof Union union) {
            union.steps().forEach(member -> apply(member, position, children));
        } else if (step instanceof Descendant descendant) {
            apply(descendant.step(), position, children);
            children.open(metadata, bytes, position);
            while (children.next()) {
                apply(step, children.position(), children.deeper());
            }
        } else {
            visit();
            children.open(metadata, bytes, position);
            while (children.next()) {
                add(children.position());
            }
        }
    }

    private void addSlice(Slice slice, int position) {
        visit();
        if (!VariantBytes.isArray(bytes, position) || slice.step() == 0) {
            return;
        }
        int length = VariantBytes.count(bytes, position);
        boolean forwards = slice.step() > 0;
        int lowest = forwards ? 0 : -1;
        int highest = lowest + length;
        int start = bound(slice.start(), forwards ? lowest : highest, length, lowest);
        int end = bound(slice.end(), forwards ? highest : lowest, length, lowest);
        for (long index = start; forwards ? index < end : index > end; index += slice.step()) {
            add(VariantBytes.child(bytes, position, limit, (int) index));
        }
    }

    private static int bound(@Nullable Integer given, int otherwise, int length, int lowest) {
        return given == null
                ? otherwise
                : Math.max(lowest, Math.min(lowest + length, given < 0 ? given + length : given));
    }

    private void add(int position) {
        visit();
        if (position >= 0) {
            if (count == matches.length) {
                matches = ArrayLengths.doubled(matches);
            }
            matches[count++] = position;
        }
    }

    private void visit() {
        if (--visitsLeft < 0) {
            throw new VateriteException(ErrorCode.LIMIT_EXCEEDED, "the path visits the same values too many times");
        }
    }
}
