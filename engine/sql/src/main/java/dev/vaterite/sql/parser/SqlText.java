package dev.vaterite.sql.parser;

import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlConformanceEnum;

/** Reads SQL text. */
public final class SqlText {
    private static final int MAX_LENGTH = 4_000_000;

    private SqlText() {}

    /** A statement, and how many {@code ?} it holds. */
    public record Parsed(Statement statement, int parameterCount) {}

    @FunctionalInterface
    private interface Production<T> {
        T parse(Grammar grammar) throws ParseException;
    }

    public static Parsed parse(String sql, Functions functions) {
        return parse(sql, functions, grammar -> new Parsed(grammar.WholeStatement(), grammar.parameterCount()));
    }

    /** A type such as {@code array<struct<a:int>>}. */
    public static DataType type(String text) {
        return parse(text, Functions.BUILTIN, Grammar::WholeType);
    }

    /** The words that must be quoted to be names, except after AS, a dot or a colon. */
    public static List<String> reservedWords() {
        return parse("", Functions.BUILTIN, Grammar::reservedWords);
    }

    private static <T> T parse(String text, Functions functions, Production<T> production) {
        if (text.length() > MAX_LENGTH) {
            throw new VateriteException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "a statement may have " + MAX_LENGTH + " characters; pass large values as parameters");
        }
        SourceText source = new SourceText(text);
        Grammar grammar = new Grammar(source.tokens());
        grammar.start(source, functions);
        grammar.setConformance(SqlConformanceEnum.LENIENT);
        try {
            return production.parse(grammar);
        } catch (ParseException e) {
            throw SyntaxErrors.of(e);
        } catch (CalciteContextException e) {
            throw SourceText.error(
                    ErrorCode.SYNTAX_ERROR,
                    new SqlParserPos(e.getPosLine(), e.getPosColumn()),
                    String.valueOf(Objects.requireNonNull(e.getCause()).getMessage()));
        } catch (TokenMgrError e) {
            throw SyntaxErrors.of(e);
        }
    }
}
