package dev.vaterite.reliability;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Changes whole words of valid statements. Changed bytes seldom get past the parser, and these often run. */
final class WordEdits {
    private static final List<String> EDGE_VALUES = """
            NULL|*|?|0|-1|2147483647|-2147483648|9223372036854775807|(-9223372036854775807 - 1)|1e308|0.1|TRUE|''|'😀'|x''|\
            99999999999999999999999999999999999999|0.00000000000000000000000000000000000001|'NaN'::double|'$'|'%'|'\\'|\
            DATE '9999-12-31'|DATE '0001-01-01'|TIME '23:59:59.999999'|TIMESTAMP '2262-04-11 23:47:16.854775807'|now()|\
            INTERVAL '99' YEAR|INTERVAL '-1' SECOND|ARRAY[]|ARRAY[NULL, 1]|MAP['a', NULL]|ROW(NULL, 1)|v|v:a|v:b|v:c.d|\
            parse_json('null')|parse_json('{}')|parse_json('[[]]')|(SELECT max(v) FROM t)|(SELECT 1 WHERE FALSE)|_row\
            """.transform(text -> List.of(text.split("\\|")));

    private final List<List<String>> statements;
    private final List<String> vocabulary;

    WordEdits(List<String> statements) {
        this.statements = statements.stream()
                .map(text -> List.of(text.split("(?=[ ,()\\[\\]:])|(?<=[ ,()\\[\\]:])")))
                .toList();
        this.vocabulary = Stream.concat(
                        EDGE_VALUES.stream(), this.statements.stream().flatMap(List::stream))
                .distinct()
                .toList();
    }

    /** A recipe is two bytes that choose a statement, and then for each edit its kind, its place and two for a word. */
    String apply(ByteBuffer recipe) {
        List<String> words = new ArrayList<>(pick(statements, recipe.getChar()));
        for (int edits = 0; edits < 8 && recipe.remaining() >= 4; edits++) {
            int kind = recipe.get() & 7;
            int at = Byte.toUnsignedInt(recipe.get()) % words.size();
            int choice = recipe.getChar();
            switch (kind) {
                case 0 -> words.set(at, "");
                case 1 -> words.set(at, pick(vocabulary, choice));
                case 2 -> words.add(at, " " + pick(vocabulary, choice) + " ");
                case 3 -> words.set(nextValue(words, at), "(" + String.join("", pick(statements, choice)) + ")");
                default -> words.set(nextValue(words, at), pick(EDGE_VALUES, choice));
            }
        }
        return String.join("", words);
    }

    private static int nextValue(List<String> words, int from) {
        for (int step = 0; step < words.size(); step++) {
            int at = (from + step) % words.size();
            if (words.get(at).matches("-?[0-9.]+|'.*'|[a-z]")) {
                return at;
            }
        }
        return from;
    }

    private static <T> T pick(List<T> choices, int number) {
        return choices.get(number % choices.size());
    }
}
