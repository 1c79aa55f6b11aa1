package dev.vaterite.runtime.library.scalar.text;

import static dev.vaterite.runtime.library.define.Parameter.BINARY;
import static dev.vaterite.runtime.library.define.Parameter.INTEGER;
import static dev.vaterite.runtime.library.define.Parameter.PRINTED;
import static dev.vaterite.runtime.library.define.Parameter.TEXT;

import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.Declaration;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.library.define.Section;
import dev.vaterite.runtime.library.define.Signature;
import dev.vaterite.runtime.library.scalar.nested.ArrayFunctions;
import dev.vaterite.runtime.library.scalar.nested.Constructors;
import dev.vaterite.runtime.type.DataType;

/** Declares the string functions. */
public final class StringFunctions {
    private StringFunctions() {}

    public static Section section() {
        Section section = new Section("Strings");
        declareJoining(section);
        declareCutting(section);
        declareSearching(section);
        declareSpelling(section);
        return section;
    }

    private static void declareJoining(Section section) {
        joins(section.operator(
                "||",
                "a || b",
                "Joins strings, binaries or arrays. Other values are joined as their text.",
                "'No. ' || 5",
                "No. 5"));
        joins(section.function(
                "concat(a, b, ...)", "Like `||`, and so NULL if any argument is.", "concat('a', 1, 'b')", "a1b"));
        section.function(
                        "concat_ws(separator, a, b, ...)",
                        "Joins the values that are not NULL, with a separator.",
                        "concat_ws('-', 'a', NULL, 'b')",
                        "a-b")
                .takes(TEXT, PRINTED)
                .andMore()
                .givesVectors(DataType.VARCHAR, context -> Concatenation::separated);
        section.function("repeat(s, count)", "The string, count times.", "repeat('ab', 2)", "abab")
                .takes(TEXT, INTEGER)
                .givesText(Concatenation::repeat);
        section.function("space(count)", "A string of spaces.", "'a' || space(1) || 'b'", "a b")
                .takes(INTEGER)
                .givesString(call -> {
                    RowKernels.checkSize(call.getLong(0));
                    return " ".repeat(Math.max(call.getInt(0), 0));
                });
        section.function(
                        "lpad(s, length[, padding])",
                        "Pads on the left, or cuts, to a length.",
                        "lpad('7', 3, '0')",
                        "007")
                .takes(PRINTED, INTEGER)
                .optionally(TEXT)
                .givesText((call, out) -> Concatenation.pad(call, true, out));
        section.function(
                        "rpad(s, length[, padding])",
                        "Pads on the right, or cuts, to a length.",
                        "rpad('a', 4, 'xy')",
                        "axyx")
                .takes(PRINTED, INTEGER)
                .optionally(TEXT)
                .givesText((call, out) -> Concatenation.pad(call, false, out));
    }

    private static void joins(Declaration declaration) {
        declaration
                .binds("arrays", Constructors::bindConcatenation)
                .binds("binaries", Concatenation::bindBinaries)
                .takes(PRINTED)
                .andMore()
                .givesText(Concatenation::all);
    }

