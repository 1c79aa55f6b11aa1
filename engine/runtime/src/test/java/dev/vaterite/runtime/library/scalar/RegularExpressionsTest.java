package dev.vaterite.runtime.library.scalar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.vaterite.runtime.library.Layouts;
import dev.vaterite.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Matches that are cut from bytes are those that the library gives on Strings. */
class RegularExpressionsTest {
    private static final List<String> ATOMS = List.of(
            "a",
            "b",
            "k",
            "1",
            " ",
            "é",
            "😀",
            ".",
            "[ab]",
            "[^a]",
            "[]é-ü😀]",
            "[[:alpha:]]",
            "\\d",
            "\\W",
            "\\s",
            "\\pL",
            "\\.",
            "\\n",
            "\\x61",
            "\\Qa.\\E",
            "^",
            "$",
            "\\b",
            "\\B",
            "\\z",
            "}",
            "a{,",
            "[^\\s.-]",
            "[+-[:x:]]",
            "\\101",
            "\\x{e9}",
            "\\p{Lu}",
            "\\A",
            "(?-i:k)",
            "(?i:a)");
    private static final List<String> REPEATS =
            List.of("", "", "", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{0}", "{1,3}", "{0,2}?", "{2,}");
    private static final List<String> LETTERS =
            List.of("a", "a", "a", "b", "b", "A", "K", "1", " ", ".", "\n", "é", "É", "😀", "]");

    private final Random random = new Random(1);
    private final Calls calls = new Calls(1, "UTC");

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String expression(int depth) {
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(4); left > 0; left--) {
            boolean group = depth < 2 && random.nextInt(4) == 0;
            text.append(
                            group
                                    ? pick(List.of("(", "(", "(?:", "(?i:", "((?s-U)")) + expression(depth + 1) + ")"
                                    : pick(ATOMS))
                    .append(pick(REPEATS));
        }
        return random.nextInt(5) == 0 ? text + "|" + expression(depth) : text.toString();
    }

    private String text() {
        return Stream.generate(() -> pick(LETTERS)).limit(random.nextInt(9)).collect(Collectors.joining());
    }

    private static List<String> groups(Pattern pattern, String text, int group) {
        List<String> groups = new ArrayList<>();
        Matcher matcher = pattern.matcher(text);
        // After an empty match the library would go on from the middle of a surrogate pair.
        for (int from = 0; from <= text.length() && matcher.find(from); ) {
            groups.add(Objects.requireNonNullElse(matcher.group(group), ""));
            from = matcher.group().isEmpty() ? (text + " ").offsetByCodePoints(matcher.end(), 1) : matcher.end();
        }
        return groups;
    }

    @Test
    void randomExpressionsMatchAsInTheLibrary() {
        for (int i = 0; i < 3000; i++) {
            String source = pick(List.of("", "", "", "(?i)", "(?s)", "(?m)", "(?iU)")) + expression(0);
            Pattern pattern = Pattern.compile(source);
            List<String> texts = Stream.generate(this::text).limit(12).toList();
            Calls.Column column = new Calls.Column(DataType.VARCHAR, texts);
            int group = random.nextInt(pattern.groupCount() + 1);

            assertThat(calls.call("regexp_extract_all", column, source, (long) group))
                    .as("group %d of %s in %s", group, source, texts)
                    .isEqualTo(Layouts.map(texts, text -> groups(pattern, text, group)));
            assertThat(calls.call("regexp_like", column, source))
                    .as("%s in %s", source, texts)
                    .isEqualTo(Layouts.map(texts, text -> pattern.matcher(text).find()));
            assertThat(calls.call("regexp_full_match", column, source))
                    .as("%s in %s", source, texts)
                    .isEqualTo(Layouts.map(texts, pattern::matches));
        }
    }

    @Test
    void anEmptyMatchIsFollowedByAWholeCharacter() {
        assertThat(calls.call("regexp_replace", Calls.column(DataType.VARCHAR, "😀😀a"), "^|.+", "<$0>"))
                .containsExactly("<>😀<😀a>");
    }

    @Test
    void longTextGivesTheSameAnswersAsShortText() {
        for (int times : new int[] {2, 2000}) {
            Calls.Column text = Calls.column(DataType.VARCHAR, "é1😀2 ".repeat(times));
            assertThat(calls.call("regexp_replace", text, "(\\d)(😀)?", "$2$1"))
                    .containsExactly("é😀12 ".repeat(times));
        }
    }

    @Test
    @Timeout(value = 10, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void lettersWhoseCasesTheLibraryCannotFollowAreRefused() {
        Calls.Column text = Calls.column(DataType.VARCHAR, "ᲀa-東");
        for (String source : List.of("(?i)ᲀ", "(?si:[é-😀])", "(?i)[^\\x80-\\x{ffff}]", "(?i)\\x{1c88}")) {
            assertThatThrownBy(() -> calls.call("regexp_like", text, source)).hasMessageContaining("U+1C80");
        }
        for (String source : List.of("ᲀ", "(?i)A-東", "(?i)[\\x00-\\x{10ffff}]", "(?i)[一-龥]", "(?i)в|k|\\pL")) {
            assertThat(calls.call("regexp_like", text, source)).containsExactly(true);
        }
    }
}
