package dev.vaterite.runtime.parquet.column;

import dev.vaterite.runtime.parquet.schema.Node;
import dev.vaterite.variant.VariantPath;
import java.util.List;

/**
 * How far a path leads through shredded objects. The specification keeps a shredded field out of every {@code value}
 * above it, so nothing above {@code node} need be read.
 *
 * @param rest the steps that remain
 */
public record PathTarget(Node.Shredded node, VariantPath rest) {
    public static PathTarget of(Node.VariantRoot root, VariantPath path) {
        List<VariantPath.Step> steps = path.steps();
        Node.Shredded node = root.content();
        int taken = 0;
        for (; taken < steps.size() && steps.get(taken) instanceof VariantPath.Field field; taken++) {
            Node.Shredded child = node.field(field.name());
            if (child == null) {
                break;
            }
            node = child;
        }
        return new PathTarget(node, taken == 0 ? path : VariantPath.of(steps.subList(taken, steps.size())));
    }

    public boolean isReached() {
        return rest.steps().isEmpty();
    }

    /** Whether the node's typed value cannot hold what the path leads to. */
    public boolean isOnlyInValue() {
        if (isReached() || node.typed() instanceof Node.Unreadable) {
            return node.typed() == null;
        }
        return !(node.typed() instanceof Node.Repeated && rest.steps().get(0) instanceof VariantPath.Index);
    }
}