    private static void declareCutting(Section section) {
        section.function(
                        "substring(s, start[, length])",
                        "Part of a string or binary, from 1. A negative start counts from the end.",
                        "substring('😀abc', 2, 2)",
                        "ab")
                .aliases("substr")
                .takes(TEXT, INTEGER)
                .optionally(INTEGER)
                .givesSlice(Substrings::substring)
                .takes(BINARY, INTEGER)
                .optionally(INTEGER)
                .givesSlice(Substrings::substring);
        section.operator(
                        "overlay",
                        "OVERLAY(s PLACING t FROM start [FOR length])",
                        "Replaces part of a string or binary.",
                        "OVERLAY('abcd' PLACING 'XY' FROM 2 FOR 1)",
                        "aXYcd")
                .takes(TEXT, TEXT, INTEGER)
                .optionally(INTEGER)
                .givesText(Substrings::overlay)
                .takes(BINARY, BINARY, INTEGER)
                .optionally(INTEGER)
                .givesBinary(Substrings::overlay);
        section.function(
                        "left(s, count)",
                        "The first characters, or for a negative count all but the last.",
                        "left('abc', 2)",
                        "ab")
                .takes(TEXT, INTEGER)
                .givesSlice(Substrings::left);
        section.function(
                        "right(s, count)",
                        "The last characters, or for a negative count all but the first.",
                        "right('abc', 2)",
                        "bc")
                .takes(TEXT, INTEGER)
                .givesSlice(Substrings::right);
        section.operator(
                        "trim",
                        "TRIM([[BOTH | LEADING | TRAILING] characters FROM] s)",
                        "Removes spaces, or any of the characters, from both ends.",
                        "TRIM(BOTH 'x' FROM 'xax')",
                        "a")
                .aliases("btrim")
                .takes(TEXT)
                .optionally(TEXT)
                .givesSlice(call -> Substrings.trim(call, true, true));
        section.function("ltrim(s[, characters])", "Trims the start.", "ltrim('0070', '0')", "70")
                .takes(TEXT)
                .optionally(TEXT)
                .givesSlice(call -> Substrings.trim(call, true, false));
        section.function("rtrim(s[, characters])", "Trims the end.", "rtrim('0070', '0')", "007")
                .takes(TEXT)
                .optionally(TEXT)
                .givesSlice(call -> Substrings.trim(call, false, true));
        section.function(
                        "split_part(s, delimiter, number)",
                        "One piece, from 1 or from -1 for the last; an empty string if there is none.",
                        "split_part('a.b.c', '.', -1)",
                        "c")
                .takes(TEXT, TEXT, INTEGER)
                .givesSlice(Substrings::splitPart);
        section.function(
                        "substring_index(s, delimiter, count)",
                        "The first pieces, or for a negative count the last.",
                        "substring_index('a.b.c', '.', 2)",
                        "a.b")
                .takes(TEXT, TEXT, INTEGER)
                .givesSlice(Substrings::substringIndex);
        section.function(
                        "string_split(s, delimiter)",
                        "The pieces between a delimiter, which is plain text.",
                        "string_split('a.b', '.')",
                        "[\"a\",\"b\"]")
                .aliases("string_to_array", "str_split")
                .takes(TEXT, TEXT)
                .givesVectors(SliceLists.TYPE, SliceLists.of(Substrings::split));
        section.function(
                        "replace(s, old[, new])",
                        "Replaces or removes every occurrence.",
                        "replace('banana', 'an', 'o')",
                        "booa")
                .takes(TEXT, TEXT)
                .optionally(TEXT)
                .givesText(Substrings::replace);
    }

    private static void declareSearching(Section section) {
        section.function("length(s)", "The characters in a string, or the bytes in a binary.", "length('😀a')", "2")
                .aliases("char_length", "character_length", "len")
                .takes(TEXT)
                .givesLong(DataType.BIGINT, call -> Substrings.length(call, 0))
                .takes(BINARY)
                .givesLong(DataType.BIGINT, call -> call.length(0));
        section.function(
                        "octet_length(s)", "The bytes in a string's UTF-8, or in a binary.", "octet_length('😀a')", "5")
                .takes(TEXT)
                .givesLong(DataType.BIGINT, call -> call.length(0))
                .takes(BINARY)
                .givesLong(DataType.BIGINT, call -> call.length(0));
        section.function("bit_length(s)", "Eight times `octet_length`.", "bit_length('a')", "8")
                .takes(BINARY)
                .givesLong(DataType.BIGINT, call -> 8L * call.length(0));
        Signature.LongBody position = call -> Substrings.position(call, 0, 1, call.getLong(2, 1));
        section.operator(
                        "position",
                        "POSITION(needle IN s [FROM start])",
                        "Where the needle first is, from 1; or 0. Also written `locate(needle, s[, start])`.",
                        "POSITION('a' IN '😀a')",
                        "2")
                .aliases("locate")
                .takes(TEXT, TEXT)
                .optionally(INTEGER)
                .givesLong(DataType.BIGINT, position)
                .takes(BINARY, BINARY)
                .optionally(INTEGER)
                .givesLong(DataType.BIGINT, position);
        section.function("instr(s, needle)", "Where the needle first is, from 1; or 0.", "instr('banana', 'n')", "3")
                .aliases("strpos")
                .takes(TEXT, TEXT)
                .givesLong(DataType.BIGINT, call -> Substrings.position(call, 1, 0, 1));
        section.function("contains(s, needle)", "Whether the needle is in s.", "contains('banana', 'nan')", "true")
                .takes(TEXT, TEXT)
                .givesBoolean(call -> ByteSearch.indexOf(call.data(0), call.start(0), call.end(0), call, 1) >= 0);
        section.function(
                        "startswith(s, prefix)",
                        "Whether s starts with the prefix.",
                        "startswith('banana', 'ba')",
                        "true")
                .aliases("starts_with")
                .takes(TEXT, TEXT)
                .givesBoolean(call -> occursAt(call, call.start(0)));
        section.function("endswith(s, suffix)", "Whether s ends with the suffix.", "endswith('banana', 'ba')", "false")
                .aliases("ends_with")
                .takes(TEXT, TEXT)
                .givesBoolean(call -> occursAt(call, Math.max(call.start(0), call.end(0) - call.length(1))));
    }

