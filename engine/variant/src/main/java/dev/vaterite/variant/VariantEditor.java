package dev.vaterite.variant;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Appends edited copies of values to a builder, without decoding what it leaves alone. The methods of the same names
 * on {@link Variant} say what each edit does. Reusable; not thread-safe.
 */
public final class VariantEditor {
    private static final Variant EMPTY_OBJECT =
            new Variant(VariantMetadata.EMPTY, new byte[] {Header.OBJECT, 0, 0}, 0, 3);

    private final VariantBuilder into;
    private final ChildCursor cursor = new ChildCursor();
    private final ChildCursor patchCursor = new ChildCursor();

    /** An editor each of whose edits appends one value to this builder. */
    public VariantEditor(VariantBuilder into) {
        this.into = into;
    }

    /** See {@link Variant#set}. Unless {@code createIfMissing}, a path that leads nowhere changes nothing. */
    public void set(Variant target, VariantPath path, Variant value, boolean createIfMissing) {
        PathEdit.Kind kind = createIfMissing ? PathEdit.Kind.SET : PathEdit.Kind.REPLACE;
        new PathEdit(kind, belowRoot(path), value, into).apply(target, cursor);
    }

    /** See {@link Variant#insert}. */
    public void insert(Variant target, VariantPath path, Variant value) {
        new PathEdit(PathEdit.Kind.INSERT, belowRoot(path), value, into).apply(target, cursor);
    }

    /** See {@link Variant#arrayAppend}. */
    public void arrayAppend(Variant target, VariantPath path, Variant value) {
        new PathEdit(PathEdit.Kind.APPEND, path, value, into).apply(target, cursor);
    }

    /** See {@link Variant#delete}. */
    public void delete(Variant target, List<VariantPath> paths) {
        Variant rest = target;
        for (int i = 0; i < paths.size() - 1; i++) {
            rest = rest.delete(paths.get(i));
        }
        List<VariantPath> last = paths.isEmpty() ? paths : List.of(belowRoot(paths.get(paths.size() - 1)));
        filter(rest, matches(rest, last), false, cursor);
    }

    /** See {@link Variant#pick}. */
    public void pick(Variant target, List<VariantPath> paths) {
        filter(target, matches(target, paths), true, cursor);
    }

    private static VariantPath belowRoot(VariantPath path) {
        if (path.equals(VariantPath.ROOT)) {
            throw new VateriteException(ErrorCode.INVALID_PATH, "the path $ names no field or element to change");
        }
        return path;
    }

    /** The positions of all matches, ascending. */
    private static int[] matches(Variant target, List<VariantPath> paths) {
        IntStream.Builder found = IntStream.builder();
        for (VariantPath path : paths) {
            path.forEachMatch(target.metadata(), target.bytes(), target.offset(), target.limit(), found);
        }
        int[] positions = found.build().toArray();
        Arrays.sort(positions);
        return positions;
    }

    /** Copies only the matches and what encloses them, or all but the matches. */
    private void filter(Variant value, int[] matches, boolean keepMatches, ChildCursor children) {
        if (!value.type().isContainer() || Arrays.binarySearch(matches, value.offset()) >= 0) {
            into.append(value);
            return;
        }
        into.beginLike(value, children);
        while (children.next()) {
            int found = Arrays.binarySearch(matches, children.position());
            boolean encloses = found < 0 && ~found < matches.length && matches[~found] < children.limit();
            if (encloses || found >= 0 == keepMatches) {
                into.keyOf(value, children);
                filter(value.at(children.position()), matches, keepMatches, children.deeper());
            }
        }
        into.endLike(value);
    }

    /** See {@link Variant#merge}. */
    public void merge(Variant target, Variant patch) {
        merge(target, cursor, patch, patchCursor);
    }

    private void merge(Variant target, ChildCursor targets, Variant patch, ChildCursor patches) {
        if (patch.type() != VariantType.OBJECT) {
            into.append(patch);
            return;
        }
        into.beginObject();
        FieldJoin fields =
                new FieldJoin(target.type() == VariantType.OBJECT ? target : EMPTY_OBJECT, targets, patch, patches);
        while (fields.next()) {
            Variant old = fields.inLeft() ? target.at(targets.position()) : EMPTY_OBJECT;
            if (!fields.inRight()) {
                into.keyOf(target, targets).append(old);
            } else if (!VariantBytes.isNull(patch.bytes(), patches.position())) {
                into.keyOf(patch, patches);
                merge(old, targets.deeper(), patch.at(patches.position()), patches.deeper());
            }
        }
        into.endObject();
    }

    /** See {@link Variant#stripNulls}. */
    public void stripNulls(Variant value, boolean includeArrays) {
        stripNulls(value, includeArrays, cursor);
    }

    private void stripNulls(Variant value, boolean includeArrays, ChildCursor children) {
        if (!value.type().isContainer()) {
            into.append(value);
            return;
        }
        boolean strip = includeArrays || value.type() == VariantType.OBJECT;
        into.beginLike(value, children);
        while (children.next()) {
            if (!strip || !VariantBytes.isNull(value.bytes(), children.position())) {
                into.keyOf(value, children);
                stripNulls(value.at(children.position()), includeArrays, children.deeper());
            }
        }
        into.endLike(value);
    }

    /** See {@link Variant#normalize}. */
    public void normalize(Variant value) {
        normalize(value, cursor);
    }

    private void normalize(Variant value, ChildCursor children) {
        VariantType type = value.type();
        if (type.isContainer()) {
            into.beginLike(value, children);
            while (children.next()) {
                into.keyOf(value, children);
                normalize(value.at(children.position()), children.deeper());
            }
            into.endLike(value);
        } else if (type.isInteger()) {
            into.appendLong(value.getLong());
        } else if (type.isDecimal()) {
            BigDecimal stripped = value.getDecimal().stripTrailingZeros();
            into.appendExact(stripped.setScale(Math.max(stripped.scale(), 0)));
        } else if (type == VariantType.STRING) {
            int start = VariantBytes.payloadOffset(value.bytes(), value.offset());
            into.appendUtf8(value.bytes(), start, value.limit() - start);
        } else if (type == VariantType.TIMESTAMP_NANOS) {
            JavaValues.append(value.getTimestamp(), into);
        } else if (type == VariantType.TIMESTAMP_TZ_NANOS) {
            JavaValues.append(value.getInstant(), into);
        } else {
            into.append(value);
        }
    }
}
