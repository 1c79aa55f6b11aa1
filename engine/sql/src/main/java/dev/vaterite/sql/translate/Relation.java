package dev.vaterite.sql.translate;

import dev.vaterite.runtime.operator.Deferral;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.sql.parser.Form;
import dev.vaterite.sql.parser.SourceText;
import dev.vaterite.sql.validate.Operations;
import dev.vaterite.variant.ErrorCode;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.calcite.sql.parser.SqlParserPos;

/** A plan under construction, and the symbol of each of its columns. Columns are only ever added, at the end. */
final class Relation {
    private final Translation translation;
    private final Symbols symbols;

    /** Symbols that predate it come from outside, and may stay in the plan. */
    private final int mark;

    private final GroupKeys keys;
    private final Map<Expr, Expr> columns = new LinkedHashMap<>();
    private final IdentityHashMap<Expr, Expr> drawn = new IdentityHashMap<>();
    private Plan plan = Plan.Values.ONE_ROW;

    /** The plan before sub-queries were joined to it: all of its rows or more, so a cheaper source of their values. */
    private Plan base = plan;

    private Relation(Translation translation, int mark, GroupKeys keys) {
        this.translation = translation;
        this.symbols = translation.symbols;
        this.mark = mark;
        this.keys = keys;
    }

    static Relation oneRow(Translation translation, int mark) {
        return new Relation(translation, mark, GroupKeys.NONE);
    }

    /** The relation that follows this one's grouping, in which a key's expression stands for the key. */
    Relation grouped(Plan aggregate, GroupKeys groupKeys, List<Expr> outputs) {
        Relation relation = new Relation(translation, mark, groupKeys);
        relation.extend(aggregate, outputs);
        return relation;
    }

    Plan plan() {
        return plan;
    }

    /** Takes a plan that has this one's columns, and then one for each of these symbols. */
    void extend(Plan extended, List<Expr> added) {
        plan = extended;
        base = extended;
        added.forEach(this::addColumn);
    }

    private Expr addColumn(Expr symbol) {
        Expr column = new Expr.Column(columns.size(), symbol.type());
        columns.put(symbol, column);
        return column;
    }

    Plan project(List<Expr> expressions) {
        List<Expr> local = Parts.map(expressions, this::localize);
        return Plans.project(plan, local);
    }

    /** The expression over the plan's columns. This joins in the sub-queries that it needs, so ask for the plan afterwards. */
    Expr localize(Expr expression) {
        return localize(keys.substitute(expression), List.of());
    }

    /** {@code guards} hold for every row that reaches the expression. */
    private Expr localize(Expr expression, List<Expr> guards) {
        return Parts.replace(expression, part -> {
            if (Symbols.isSymbol(part)) {
                return column(part, guards);
            }
            if (translation.sharedDraws.contains(part)) {
                return drawn.computeIfAbsent(part, this::draw);
            }
            return Guards.skipsOperands(part) && needsSubquery(part)
                    ? Guards.mapOperands(part, guards, translation.operations, this::localize)
                    : null;
        });
    }

    private Expr draw(Expr call) {
        plan = new Plan.Project(plan, Parts.concat(Parts.columns(plan), List.of(call)));
        return addColumn(symbols.create(call.type()));
    }

    /** Rows that fail a guard show a sub-query only NULLs, so that nothing in it can fail on their account. */
    private Expr column(Expr symbol, List<Expr> guards) {
        Subquery subquery = symbols.subquery(symbol);
        if (subquery == null || columns.containsKey(symbol)) {
            return columns.containsKey(symbol) ? columns.get(symbol) : requireOuter(symbol);
        }
        if (!guards.isEmpty()
                && subquery.form() == Form.Subquery.SCALAR
                && !Parts.contains(subquery.plan(), Symbols::isSymbol)) {
            // It runs whichever rows reach it, so its error must wait for one that does.
            plan = joiner(subquery, List.of()).withDeferredValue();
            return Deferral.value(
                    addColumn(symbols.create(symbol.type())), addColumn(symbols.create(DataType.VARCHAR)));
        }
        List<Expr> usable = guards.stream()
                .filter(guard -> isInBase(guard) && !guard.isVolatile())
                .toList();
        plan = joiner(subquery, usable).withValue();
        return addColumn(usable.isEmpty() ? symbol : symbols.create(symbol.type()));
    }

