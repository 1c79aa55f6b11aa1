package dev.vaterite.sql.parser;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Heap;
import dev.vaterite.variant.VateriteException;
import java.io.StringReader;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** A statement's text, and places in it. Lines and columns count from 1, as the lexer does. */
public final class SourceText {
    private static final int TOKENS_BETWEEN_REQUESTS = 4096;
    private static final int PLANNING_BYTES_PER_TOKEN = 150;

    private final String text;
    private final int[] lineStarts;

    SourceText(String text) {
        this.text = text;
        IntStream.Builder starts = IntStream.builder().add(0);
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == '\n' || text.charAt(i) == '\r' && !text.startsWith("\n", i + 1)) {
                starts.add(i + 1);
            }
        }
        lineStarts = starts.build().toArray();
    }

    /** An error at a place in the statement. */
    public static VateriteException error(ErrorCode code, SqlParserPos position, String detail) {
        return new VateriteException(code, place(position) + detail);
    }

    public static VateriteException error(ErrorCode code, SqlNode node, String detail) {
        return error(code, node.getParserPosition(), detail);
    }

    /** Runs a step whose errors say what went wrong but not where. */
    public static <T> T at(SqlParserPos position, Supplier<T> step) {
        try {
            return step.get();
        } catch (VateriteException e) {
            throw new VateriteException(e.code(), place(position) + e.detail(), e);
        }
    }

    private static String place(SqlParserPos position) {
        return position.getLineNum() == 0
                ? ""
                : "line " + position.getLineNum() + ", column " + position.getColumnNum() + ": ";
    }

    static SqlParserPos position(Token token) {
        return new SqlParserPos(token.beginLine, token.beginColumn, token.endLine, token.endColumn);
    }

    int start(Token token) {
        return lineStarts[token.beginLine - 1] + token.beginColumn - 1;
    }

    String between(Token first, Token last) {
        return text.substring(start(first), start(last) + last.image.length());
    }

    GrammarTokenManager tokens() {
        // The lexer's buffer never needs to grow, which would take quadratic time.
        SimpleCharStream characters = new SimpleCharStream(new StringReader(text), 1, 1, text.length() + 2);
        return new GrammarTokenManager(characters, GrammarConstants.DQID) {
            private long count;

            @Override
            public Token getNextToken() {
                if (++count % TOKENS_BETWEEN_REQUESTS == 0) {
                    Heap.requireBriefly(PLANNING_BYTES_PER_TOKEN * count);
                }
                return super.getNextToken();
            }
        };
    }
}
