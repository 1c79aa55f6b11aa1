package dev.vaterite.sql.parser;

import dev.vaterite.runtime.function.Manual;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VariantPath;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** JSON_VALUE, JSON_QUERY and JSON_EXISTS, spelled out in lookups and casts so that their paths reach the scan. */
final class JsonQuerySyntax {
    private static final Pattern MODE = Pattern.compile("^\\s*(lax|strict)\\s+", Pattern.CASE_INSENSITIVE);

    private final Operators operators;
    private final String name;
    private final SqlParserPos position;
    private final SqlNode written;
    private final SqlNode document;
    private final SqlNode path;
    private final boolean strict;
    private final boolean singular;
    private DataType type;
    private boolean wrapped;
    private boolean conditional;

    /** Null stands for ERROR. */
    private @Nullable SqlNode onEmpty;

    private @Nullable SqlNode onError;

    JsonQuerySyntax(Operators operators, String name, SqlNode document, SqlNode path, SqlParserPos position) {
        this.operators = operators;
        this.name = name.toUpperCase(Locale.ROOT);
        this.position = position;
        this.written = document;
        this.document = Term.of(Form.Construct.DOCUMENT, position, document);
        if (Term.constantOf(path) instanceof String text) {
            Matcher mode = MODE.matcher(text);
            strict = mode.find() && mode.group(1).equalsIgnoreCase("strict");
            String bare = mode.replaceFirst("");
            singular = SourceText.at(path.getParserPosition(), () -> VariantPath.parse(bare))
                    .isSingular();
            this.path = Literals.string(bare, path.getParserPosition());
        } else {
            strict = false;
            singular = true;
            this.path = path;
        }
        type = switch (this.name) {
            case "JSON_VALUE" -> DataType.VARCHAR;
            case "JSON_EXISTS" -> DataType.BOOLEAN;
            default -> DataType.VARIANT;
        };
        onEmpty = Literals.nothing(position);
        onError = this.name.equals("JSON_EXISTS") ? Literals.truth(false, position) : onEmpty;
    }

    void returning(DataType returned) {
        type = returned;
    }

    void wrap(boolean onlyIfNeeded) {
        wrapped = true;
        conditional = onlyIfNeeded;
    }

    SqlNode empty(boolean array) {
        return call(array ? "variant_array" : "variant_object");
    }

    void onEmpty(@Nullable SqlNode fallback) {
        onEmpty = fallback;
    }

    void onError(@Nullable SqlNode fallback) {
        onError = fallback;
    }

    SqlNode toTerm() {
        SqlNode found = call("variant_get", document, path);
        SqlNode missing = strict ? onError : onEmpty;
        List<SqlNode> cases = new ArrayList<>();
        if (!isNull(missing) || !isNull(onError)) {
            cases.addAll(List.of(
                    call("is_null", written),
                    Literals.nothing(position),
                    call("is_null", document),
                    fallback(onError, found, "was given text that is not JSON")));
        }
        if (name.equals("JSON_EXISTS")) {
            cases.add(call("variant_exists", document, path));
            return cases.size() == 1 ? cases.get(0) : Term.of(Form.Construct.CASE, position, cases);
        }
        SqlNode first =
                singular ? found : Term.of(Form.Construct.ITEM, position, found, Literals.number("0", position));
        SqlNode several = singular
                ? Literals.truth(false, position)
                : call(">", call("variant_length", found), Literals.number("1", position));
        SqlNode nested = call(
                "in",
                call("variant_typeof", first),
                Literals.string("ARRAY", position),
                Literals.string("OBJECT", position));

        cases.addAll(List.of(call("is_null", first), fallback(missing, first, "found nothing")));
        if (wrapped) {
            SqlNode matches = cast(singular ? call("variant_array", found) : found, false);
            cases.addAll(
                    conditional ? List.of(several, matches, nested, cast(first, false), matches) : List.of(matches));
            return Term.of(Form.Construct.CASE, position, cases);
        }
        cases.addAll(List.of(several, fallback(onError, first, "found more than one value")));
        if (name.equals("JSON_VALUE")) {
            cases.addAll(List.of(
                    nested,
                    fallback(onError, first, "found an array or an object"),
                    call("is_variant_null", first),
                    Literals.nothing(position)));
        }
        cases.add(
                onError == null
                        ? cast(first, false)
                        : Term.of(Form.Construct.COALESCE, position, cast(first, true), cast(onError, false)));
        return Term.of(Form.Construct.CASE, position, cases);
    }

    private static boolean isNull(@Nullable SqlNode node) {
        return node != null
                && Term.formOf(node) instanceof Form.Constant constant
                && constant.literal().value() == null;
    }

    private SqlNode fallback(@Nullable SqlNode fallback, SqlNode found, String complaint) {
        if (fallback != null) {
            return cast(fallback, false);
        }
        DataType result = type;
        String message = name + " " + complaint;
        ScalarFunction failure = new ScalarFunction(
                new Manual(message, List.of(), "", "", "", "", ""),
                ScalarFunction.Volatility.STABLE,
                arguments -> new ScalarFunction.Bound(arguments.types(), result, context -> (values, size) -> {
                    throw new VateriteException(ErrorCode.INVALID_ARGUMENT, message);
                }));
        return Term.of(new Form.Call(failure), position, found);
    }

    private SqlNode cast(SqlNode value, boolean lenient) {
        return Term.of(
                new Form.Cast(type, lenient, Term.constantOf(path) instanceof String text ? text : ""),
                position,
                value);
    }

    private SqlNode call(String function, SqlNode... arguments) {
        return operators.call(function, position, arguments);
    }
}
