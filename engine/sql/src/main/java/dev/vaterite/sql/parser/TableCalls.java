package dev.vaterite.sql.parser;

import dev.vaterite.runtime.function.TableFunction;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.sql.catalog.TableAddress;
import dev.vaterite.variant.ErrorCode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlTableFunction;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/** The items in FROM that are not names or queries: paths, {@code read_json} and table functions. */
final class TableCalls {
    private static final SqlOperator ROW_SOURCE = new RowSource();

    private TableCalls() {}

    static SqlNode path(String path, SqlParserPos position) {
        return files(new TableAddress.Location(path), position);
    }

    private static SqlNode files(TableAddress address, SqlParserPos position) {
        return ROW_SOURCE.createCall(position, Term.of(new Form.Files(address), position));
    }

    /** A table function sees the items before it whether or not LATERAL is written. */
    static SqlNode rows(TableFunction function, List<SqlNode> arguments, SqlParserPos position) {
        return Clauses.lateral(ROW_SOURCE.createCall(position, Term.of(new Form.Rows(function), position, arguments)));
    }

    static SqlNode function(
            Functions functions,
            SqlIdentifier written,
            List<SqlNode> arguments,
            Map<String, SqlNode> options,
            boolean ordinality) {
        String name = written.getSimple().toLowerCase(Locale.ROOT);
        SqlParserPos position = written.getParserPosition();
        if (name.equals("read_json") || name.equals("read_parquet")) {
            if (ordinality || arguments.size() != 1 || !(Term.constantOf(arguments.get(0)) instanceof String path)) {
                throw SourceText.error(
                        ErrorCode.INVALID_ARGUMENT,
                        position,
                        name + " takes one path in quotes; select _row to number its rows");
            }
            TableAddress address = name.equals("read_json")
                    ? new TableAddress.Json(path, skips(options.remove("on_error")))
                    : new TableAddress.Location(path);
            requireNone(options, name);
            return files(address, position);
        }
        if (name.equals("flatten")) {
            throw SourceText.error(
                    ErrorCode.UNSUPPORTED, position, "FLATTEN(input => x) is written variant_explode(x) here");
        }
        requireNone(options, name);
        if (!(functions.find(name).orElseThrow(() -> CallSyntax.unknown(name, functions, position))
                instanceof TableFunction function)) {
            throw SourceText.error(
                    ErrorCode.INVALID_QUERY, position, name + " gives a value, not rows, so it cannot stand in FROM");
        }
        return rows(ordinality ? Ordinality.numbered(function) : function, arguments, position);
    }

    private static boolean skips(@Nullable SqlNode onError) {
        if (onError == null) {
            return false;
        }
        if (!(Term.constantOf(onError) instanceof String choice)
                || !choice.equalsIgnoreCase("skip") && !choice.equalsIgnoreCase("error")) {
            throw SourceText.error(ErrorCode.INVALID_ARGUMENT, onError, "on_error is 'error' or 'skip'");
        }
        return choice.equalsIgnoreCase("skip");
    }

    private static void requireNone(Map<String, SqlNode> options, String function) {
        options.forEach((name, value) -> {
            throw SourceText.error(ErrorCode.INVALID_ARGUMENT, value, function + " has no option " + name);
        });
    }

    /** To Calcite, a table function whose row type the validator derives from its one operand. */
    private static final class RowSource extends SqlSpecialOperator implements SqlTableFunction {
        RowSource() {
            super("ROWS", SqlKind.OTHER_FUNCTION);
        }

        @Override
        public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
            return validator.getTypeFactory().createSqlType(SqlTypeName.CURSOR);
        }

        @Override
        public SqlReturnTypeInference getRowTypeInference() {
            return binding -> {
                SqlCallBinding call = (SqlCallBinding) binding;
                return call.getValidator().deriveType(call.getScope(), call.getCall());
            };
        }
    }
}