    private boolean isInBase(Expr local) {
        return local.columns().length() <= base.types().size();
    }

    private Expr requireOuter(Expr symbol) {
        if (!Symbols.predates(symbol, mark)) {
            throw symbols.misplaced(symbol);
        }
        return symbol;
    }

    /** Plain conditions go first, so that sub-queries are worked out for fewer values. */
    void filter(Expr condition) {
        List<Expr> conjuncts = Exprs.conjuncts(keys.substitute(condition));
        boolean subqueries = conjuncts.stream().anyMatch(this::needsSubquery);
        Map<Boolean, List<Expr>> late = conjuncts.stream()
                .collect(Collectors.partitioningBy(conjunct -> translation.sharedDraws.occurIn(conjunct)
                        || subqueries && (needsSubquery(conjunct) || conjunct.isVolatile())));
        List<Expr> plain = Parts.map(Objects.requireNonNull(late.get(false)), this::localize);
        if (!plain.isEmpty()) {
            extend(Plans.filter(plan, plain), List.of());
        }
        Objects.requireNonNull(late.get(true)).forEach(this::filterLate);
    }

    private void filterLate(Expr condition) {
        Subquery asserted = symbols.subquery(condition);
        Subquery denied = condition instanceof Expr.Call call && call.is("not")
                ? symbols.subquery(call.operands().get(0))
                : null;
        if (asserted != null && asserted.form() != Form.Subquery.SCALAR) {
            Plan matching = joiner(asserted, List.of()).matching(JoinKind.SEMI);
            // A test against one table costs little to repeat, and spares later sub-queries the values that it rules
            // out.
            if (matching instanceof Plan.Join join && join.left() == base && readsOneTable(join.right())) {
                base = matching;
            }
            plan = matching;
        } else if (denied != null && denied.form() == Form.Subquery.EXISTS) {
            plan = joiner(denied, List.of()).matching(JoinKind.ANTI);
        } else {
            Expr local = localize(condition);
            plan = new Plan.Filter(plan, local);
        }
    }

    private static boolean readsOneTable(Plan plan) {
        return plan instanceof Plan.Project || plan instanceof Plan.Filter
                ? readsOneTable(plan.inputs().get(0))
                : plan instanceof Plan.Leaf;
    }

    private boolean needsSubquery(Expr expression) {
        return expression.contains(part -> symbols.subquery(part) != null && !columns.containsKey(part));
    }

    private SubqueryJoiner joiner(Subquery subquery, List<Expr> guards) {
        UnaryOperator<Expr> guarded = value -> guards.isEmpty() ? value : Parts.onlyIf(Exprs.and(guards), value);
        List<Expr> subjects =
                Parts.map(subquery.subjects(), subject -> guarded.apply(localize(keys.substitute(subject), guards)));
        Map<Expr, Expr> slots = new LinkedHashMap<>();
        Plan captured = capture(subquery.plan(), slots);
        return new SubqueryJoiner(
                translation.operations,
                dependentJoin(slots, guarded),
                plan,
                new Subquery(subquery.form(), captured, subjects));
    }

    /**
     * Gives each value that a plan takes from this relation a symbol of its own, noted in {@code slots} under that value.
     * A path counts as one value, so that the rest of the document need not be read.
     */
    private Plan capture(Plan dependent, Map<Expr, Expr> slots) {
        if (!Parts.contains(dependent, Symbols::isSymbol)) {
            return dependent;
        }
        boolean seesEncoding = Parts.seesEncoding(dependent);
        return Plans.mapExpressions(
                dependent,
                expression -> Parts.replace(keys.substitute(expression), part -> {
                    Expr root = part;
                    while (root instanceof Expr.Lookup || root instanceof Expr.Member) {
                        root = root.operands().get(0);
                    }
                    if (!Symbols.isSymbol(root)) {
                        return null;
                    }
                    if (columns.containsKey(root)) {
                        Expr local = localize(part);
                        return seesEncoding && local.type().equals(DataType.VARIANT)
                                ? slotAsBytes(local, slots)
                                : slot(local, slots);
                    }
                    requireOuter(root);
                    return part;
                }));
    }

