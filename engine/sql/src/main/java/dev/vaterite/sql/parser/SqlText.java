package dev.vaterite.sql.parser;

import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlConformanceEnum;

/** Reads SQL text. */
public final class SqlText {
    private static final int MAX_LENGTH = 4_000_000;
    private static final int MAX_EXPECTED = 6;
    private static final Pattern LEXER_PLACE = Pattern.compile("line (\\d+), column (\\d+)");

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

    /** The statements between semicolons. From a place that cannot be read on, the rest is one statement. */
    public static List<String> split(String script) {
        SourceText source = new SourceText(script);
        GrammarTokenManager tokens = source.tokens();
        List<String> statements = new ArrayList<>();
        int start = 0;
        boolean open = false;
        try {
            for (Token token = tokens.getNextToken();
                    token.kind != GrammarConstants.EOF;
                    token = tokens.getNextToken()) {
                if (token.kind == GrammarConstants.SEMICOLON) {
                    if (open) {
                        statements.add(
                                script.substring(start, source.start(token)).strip());
                    }
                    start = source.start(token) + 1;
                }
                open = token.kind != GrammarConstants.SEMICOLON;
                if (isUnclosedQuote(token)) {
                    break;
                }
            }
        } catch (TokenMgrError unreadable) {
            open = true;
        }
        if (open) {
            statements.add(script.substring(start).strip());
        }
        return statements;
    }

    /** Whether the text leaves no statement, quote or comment open. One that cannot be read ends at any semicolon. */
    public static boolean isWhole(String script) {
        GrammarTokenManager tokens = new SourceText(script).tokens();
        try {
            boolean whole = true;
            Token token = tokens.getNextToken();
            for (; token.kind != GrammarConstants.EOF && !isUnclosedQuote(token); token = tokens.getNextToken()) {
                whole = token.kind == GrammarConstants.SEMICOLON;
            }
            return whole && !isUnclosedQuote(token);
        } catch (TokenMgrError unreadable) {
            return !String.valueOf(unreadable.getMessage()).contains("<EOF>")
                    && script.strip().endsWith(";");
        }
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
            throw unexpected(e);
        } catch (CalciteContextException e) {
            throw SourceText.error(
                    ErrorCode.SYNTAX_ERROR,
                    new SqlParserPos(e.getPosLine(), e.getPosColumn()),
                    String.valueOf(Objects.requireNonNull(e.getCause()).getMessage()));
        } catch (TokenMgrError e) {
            String message = String.valueOf(e.getMessage());
            Matcher place = LEXER_PLACE.matcher(message);
            throw new VateriteException(
                    ErrorCode.SYNTAX_ERROR,
                    (place.find() ? place.group() + ": " : "")
                            + (message.contains("<EOF>")
                                    ? "the text ends inside a comment or a symbol"
                                    : "this character has no meaning in SQL"));
        }
    }

    private static boolean isUnclosedQuote(Token token) {
        return token.kind == GrammarConstants.QUOTE || token.kind == GrammarConstants.DOUBLE_QUOTE;
    }

    private static VateriteException unexpected(ParseException failure) {
        Token token = failure.currentToken.next;
        SqlParserPos position = new SqlParserPos(Math.max(1, token.beginLine), Math.max(1, token.beginColumn));
        if (isUnclosedQuote(token)) {
            return SourceText.error(ErrorCode.SYNTAX_ERROR, position, "this quote is never closed");
        }
        Optional<String> foreign = ForeignSyntax.advice(failure.currentToken);
        if (foreign.isPresent()) {
            return SourceText.error(ErrorCode.UNSUPPORTED, position, foreign.get());
        }
        Set<String> expected = new LinkedHashSet<>();
        Arrays.stream(failure.expectedTokenSequences)
                .filter(sequence -> sequence.length == 1)
                .forEach(sequence -> expected.add(failure.tokenImage[sequence[0]]));
        String found = token.kind == GrammarConstants.EOF ? "the statement ends too soon" : "unexpected " + token.image;
        String advice = "";
        if (expected.contains("<IDENTIFIER>") && reservedWords().contains(token.image.toUpperCase(Locale.ROOT))) {
            advice = "; as a name it needs double quotes";
        } else if (!expected.isEmpty() && expected.size() <= MAX_EXPECTED) {
            advice = expected.stream()
                    .map(SqlText::describe)
                    .distinct()
                    .collect(Collectors.joining(" or ", "; expected ", ""));
        }
        return SourceText.error(ErrorCode.SYNTAX_ERROR, position, found + advice);
    }

    private static String describe(String token) {
        if (token.startsWith("\"")) {
            return token.substring(1, token.length() - 1);
        }
        if (token.contains("STRING")) {
            return "a string";
        }
        if (token.contains("IDENTIFIER")) {
            return "a name";
        }
        return token.equals("<EOF>") ? "the end" : "a number";
    }
}
