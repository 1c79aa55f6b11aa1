package dev.vaterite.runtime.library.scalar.text;

import static dev.vaterite.runtime.library.define.Parameter.INTEGER;
import static dev.vaterite.runtime.library.define.Parameter.TEXT;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.library.define.Section;
import dev.vaterite.runtime.library.number.Excerpt;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Declares LIKE and the regular expressions. */
public final class PatternFunctions {
    private static final DataType STRINGS = DataType.array(DataType.VARCHAR);

    private PatternFunctions() {}

    public static Section section() {
        Section section = new Section("Patterns");
        section.operator(
                        "like",
                        "s LIKE pattern [ESCAPE e]",
                        "Whether all of s matches, with `_` for any character and `%` for any number of them.",
                        "'東京 coffee' LIKE '_京%'",
                        "true")
                .takes(TEXT, TEXT)
                .optionally(TEXT)
                .givesVectors(DataType.BOOLEAN, context -> new LikeKernel(false, context));
        section.operator("ilike", "s ILIKE pattern [ESCAPE e]", "LIKE in any case.", "'Émile' ILIKE 'é%'", "true")
                .takes(TEXT, TEXT)
                .optionally(TEXT)
                .givesVectors(DataType.BOOLEAN, context -> new LikeKernel(true, context));
        section.operator(
                        "similar_to",
                        "s SIMILAR TO pattern [ESCAPE e]",
                        "LIKE with the alternatives, repeats and classes of regular expressions.",
                        "'abc' SIMILAR TO '%(b|d)_'",
                        "true")
                .takes(TEXT, TEXT)
                .optionally(TEXT)
                .givesBoolean(PatternFunctions::isSimilar);
        declareRegularExpressions(section);
        return section;
    }

    private static void declareRegularExpressions(Section section) {
        section.function(
                        "regexp_like(s, regexp)",
                        "Whether s contains a match. Regular expressions have RE2's syntax, without back references or look-around; `(?i)` ignores case.",
                        "regexp_like('a12', '[0-9]+')",
                        "true")
                .aliases("rlike", "regexp", "regexp_matches")
                .takes(TEXT, TEXT)
                .givesBoolean(call -> matcher(call).find());
        section.function(
                        "regexp_full_match(s, regexp)",
                        "Whether all of s matches.",
                        "regexp_full_match('a12', '[0-9]+')",
                        "false")
                .takes(TEXT, TEXT)
                .givesBoolean(call -> matcher(call).matches());
        section.function(
                        "regexp_extract(s, regexp[, group])",
                        "A group of the first match, or an empty string. The default is group 1, or the whole match if there are no groups.",
                        "regexp_extract('100-200', '(\\d+)-(\\d+)', 2)",
                        "200")
                .takes(TEXT, TEXT)
                .optionally(INTEGER)
                .givesString(call -> String.join("", groups(call, 1)));
        section.function(
                        "regexp_extract_all(s, regexp[, group])",
                        "That group of every match.",
                        "regexp_extract_all('1, 22', '\\d+')",
                        "[\"1\",\"22\"]")
                .takes(TEXT, TEXT)
                .optionally(INTEGER)
                .givesValue(STRINGS, call -> groups(call, Integer.MAX_VALUE));
        section.function("regexp_substr(s, regexp)", "The first match, or NULL.", "regexp_substr('a12b', '\\d+')", "12")
                .takes(TEXT, TEXT)
                .givesString(call -> {
                    Matcher matcher = matcher(call);
                    return matcher.find() ? matcher.group() : null;
                });
        section.function(
                        "regexp_instr(s, regexp)",
                        "The position of the first match, or 0.",
                        "regexp_instr('😀12', '\\d')",
                        "2")
                .takes(TEXT, TEXT)
                .givesLong(DataType.BIGINT, call -> {
                    Matcher matcher = matcher(call);
                    return matcher.find() ? call.string(0).codePointCount(0, matcher.start()) + 1L : 0;
                });
        section.function("regexp_count(s, regexp)", "The number of matches.", "regexp_count('1, 22', '\\d+')", "2")
                .takes(TEXT, TEXT)
                .givesLong(DataType.BIGINT, PatternFunctions::count);
        section.function(
                        "regexp_replace(s, regexp, replacement)",
                        "Replaces every match. `$1` or `\\1` stands for a group, and a backslash before anything else for that character.",
                        "regexp_replace('a-1 b-2', '(\\w)-(\\d)', '$2$1')",
                        "1a 2b")
                .takes(TEXT, TEXT, TEXT)
                .givesString(PatternFunctions::replace);
        section.function(
                        "split(s, regexp[, limit])",
                        "The pieces between matches, at most limit of them if that is positive.",
                        "split('a, b,c', ', ?')",
                        "[\"a\",\"b\",\"c\"]")
                .aliases("regexp_split_to_array")
                .takes(TEXT, TEXT)
                .optionally(INTEGER)
                .givesValue(STRINGS, PatternFunctions::split);
    }

