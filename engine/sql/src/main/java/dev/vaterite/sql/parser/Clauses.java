package dev.vaterite.sql.parser;

import dev.vaterite.sql.catalog.Names;
import dev.vaterite.variant.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Builds the parts of a query that are Calcite's own nodes. */
public final class Clauses {
    private Clauses() {}

    static SqlNode requireQuery(SqlNode node) {
        if (!node.isA(SqlKind.QUERY)) {
            throw SourceText.error(ErrorCode.SYNTAX_ERROR, node, "expected a query");
        }
        return node;
    }

    public static SqlSelect selectAll(SqlNode from) {
        return select(SqlIdentifier.star(from.getParserPosition()), from);
    }

    static SqlSelect select(SqlNode item, SqlNode from) {
        SqlParserPos position = from.getParserPosition();
        return new SqlSelect(
                position,
                null,
                SqlNodeList.of(position, new ArrayList<>(List.of(item))),
                from,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null);
    }

    static SqlNode as(SqlNode node, SqlIdentifier alias, @Nullable SqlNodeList columns) {
        if (node instanceof SqlJoin || node.getKind() == SqlKind.AS) {
            throw SourceText.error(
                    ErrorCode.UNSUPPORTED,
                    alias,
                    "a join or a named table in brackets cannot take an alias; select from it in a sub-query");
        }
        List<SqlNode> operands = new ArrayList<>(List.of(node, alias));
        if (columns != null) {
            operands.addAll(columns);
        } else if (node.getKind() == SqlKind.VALUES) {
            // Or Calcite would name a lone column after the table.
            SqlCall firstRow = ((SqlCall) node).operand(0);
            firstRow.getOperandList().forEach(column -> operands.add(((SqlCall) column).operand(1)));
        }
        return SqlStdOperatorTable.AS.createCall(node.getParserPosition(), operands);
    }

    /** Names a select item that has no alias, by its last key or else by its text. Such a name has no position. */
    static SqlNode labelled(SqlNode item, String text) {
        return item instanceof SqlIdentifier
                ? item
                : as(item, new SqlIdentifier(label(item, text), SqlParserPos.ZERO), null);
    }

    private static String label(SqlNode item, String text) {
        if (item instanceof SqlIdentifier name && !name.isStar()) {
            return name.names.get(name.names.size() - 1);
        }
        if (Term.formOf(item) instanceof Form.Cast) {
            return label(((Term) item).operand(0), text);
        }
        return Term.formOf(item) instanceof Form.Key key ? key.name() : text;
    }

    static @Nullable SqlNode qualify(@Nullable SqlNode written, List<SqlNode> distinctOn) {
        if (distinctOn.isEmpty()) {
            return written;
        }
        if (written != null) {
            throw SourceText.error(ErrorCode.UNSUPPORTED, written, "a query cannot have both DISTINCT ON and QUALIFY");
        }
        return Term.of(Form.Shorthand.DISTINCT_ON, distinctOn.get(0).getParserPosition(), distinctOn);
    }

    static SqlNode values(List<SqlNode> written, SqlParserPos position) {
        List<SqlNode> rows = new ArrayList<>();
        for (SqlNode row : written) {
            boolean several = Term.formOf(row) instanceof Form.Call call
                    && call.function().name().equals("row");
            List<SqlNode> cells = new ArrayList<>(several ? ((Term) row).getOperandList() : List.of(row));
            for (int i = 0; i < cells.size() && rows.isEmpty(); i++) {
                cells.set(i, as(cells.get(i), new SqlIdentifier("column" + (i + 1), position), null));
            }
            rows.add(SqlStdOperatorTable.ROW.createCall(row.getParserPosition(), cells));
        }
        return SqlStdOperatorTable.VALUES.createCall(position, rows);
    }

    static void addCommonTable(List<SqlWithItem> items, SqlWithItem item) {
        String name = item.name.getSimple();
        if (items.stream().anyMatch(other -> other.name.getSimple().equals(name))) {
            throw SourceText.error(ErrorCode.INVALID_QUERY, item.name, "this WITH has two tables named " + name);
        }
        items.add(item);
    }

