package dev.vaterite.sql.parser;

import dev.vaterite.runtime.function.AggregateFunction;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.function.SqlFunction;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.plan.WindowCall;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.sql.catalog.NearNames;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** A function call as the grammar gathers it, and the term that it comes to. */
final class CallSyntax {
    /** The functions whose first argument may be a bare word such as {@code day}. */
    private static final Set<String> TAKE_UNIT = Set.of("extract", "date_trunc", "timestampadd", "timestampdiff");

    /** Those that take one only as the first of three arguments. */
    private static final Set<String> MAY_TAKE_UNIT = Set.of("date_add", "datediff");

    /** The words that may stand for the commas between a function's arguments, in turn. */
    private static final Map<String, List<String>> KEYWORDS = Map.of(
            "extract",
            List.of("FROM"),
            "substring",
            List.of("FROM", "FOR"),
            "substr",
            List.of("FROM", "FOR"),
            "overlay",
            List.of("PLACING", "FROM", "FOR"));

    private static final Set<String> LOOKUPS = Set.of("variant_get", "try_variant_get");
    private static final Set<String> PICKS = Set.of("first", "last", "any_value");
    private static final Set<String> PERCENTILES = Set.of("percentile_cont", "percentile_disc", "approx_percentile");

    final List<SqlNode> arguments = new ArrayList<>();
    SqlNodeList order = SqlNodeList.EMPTY;

    @Nullable
    SqlNode filter;

    @Nullable
    SqlNode window;

    boolean distinct;
    boolean star;
    boolean ignoreNulls;
    private boolean withinGroup;

    private final String name;
    private final SqlParserPos position;

    CallSyntax(String name, SqlParserPos position) {
        this.name = name.toLowerCase(Locale.ROOT);
        this.position = position;
    }

    /** Takes the comma, FROM, FOR or PLACING before an argument. */
    void separator(Token token) {
        if (token.kind == GrammarConstants.FOR && arguments.size() == 1) {
            arguments.add(Literals.number("1", position));
        }
        List<String> keywords = KEYWORDS.getOrDefault(name, List.of());
        String expected = arguments.size() <= keywords.size() ? keywords.get(arguments.size() - 1) : ",";
        if (token.kind != GrammarConstants.COMMA && !token.image.equalsIgnoreCase(expected)) {
            throw SourceText.error(
                    ErrorCode.SYNTAX_ERROR,
                    SourceText.position(token),
                    "unexpected " + token.image + "; expected " + expected + " or )");
        }
    }

    void withinGroup(SqlNodeList keys) {
        require(order.isEmpty(), "takes ORDER BY or WITHIN GROUP, not both");
        order = keys;
        withinGroup = true;
    }

    /** Whether an IGNORE NULLS after the bracket is this call's. In {@code lag(abs(x) IGNORE NULLS)} it is the outer one's. */
    boolean ownsNullHandling(Token following) {
        return following.kind != GrammarConstants.RPAREN && following.kind != GrammarConstants.ORDER
                || PICKS.contains(name);
    }

    SqlNode toTerm(Operators operators) {
        require(!star || name.equals("count") && !distinct, "cannot take *");
        Optional<WindowCall.Positional> positional = Arrays.stream(WindowCall.Positional.values())
                .filter(function -> function.name().equalsIgnoreCase(name))
                .findFirst();
        SqlFunction function = operators.functions().find(name).orElse(null);
        if (positional.isPresent() && (window != null || function == null)) {
            require(window != null, "needs OVER");
            requireNoAggregateClause();
            return Term.of(
                    new Form.PositionOver(positional.get(), ignoreNulls),
                    position,
                    SqlNodeList.of(position, arguments),
                    Objects.requireNonNull(window));
        }
        if (function instanceof AggregateFunction aggregate) {
            return aggregate(aggregate, operators);
        }
        SqlNode scalar = scalar(function, operators);
        require(window == null && !ignoreNulls, "is not a window function");
        requireNoAggregateClause();
        return scalar;
    }

    private void requireNoAggregateClause() {
        require(
                !distinct && order.isEmpty() && filter == null,
                "is not an aggregate, so it takes no DISTINCT, ORDER BY or FILTER");
    }