    private static boolean isSimilar(Call call) {
        Map<Integer, Pattern> byEscape = call.compiled(1, pattern -> new HashMap<>());
        int escape = call.count() > 2 ? call.compiled(2, LikePattern::escape) : -1;
        return byEscape.computeIfAbsent(escape, character -> RegularExpressions.similarTo(call.string(1), character))
                .matcher(WatchedText.of(call.string(0), call.context()))
                .matches();
    }

    private static Matcher matcher(Call call) {
        return call.compiled(1, RegularExpressions::compile).matcher(WatchedText.of(call.string(0), call.context()));
    }

    /** Finds the next match, never between the halves of a surrogate pair. One search may read all the text. */
    private static boolean next(Matcher matcher, String text, Call call) {
        call.context().checkCancelled();
        boolean found = matcher.find();
        return found && matcher.start() < text.length() && Character.isLowSurrogate(text.charAt(matcher.start()))
                ? matcher.find()
                : found;
    }

    private static long count(Call call) {
        String text = call.string(0);
        Matcher matcher = matcher(call);
        long count = 0;
        while (next(matcher, text, call)) {
            count++;
        }
        return count;
    }

    private static List<String> groups(Call call, int most) {
        String text = call.string(0);
        Matcher matcher = matcher(call);
        int group = checkGroup(matcher, call.getLong(2, Math.min(1, matcher.groupCount())));
        List<String> groups = new ArrayList<>();
        while (groups.size() < most && next(matcher, text, call)) {
            groups.add(Objects.requireNonNullElse(matcher.group(group), ""));
        }
        return groups;
    }

    private static int checkGroup(Matcher matcher, long group) {
        if (group < 0 || group > matcher.groupCount()) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT,
                    "the regular expression '" + Excerpt.of(matcher.pattern().pattern()) + "' has no group " + group);
        }
        return (int) group;
    }

    private static String replace(Call call) {
        String text = call.string(0);
        String replacement = call.string(2);
        Matcher matcher = matcher(call);
        StringBuilder result = new StringBuilder();
        int copied = 0;
        while (next(matcher, text, call)) {
            result.append(text, copied, matcher.start());
            for (int i = 0; i < replacement.length(); i++) {
                char character = replacement.charAt(i);
                char following = i + 1 < replacement.length() ? replacement.charAt(i + 1) : 0;
                if ((character == '$' || character == '\\') && following >= '0' && following <= '9') {
                    result.append(Objects.requireNonNullElse(matcher.group(checkGroup(matcher, following - '0')), ""));
                    i++;
                } else {
                    result.append(character == '\\' && following != 0 ? replacement.charAt(++i) : character);
                }
                RowKernels.checkSize(result.length());
            }
            copied = matcher.end();
        }
        return result.append(text, copied, text.length()).toString();
    }

    private static List<String> split(Call call) {
        String text = call.string(0);
        long limit = call.getLong(2, 0);
        Matcher matcher = matcher(call);
        List<String> pieces = new ArrayList<>();
        int start = 0;
        while (pieces.size() + 1L != limit && next(matcher, text, call)) {
            // An empty match splits only between characters.
            if (matcher.end() > start && matcher.start() < text.length()) {
                pieces.add(text.substring(start, matcher.start()));
                start = matcher.end();
            }
        }
        pieces.add(text.substring(start));
        return pieces;
    }
}