    static void requireDistinctNames(SqlNodeList windows) {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (SqlNode window : windows) {
            SqlIdentifier name = Objects.requireNonNull(((SqlWindow) window).getDeclName());
            if (!seen.add(name.getSimple())) {
                throw SourceText.error(
                        ErrorCode.INVALID_QUERY, name, "this query has two windows named " + name.getSimple());
            }
        }
    }

    /** {@code GROUP BY keys WITH ROLLUP} or {@code WITH CUBE}. */
    static List<SqlNode> subtotals(boolean cube, List<SqlNode> keys, SqlParserPos position) {
        if (keys.stream()
                .anyMatch(key -> Term.formOf(key) == Form.Shorthand.ALL_KEYS
                        || !(key instanceof Term || key instanceof SqlIdentifier))) {
            throw SourceText.error(
                    ErrorCode.SYNTAX_ERROR, position, "WITH ROLLUP and WITH CUBE follow a plain list of keys");
        }
        return List.of((cube ? SqlStdOperatorTable.CUBE : SqlStdOperatorTable.ROLLUP).createCall(position, keys));
    }

    static SqlNode lateral(SqlNode node) {
        return SqlStdOperatorTable.LATERAL.createCall(node.getParserPosition(), node);
    }

    static SqlNode join(SqlNode left, SqlLiteral natural, SqlLiteral type, SqlNode right, @Nullable SqlNode condition) {
        boolean implied = natural.booleanValue() || type.getValueAs(JoinType.class) == JoinType.CROSS;
        if (implied == (condition != null)) {
            throw SourceText.error(
                    ErrorCode.SYNTAX_ERROR,
                    type,
                    implied ? "this join takes no ON or USING" : "this join needs ON or USING");
        }
        JoinConditionType kind = condition instanceof SqlNodeList ? JoinConditionType.USING : JoinConditionType.ON;
        SqlParserPos position = type.getParserPosition();
        return new SqlJoin(
                position,
                left,
                natural,
                type,
                right,
                (implied ? JoinConditionType.NONE : kind).symbol(position),
                condition);
    }

    /**
     * A comma binds looser than JOIN. But Calcite shows a lateral item only the left side of its own join, so what
     * precedes the comma moves to the far left of joins that hold one.
     */
    static SqlNode comma(SqlNode left, SqlNode right) {
        if (right instanceof SqlJoin join
                && holdsLateral(join)
                && !join.getJoinType().generatesNullsOnLeft()) {
            join.setLeft(comma(left, join.getLeft()));
            return join;
        }
        SqlParserPos position = right.getParserPosition();
        return join(left, SqlLiteral.createBoolean(false, position), JoinType.CROSS.symbol(position), right, null);
    }

    private static boolean holdsLateral(SqlNode from) {
        if (from instanceof SqlJoin join) {
            return holdsLateral(join.getRight()) || holdsLateral(join.getLeft());
        }
        return from.getKind() == SqlKind.LATERAL
                || from.getKind() == SqlKind.AS && holdsLateral(((SqlCall) from).operand(0));
    }

    static <T> void putOnce(Map<String, T> options, String name, T value, SqlParserPos position) {
        if (options.put(name.toLowerCase(Locale.ROOT), value) != null) {
            throw SourceText.error(ErrorCode.SYNTAX_ERROR, position, "the option " + name + " is given twice");
        }
    }

    static String viewName(SqlIdentifier name) {
        if (name.isStar()
                || !name.isSimple()
                        && !(name.names.size() == 2 && name.names.get(0).equalsIgnoreCase("main"))) {
            throw SourceText.error(ErrorCode.INVALID_QUERY, name, "views belong to the schema main");
        }
        return name.names.get(name.names.size() - 1);
    }

    static SqlNode viewQuery(SqlNode query, @Nullable SqlNodeList columns) {
        return columns == null
                ? query
                : selectAll(as(query, new SqlIdentifier("query", query.getParserPosition()), columns));
    }

    static String viewText(String query, @Nullable SqlNodeList columns) {
        if (columns == null) {
            return query;
        }
        return SqlIdentifier.simpleNames(columns).stream()
                .map(Names::quoted)
                .collect(Collectors.joining(", ", "SELECT * FROM (\n" + query + "\n) AS query (", ")"));
    }
}
