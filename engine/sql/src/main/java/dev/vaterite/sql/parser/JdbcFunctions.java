package dev.vaterite.sql.parser;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.ErrorCode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The functions in JDBC's {@code {fn ...}} escape whose names or meanings are not ours. */
final class JdbcFunctions {
    private static final Map<String, String> NAMES = Map.of(
            "ucase",
            "upper",
            "lcase",
            "lower",
            "log",
            "ln",
            "truncate",
            "trunc",
            "char",
            "chr",
            "curdate",
            "current_date",
            "curtime",
            "localtime",
            "rand",
            "random");
    private static final Set<String> REWRITTEN =
            Set.of("convert", "locate", "dayofweek", "dayofmonth", "dayofyear", "length", "insert");

    private JdbcFunctions() {}

    static boolean renames(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return NAMES.containsKey(lower) || REWRITTEN.contains(lower);
    }

    static SqlNode call(Operators operators, String written, SqlParserPos position, List<SqlNode> arguments) {
        String name = written.toLowerCase(Locale.ROOT);
        return switch (name + "/" + arguments.size()) {
            case "convert/2" -> Operators.cast(arguments.get(0), type(arguments.get(1)), false, "", position);
            case "locate/2" -> operators.call("position", position, arguments);
            case "length/1" -> operators.call("char_length", position, operators.call("rtrim", position, arguments));
            case "insert/4" ->
                operators.call(
                        "overlay", position, arguments.get(0), arguments.get(3), arguments.get(1), arguments.get(2));
            case "dayofmonth/1" -> extract(operators, "day", arguments.get(0));
            case "dayofyear/1" -> extract(operators, "doy", arguments.get(0));
            case "dayofweek/1" ->
                operators.call(
                        "+", position, extract(operators, "dow", arguments.get(0)), Literals.number("1", position));
            default -> operators.call(NAMES.getOrDefault(name, name), position, arguments);
        };
    }

    private static SqlNode extract(Operators operators, String unit, SqlNode time) {
        return operators.call(
                "extract", time.getParserPosition(), Literals.string(unit, time.getParserPosition()), time);
    }

    private static DataType type(SqlNode node) {
        if (!(node instanceof SqlIdentifier name) || !name.isSimple()) {
            throw SourceText.error(ErrorCode.SYNTAX_ERROR, node, "expected a type such as SQL_INTEGER");
        }
        return TypeNames.type(
                name.getSimple().toLowerCase(Locale.ROOT).replace("sql_", ""), List.of(), node.getParserPosition());
    }
}
