package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.expression.Projection;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Heap;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Folds constants, with the kernels that would otherwise run, and tidies conditions. */
final class Simplifier {
    private final QueryContext context;

    Simplifier(QueryContext context) {
        this.context = context;
    }

    Expr simplify(Expr expression) {
        return expression.rewrite(this::simplifyNode);
    }

    private Expr simplifyNode(Expr node) {
        if (node instanceof Expr.Junction junction) {
            return simplifyJunction(junction);
        }
        if (!node.operands().isEmpty() && node.operands().stream().allMatch(Expr.Literal.class::isInstance)) {
            return fold(node);
        }
        if (node instanceof Expr.Cast cast && cast.type().equals(cast.operand().type())) {
            return cast.operand();
        }
        return node instanceof Expr.Lookup lookup ? Exprs.lookup(lookup.operand(), lookup.path()) : node;
    }

    private Expr fold(Expr node) {
        // Nested values stay as they are, since a Java map would merge keys that SQL tells apart.
        if (node.type().kind().isNested()
                || (node instanceof Expr.Call call
                        && call.function().volatility() != ScalarFunction.Volatility.IMMUTABLE)) {
            return node;
        }
        try {
            return Heap.metered(
                    Simplifier::refuseLarge,
                    () -> new Expr.Literal(JavaValues.get(Projection.constant(node, context), 0), node.type()));
        } catch (VateriteException e) {
            // It may lie in a branch that no row takes. If one does, it fails again then.
            context.checkCancelled();
            return node;
        }
    }

    /** A plan outlives its statement, so a large value is left to be made as the statement runs. */
    private static void refuseLarge(long bytes) {
        if (bytes > 1 << 20) {
            throw new VateriteException(ErrorCode.OUT_OF_MEMORY, "the value is too large to keep in a plan");
        }
    }

    private static Expr simplifyJunction(Expr.Junction junction) {
        Expr deciding = new Expr.Literal(junction.decidedBy(), DataType.BOOLEAN);
        Expr neutral = new Expr.Literal(!junction.decidedBy(), DataType.BOOLEAN);
        List<Expr> operands = new ArrayList<>();
        for (Expr operand : junction.operands()) {
            if (operand instanceof Expr.Junction inner && inner.decidedBy() == junction.decidedBy()) {
                operands.addAll(inner.operands());
            } else if (!operand.equals(neutral)) {
                operands.add(operand);
            }
        }
        if (operands.contains(deciding)) {
            return deciding;
        }
        if (operands.size() <= 1) {
            return operands.isEmpty() ? neutral : operands.get(0);
        }
        return junction.isAnd() ? Exprs.and(operands) : factor(operands);
    }

    /**
     * Takes out of an OR what all its branches demand, which may be a join's key. What could fail stays behind the
     * conditions that guard it.
     */
    private static Expr factor(List<Expr> branches) {
        List<List<Expr>> parts = branches.stream().map(Exprs::conjuncts).toList();
        Set<Expr> common = new LinkedHashSet<>(parts.get(0));
        parts.forEach(branch -> common.retainAll(new HashSet<>(branch)));
        common.removeIf(Expr::isVolatile);
        Set<Expr> first = new LinkedHashSet<>();
        for (Expr part : common) {
            if (Exprs.isCheap(part) && !Conditions.mayFail(part)
                    || parts.stream().allMatch(branch -> first.containsAll(branch.subList(0, branch.indexOf(part))))) {
                first.add(part);
            }
        }
        List<Expr> rests = parts.stream()
                .map(branch -> Exprs.and(
                        branch.stream().filter(part -> !first.contains(part)).toList()))
                .toList();
        List<Expr> conjuncts = new ArrayList<>(first);
        if (!rests.contains(Expr.Literal.TRUE)) {
            conjuncts.add(Exprs.or(rests));
            common.stream()
                    .filter(part ->
                            !first.contains(part) && Conditions.equality(part).isPresent())
                    .forEach(conjuncts::add);
        }
        return Exprs.and(conjuncts);
    }
}
