package dev.vaterite.sql.translate;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.plan.WindowCall;
import dev.vaterite.sql.parser.SourceText;
import dev.vaterite.sql.validate.ValidatedQuery;
import dev.vaterite.variant.ErrorCode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/** One SELECT, clause by clause in the order that they take effect. */
final class SelectTranslator {
    private final QueryTranslator queries;
    private final SqlSelect select;
    private final SymbolBinder binder;

    SelectTranslator(QueryTranslator queries, SqlSelect select) {
        this.queries = queries;
        this.select = select;
        this.binder = new SymbolBinder(queries, queries.translation.symbols.mark());
    }

    Plan translate() {
        Relation relation = new FromTranslator(queries, binder).translate(select.getFrom());
        Expr where = condition(select.getWhere());
        ValidatedQuery.Groups groups = queries.validated.groups(select);
        List<Expr> keys = binder.bind(groups.keys());
        binder.forgetMentions();
        List<Expr> outputs = binder.bind(select.getSelectList().getList());
        Expr having = condition(select.getHaving());
        Expr qualify = condition(select.getQualify());
        List<SortKey> order = binder.order(Objects.requireNonNullElse(select.getOrderList(), SqlNodeList.EMPTY));
        // Only now that every clause is bound is it known which random values they share.
        relation.filter(where);
        if (select.getGroup() != null
                || select.getHaving() != null
                || !binder.aggregates.isEmpty()
                || !binder.indicators.isEmpty()) {
            relation = new Grouping(queries.translation, keys, groups.sets())
                    .apply(relation, binder.aggregates, binder.indicators);
            relation.filter(having);
        }
        addWindows(relation);
        relation.filter(qualify);
        return limit(ordered(relation, outputs, order));
    }

    private Expr condition(@Nullable SqlNode clause) {
        return clause == null ? Expr.Literal.TRUE : binder.condition(clause);
    }

    /** Functions over the same window share one operator. None may use another, so all are localised first. */
    private void addWindows(Relation relation) {
        record Window(List<Expr> partition, List<SortKey> order) {}
        Map<Window, Map<Expr, WindowCall>> windows = new LinkedHashMap<>();
        binder.windows.forEach((symbol, windowed) -> windows.computeIfAbsent(
                        new Window(
                                Parts.map(windowed.partition(), relation::localize),
                                Parts.map(windowed.order(), key -> key.map(relation::localize))),
                        unused -> new LinkedHashMap<>())
                .put(symbol, windowed.call().map(relation::localize)));
        windows.forEach((window, calls) -> relation.extend(
                new Plan.Window(relation.plan(), window.partition(), window.order(), List.copyOf(calls.values())),
                List.copyOf(calls.keySet())));
    }

    private Plan ordered(Relation relation, List<Expr> outputs, List<SortKey> order) {
        ExpressionList computed = new ExpressionList();
        outputs.forEach(computed::add);
        List<SortKey> keys =
                Parts.map(order, key -> key.map(value -> new Expr.Column(computed.intern(value), value.type())));
        if (select.isDistinct() && computed.expressions().size() > outputs.size()) {
            throw SourceText.error(
                    ErrorCode.INVALID_QUERY,
                    Objects.requireNonNull(select.getOrderList()),
                    "with SELECT DISTINCT, each key of ORDER BY must be one of the items");
        }
        Plan plan = relation.project(computed.expressions());
        plan = select.isDistinct() ? Parts.distinct(plan) : plan;
        return keys.isEmpty()
                ? plan
                : Plans.project(new Plan.Sort(plan, keys, Plan.UNLIMITED), Exprs.columns(Exprs.types(outputs)));
    }

    private Plan limit(Plan input) {
        long offset = count(select.getOffset(), 0);
        long count = count(select.getFetch(), Plan.UNLIMITED);
        return offset == 0 && count == Plan.UNLIMITED ? input : new Plan.Limit(input, offset, count);
    }

    private long count(@Nullable SqlNode clause, long absent) {
        if (clause == null) {
            return absent;
        }
        Expr expression = binder.count(clause);
        if (expression.contains(Expr.Parameter.class::isInstance)) {
            return absent;
        }
        Object value = SourceText.at(clause.getParserPosition(), () -> binder.constant(expression))
                .value();
        if (value instanceof Long number && number < 0) {
            throw SourceText.error(ErrorCode.INVALID_ARGUMENT, clause, "LIMIT and OFFSET cannot be negative");
        }
        return value == null ? absent : (Long) value;
    }
}