    private Expr slot(Expr value, Map<Expr, Expr> slots) {
        return slots.computeIfAbsent(value, unused -> symbols.create(value.type()));
    }

    /** Equal variants would share one answer, so a plan that can tell them apart takes their bytes. */
    private Expr slotAsBytes(Expr variant, Map<Expr, Expr> slots) {
        Operations operations = translation.operations;
        return operations.call(
                "variant_from_bytes",
                slot(operations.call("variant_metadata_bytes", variant), slots),
                slot(operations.call("variant_value_bytes", variant), slots));
    }

    private DependentJoin dependentJoin(Map<Expr, Expr> slots, UnaryOperator<Expr> guarded) {
        List<Expr> values = slots.keySet().stream().map(guarded).toList();
        boolean inBase = values.stream().allMatch(this::isInBase);
        return new DependentJoin(translation.operations, List.copyOf(slots.values()), values, inBase ? base : plan);
    }

    /** Joins another relation, which may be lateral. */
    void join(JoinKind kind, Relation right, Expr condition, SqlParserPos position) {
        boolean draws = translation.sharedDraws.occurIn(condition);
        if (kind == JoinKind.INNER && (draws || needsSubquery(condition))) {
            join(kind, right, Expr.Literal.TRUE, position);
            filter(condition);
            return;
        }
        if (draws) {
            throw SourceText.error(
                    ErrorCode.UNSUPPORTED,
                    position,
                    "this join's condition would draw a random value again at each mention; draw it in a sub-query");
        }
        Parts.replace(
                condition,
                part -> symbols.subquery(part) == null
                        ? null
                        : sideFor(part, right, position).localize(part));
        Map<Expr, Expr> slots = new LinkedHashMap<>();
        Plan captured = capture(right.plan, slots);
        if (!slots.isEmpty() && (kind == JoinKind.RIGHT || kind == JoinKind.FULL)) {
            throw SourceText.error(
                    ErrorCode.INVALID_QUERY,
                    position,
                    "the right side of a RIGHT or FULL join cannot refer to the left");
        }
        DependentJoin.Joined joined = dependentJoin(slots, UnaryOperator.identity())
                .join(
                        kind,
                        plan,
                        captured,
                        outputs -> Parts.replace(condition, part -> {
                            if (!Symbols.isSymbol(part)) {
                                return null;
                            }
                            return right.columns.get(part) instanceof Expr.Column column
                                    ? outputs.get(column.index())
                                    : localize(part);
                        }));
        if (!kind.outputsRight()) {
            extend(joined.plan(), List.of());
            return;
        }
        extend(
                Plans.project(joined.plan(), Parts.concat(List.copyOf(columns.values()), joined.outputs())),
                List.copyOf(right.columns.keySet()));
    }

    /** The side of an outer join on which a sub-query in its condition can be worked out. */
    private Relation sideFor(Expr subquery, Relation right, SqlParserPos position) {
        if (isUsedBy(subquery) && right.isUsedBy(subquery)) {
            throw SourceText.error(
                    ErrorCode.UNSUPPORTED,
                    position,
                    "a sub-query in the condition of an outer join may refer to one side only");
        }
        return right.isUsedBy(subquery) ? right : this;
    }

    private boolean isUsedBy(Expr part) {
        Subquery subquery = symbols.subquery(part);
        if (subquery == null) {
            return Symbols.isSymbol(part) && columns.containsKey(part);
        }
        return Parts.contains(subquery.plan(), this::isUsedBy)
                || subquery.subjects().stream().anyMatch(subject -> subject.contains(this::isUsedBy));
    }
}
