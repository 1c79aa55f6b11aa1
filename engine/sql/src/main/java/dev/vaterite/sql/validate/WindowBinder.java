package dev.vaterite.sql.validate;

import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.plan.WindowCall;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.sql.parser.Form;
import dev.vaterite.sql.parser.SourceText;
import dev.vaterite.sql.parser.Term;
import dev.vaterite.variant.ErrorCode;
import java.time.Duration;
import java.time.Period;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Binds one call with OVER. */
final class WindowBinder {
    private final TermBinder binder;
    private final Operations operations;
    private final Term term;
    private final SqlWindow window;
    private final List<SortKey> order;

    WindowBinder(TermBinder binder, Operations operations, Term term) {
        this.binder = binder;
        this.operations = operations;
        this.term = term;
        this.window = term.operand(term.operandCount() - 1);
        this.order = new ArrayList<>(binder.order(window.getOrderList()));
    }

    Windowed bind() {
        WindowCall.Frame frame = frame();
        WindowCall call = term.form() instanceof Form.PositionOver over
                ? new WindowCall.Position(over.function(), arguments(over.function()), over.ignoreNulls(), frame)
                : new WindowCall.Aggregation(
                        binder.aggregateCall(term, ((Form.AggregateOver) term.form()).aggregate()), frame);
        return new Windowed(call, binder.bind(window.getPartitionList().getList()), List.copyOf(order));
    }

    private List<Expr> arguments(WindowCall.Positional function) {
        List<SqlNode> written = term.<SqlNodeList>operand(0).getList();
        int count = written.size();
        boolean fits = switch (function) {
            case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST -> count == 0;
            case NTILE, FIRST_VALUE, LAST_VALUE -> count == 1;
            case NTH_VALUE -> count == 2;
            case LAG, LEAD -> count >= 1 && count <= 3;
        };
        require(fits, function.name().toLowerCase(Locale.ROOT) + " cannot take " + count + " arguments");
        List<Expr> arguments = binder.bind(written);
        int counted = function == WindowCall.Positional.NTILE ? 0 : 1;
        if (counted < count) {
            arguments.set(counted, binder.count(written.get(counted)));
        }
        if (count == 3) {
            List<Expr> widened = located(() -> Operations.widen(List.of(arguments.get(0), arguments.get(2))));
            return List.of(widened.get(0), arguments.get(1), widened.get(1));
        }
        return arguments;
    }

    private WindowCall.Frame frame() {
        SqlNode first = window.getLowerBound();
        if (first == null) {
            return WindowCall.Frame.DEFAULT;
        }
        SqlNode last =
                Objects.requireNonNullElse(window.getUpperBound(), SqlWindow.createCurrentRow(SqlParserPos.ZERO));
        require(
                !SqlWindow.isUnboundedFollowing(first)
                        && !SqlWindow.isUnboundedPreceding(last)
                        && (first.getKind() != SqlKind.FOLLOWING
                                || last.getKind() == SqlKind.FOLLOWING
                                || SqlWindow.isUnboundedFollowing(last))
                        && (!SqlWindow.isCurrentRow(first) || last.getKind() != SqlKind.PRECEDING),
                "this frame ends before it starts");
        WindowCall.Bound start = bound(first);
        WindowCall.Bound end = bound(last);
        if (window.isRows() || start.value() == null && end.value() == null) {
            return new WindowCall.Frame(window.isRows(), start, end);
        }
        // The key widens to its bounds, as a DATE does to what lies some hours before it.
        SortKey key = order.get(0);
        DataType type = located(() -> TypeRules.common(Stream.of(key.expression(), start.value(), end.value())
                .filter(Objects::nonNull)
                .map(Expr::type)
                .toList()));
        order.set(0, key.map(expression -> Exprs.cast(expression, type)));
        return new WindowCall.Frame(false, cast(start, type), cast(end, type));
    }

    private static WindowCall.Bound cast(WindowCall.Bound bound, DataType type) {
        return bound.value() == null ? bound : new WindowCall.Bound(bound.edge(), Exprs.cast(bound.value(), type));
    }

    private WindowCall.Bound bound(SqlNode node) {
        if (!(node instanceof SqlCall call)) {
            return new WindowCall.Bound(
                    SqlWindow.isCurrentRow(node) ? WindowCall.Edge.CURRENT_ROW : WindowCall.Edge.UNBOUNDED, null);
        }
        boolean preceding = call.getKind() == SqlKind.PRECEDING;
        WindowCall.Edge edge = preceding ? WindowCall.Edge.PRECEDING : WindowCall.Edge.FOLLOWING;
        SqlNode written = call.operand(0);
        Expr offset = window.isRows() ? binder.count(written) : binder.bind(written);
        require(
                !(offset instanceof Expr.Literal literal) || isOffset(literal.value()),
                "a frame's offset cannot be negative or NULL");
        if (window.isRows()) {
            return new WindowCall.Bound(edge, offset);
        }
        require(order.size() == 1, "RANGE with an offset needs exactly one key in ORDER BY");
        SortKey key = order.get(0);
        Expr roomy = key.expression().type().kind().isInteger()
                ? Exprs.cast(key.expression(), DataType.BIGINT)
                : key.expression();
        return new WindowCall.Bound(
                edge, located(() -> operations.call(preceding == key.descending() ? "+" : "-", roomy, offset)));
    }

    private static boolean isOffset(@Nullable Object value) {
        return value != null
                && !(value instanceof Number number && number.doubleValue() < 0)
                && !(value instanceof Duration duration && duration.isNegative())
                && !(value instanceof Period period && period.isNegative());
    }

    private <T> T located(Supplier<T> step) {
        return SourceText.at(term.getParserPosition(), step);
    }

    private void require(boolean condition, String complaint) {
        if (!condition) {
            throw SourceText.error(ErrorCode.INVALID_QUERY, term, complaint);
        }
    }
}
