package dev.vaterite.sql.validate;

import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.sql.catalog.Names;
import dev.vaterite.sql.catalog.NearNames;
import dev.vaterite.sql.parser.Form;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VariantPath;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Applies the forms that depend only on their operands, with the casts that they imply. */
public final class Operations {
    private final Functions functions;

    public Operations(Functions functions) {
        this.functions = functions;
    }

    public Expr call(String name, Expr... operands) {
        return Exprs.call(functions.scalar(name), List.of(operands));
    }

    public AggregateCall aggregate(String name, Expr argument) {
        return AggregateCall.of(functions.aggregate(name), List.of(argument));
    }

    /** The types that rows of VALUES or of a set operation widen to. */
    public static List<DataType> commonRow(List<List<DataType>> rows) {
        int width = rows.get(0).size();
        for (List<DataType> row : rows) {
            if (row.size() != width) {
                throw new VateriteException(
                        ErrorCode.INVALID_QUERY,
                        "rows of " + width + " and of " + row.size() + " columns cannot be combined");
            }
        }
        return IntStream.range(0, width)
                .mapToObj(i ->
                        TypeRules.common(rows.stream().map(row -> row.get(i)).toList()))
                .toList();
    }

    Expr apply(Form form, List<Expr> operands) {
        if (form instanceof Form.Call call) {
            return call(call.function(), operands);
        }
        if (form instanceof Form.Cast cast) {
            return cast(operands.get(0), cast);
        }
        if (form instanceof Form.Key key) {
            return item(operands.get(0), new Expr.Literal(key.name(), DataType.VARCHAR));
        }
        return switch ((Form.Construct) form) {
            case AND -> Exprs.and(operands.stream().map(Operations::condition).toList());
            case OR -> Exprs.or(operands.stream().map(Operations::condition).toList());
            case CASE -> choice(operands);
            case COALESCE -> operands.size() == 1 ? operands.get(0) : new Expr.Coalesce(widen(operands));
            case CONDITION -> condition(operands.get(0));
            case DOCUMENT ->
                operands.get(0).type().is(Kind.VARCHAR) ? call("try_parse_json", operands.get(0)) : operands.get(0);
            case ITEM -> item(operands.get(0), operands.get(1));
            case GROUPING -> throw new IllegalArgumentException(form + " depends on its query");
        };
    }

    static Expr condition(Expr value) {
        if (!value.type().is(Kind.BOOLEAN)
                && !value.type().is(Kind.VARIANT)
                && !value.type().is(Kind.NULL)) {
            throw new VateriteException(ErrorCode.TYPE_MISMATCH, "a condition must be BOOLEAN, not " + value.type());
        }
        return Exprs.cast(value, DataType.BOOLEAN);
    }

    /** A number of rows. */
    static Expr count(Expr value) {
        DataType type = value.type();
        if (!type.is(Kind.NULL) && !type.is(Kind.VARIANT) && !(TypeRules.isExact(type) && type.scale() == 0)) {
            throw new VateriteException(ErrorCode.TYPE_MISMATCH, "a number of rows must be an integer, not " + type);
        }
        return value instanceof Expr.Literal literal && literal.value() instanceof Long number
                ? new Expr.Literal(number, DataType.BIGINT)
                : Exprs.cast(value, DataType.BIGINT);
    }

    static List<Expr> widen(List<Expr> values) {
        // Beside a date or a time, a quoted string is read as one.
        boolean temporal = values.stream().anyMatch(value -> TypeRules.isDateTime(value.type()));
        DataType type = TypeRules.common(values.stream()
                .filter(value -> !(temporal
                        && value instanceof Expr.Literal
                        && value.type().is(Kind.VARCHAR)))
                .map(Expr::type)
                .toList());
        return values.stream().map(value -> Exprs.cast(value, type)).toList();
    }

    /** A constant singular path becomes a lookup, which a scan can read alone. */
    private Expr call(ScalarFunction function, List<Expr> operands) {
        boolean exists = function.name().equals("variant_exists");
        if ((exists || function.name().equals("variant_get") || function.name().equals("try_variant_get"))
                && operands.size() == 2
                && operands.get(0).type().is(Kind.VARIANT)
                && operands.get(1) instanceof Expr.Literal literal
                && literal.value() instanceof String text) {
            VariantPath path = VariantPath.parse(text);
            if (path.isSingular()) {
                Expr found = Exprs.lookup(operands.get(0), path);
                return exists
                        ? new Expr.Case(List.of(
                                call("is_null", operands.get(0)),
                                new Expr.Literal(null, DataType.BOOLEAN),
                                call("is_not_null", found)))
                        : found;
            }
        }
        return Exprs.call(function, operands);
    }

    private static Expr cast(Expr operand, Form.Cast cast) {
        if (operand.type().is(Kind.NULL) || operand.type().equals(cast.type())) {
            return Exprs.cast(operand, cast.type());
        }
        if (!Casts.canCast(operand.type(), cast.type())) {
            throw new VateriteException(
                    ErrorCode.TYPE_MISMATCH, "cannot cast " + operand.type() + " to " + cast.type());
        }
        return new Expr.Cast(operand, cast.type(), cast.lenient(), cast.place());
    }

    private static Expr choice(List<Expr> operands) {
        int last = operands.size() - 1;
        IntPredicate isResult = i -> i % 2 == 1 || i == last;
        Iterator<Expr> results = widen(IntStream.rangeClosed(0, last)
                        .filter(isResult)
                        .mapToObj(operands::get)
                        .toList())
                .iterator();
        List<Expr> typed = new ArrayList<>();
        for (int i = 0; i <= last; i++) {
            typed.add(isResult.test(i) ? results.next() : condition(operands.get(i)));
        }
        return new Expr.Case(typed);
    }

    private Expr item(Expr container, Expr key) {
        DataType type = container.type();
        Object constant = key instanceof Expr.Literal literal ? literal.value() : null;
        if (type.is(Kind.NULL)) {
            return item(Exprs.cast(container, DataType.VARIANT), key);
        }
        if (type.is(Kind.VARIANT) && constant instanceof String name) {
            return Exprs.lookup(container, VariantPath.ROOT.field(name));
        }
        if (type.is(Kind.VARIANT) && constant instanceof Long index && index == index.intValue()) {
            return Exprs.lookup(container, VariantPath.ROOT.index(index.intValue()));
        }
        if (type.is(Kind.ROW) && constant instanceof String name) {
            return member(container, name);
        }
        if (!type.is(Kind.VARIANT) && !type.kind().isNested()) {
            throw new VateriteException(
                    ErrorCode.TYPE_MISMATCH,
                    "a path cannot lead into " + type
                            + (type.is(Kind.VARCHAR) ? "; for JSON text, call parse_json first" : ""));
        }
        return call("item", container, key);
    }

    private static Expr member(Expr row, String name) {
        List<String> names = row.type().fields().stream().map(Field::name).toList();
        List<String> matches = Names.matching(names, name, Function.identity());
        if (matches.isEmpty()) {
            throw new VateriteException(
                    ErrorCode.UNKNOWN_COLUMN, row.type() + " has no member " + name + NearNames.suggest(name, names));
        }
        return new Expr.Member(row, names.indexOf(matches.get(0)));
    }
}
