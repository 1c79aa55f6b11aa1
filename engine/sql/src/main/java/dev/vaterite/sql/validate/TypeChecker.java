package dev.vaterite.sql.validate;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.sql.parser.Form;
import dev.vaterite.sql.parser.SourceText;
import dev.vaterite.sql.parser.Term;
import dev.vaterite.variant.ErrorCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;

/** Binds terms only to learn their types, and those of the parameters in them. */
final class TypeChecker extends TermBinder {
    private final Validator validator;
    private final Map<Integer, DataType> parameterTypes = new HashMap<>();

    TypeChecker(Functions functions, QueryContext context, Validator validator) {
        super(functions, context);
        this.validator = validator;
    }

    DataType parameterType(int index) {
        return parameterTypes.getOrDefault(index, DataType.NULL);
    }

    private static Expr unknown(DataType type) {
        return new Expr.Column(0, type);
    }

    /** A parameter has the type that it is first cast to. */
    @Override
    protected void noticeCasts(List<Expr> expressions) {
        for (Expr expression : expressions) {
            if (expression instanceof Expr.Cast cast && cast.operand() instanceof Expr.Parameter parameter) {
                parameterTypes.putIfAbsent(parameter.index(), cast.type());
            }
        }
    }

    @Override
    protected Expr column(Term term, Form.Column column) {
        return unknown(column.field().type());
    }

    @Override
    protected Expr parameter(int index) {
        return new Expr.Parameter(index, DataType.NULL);
    }

    @Override
    protected Expr aggregate(Term term, AggregateCall call) {
        return unknown(call.type());
    }

    @Override
    protected Expr window(Term term, Windowed call) {
        return unknown(call.call().type());
    }

    @Override
    protected Expr grouping(Term term, List<Expr> keys) {
        return unknown(DataType.BIGINT);
    }

    @Override
    protected Expr subquery(Term term, SqlNode query, List<Expr> subjects) {
        List<Field> columns = validator.columns(query);
        if (term.form() == Form.Subquery.EXISTS) {
            return unknown(DataType.BOOLEAN);
        }
        int wanted = Math.max(1, subjects.size());
        if (columns.size() != wanted) {
            throw SourceText.error(
                    ErrorCode.INVALID_QUERY,
                    query,
                    "this sub-query must give " + wanted + (wanted == 1 ? " column, not " : " columns, not ")
                            + columns.size());
        }
        if (!(term.form() instanceof Form.AnyRow any)) {
            return unknown(columns.get(0).type());
        }
        for (int i = 0; i < wanted; i++) {
            List<Expr> pair = List.of(subjects.get(i), unknown(columns.get(i).type()));
            noticeCasts(SourceText.at(term.getParserPosition(), () -> Exprs.call(any.comparison(), pair))
                    .operands());
        }
        return unknown(DataType.BOOLEAN);
    }
}
