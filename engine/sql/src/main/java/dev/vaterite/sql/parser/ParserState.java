package dev.vaterite.sql.parser;

import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.variant.ErrorCode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlAbstractParserImpl;
import org.apache.calcite.sql.parser.SqlParserPos;

/** What the generated grammar keeps while it reads one statement. */
abstract class ParserState extends SqlAbstractParserImpl {
    /** Calcite matches the names in WITH by case, so each is given one spelling. */
    private final Map<String, String> commonTables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** The numbers in brackets after the last type's name. */
    List<String> typeSizes = List.of();

    private SourceText source = new SourceText("");
    private Functions functions = Functions.BUILTIN;

    final void start(SourceText text, Functions registry) {
        source = text;
        functions = registry;
    }

    /** The last token read is number 0. */
    abstract Token getToken(int index);

    final int parameterCount() {
        return nDynamicParams;
    }

    final Functions functions() {
        return functions;
    }

    final Operators operators() {
        return new Operators(functions);
    }

    final String text(Token first, Token last) {
        return source.between(first, last);
    }

    final String textFrom(Token first) {
        return text(first, getToken(0));
    }

    /** Whether the word after a table starts a join or a clause. Taken for an alias, it would change the answer unseen. */
    final boolean startsClause() {
        Token word = getToken(1);
        return switch (word.image.toUpperCase(Locale.ROOT)) {
            case "SEMI", "ANTI", "POSITIONAL", "OUTER" -> getToken(2).kind == GrammarConstants.JOIN;
            case "ASOF" -> getToken(2).kind == GrammarConstants.JOIN || getToken(2).kind == GrammarConstants.LEFT;
            case "PIVOT", "UNPIVOT" -> getToken(2).kind == GrammarConstants.LPAREN;
            case "TABLESAMPLE" -> true;
            default -> false;
        };
    }

    /** Or {@code 1_000} and {@code 0x1F} would be a number with an alias. */
    final void requireGap() {
        Token number = getToken(0);
        Token next = getToken(1);
        if (next.kind == GrammarConstants.IDENTIFIER
                && next.beginLine == number.endLine
                && next.beginColumn == number.endColumn + 1) {
            throw SourceText.error(
                    ErrorCode.SYNTAX_ERROR, SourceText.position(number), text(number, next) + " is not a number");
        }
    }

    final void requireNoParameters(Token query) {
        if (nDynamicParams > 0) {
            throw SourceText.error(
                    ErrorCode.INVALID_QUERY, SourceText.position(query), "a view must be a query without parameters");
        }
    }

    /** A cast to the type that has just been read. One to VARCHAR(n) keeps n characters. */
    final SqlNode cast(SqlNode operand, DataType type, boolean lenient, String text, SqlParserPos position) {
        // A bare INTERVAL leaves it to the text whether it counts months.
        DataType target =
                getToken(0).kind == GrammarConstants.INTERVAL && Term.constantOf(operand) instanceof String written
                        ? Intervals.type(written)
                        : type;
        SqlNode cast = Operators.cast(operand, target, lenient, text, position);
        return type.is(Kind.VARCHAR) && !typeSizes.isEmpty()
                ? operators()
                        .call(
                                "substring",
                                position,
                                cast,
                                Literals.number("1", position),
                                Literals.number(typeSizes.get(0), position))
                : cast;
    }

    final SqlIdentifier declareCommonTable(SqlIdentifier name) {
        commonTables.putIfAbsent(name.getSimple(), name.getSimple());
        return tableName(name);
    }

    final SqlIdentifier tableName(SqlIdentifier name) {
        String spelling = name.isSimple() ? commonTables.get(name.getSimple()) : null;
        return spelling == null ? name : new SqlIdentifier(spelling, name.getParserPosition());
    }
}
