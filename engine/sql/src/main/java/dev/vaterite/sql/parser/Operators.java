package dev.vaterite.sql.parser;

import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.ErrorCode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Spells SQL's operators and predicates as calls to the registry's functions. */
record Operators(Functions functions) {
    private static final Map<String, String> OPPOSITES =
            Map.of("=", "<>", "<>", "=", "<", ">=", ">=", "<", ">", "<=", "<=", ">");

    Term call(String name, SqlParserPos position, SqlNode... operands) {
        return call(name, position, List.of(operands));
    }

    Term call(String name, SqlParserPos position, List<SqlNode> operands) {
        return Term.of(
                new Form.Call(SourceText.at(position, () -> functions.scalar(name))), position, values(operands));
    }

    private static List<SqlNode> values(List<SqlNode> nodes) {
        return nodes.stream().map(Term::value).toList();
    }

    static SqlNode junction(Form.Construct kind, List<SqlNode> operands) {
        return operands.size() == 1
                ? operands.get(0)
                : Term.of(kind, operands.get(0).getParserPosition(), values(operands));
    }

    static Term cast(SqlNode operand, DataType type, boolean lenient, String text, SqlParserPos position) {
        Form form = Term.formOf(operand);
        boolean named = operand instanceof SqlIdentifier || form instanceof Form.Key || form == Form.Construct.ITEM;
        return Term.of(new Form.Cast(type, lenient, named ? text : ""), position, Term.value(operand));
    }

    /** A signed number is one literal, so that the least BIGINT is a BIGINT. */
    SqlNode negate(SqlParserPos position, SqlNode operand) {
        Object constant = Term.constantOf(operand);
        if (constant instanceof Long || constant instanceof BigDecimal) {
            return Literals.number(new BigDecimal(constant.toString()).negate().toPlainString(), position);
        }
        return constant instanceof Double number
                ? Literals.of(-number, DataType.DOUBLE, position)
                : call("negate", position, operand);
    }

    SqlNode is(boolean truth, boolean not, SqlParserPos position, SqlNode operand) {
        return call(
                not ? "is_distinct_from" : "is_not_distinct_from",
                position,
                Term.of(Form.Construct.CONDITION, position, Term.value(operand)),
                Literals.truth(truth, position));
    }

    /** Written rows are compared member by member, so that a NULL in one leaves the answer unknown. */
    SqlNode compare(String name, SqlParserPos position, SqlNode left, SqlNode right) {
        List<SqlNode> first = members(left);
        List<SqlNode> second = members(right);
        if (first.size() == 1 || first.size() != second.size()) {
            return call(name, position, left, right);
        }
        if (name.equals("=") || name.equals("<>")) {
            return junction(
                    name.equals("=") ? Form.Construct.AND : Form.Construct.OR,
                    IntStream.range(0, first.size())
                            .mapToObj(i -> compare(name, position, first.get(i), second.get(i)))
                            .toList());
        }
        SqlNode rest = compare(name, position, first.get(first.size() - 1), second.get(first.size() - 1));
        for (int i = first.size() - 2; i >= 0; i--) {
            SqlNode tied =
                    Term.of(Form.Construct.AND, position, compare("=", position, first.get(i), second.get(i)), rest);
            rest = Term.of(
                    Form.Construct.OR,
                    position,
                    compare(name.substring(0, 1), position, first.get(i), second.get(i)),
                    tied);
        }
        return rest;
    }

    private static List<SqlNode> members(SqlNode node) {
        return node instanceof Term term
                        && term.form() instanceof Form.Call call
                        && call.function().name().equals("row")
                        && term.operandCount() > 1
                ? term.getOperandList()
                : List.of(node);
    }

    SqlNode between(boolean symmetric, SqlParserPos position, SqlNode subject, SqlNode low, SqlNode high) {
        if (symmetric) {
            return Term.of(
                    Form.Construct.OR,
                    position,
                    between(false, position, subject, low, high),
                    between(false, position, subject, high, low));
        }
        SqlNode value = Term.value(subject);
        return Term.of(
                Form.Construct.AND,
                position,
                compare(">=", position, value, low),
                compare("<=", position, value, high));
    }

    SqlNode in(SqlParserPos position, SqlNode subject, List<SqlNode> items) {
        if (items.size() == 1 && items.get(0).isA(SqlKind.QUERY)) {
            return quantified("=", false, position, subject, items.get(0));
        }
        if (members(subject).size() > 1) {
            return junction(
                    Form.Construct.OR,
                    items.stream()
                            .map(item -> compare("=", position, subject, item))
                            .toList());
        }
        return call(
                "in",
                position,
                Stream.concat(Stream.of(subject), items.stream()).toList());
    }

    /** ANY or ALL, over a query or the elements of an array. */
    SqlNode quantified(String name, boolean all, SqlParserPos position, SqlNode subject, SqlNode source) {
        if (all) {
            return call(
                    "not",
                    position,
                    quantified(Objects.requireNonNull(OPPOSITES.get(name)), false, position, subject, source));
        }
        List<SqlNode> operands = new ArrayList<>(values(members(subject)));
        if (operands.size() > 1 && !name.equals("=")) {
            throw SourceText.error(
                    ErrorCode.UNSUPPORTED, position, "a row can be compared with a sub-query only by IN and NOT IN");
        }
        boolean query = source.isA(SqlKind.QUERY);
        operands.add(
                query
                        ? source
                        : Clauses.selectAll(TableCalls.rows(functions.table("unnest"), List.of(source), position)));
        Term any = Term.of(new Form.AnyRow(functions.scalar(name)), position, operands);
        return query
                ? any
                : Term.of(
                        Form.Construct.CASE,
                        position,
                        call("is_not_null", position, source),
                        any,
                        Literals.nothing(position));
    }

    /** PostgreSQL's {@code ~}, which a star makes blind to case and a leading {@code !} denies. */
    SqlNode matches(String sign, SqlParserPos position, SqlNode text, SqlNode pattern) {
        SqlNode match = call(
                "regexp_like",
                position,
                text,
                sign.endsWith("*") ? call("||", position, Literals.string("(?i)", position), pattern) : pattern);
        return sign.startsWith("!") ? call("not", position, match) : match;
    }

    /** {@code MAP[key, value, ...]}. With one item it is a lookup in a column named map. */
    SqlNode map(SqlParserPos position, List<SqlNode> items) {
        return items.size() == 1
                ? Term.of(Form.Construct.ITEM, position, new SqlIdentifier("map", position), items.get(0))
                : call("map", position, items);
    }

    /** {@code ARRAY(a, b)}, or {@code ARRAY(query)}, which gathers the query's one column in order. */
    SqlNode array(SqlParserPos position, List<SqlNode> items) {
        if (items.size() != 1 || !items.get(0).isA(SqlKind.QUERY)) {
            return call("array", position, items);
        }
        SqlIdentifier element = new SqlIdentifier("element", position);
        CallSyntax gather = new CallSyntax("array_agg", position);
        gather.arguments.add(element);
        SqlNode rows = Clauses.as(
                items.get(0),
                new SqlIdentifier("elements", position),
                SqlNodeList.of(position, List.of(element.clone(position))));
        return Term.of(
                Form.Construct.COALESCE,
                position,
                Term.value(Clauses.select(Clauses.labelled(gather.toTerm(this), "array"), rows)),
                call("array", position));
    }
}
