package dev.vaterite.sql.parser;

import java.util.ArrayList;
import java.util.List;

/** Texts of several statements. */
public final class Scripts {
    private Scripts() {}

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
                if (SyntaxErrors.isUnclosedQuote(token)) {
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
            for (;
                    token.kind != GrammarConstants.EOF && !SyntaxErrors.isUnclosedQuote(token);
                    token = tokens.getNextToken()) {
                whole = token.kind == GrammarConstants.SEMICOLON;
            }
            return whole && !SyntaxErrors.isUnclosedQuote(token);
        } catch (TokenMgrError unreadable) {
            return !String.valueOf(unreadable.getMessage()).contains("<EOF>")
                    && script.strip().endsWith(";");
        }
    }
}
