package dev.vaterite.sql.parser;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Words the failures of the generated lexer and parser. */
final class SyntaxErrors {
    private static final int MAX_EXPECTED = 6;
    private static final Pattern LEXER_PLACE = Pattern.compile("line (\\d+), column (\\d+)");

    private SyntaxErrors() {}

    static boolean isUnclosedQuote(Token token) {
        return token.kind == GrammarConstants.QUOTE || token.kind == GrammarConstants.DOUBLE_QUOTE;
    }

    static VateriteException of(TokenMgrError failure) {
        String message = String.valueOf(failure.getMessage());
        Matcher place = LEXER_PLACE.matcher(message);
        return new VateriteException(
                ErrorCode.SYNTAX_ERROR,
                (place.find() ? place.group() + ": " : "")
                        + (message.contains("<EOF>")
                                ? "the text ends inside a comment or a symbol"
                                : "this character has no meaning in SQL"));
    }

    static VateriteException of(ParseException failure) {
        Token token = failure.currentToken.next;
        SqlParserPos position = new SqlParserPos(Math.max(1, token.beginLine), Math.max(1, token.beginColumn));
        if (isUnclosedQuote(token)) {
            return SourceText.error(ErrorCode.SYNTAX_ERROR, position, "this quote is never closed");
        }
        if (token.kind == GrammarConstants.EMPTY_NAME) {
            return SourceText.error(ErrorCode.SYNTAX_ERROR, position, "a name cannot be empty; the empty string is ''");
        }
        if (token.kind == GrammarConstants.COLON || token.kind == GrammarConstants.DOT) {
            return SourceText.error(
                    ErrorCode.SYNTAX_ERROR,
                    position,
                    "unexpected " + token.image
                            + "; in a path, a word follows it, and other keys are written as in v['a-1']");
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
        if (expected.contains("<IDENTIFIER>")
                && SqlText.reservedWords().contains(token.image.toUpperCase(Locale.ROOT))) {
            advice = "; as a name it needs double quotes";
        } else if (!expected.isEmpty() && expected.size() <= MAX_EXPECTED) {
            advice = expected.stream()
                    .map(SyntaxErrors::describe)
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
