package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKey;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.PlanMap;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.ScanRequest;
import dev.vaterite.runtime.plan.Shape;
import dev.vaterite.runtime.plan.WindowCall;
import dev.vaterite.variant.VariantPath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Asks each operator, from the top down, for just the columns and paths that the one above it uses. Paths cannot fail, so
 * they pass through joins, sorts, unions and explodes, and scans end up reading paths and not documents.
 */
final class PathPushdown {
    /** The calls that are wanted of each aggregation. Equal ones all compute all of them, and so can be run as one. */
    private final PlanMap<Set<Integer>> wantedCalls = new PlanMap<>();

    /** Likewise the parts that are wanted of each operator that ranks rows. */
    private final PlanMap<Parts> wantedParts = new PlanMap<>();

    private boolean twinsDiffer;

    private PathPushdown() {}

    static Plan apply(Plan plan) {
        PathPushdown pushdown = new PathPushdown();
        Plan trimmed = pushdown.trimWhole(plan);
        return pushdown.twinsDiffer ? pushdown.trimWhole(plan) : trimmed;
    }

    private Plan trimWhole(Plan plan) {
        return trim(plan, Parts.all(plan));
    }

    /** A plan whose columns are exactly the wanted parts. */
    private Plan trim(Plan plan, Parts wanted) {
        if (plan instanceof Plan.Scan scan) {
            return trimScan(scan, wanted);
        }
        if (plan instanceof Plan.Project project
                && project.expressions().stream().noneMatch(Expr::isVolatile)) {
            Parts below = new Parts();
            List<Expr> outputs = compute(wanted, project.expressions(), below);
            return Plans.project(trim(project.input(), below), outputs);
        }
        if (plan instanceof Plan.Expand expand) {
            Parts below = new Parts();
            List<List<Expr>> projections = expand.projections().stream()
                    .map(list -> compute(wanted, list, below))
                    .toList();
            return new Plan.Expand(trim(expand.input(), below), projections);
        }
        if (plan instanceof Plan.Union) {
            return Plans.mapInputs(plan, input -> trim(input, wanted));
        }
        if (plan instanceof Plan.Join join) {
            return trimJoin(join, wanted);
        }
        if (plan instanceof Plan.Aggregate aggregate) {
            Set<Integer> own = new TreeSet<>(usedFrom(aggregate.keys().size(), wanted));
            Set<Integer> all = wantedCalls.valueOr(aggregate, own);
            twinsDiffer |= all.addAll(own);
            List<Integer> calls = List.copyOf(all);
            Plan pruned = new Plan.Aggregate(
                    aggregate.input(),
                    aggregate.keys(),
                    calls.stream().map(aggregate.calls()::get).toList());
            return pick(
                    trimInput((Plan.Unary) pruned, new Parts()),
                    wanted,
                    renumbered(aggregate.keys().size(), calls));
        }
        if (plan instanceof Plan.Project project) {
            return trimDrawing(project, wanted);
        }
        if (plan instanceof Plan.Unary unary) {
            return Plans.ranksRows(unary) ? trimLikeTwins(unary, wanted) : trimPassing(unary, wanted);
        }
        return pick(Plans.mapInputs(plan, this::trimWhole), wanted, IntUnaryOperator.identity());
    }

    /** A random value is computed once and whole, so that its parts agree. Paths pass through the other columns. */
    private Plan trimDrawing(Plan.Project project, Parts wanted) {
        Parts held = new Parts();
        List<Expr> outputs = wanted.list().stream()
                .map(part -> project.expressions().get(Parts.column(part)).isVolatile()
                        ? part.rewrite(node -> node instanceof Expr.Column ? held.use(node) : node)
                        : held.use(part, wanted.shape(part)))
                .toList();
        Parts below = new Parts();
        List<Expr> computed = compute(held, project.expressions(), below);
        return Plans.project(Plans.project(trim(project.input(), below), computed), outputs);
    }

    private static List<Expr> compute(Parts wanted, List<Expr> projection, Parts below) {
        return wanted.list().stream()
                .map(part -> below.use(Exprs.inline(part, projection), wanted.shape(part)))
                .toList();
    }

    private static Plan pick(Plan plan, Parts wanted, IntUnaryOperator newColumn) {
        return Plans.project(
                plan, wanted.list().stream().map(part -> part.remap(newColumn)).toList());
    }

    /** Which of the columns from {@code first} on are wanted, counted from there. */
    private static List<Integer> usedFrom(int first, Parts wanted) {
        return wanted.list().stream()
                .map(part -> Parts.column(part) - first)
                .filter(index -> index >= 0)
                .distinct()
                .sorted()
                .toList();
    }

    private static IntUnaryOperator renumbered(int first, List<Integer> kept) {
        return column -> column < first ? column : first + Collections.binarySearch(kept, column - first);
    }

    /** An operator over just the parts that it uses, after those that {@code below} already holds. */
    private Plan trimInput(Plan.Unary plan, Parts below) {
        Plan restated = Plans.copy(plan, plan.inputs(), below::use);
        return Plans.mapInputs(restated, input -> trim(input, below));
    }

