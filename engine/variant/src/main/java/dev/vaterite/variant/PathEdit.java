package dev.vaterite.variant;

import dev.vaterite.variant.VariantPath.Field;
import dev.vaterite.variant.VariantPath.Index;
import dev.vaterite.variant.VariantPath.Step;
import java.util.List;

/** Copies a value into a builder with one change, at the end of a singular path. */
final class PathEdit {
    enum Kind {
        SET,
        REPLACE,
        INSERT,
        APPEND
    }

    private final Kind kind;
    private final VariantPath path;
    private final List<Step> steps;
    private final Variant addition;
    private final VariantBuilder into;

    PathEdit(Kind kind, VariantPath path, Variant addition, VariantBuilder into) {
        path.requireSingular();
        this.kind = kind;
        this.path = path;
        this.steps = path.steps();
        this.addition = addition;
        this.into = into;
    }

    void apply(Variant target, ChildCursor children) {
        edit(target, 0, children);
    }

    private void edit(Variant value, int step, ChildCursor children) {
        boolean arrived = step == steps.size();
        if (arrived && kind != Kind.APPEND) {
            into.append(addition);
            return;
        }
        VariantType needed = !arrived && steps.get(step) instanceof Field ? VariantType.OBJECT : VariantType.ARRAY;
        if (value.type() != needed) {
            throw new VateriteException(
                    ErrorCode.TYPE_MISMATCH,
                    "cannot change " + path + ": " + VariantPath.of(steps.subList(0, step)) + " is " + value.type()
                            + ", not " + needed);
        }
        int found = arrived ? -1 : path.follow(step, value.metadata(), value.bytes(), value.offset(), value.limit());
        boolean inserting = kind == Kind.INSERT && step == steps.size() - 1;
        if (inserting && found >= 0 && needed == VariantType.OBJECT) {
            throw new VateriteException(ErrorCode.VARIANT_DUPLICATE_KEY, "cannot insert " + path + ": the key exists");
        }
        into.beginLike(value, children);
        while (children.next()) {
            into.keyOf(value, children);
            Variant child = value.at(children.position());
            if (child.offset() != found) {
                into.append(child);
            } else if (inserting) {
                into.append(addition).append(child);
            } else {
                edit(child, step + 1, children.deeper());
            }
        }
        if (arrived) {
            into.append(addition);
        } else if (found < 0 && (kind == Kind.SET || kind == Kind.INSERT)) {
            create(step, children.count());
        }
        into.endLike(value);
    }

    /** Adds what a step names to the open container, and all that the later steps name within it. */
    private void create(int step, int existing) {
        if (steps.get(step) instanceof Field field) {
            into.key(field.name());
        } else {
            pad(((Index) steps.get(step)).index(), existing);
        }
        if (step == steps.size() - 1) {
            into.append(addition);
        } else if (steps.get(step + 1) instanceof Field) {
            into.beginObject();
            create(step + 1, 0);
            into.endObject();
        } else {
            into.beginArray();
            create(step + 1, 0);
            into.endArray();
        }
    }

    private void pad(int index, int existing) {
        if (index < 0) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT,
                    "cannot change " + path + ": index " + index + " is before the start of an array of " + existing);
        }
        // In so long an array, a null and its offset take five bytes.
        if (index > Variant.MAX_SIZE / 5) {
            throw Errors.tooLarge(Variant.MAX_SIZE);
        }
        for (int i = existing; i < index; i++) {
            into.appendNull();
        }
    }
}
