package dev.vaterite.variant;

/** Walks the fields of two objects together in key order, whatever their dictionaries, in one pass over each. */
final class FieldJoin {
    private final Variant left;
    private final Variant right;
    private final ChildCursor leftFields;
    private final ChildCursor rightFields;
    private boolean leftRemains;
    private boolean rightRemains;
    private int order;

    FieldJoin(Variant left, ChildCursor leftFields, Variant right, ChildCursor rightFields) {
        this.left = left;
        this.right = right;
        this.leftFields = left.children(leftFields);
        this.rightFields = right.children(rightFields);
    }

    /** Moves to the next key of either object. */
    boolean next() {
        leftRemains = inLeft() ? leftFields.next() : leftRemains;
        rightRemains = inRight() ? rightFields.next() : rightRemains;
        if (leftRemains && rightRemains) {
            long leftKey = left.metadata().span(leftFields.keyId());
            long rightKey = right.metadata().span(rightFields.keyId());
            order = Utf8.compare(
                    left.metadata().bytes(),
                    VariantMetadata.start(leftKey),
                    (int) leftKey,
                    right.metadata().bytes(),
                    VariantMetadata.start(rightKey),
                    (int) rightKey);
        } else {
            order = leftRemains ? -1 : 1;
        }
        return leftRemains || rightRemains;
    }

    /** Whether the left object has this key, in which case its cursor is on it. */
    boolean inLeft() {
        return order <= 0;
    }

    boolean inRight() {
        return order >= 0;
    }
}
