package dev.vaterite.runtime.plan;

import dev.vaterite.variant.VariantPath;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How much of a variant a query looks at, when it only explodes it and follows paths into the children. A reader may
 * leave the rest out, or give it all the same.
 *
 * @param whole whether all of the value is needed. If not, only whether it is there, and the parts named here
 * @param fields what is needed of particular fields of an object
 * @param children what is needed of every element of an array and every field of an object, if anything is
 */
public record Shape(
        boolean whole, Map<String, Shape> fields, @Nullable Shape children) implements Serializable {
    public static final Shape WHOLE = new Shape(true, Map.of(), null);
    public static final Shape PRESENCE = new Shape(false, Map.of(), null);

    public static Shape ofChildren(Shape child) {
        return new Shape(false, Map.of(), child);
    }

    /** The shape of a value of which only this shape, at the end of a singular path, is needed. */
    public Shape under(VariantPath path) {
        Shape shape = this;
        for (int i = path.steps().size() - 1; i >= 0; i--) {
            shape = path.steps().get(i) instanceof VariantPath.Field field
                    ? new Shape(false, Map.of(field.name(), shape), null)
                    : ofChildren(shape);
        }
        return shape;
    }

    /** What is needed of one field of an object, or null if nothing is. */
    public @Nullable Shape field(String name) {
        return whole ? WHOLE : either(fields.get(name), children);
    }

    /** What is needed of an array's elements, or null if nothing is. */
    public @Nullable Shape element() {
        return whole ? WHOLE : children;
    }

    public Shape union(Shape other) {
        if (whole || other.whole) {
            return WHOLE;
        }
        Map<String, Shape> united = new TreeMap<>(fields);
        other.fields.forEach((name, shape) -> united.merge(name, shape, Shape::union));
        return new Shape(false, united, either(children, other.children));
    }

    private static @Nullable Shape either(@Nullable Shape first, @Nullable Shape second) {
        if (first == null || second == null) {
            return first == null ? second : first;
        }
        return first.union(second);
    }

    /** Such as {@code {*{qty, sku}}}, and nothing for a whole value. */
    @Override
    public String toString() {
        List<String> parts = new ArrayList<>();
        fields.forEach((name, shape) -> parts.add(name + shape));
        if (children != null) {
            parts.add("*" + children);
        }
        return whole ? "" : "{" + String.join(", ", parts) + "}";
    }
}
