package dev.vaterite.sql.translate;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.sql.parser.Form;
import dev.vaterite.sql.parser.Term;
import dev.vaterite.sql.validate.Origin;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** The FROM clause of one SELECT. */
final class FromTranslator {
    private final QueryTranslator queries;
    private final Translation translation;
    private final SymbolBinder binder;

    FromTranslator(QueryTranslator queries, SymbolBinder binder) {
        this.queries = queries;
        this.translation = queries.translation;
        this.binder = binder;
    }

    Relation translate(@Nullable SqlNode item) {
        if (item instanceof SqlJoin join) {
            return join(join);
        }
        int mark = translation.symbols.mark();
        Relation relation = Relation.oneRow(translation, mark);
        if (item != null && !explode(relation, item, false)) {
            Plan plan = table(item);
            relation.extend(plan, name(item, plan.types()));
        }
        return relation;
    }

    private static SqlNode unwrap(SqlNode item) {
        return item.getKind() == SqlKind.AS || item.getKind() == SqlKind.LATERAL
                ? unwrap(((SqlCall) item).operand(0))
                : item;
    }

    private List<Expr> name(SqlNode item, List<DataType> types) {
        List<Expr> symbols = translation.symbols.create(types);
        queries.sources.put(queries.validated.source(item), symbols);
        return symbols;
    }

    private Plan table(SqlNode item) {
        SqlNode table = unwrap(item);
        if (table.isA(SqlKind.QUERY)) {
            return queries.translate(table);
        }
        return rows(queries.validated.origin(table), item);
    }

    private Plan rows(Origin origin, SqlNode item) {
        SqlNode table = unwrap(item);
        if (origin instanceof Origin.Flat flat) {
            Plan main = rows(flat.main(), item);
            List<Expr> columns = Exprs.columns(main.types());
            List<Expr> hidden = columns.subList(
                    columns.size() - queries.validated.hiddenColumns(item).size(), columns.size());
            return new Plan.Project(
                    main, Parts.concat(translation.snapshot.flat(flat.name()).expressions(), hidden));
        }
        if (origin instanceof Origin.Stored stored) {
            return Plan.Scan.of(
                    translation.snapshot.source(stored.address()),
                    Parts.concat(stored.columns(), queries.validated.hiddenColumns(item)));
        }
        if (origin instanceof Origin.View view) {
            return new QueryTranslator(translation, view.query())
                    .translate(view.query().root());
        }
        return origin instanceof Origin.CommonTable common
                ? queries.commonTable(common.item(), table)
                : queries.lastRound(((Origin.LastRound) origin).item(), table);
    }

    /** If the item is a table function, applies it to each of the relation's rows. */
    private boolean explode(Relation relation, SqlNode item, boolean keepEmpty) {
        if (!(unwrap(item) instanceof SqlCall call)
                || call.getKind() != SqlKind.OTHER_FUNCTION
                || !(Term.formOf(call.operand(0)) instanceof Form.Rows)) {
            return false;
        }
        Plan.Explode rows = binder.rows(call.operand(0));
        List<Expr> arguments = Parts.map(rows.arguments(), relation::localize);
        relation.extend(
                new Plan.Explode(relation.plan(), rows.function(), arguments, rows.outer() || keepEmpty),
                name(item, rows.types()));
        return true;
    }

    private Relation join(SqlJoin join) {
        JoinKind kind = switch (join.getJoinType()) {
            case LEFT -> JoinKind.LEFT;
            case RIGHT -> JoinKind.RIGHT;
            case FULL -> JoinKind.FULL;
            case LEFT_SEMI_JOIN -> JoinKind.SEMI;
            case LEFT_ANTI_JOIN -> JoinKind.ANTI;
            default -> JoinKind.INNER;
        };
        SqlNode written = join.getCondition();
        Supplier<Expr> condition = () -> written == null ? Expr.Literal.TRUE : binder.condition(written);
        Relation left = translate(join.getLeft());
        boolean always = written != null && Boolean.TRUE.equals(Term.constantOf(written));
        if ((kind == JoinKind.INNER || kind == JoinKind.LEFT && always)
                && explode(left, join.getRight(), kind == JoinKind.LEFT)) {
            left.filter(condition.get());
        } else {
            Relation right = translate(join.getRight());
            Expr bound = condition.get();
            left.join(kind, right, bound, join.getParserPosition());
        }
        return left;
    }
}
