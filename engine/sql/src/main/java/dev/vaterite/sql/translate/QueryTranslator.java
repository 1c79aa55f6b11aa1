package dev.vaterite.sql.translate;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.sql.parser.SourceText;
import dev.vaterite.sql.validate.Operations;
import dev.vaterite.sql.validate.ValidatedQuery;
import dev.vaterite.variant.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;

/** Translates the queries of one validated tree: the statement's own, or a view's. */
final class QueryTranslator {
    private static final int MAX_WIDENINGS = 3;

    final Translation translation;
    final ValidatedQuery validated;

    /** The symbols of each item of FROM, from the last time that its query was translated. */
    final Map<SqlValidatorNamespace, List<Expr>> sources = new HashMap<>();

    private final Map<SqlWithItem, Plan.LastRound> lastRounds = new HashMap<>();
    private final Map<SqlWithItem, Integer> mentions = new HashMap<>();

    QueryTranslator(Translation translation, ValidatedQuery validated) {
        this.translation = translation;
        this.validated = validated;
    }

    Plan translate(SqlNode query) {
        translation.countQuery();
        if (query instanceof SqlSelect select) {
            return new SelectTranslator(this, select).translate();
        }
        if (query instanceof SqlWith with) {
            with.withList.forEach(mentions::remove);
            return translate(with.body);
        }
        return query.getKind() == SqlKind.VALUES ? values((SqlCall) query) : setOperation((SqlCall) query);
    }

    private Plan values(SqlCall values) {
        int mark = translation.symbols.mark();
        SymbolBinder binder = new SymbolBinder(this, mark);
        List<List<Expr>> written = values.getOperandList().stream()
                .map(row -> binder.bind(((SqlCall) row).getOperandList()))
                .toList();
        List<DataType> types =
                Operations.commonRow(written.stream().map(Exprs::types).toList());
        List<List<Expr>> rows = Parts.map(written, row -> Exprs.cast(row, types));
        if (translation.symbols.mark() == mark
                && rows.stream().flatMap(List::stream).noneMatch(translation.sharedDraws::occurIn)) {
            return new Plan.Values(types, rows);
        }
        return SetOperations.unionAll(rows.stream()
                .map(row -> Relation.oneRow(translation, mark).project(row))
                .toList());
    }

    private Plan setOperation(SqlCall call) {
        List<Plan> inputs = new ArrayList<>();
        for (SqlNode input : call.getOperandList()) {
            inputs.add(translate(input));
        }
        return new SetOperations(translation.operations).combine((SqlSetOperator) call.getOperator(), inputs);
    }

    Plan commonTable(SqlWithItem item, SqlNode mention) {
        Plan plan = item.recursive.booleanValue() ? possiblyRecursive(item) : translate(item.query);
        if (mentions.merge(item, 1, Integer::sum) > 1 && Plans.isVolatile(plan)) {
            throw SourceText.error(
                    ErrorCode.UNSUPPORTED,
                    mention,
                    "the common table " + item.name.getSimple()
                            + " would give other random values at each mention; mention it once, or COPY it to a file first");
        }
        return plan;
    }

    Plan lastRound(SqlWithItem item, SqlNode mention) {
        Plan.LastRound round = lastRounds.remove(item);
        if (round == null) {
            throw SourceText.error(
                    ErrorCode.INVALID_QUERY,
                    mention,
                    "a recursive table has the form: query UNION [ALL] query, where the second names the table once");
        }
        return round;
    }

    /** The columns widen to what the step makes of them, as when a count that starts as INTEGER adds a BIGINT. */
    private Plan possiblyRecursive(SqlWithItem item) {
        SqlNode query = item.query;
        while (query instanceof SqlWith with) {
            query = with.body;
        }
        if (query.getKind() != SqlKind.UNION) {
            return translate(item.query);
        }
        SqlCall union = (SqlCall) query;
        SqlSetOperator operator = (SqlSetOperator) union.getOperator();
        String name = item.name.getSimple();
        Plan seed = translate(union.operand(0));
        List<DataType> types = seed.types();
        Map<SqlWithItem, Integer> mentioned = new HashMap<>(mentions);
        for (int attempt = 0; ; attempt++) {
            mentions.clear();
            mentions.putAll(mentioned);
            lastRounds.put(item, new Plan.LastRound(name, types));
            Plan step = translate(union.operand(1));
            if (lastRounds.remove(item) != null) {
                return new SetOperations(translation.operations).combine(operator, List.of(seed, step));
            }
            List<List<DataType>> both = List.of(types, step.types());
            List<DataType> wider = SourceText.at(item.getParserPosition(), () -> Operations.commonRow(both));
            if (wider.equals(types) || attempt == MAX_WIDENINGS) {
                return new Plan.Recursion(name, Parts.cast(seed, types), Parts.cast(step, types), !operator.isAll());
            }
            types = Parts.map(
                    wider, type -> type.is(Kind.DECIMAL) ? DataType.decimal(DataType.MAX_DIGITS, type.scale()) : type);
        }
    }
}
