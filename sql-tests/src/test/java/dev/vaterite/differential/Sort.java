package dev.vaterite.differential;

import java.util.Arrays;
import java.util.List;

/**
 * A kind of value: its edge cases, and the expressions that give it. In a template, a letter in braces is an operand of
 * that sort, and {@code T} is any one sort.
 *
 * <p>The templates keep clear of the differences that docs/sql.md states. Products are reduced so that nothing overflows,
 * divisors are never zero, and doubles are binary fractions, whose sums do not depend on their order.
 */
enum Sort {
    INTEGER(
            'I',
            "BIGINT",
            "0|1|1|2|2|3|4|5|(-1)|(-3)|7|100",
            "({I} + {I})|({I} - {I})|({I}::bigint * {I} % 1000)|({I} / nullif({I}, 0))|({I} % nullif({I}, 0))|abs({I})|(- {I})"
                    + "|length({S})|position({S} IN {S})|extract(year FROM {D})::int|extract(month FROM {M})::int|extract(hour FROM {M})::int"
                    + "|{N}::bigint|{B}::int|sign({N})::int|try_cast({S} AS int)|try_cast({W} AS smallint)::int|({D} - {D})|({W} % 7)",
            "count(*)|count(#{T})|(sum(#{I})@ % 1000)::bigint|bit_xor({I})"),
    /** Integers that any arithmetic would overflow. */
    WIDE(
            'W',
            "BIGINT",
            "0|1|2|(-1)|2147483648|9007199254740993|9223372036854775807|(-9223372036854775807)",
            "{I}::bigint",
            ""),
    DECIMAL(
            'N',
            "DECIMAL(9, 2)",
            "0.00|1.00|1.50|2.00|2.50|(-0.50)|(-2.25)|0.01|99.99",
            "({N} + {N})|({N} - {I}::int)|(({N}::decimal(12, 2) * {N}::decimal(12, 2))::decimal(18, 2) % 100)|abs({N})|round({N}, 1)|floor({N})|ceil({N})|{I}::decimal(12, 2)",
            "(sum(#{N})@ % 1000)::decimal(9, 2)"),
    DOUBLE(
            'F',
            "DOUBLE",
            "0e0|1e0|2e0|0.5e0|(-1.25e0)|2.5e0|1024e0|'NaN'::double|'-Infinity'::double",
            "({F} + {F})|({F} - {I})|({F} * 0.5e0)|abs({F})|floor({F})|round({F})|{I}::double",
            "sum(#{F})"),
    STRING(
            'S',
            "VARCHAR",
            "''|'a'|'a'|'b'|'ab'|'A'|'a '|'12'|'-3'|'é'|'😀b'|'ｚ'|'a%'|'it''s'|'abcdefghijklmnopq'|'abcdefghijklmnopr'",
            "({S} ¦¦ {S})|upper({S})|lower({S})|trim({S})|substring({S}, 2)|substring({S}, 1, (abs({I}) % 4)::int)|left({S}, 1)|right({S}, 2)"
                    + "|replace({S}, 'a', {S})|lpad({S}, 3, 'xy')|split_part({S}, 'b', 1)|{I}::varchar|{W}::varchar|{D}::varchar|{B}::varchar"
                    + "|concat_ws('-', {S}, {S})",
            ""),
    BOOLEAN(
            'B',
            "BOOLEAN",
            "true|false",
            "({T} = {T})|({T} <> {T})|({T} < {T})|({T} >= {T})|({I} = {I})|({I} <= {N})|({N} = {I})|({I} > {F})|({D} < {M})|({W} = {I})"
                    + "|({T} IS NULL)|({T} IS NOT NULL)|({T} IS DISTINCT FROM {T})|({T} IS NOT DISTINCT FROM {T})"
                    + "|({T} BETWEEN {T} AND {T})|({T} IN ({T}, {T}, {T}))|({T} NOT IN ({T}, {T}))"
                    + "|({B} AND {B})|({B} AND {B})|({B} OR {B})|({B} OR {B})|(NOT {B})|({B} IS TRUE)|({B} IS NOT FALSE)"
                    + "|({S} LIKE 'a%')|({S} NOT LIKE '_b%')|({S} ILIKE '%A%')|({S} LIKE {S})|contains({S}, {S})",
            "bool_and({B})|bool_or({B})"),
    DATE(
            'D',
            "DATE",
            "DATE '1969-12-31'|DATE '1970-01-01'|DATE '2024-01-31'|DATE '2024-02-29'|DATE '2024-03-01'|DATE '2025-12-31'",
            "({D} + ({I} % 400)::int)|{M}::date|date_trunc('month', {D})::date|last_day({D})",
            ""),
    TIMESTAMP(
            'M',
            "TIMESTAMP",
            "TIMESTAMP '1969-12-31 23:59:59.999999'|TIMESTAMP '1970-01-01 00:00:00'|TIMESTAMP '2024-02-29 00:00:00'|TIMESTAMP '2024-01-31 12:30:00.5'",
            "({M} + INTERVAL 1 MONTH)|({M} - INTERVAL 36 HOUR)|date_trunc('hour', {M})|date_trunc('week', {M})|{D}::timestamp",
            "");

    final char letter;
    final String type;
    final List<String> literals;
    final List<String> expressions;

    /** {@code #} is where DISTINCT may go, and {@code @} where FILTER and OVER do, if not at the end. */
    final List<String> aggregates;

    Sort(char letter, String type, String literals, String expressions, String aggregates) {
        this.letter = letter;
        this.type = type;
        this.literals = List.of(literals.split("\\|"));
        this.expressions = templates(expressions
                + "|coalesce({X}, {X})|nullif({X}, {X})|greatest({X}, {X})|CASE WHEN {B} THEN {X} ELSE {X} END"
                + "|CASE {T} WHEN {T} THEN {X} WHEN {T} THEN {X} END");
        this.aggregates = templates("min(#{X})|max({X})|" + aggregates + "|" + aggregates);
    }

    private List<String> templates(String text) {
        return Arrays.stream(text.split("\\|"))
                .map(template -> template.replace('¦', '|').replace("{X}", "{" + letter + "}"))
                .toList();
    }

    static Sort of(char letter) {
        return Arrays.stream(values())
                .filter(sort -> sort.letter == letter)
                .findFirst()
                .orElseThrow();
    }

    String nullLiteral() {
        return "NULL::" + type;
    }
}