    private static Plan trimScan(Plan.Scan scan, Parts wanted) {
        Parts read = new Parts();
        List<Expr> outputs = compute(wanted, Exprs.columns(scan.types()), read);
        List<Expr> filters = scan.request().filters().stream().map(read::use).toList();
        List<ScanColumn> columns = read.list().stream()
                .map(part -> scanColumn(scan, part, read.shape(part)))
                .toList();
        return Plans.project(new Plan.Scan(scan.source(), new ScanRequest(columns, filters)), outputs);
    }

    private static ScanColumn scanColumn(Plan.Scan scan, Expr part, Shape shape) {
        return part instanceof Expr.Column column
                ? Parts.step(scan.request().columns().get(column.index()), part, shape)
                : Parts.step(scanColumn(scan, part.operands().get(0), shape), part, shape);
    }

    private Plan trimLikeTwins(Plan.Unary plan, Parts wanted) {
        Parts own = new Parts();
        Parts all = wantedParts.valueOr(plan, own);
        twinsDiffer |= all != own;
        List<Expr> outputs = compute(wanted, Exprs.columns(plan.types()), all);
        return Plans.project(trimPassing(plan, all), outputs);
    }

    /** For the operators whose output starts with their input's columns. */
    private Plan trimPassing(Plan.Unary plan, Parts wanted) {
        int width = plan.input().types().size();
        Parts below = new Parts();
        List<Expr> outputs = new ArrayList<>(wanted.list());
        outputs.replaceAll(part -> Parts.column(part) < width ? below.use(part, wanted.shape(part)) : part);
        List<Integer> added =
                IntStream.range(0, plan.types().size() - width).boxed().toList();
        Plan trimmed;
        if (plan instanceof Plan.Explode explode && explode.bound().childColumn() >= 0) {
            Expr argument = below.use(
                    explode.arguments().get(0),
                    childrenShape(wanted, width + explode.bound().childColumn()));
            trimmed = new Plan.Explode(
                    trim(explode.input(), below), explode.function(), List.of(argument), explode.outer());
        } else if (plan instanceof Plan.Window window && window.rankLimit() == Plan.UNLIMITED) {
            added = usedFrom(width, wanted);
            List<WindowCall> calls = added.stream().map(window.calls()::get).toList();
            trimmed = calls.isEmpty()
                    ? trim(window.input(), below)
                    : trimInput(new Plan.Window(window.input(), window.partition(), window.order(), calls), below);
        } else {
            trimmed = trimInput(plan, below);
        }
        List<Expr> parts = wanted.list();
        for (int i = 0; i < outputs.size(); i++) {
            int column = Parts.column(parts.get(i));
            if (column >= width) {
                int moved = below.size() + Collections.binarySearch(added, column - width);
                outputs.set(i, outputs.get(i).remap(unused -> moved));
            }
        }
        return Plans.project(trimmed, outputs);
    }

    private static Shape childrenShape(Parts wanted, int childColumn) {
        Shape child = Shape.PRESENCE;
        for (Expr part : wanted.list()) {
            if (Parts.column(part) == childColumn) {
                child = child.union(wanted.shape(part)
                        .under(part instanceof Expr.Lookup lookup ? lookup.path() : VariantPath.ROOT));
            }
        }
        return child.whole() ? Shape.WHOLE : Shape.ofChildren(child);
    }

    private Plan trimJoin(Plan.Join join, Parts wanted) {
        int leftWidth = join.left().types().size();
        int skipped = join.kind().outputsLeft() ? 0 : leftWidth;
        boolean marks = join.kind() == JoinKind.MARK;
        Predicate<Expr> isMark = part -> marks && Parts.column(part) == leftWidth;
        // First everything in terms of both sides' columns, and then each of those parts from its own side.
        Parts both = new Parts();
        List<Expr> outputs = new ArrayList<>(wanted.list());
        outputs.replaceAll(part ->
                isMark.test(part) ? part : both.use(part.remap(column -> column + skipped), wanted.shape(part)));
        Expr condition = both.use(join.condition());
        Parts left = new Parts();
        Parts right = new Parts();
        List<JoinKey> keys = join.keys().stream()
                .map(key -> new JoinKey(left.use(key.left()), right.use(key.right()), key.nullsMatch()))
                .toList();
        List<Expr> sources = new ArrayList<>(both.list());
        sources.replaceAll(part -> Parts.column(part) < leftWidth
                ? left.use(part, both.shape(part))
                : right.use(part.remap(column -> column - leftWidth), both.shape(part)));
        List<Expr> parts = both.list();
        IntUnaryOperator place = index ->
                Parts.column(sources.get(index)) + (Parts.column(parts.get(index)) < leftWidth ? 0 : left.size());
        Plan trimmed = new Plan.Join(
                join.kind(), trim(join.left(), left), trim(join.right(), right), keys, condition.remap(place));
        List<Expr> asked = wanted.list();
        for (int i = 0; i < outputs.size(); i++) {
            outputs.set(
                    i,
                    outputs.get(i)
                            .remap(
                                    isMark.test(asked.get(i))
                                            ? unused -> left.size()
                                            : index -> place.applyAsInt(index)
                                                    - (join.kind().outputsLeft() ? 0 : left.size())));
        }
        return Plans.project(trimmed, outputs);
    }
}
