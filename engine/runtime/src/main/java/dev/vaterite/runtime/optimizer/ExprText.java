package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.plan.WindowCall;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Spells expressions much as SQL does, given the names of their input's columns. */
final class ExprText {
    private static final int MOST_ARGUMENTS = 12;

    private final List<String> columns;

    ExprText(List<String> columns) {
        this.columns = columns;
    }

    String of(Expr expression) {
        List<Expr> operands = expression.operands();
        if (expression instanceof Expr.Column column) {
            return columns.get(column.index());
        } else if (expression instanceof Expr.Literal literal) {
            return literal(literal.value());
        } else if (expression instanceof Expr.Parameter) {
            return "?";
        } else if (expression instanceof Expr.Cast cast) {
            return cast.lenient()
                    ? "TRY_CAST(" + of(cast.operand()) + " AS " + cast.type() + ")"
                    : nested(cast.operand()) + "::" + cast.type();
        } else if (expression instanceof Expr.Lookup lookup) {
            return nested(lookup.operand()) + ScanColumn.spell(lookup.path());
        } else if (expression instanceof Expr.Member member) {
            return nested(member.operand()) + "." + member.field().name();
        } else if (expression instanceof Expr.Junction junction) {
            return operands.stream()
                    .map(operand -> operand instanceof Expr.Junction ? nested(operand) : of(operand))
                    .collect(Collectors.joining(junction.isAnd() ? " AND " : " OR "));
        } else if (expression instanceof Expr.Attempt) {
            return call("early", operands.subList(0, 1));
        } else if (expression instanceof Expr.Call call) {
            String name = call.function().name();
            return isInfix(call)
                    ? nested(operands.get(0)) + " " + name + " " + nested(operands.get(1))
                    : call(name, operands);
        }
        return call(expression instanceof Expr.Case ? "case" : "coalesce", operands);
    }

    String of(SortKey key) {
        return of(key.expression()) + (key.descending() ? " DESC" : "") + (key.nullsFirst() ? " NULLS FIRST" : "");
    }

    String of(AggregateCall call) {
        return call.function().name() + "(" + (call.distinct() ? "DISTINCT " : "")
                + (call.arguments().isEmpty() ? "*" : list(call.arguments()))
                + (call.order().isEmpty()
                        ? ""
                        : call.order().stream().map(this::of).collect(Collectors.joining(", ", " ORDER BY ", "")))
                + ")"
                + (call.filter().equals(Expr.Literal.TRUE) ? "" : " FILTER (" + of(call.filter()) + ")");
    }

    String of(WindowCall call) {
        if (call instanceof WindowCall.Position position) {
            return call(position.function().name().toLowerCase(Locale.ROOT), position.arguments());
        }
        return of(((WindowCall.Aggregation) call).call());
    }

    String call(String name, List<Expr> arguments) {
        return name + "(" + list(arguments) + ")";
    }

    private String list(List<Expr> expressions) {
        return expressions.stream().limit(MOST_ARGUMENTS).map(this::of).collect(Collectors.joining(", "))
                + (expressions.size() > MOST_ARGUMENTS ? ", ..." : "");
    }

    private String nested(Expr operand) {
        boolean compound = operand instanceof Expr.Junction || (operand instanceof Expr.Call call && isInfix(call));
        return compound ? "(" + of(operand) + ")" : of(operand);
    }

    private static boolean isInfix(Expr.Call call) {
        return call.operands().size() == 2
                && !Character.isLetter(call.function().name().charAt(0));
    }

    private static String literal(@Nullable Object value) {
        if (value instanceof byte[] bytes) {
            return "x'" + HexFormat.of().formatHex(bytes) + "'";
        }
        if (value == null || value instanceof Number || value instanceof Boolean) {
            return String.valueOf(value).toUpperCase(Locale.ROOT);
        }
        return "'" + value.toString().replace("'", "''") + "'";
    }
}
