package dev.vaterite.runtime.survey;

import dev.vaterite.runtime.library.variant.LogicalKind;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.variant.VariantPath;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses the paths that become a flat table's columns. */
final class FlatColumns {
    private static final int MOST_PATHS = 1000;

    private final List<Field> own;
    private final List<PathNode> roots;

    /** The objects whose fields have columns. */
    private final Set<PathNode> spread = new HashSet<>();

    private final List<FlatNames.Wish> wishes = new ArrayList<>();
    private final List<Expr> expressions = new ArrayList<>();

    /** There is a tree for each VARIANT among the table's own columns. */
    FlatColumns(List<Field> own, List<PathTree> trees) {
        this.own = own;
        this.roots = trees.stream().map(tree -> tree.root).toList();
    }

    FlatTable table() {
        spreadObjects();
        Iterator<PathNode> nextRoot = roots.iterator();
        for (int i = 0; i < own.size(); i++) {
            Field field = own.get(i);
            Expr column = new Expr.Column(i, field.type());
            if (field.type().is(Kind.VARIANT)) {
                addDocument(nextRoot.next(), column, roots.size() == 1 ? List.of() : List.of(field.name()));
            }
            add(new FlatNames.Wish(List.of(field.name()), true), column);
        }
        List<String> names = FlatNames.choose(wishes);
        return new FlatTable(
                IntStream.range(0, names.size())
                        .mapToObj(
                                i -> new Field(names.get(i), expressions.get(i).type()))
                        .toList(),
                List.copyOf(expressions));
    }

    /** Level by level, so that the limit falls on the deepest objects. */
    private void spreadObjects() {
        int paths = 0;
        Queue<PathNode> waiting = new ArrayDeque<>(roots);
        for (PathNode object = waiting.poll(); object != null; object = waiting.poll()) {
            List<PathNode> fields = object.namedFields();
            int added = fields.size() - (object.depth > 0 && holdsOnlyObjects(object) ? 1 : 0);
            if (!fields.isEmpty() && paths + added <= MOST_PATHS) {
                paths += added;
                spread.add(object);
                waiting.addAll(fields);
            }
        }
    }

    private static boolean holdsOnlyObjects(PathNode node) {
        return node.tally.count(LogicalKind.OBJECT) + node.tally.count(LogicalKind.NULL) == node.tally.count();
    }

    private void addDocument(PathNode root, Expr column, List<String> prefix) {
        Set<LogicalKind> kinds = FlatTypes.kinds(root.tally);
        if (!kinds.isEmpty() && Collections.disjoint(kinds, FlatTypes.CONTAINERS)) {
            add(new FlatNames.Wish(with(prefix, "value"), false), Exprs.cast(column, FlatTypes.of(root.tally)));
        }
        addFields(root, column, prefix);
    }

    private void addFields(PathNode object, Expr value, List<String> steps) {
        for (PathNode field : spread.contains(object) ? object.namedFields() : List.<PathNode>of()) {
            Expr found = Exprs.lookup(value, VariantPath.ROOT.field(field.name()));
            List<String> longer = with(steps, field.name());
            if (!spread.contains(field) || !holdsOnlyObjects(field)) {
                add(new FlatNames.Wish(longer, false), Exprs.cast(found, FlatTypes.of(field.tally)));
            }
            addFields(field, found, longer);
        }
    }

    private static List<String> with(List<String> steps, String last) {
        return Stream.concat(steps.stream(), Stream.of(last)).toList();
    }

    private void add(FlatNames.Wish wish, Expr expression) {
        wishes.add(wish);
        expressions.add(expression);
    }
}
