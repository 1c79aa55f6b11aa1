package dev.vaterite.sql.validate;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.expression.Projection;
import dev.vaterite.runtime.function.TableFunction;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.sql.parser.Form;
import dev.vaterite.sql.parser.SourceText;
import dev.vaterite.sql.parser.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/**
 * Turns resolved terms into typed expressions. Validation and translation share it, and differ in what they put for the
 * values that come from elsewhere: columns, parameters, aggregates, windows and sub-queries.
 */
public abstract class TermBinder {
    private final Operations operations;
    private final QueryContext context;
    private final Map<SqlNode, Expr> bound = new HashMap<>();

    protected TermBinder(Functions functions, QueryContext context) {
        this.context = context;
        operations = new Operations(functions);
    }

    protected abstract Expr column(Term term, Form.Column column);

    protected abstract Expr parameter(int index);

    protected abstract Expr aggregate(Term term, AggregateCall call);

    protected abstract Expr window(Term term, Windowed call);

    protected abstract Expr grouping(Term term, List<Expr> keys);

    /** {@code subjects} are what IN, ANY or ALL compare with the query's rows. */
    protected abstract Expr subquery(Term term, SqlNode query, List<Expr> subjects);

    /** Sees expressions just after they were cast to what their consumer takes. */
    protected void noticeCasts(List<Expr> expressions) {}

    /** Sees the expression of a term at each mention after its first. */
    protected void noticeRepeat(Expr expression) {}

    /** A term, with or without an alias. One that stands in several places is bound once. */
    public final Expr bind(SqlNode node) {
        Term term = (Term) (node.getKind() == SqlKind.AS ? ((SqlCall) node).operand(0) : node);
        Expr expression = bound.get(term);
        if (expression == null) {
            expression = convert(term);
            noticeCasts(expression instanceof Expr.Cast ? List.of(expression) : expression.operands());
            bound.put(term, expression);
        } else {
            noticeRepeat(expression);
        }
        return expression;
    }

    public final List<Expr> bind(List<SqlNode> nodes) {
        List<Expr> expressions = new ArrayList<>(nodes.size());
        for (SqlNode node : nodes) {
            expressions.add(bind(node));
        }
        return expressions;
    }

    public final Expr condition(SqlNode node) {
        Expr value = bind(node);
        return SourceText.at(node.getParserPosition(), () -> Operations.condition(value));
    }

    /** The number after LIMIT or OFFSET. */
    public final Expr count(SqlNode node) {
        Expr value = bind(node);
        Expr count = SourceText.at(node.getParserPosition(), () -> Operations.count(value));
        noticeCasts(List.of(count));
        return count;
    }

    /** The value of an expression that reads nothing. */
    public final Expr.Literal constant(Expr expression) {
        return expression instanceof Expr.Literal literal
                ? literal
                : new Expr.Literal(JavaValues.get(Projection.constant(expression, context), 0), expression.type());
    }

    public final List<SortKey> order(List<SqlNode> items) {
        List<SortKey> keys = new ArrayList<>();
        for (SqlNode item : items) {
            Form.Ordering ordering = (Form.Ordering) ((Term) item).form();
            keys.add(
                    new SortKey(bind(((Term) item).<SqlNode>operand(0)), ordering.descending(), ordering.nullsFirst()));
        }
        return keys;
    }

    /** A table function over one row. */
    public final Plan.Explode rows(Term call) {
        TableFunction function = ((Form.Rows) call.form()).function();
        List<Expr> arguments = bind(call.getOperandList());
        List<Expr> cast = Exprs.cast(
                arguments,
                SourceText.at(call.getParserPosition(), () -> function.binder().bind(Exprs.describe(arguments)))
                        .parameters());
        noticeCasts(cast);
        return new Plan.Explode(Plan.Values.ONE_ROW, function, cast, function.outer());
    }

    private Expr convert(Term term) {
        Form form = term.form();
        List<SqlNode> operands = term.getOperandList();
        if (form instanceof Form.Constant constant) {
            return constant.literal();
        }
        if (form instanceof Form.Typed typed) {
            Expr text = new Expr.Literal(typed.text(), DataType.VARCHAR);
            return SourceText.at(
                    term.getParserPosition(),
                    () -> constant(operations.apply(new Form.Cast(typed.type(), false, ""), List.of(text))));
        }
        if (form instanceof Form.Column column) {
            return column(term, column);
        }
        if (form instanceof Form.Parameter parameter) {
            return parameter(parameter.index());
        }
        if (form instanceof Form.Aggregate aggregate) {
            return aggregate(term, aggregateCall(term, aggregate));
        }
        if (form instanceof Form.Over) {
            return window(term, new WindowBinder(this, operations, term).bind());
        }
        if (form instanceof Form.Subquery || form instanceof Form.AnyRow) {
            int last = operands.size() - 1;
            return subquery(term, operands.get(last), bind(operands.subList(0, last)));
        }
        List<Expr> values = bind(operands);
        return form == Form.Construct.GROUPING
                ? grouping(term, values)
                : SourceText.at(term.getParserPosition(), () -> operations.apply(form, values));
    }

    final AggregateCall aggregateCall(Term term, Form.Aggregate aggregate) {
        List<Expr> arguments = bind(term.<SqlNodeList>operand(0).getList());
        List<SortKey> order = order(term.<SqlNodeList>operand(1));
        Expr filter = condition(term.operand(2));
        AggregateCall call = SourceText.at(
                term.getParserPosition(),
                () -> AggregateCall.of(aggregate.function(), arguments, aggregate.distinct(), filter, order));
        noticeCasts(call.arguments());
        return call;
    }
}
