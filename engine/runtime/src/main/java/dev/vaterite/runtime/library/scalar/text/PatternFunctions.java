package dev.vaterite.runtime.library.scalar.text;

import static dev.vaterite.runtime.library.define.Parameter.INTEGER;
import static dev.vaterite.runtime.library.define.Parameter.TEXT;

import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.library.define.Section;
import dev.vaterite.runtime.library.define.Slice;
import dev.vaterite.runtime.library.scalar.regex.RegexSearch;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.ByteSink;
import java.util.HashMap;
import java.util.Map;

/** Declares LIKE and the regular expressions. */
public final class PatternFunctions {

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
                .givesBoolean(call -> search(call).next());
        section.function(
                        "regexp_full_match(s, regexp)",
                        "Whether all of s matches.",
                        "regexp_full_match('a12', '[0-9]+')",
                        "false")
                .takes(TEXT, TEXT)
                .givesBoolean(call -> search(call).matches());
        section.function(
                        "regexp_extract(s, regexp[, group])",
                        "A group of the first match, or an empty string. The default is group 1, or the whole match if there are no groups.",
                        "regexp_extract('100-200', '(\\d+)-(\\d+)', 2)",
                        "200")
                .takes(TEXT, TEXT)
                .optionally(INTEGER)
                .givesSlice(PatternFunctions::extract);
        section.function(
                        "regexp_extract_all(s, regexp[, group])",
                        "That group of every match.",
                        "regexp_extract_all('1, 22', '\\d+')",
                        "[\"1\",\"22\"]")
                .takes(TEXT, TEXT)
                .optionally(INTEGER)
                .givesVectors(SliceLists.TYPE, SliceLists.of(PatternFunctions::extractAll));
        section.function("regexp_substr(s, regexp)", "The first match, or NULL.", "regexp_substr('a12b', '\\d+')", "12")
                .takes(TEXT, TEXT)
                .givesSlice(call -> {
                    RegexSearch search = search(call);
                    return search.next() ? search.group(0) : call.giveNull();
                });
        section.function(
                        "regexp_instr(s, regexp)",
                        "The position of the first match, or 0.",
                        "regexp_instr('😀12', '\\d')",
                        "2")
                .takes(TEXT, TEXT)
                .givesLong(DataType.BIGINT, call -> {
                    RegexSearch search = search(call);
                    return search.next()
                            ? CodePoints.count(call.data(0), call.start(0), Slice.start(search.group(0))) + 1L
                            : 0;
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
                .givesText(PatternFunctions::replace);
        section.function(
                        "split(s, regexp[, limit])",
                        "The pieces between matches, at most limit of them if that is positive.",
                        "split('a, b,c', ', ?')",
                        "[\"a\",\"b\",\"c\"]")
                .aliases("regexp_split_to_array")
                .takes(TEXT, TEXT)
                .optionally(INTEGER)
                .givesVectors(SliceLists.TYPE, SliceLists.of(PatternFunctions::split));
    }

    private static boolean isSimilar(Call call) {
        Map<Integer, RegexSearch> byEscape = call.compiled(1, pattern -> new HashMap<>());
        int escape = call.count() > 2 ? call.compiled(2, LikePattern::escape) : -1;
        return byEscape.computeIfAbsent(
                        escape, character -> RegexSearch.similarTo(call.string(1), character, call.context()))
                .open(call)
                .matches();
    }

    private static RegexSearch search(Call call) {
        return call.compiled(1, pattern -> RegexSearch.of(pattern, call.context()))
                .open(call);
    }

    private static long count(Call call) {
        RegexSearch search = search(call);
        long count = 0;
        while (search.next()) {
            count++;
        }
        return count;
    }

    private static long extract(Call call) {
        RegexSearch search = search(call);
        int group = search.chosenGroup(call);
        return search.next() ? search.group(group) : Slice.EMPTY;
    }

    private static void extractAll(Call call, SliceLists groups) {
        RegexSearch search = search(call);
        int group = search.chosenGroup(call);
        while (search.next()) {
            long slice = search.group(group);
            groups.add(Slice.start(slice), Slice.end(slice));
        }
    }

    private static void replace(Call call, ByteSink out) {
        byte[] text = call.data(0);
        byte[] replacement = call.data(2);
        int last = call.end(2) - 1;
        int first = out.size();
        int copied = call.start(0);
        for (RegexSearch search = search(call); search.next(); ) {
            long match = search.group(0);
            out.append(text, copied, Slice.start(match) - copied);
            for (int i = call.start(2); i <= last; i++) {
                byte unit = replacement[i];
                byte following = i < last ? replacement[i + 1] : 0;
                if ((unit == '$' || unit == '\\') && following >= '0' && following <= '9') {
                    Slice.append(text, search.group(following - '0'), out);
                    i++;
                } else {
                    out.append(unit == '\\' && following != 0 ? replacement[++i] : unit);
                }
                RowKernels.checkSize(out.size() - first);
            }
            copied = Slice.end(match);
        }
        out.append(text, copied, call.end(0) - copied);
    }

    private static void split(Call call, SliceLists pieces) {
        long left = call.getLong(2, 0);
        int start = call.start(0);
        for (RegexSearch search = search(call); left != 1 && search.next(); ) {
            long match = search.group(0);
            // An empty match splits only between characters.
            if (Slice.end(match) > start && Slice.start(match) < call.end(0)) {
                pieces.add(start, Slice.start(match));
                start = Slice.end(match);
                left--;
            }
        }
        pieces.add(start, call.end(0));
    }
}