    private static boolean occursAt(Call call, int position) {
        return ByteSearch.matchesAt(call.data(0), position, call.end(0), call.data(1), call.start(1), call.length(1));
    }

    private static void declareSpelling(Section section) {
        section.function("upper(s)", "In upper case.", "upper('émile')", "ÉMILE")
                .aliases("ucase")
                .takes(TEXT)
                .givesText((call, out) -> CodePoints.changeCase(call.data(0), call.start(0), call.end(0), true, out));
        section.function("lower(s)", "In lower case.", "lower('ÉMILE')", "émile")
                .aliases("lcase")
                .takes(TEXT)
                .givesText((call, out) -> CodePoints.changeCase(call.data(0), call.start(0), call.end(0), false, out));
        section.function(
                        "initcap(s)",
                        "With a capital at the start of each word, and nowhere else.",
                        "initcap('hello WORLD')",
                        "Hello World")
                .takes(TEXT)
                .givesString(call -> Spelling.capitalize(call.string(0)));
        ArrayFunctions.addReverse(
                section.function("reverse(s)", "A string or array, backwards.", "reverse('ab😀')", "😀ba")
                        .takes(TEXT)
                        .givesText(Spelling::reverse));
        section.function(
                        "translate(s, from, to)",
                        "Replaces each character of from with its partner in to, or removes it if it has none.",
                        "translate('a-b_c', '_-', ' ')",
                        "ab c")
                .takes(TEXT, TEXT, TEXT)
                .givesText(Spelling::translate);
        section.function("ascii(s)", "The first code point, or 0.", "ascii('é')", "233")
                .aliases("unicode")
                .takes(TEXT)
                .givesLong(
                        DataType.BIGINT,
                        call -> call.length(0) == 0 ? 0 : call.string(0).codePointAt(0));
        section.function("chr(code)", "The character with a code point.", "chr(233)", "é")
                .aliases("char")
                .takes(INTEGER)
                .givesString(call -> Spelling.character(call.getLong(0)));
        section.function(
                        "levenshtein(a, b)",
                        "The fewest characters to insert, remove or replace to turn a into b.",
                        "levenshtein('kitten', 'sitting')",
                        "3")
                .takes(TEXT, TEXT)
                .givesLong(DataType.BIGINT, Spelling::editDistance);
        section.function(
                        "difference(a, b)",
                        "How many of the four places in two Soundex codes agree.",
                        "difference('Ann', 'Andrew')",
                        "2")
                .takes(TEXT, TEXT)
                .givesLong(DataType.BIGINT, Spelling::likeness);
        section.function("soundex(s)", "The Soundex code of an English name.", "soundex('Ashcraft')", "A261")
                .takes(TEXT)
                .givesString(call -> Spelling.soundex(call.string(0)));
    }
}