    private SqlNode aggregate(AggregateFunction function, Operators operators) {
        if (withinGroup && !function.orderSensitive()) {
            require(order.size() == 1, "takes one key in WITHIN GROUP");
            Term key = (Term) order.get(0);
            if (((Form.Ordering) key.form()).descending()
                    && PERCENTILES.contains(function.name())
                    && !arguments.isEmpty()) {
                arguments.set(0, fromTheTop(arguments.get(0), operators));
            }
            arguments.add(0, key.operand(0));
            order = SqlNodeList.EMPTY;
        }
        SqlNode kept = filter == null ? Literals.truth(true, position) : filter;
        if (ignoreNulls && !arguments.isEmpty()) {
            kept = Term.of(
                    Form.Construct.AND, position, kept, operators.call("is_not_null", position, arguments.get(0)));
        }
        Form.Aggregate form = new Form.Aggregate(function, distinct);
        SqlNodeList listed = SqlNodeList.of(position, arguments);
        return window == null
                ? Term.of(form, position, listed, order, kept)
                : Term.of(new Form.AggregateOver(form), position, listed, order, kept, window);
    }

    /** A negative fraction counts from the top, but zero has no sign. */
    private SqlNode fromTheTop(SqlNode fraction, Operators operators) {
        if (fraction instanceof Term list
                && list.form() instanceof Form.Call call
                && call.function().name().equals("array")) {
            return operators.call(
                    "array",
                    position,
                    list.getOperandList().stream()
                            .map(each -> fromTheTop(each, operators))
                            .toList());
        }
        return Term.of(
                Form.Construct.CASE,
                position,
                operators.call("=", position, fraction, Literals.number("0", position)),
                Literals.number("1", position),
                operators.negate(position, fraction));
    }

    private SqlNode scalar(@Nullable SqlFunction function, Operators operators) {
        if (function == null) {
            return construct(operators.functions());
        }
        require(
                function instanceof ScalarFunction,
                "gives rows, so it belongs in FROM, as in FROM t, LATERAL " + name + "(...)");
        if (!arguments.isEmpty()
                && arguments.get(0) instanceof SqlIdentifier unit
                && unit.isSimple()
                && (TAKE_UNIT.contains(function.name())
                        || MAY_TAKE_UNIT.contains(function.name())
                                && arguments.size() == 3
                                && Intervals.isUnit(unit.getSimple()))) {
            String word = unit.getSimple()
                    .toLowerCase(Locale.ROOT)
                    .replace("sql_tsi_", "")
                    .replace("frac_second", "microsecond");
            arguments.set(0, Literals.string(word, unit.getParserPosition()));
        }
        if (LOOKUPS.contains(function.name()) && arguments.size() == 3) {
            return typedLookup(operators);
        }
        return operators.call(name, position, arguments);
    }

    private SqlNode typedLookup(Operators operators) {
        if (!(Term.constantOf(arguments.get(2)) instanceof String typeName)) {
            throw SourceText.error(
                    ErrorCode.INVALID_ARGUMENT, arguments.get(2), "the type must be a string such as 'bigint'");
        }
        DataType type = SourceText.at(arguments.get(2).getParserPosition(), () -> SqlText.type(typeName));
        String place = Term.constantOf(arguments.get(1)) instanceof String path ? path : "";
        return Term.of(
                new Form.Cast(type, name.startsWith("try_"), place),
                position,
                operators.call(name, position, arguments.subList(0, 2)));
    }

    private SqlNode construct(Functions functions) {
        switch (name) {
            case "coalesce", "ifnull", "nvl" -> {
                require(!arguments.isEmpty(), "needs an argument");
                return Term.of(Form.Construct.COALESCE, position, arguments);
            }
            case "if", "iff" -> {
                require(arguments.size() == 3, "takes a condition and two results");
                return Term.of(Form.Construct.CASE, position, arguments);
            }
            case "date" -> {
                require(arguments.size() == 1, "takes one argument");
                return Operators.cast(arguments.get(0), DataType.DATE, false, "", position);
            }
            case "grouping", "grouping_id" -> {
                require(!arguments.isEmpty() && arguments.size() < Long.SIZE, "takes 1 to 63 keys");
                return Term.of(Form.Construct.GROUPING, position, arguments);
            }
            default -> throw unknown(name, functions, position);
        }
    }

    static VateriteException unknown(String name, Functions functions, SqlParserPos position) {
        List<String> names = new ArrayList<>(List.of("coalesce", "grouping"));
        functions.all().forEach(function -> names.add(function.name()));
        functions.all().forEach(function -> names.addAll(function.manual().aliases()));
        Arrays.stream(WindowCall.Positional.values())
                .forEach(function -> names.add(function.name().toLowerCase(Locale.ROOT)));
        return SourceText.error(
                ErrorCode.UNKNOWN_FUNCTION, position, "there is no function " + name + NearNames.suggest(name, names));
    }

    private void require(boolean condition, String complaint) {
        if (!condition) {
            throw SourceText.error(ErrorCode.INVALID_QUERY, position, name + " " + complaint);
        }
    }
}
