package dev.vaterite.variant;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A compiled path: JSONPath (RFC 9535) without filters. Immutable. A singular path, made of keys and indexes alone,
 * leads to at most one value; any other gives an array of its matches, with an object's fields taken in key order.
 */
public final class VariantPath implements Serializable {
    /** The path {@code $}, to the value itself. */
    public static final VariantPath ROOT = new VariantPath(List.of());

    private static final long serialVersionUID = 1L;

    /** One step of a path. */
    public sealed interface Step extends Serializable {}

    /** {@code .name}: an object's field. */
    public record Field(String name) implements Step {}

    /** {@code [0]}: an array's element, counted from the end if negative. */
    public record Index(int index) implements Step {}

    /** {@code [*]}: every field or element. */
    public record Wildcard() implements Step {}

    /** {@code [start:end:step]}: a range of elements. A null bound is the end that suits the step's direction. */
    public record Slice(@Nullable Integer start, @Nullable Integer end, int step) implements Step {}

    /** {@code ..step}: a step taken from a value and from each of its descendants. */
    public record Descendant(Step step) implements Step {
        /** Checks that the step is not itself a descendant step. */
        public Descendant {
            if (step instanceof Descendant) {
                throw new VateriteException(ErrorCode.INVALID_PATH, "a descendant step cannot hold another");
            }
        }
    }

    /** {@code [a,b]}: the matches of each of several fields, indexes, wildcards or slices in turn. */
    public record Union(List<Step> steps) implements Step {
        /** Checks and copies the steps. */
        public Union {
            steps = List.copyOf(steps);
            if (steps.size() < 2
                    || steps.stream().anyMatch(step -> step instanceof Union || step instanceof Descendant)) {
                throw new VateriteException(
                        ErrorCode.INVALID_PATH, "a union holds two or more fields, indexes, wildcards or slices");
            }
        }
    }

    private final Step[] steps;

    /** The compiled key of each step that is a field. */
    private final @Nullable VariantKey[] keys;

    private final boolean singular;

    private VariantPath(List<? extends Step> steps) {
        if (steps.size() > Variant.MAX_DEPTH) {
            throw Errors.tooDeep();
        }
        this.steps = steps.toArray(new Step[0]);
        keys = new VariantKey[this.steps.length];
        boolean simple = true;
        for (int i = 0; i < keys.length; i++) {
            keys[i] = this.steps[i] instanceof Field field ? VariantKey.of(field.name()) : null;
            simple &= keys[i] != null || this.steps[i] instanceof Index;
        }
        singular = simple;
    }

    /** Compiles text such as {@code $.a[0]["a b"]}, or throws {@link ErrorCode#INVALID_PATH}. */
    public static VariantPath parse(String text) {
        return new VariantPath(new PathParser(text).parse());
    }

    /** The path with these steps. */
    public static VariantPath of(List<? extends Step> steps) {
        return new VariantPath(steps);
    }

    /** This path and then a key, which is taken as it is and never parsed. */
    public VariantPath field(String name) {
        return then(List.of(new Field(name)));
    }

    /** This path and then an index, counted from the end if negative. */
    public VariantPath index(int index) {
        return then(List.of(new Index(index)));
    }

    /** This path and then the steps of another. */
    public VariantPath concat(VariantPath rest) {
        return then(rest.steps());
    }

    private VariantPath then(List<Step> rest) {
        List<Step> all = new ArrayList<>(steps());
        all.addAll(rest);
        return new VariantPath(all);
    }

    /** The steps, from the root down. */
    public List<Step> steps() {
        return List.of(steps);
    }

    /** Whether every step is a field or an index. */
    public boolean isSingular() {
        return singular;
    }

    /** The checked position that a singular path leads to from a checked position, or -1. Allocates nothing. */
    public int find(VariantMetadata metadata, byte[] bytes, int position, int limit) {
        requireSingular();
        int found = position;
        for (int i = 0; i < steps.length && found >= 0; i++) {
            found = follow(i, metadata, bytes, found, limit);
        }
        return found;
    }

    /** Hands over the checked position of each match of any path, in order. */
    public void forEachMatch(VariantMetadata metadata, byte[] bytes, int position, int limit, IntConsumer action) {
        new PathMatcher(metadata, bytes, limit).match(steps, position, action);
    }

    /** Appends an array of the matches of any path to a builder. */
    public void appendMatches(VariantMetadata metadata, byte[] bytes, int position, int limit, VariantBuilder into) {
        into.beginArray();
        forEachMatch(metadata, bytes, position, limit, match -> into.append(metadata, bytes, match, limit));
        into.endArray();
    }

    /** Takes one step of a singular path. */
    int follow(int step, VariantMetadata metadata, byte[] bytes, int position, int limit) {
        VariantKey key = keys[step];
        return key != null
                ? key.find(metadata, bytes, position, limit)
                : VariantBytes.element(bytes, position, limit, ((Index) steps[step]).index());
    }

    void requireSingular() {
        if (!singular) {
            throw new VateriteException(
                    ErrorCode.INVALID_PATH,
                    "the path " + this + " may match several values; use only keys and indexes");
        }
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof VariantPath path && steps().equals(path.steps());
    }

    @Override
    public int hashCode() {
        return steps().hashCode();
    }

    /** Text that {@link #parse} reads back, such as {@code $.a[0]["a b"]}. */
    @Override
    public String toString() {
        return PathPrinter.print(steps());
    }
}
