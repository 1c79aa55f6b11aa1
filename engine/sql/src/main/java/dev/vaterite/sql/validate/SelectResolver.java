package dev.vaterite.sql.validate;

import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.WindowCall;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.sql.catalog.Names;
import dev.vaterite.sql.parser.Form;
import dev.vaterite.sql.parser.SourceText;
import dev.vaterite.sql.parser.Term;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Heap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the clauses of one SELECT in place. Afterwards each item has an alias, and stars, ordinals and references to
 * aliases are gone. A column wins over an alias, except as a whole key of ORDER BY, and where only the alias would do.
 */
final class SelectResolver extends NameResolver {
    private static final int MAX_GROUPING_SETS = 4096;

    private static final long BYTES_PER_COLUMN = 512;

    private final Functions functions;
    private final SqlSelect select;
    private final List<Output> outputs = new ArrayList<>();
    private final NameIndex<Output> outputsByName = new NameIndex<>(List.of(), Output::name);

    /** The keys of GROUP BY, once the clauses that follow grouping are reached. */
    private @Nullable List<SqlNode> keys;

    /** {@code chosen} is false for a label that was made up from a path or from the item's text. */
    private record Output(String name, SqlNode value, boolean chosen) {}

    SelectResolver(Validator validator, SqlSelect select) {
        super(validator, validator.getFromScope(select));

        this.functions = validator.functions();
        this.select = select;
    }

    void resolve() {
        select.getSelectList().forEach(this::addItem);
        if (outputs.isEmpty()) {
            throw SourceText.error(ErrorCode.INVALID_QUERY, select, "this SELECT is left without columns");
        }
        select.getSelectList().clear();
        outputs.forEach(output -> select.getSelectList()
                .add(SqlStdOperatorTable.AS.createCall(
                        output.value().getParserPosition(),
                        output.value(),
                        new SqlIdentifier(output.name(), SqlParserPos.ZERO))));
        select.setWhere(condition(select.getWhere()));
        List<SqlNode> found = new ArrayList<>();
        SqlNodeList group = select.getGroup();
        if (group != null) {
            select.setGroupBy(SqlNodeList.of(group.getParserPosition(), groupBy(group, found)));
        }
        keys = found;
        select.setHaving(condition(select.getHaving()));

        SqlNodeList order = select.getOrderList();
        if (order != null) {
            select.setOrderBy(
                    new SqlNodeList(order.stream().flatMap(this::orderings).toList(), order.getParserPosition()));
        }
        SqlNode qualify = select.getQualify();
        select.setQualify(
                qualify instanceof Term term && term.form() == Form.Shorthand.DISTINCT_ON
                        ? firstOfEach(term)
                        : condition(qualify));
        if (!select.getWindowList().isEmpty()) {
            select.getWindowList().clear();
        }
    }

    @Override
    List<SqlNode> namedWindows() {
        return select.getWindowList();
    }

    @Override
    SqlNode name(SqlIdentifier name, boolean inAggregate) {
        SqlNode column = columns.findLocal(name);
        if (column != null && (keys == null || inAggregate)) {
            return column;
        }
        List<Output> aliases = aliases(name.names.get(0));
        boolean ungrouped = column != null
                && keys != null
                && aliases.size() == 1
                && holds(aliases.get(0).value(), Form.Aggregate.class::isInstance)
                && keys.stream().noneMatch(key -> key.equalsDeep(column, Litmus.IGNORE));
        if (column != null && !ungrouped) {
            return column;
        }
        if (aliases.isEmpty() || column == null && columns.findAnywhere(name) != null) {
            return columns.require(name);
        }
        return ColumnFinder.keys(only(aliases, name), name, 1);
    }

    private List<Output> aliases(String name) {
        return outputsByName.matching(name);
    }

    private void addOutput(Output output) {
        outputs.add(output);
        outputsByName.add(output);
    }

    private static SqlNode only(List<Output> aliases, SqlIdentifier name) {
        SqlNode value = aliases.get(0).value();
        if (!aliases.stream().allMatch(alias -> alias.value().equalsDeep(value, Litmus.IGNORE))) {
            throw SourceText.error(ErrorCode.INVALID_QUERY, name, "the name " + name.names.get(0) + " is ambiguous");
        }
        return value;
    }

    private void addItem(SqlNode item) {
        if (item instanceof Term starExclude) {
            addStar(starExclude.operand(0), starExclude.<SqlNodeList>operand(1));
        } else if (!(item instanceof SqlIdentifier name)) {
            SqlIdentifier alias = ((SqlCall) item).operand(1);
            SqlNode written = ((SqlCall) item).operand(0);
            addOutput(new Output(
                    alias.getSimple(),
                    resolve(written),
                    !alias.getParserPosition().equals(SqlParserPos.ZERO)));
        } else if (name.isStar()) {
            addStar(name, List.of());
        } else {
            SqlNode value = resolve(name);
            String last = name.names.get(name.names.size() - 1);
            boolean column = Term.formOf(value) instanceof Form.Column;
            String spelled = Term.formOf(value) instanceof Form.Column found
                            && found.field().name().equalsIgnoreCase(last)
                    ? found.field().name()
                    : last;
            addOutput(new Output(spelled, value, column));
        }
    }

    private void addStar(SqlIdentifier star, List<SqlNode> excluded) {
        List<VisibleColumns.Visible> kept = new ArrayList<>(columns.star(star));
        for (SqlNode node : excluded) {
            String name = ((SqlIdentifier) node).getSimple();
            if (!kept.removeAll(Names.matching(kept, name, VisibleColumns.Visible::name))) {
                throw SourceText.error(ErrorCode.UNKNOWN_COLUMN, node, "there is no column " + name + " to leave out");
            }
        }
        Heap.require(BYTES_PER_COLUMN * kept.size());
        kept.forEach(column -> addOutput(new Output(column.name(), column.at(star.getParserPosition()), true)));
    }

    private @Nullable SqlNode condition(@Nullable SqlNode written) {
        return written == null
                ? null
                : Term.of(Form.Construct.CONDITION, written.getParserPosition(), resolve(written));
    }

    private List<SqlNode> groupBy(SqlNodeList group, List<SqlNode> found) {
        if (Term.formOf(group.get(0)) == Form.Shorthand.ALL_KEYS) {
            outputs.stream().map(Output::value).filter(SelectResolver::isKey).forEach(found::add);
            return found;
        }
        if (group.stream().mapToDouble(SelectResolver::countSets).reduce(1, (left, right) -> left * right)
                > MAX_GROUPING_SETS) {
            throw SourceText.error(
                    ErrorCode.LIMIT_EXCEEDED, group, "GROUP BY may have " + MAX_GROUPING_SETS + " grouping sets");
        }
        return group.stream().map(element -> groupElement(element, found)).toList();
    }

    /** An item that is the same in every row is no key, or a total of no rows would lose its row. */
    private static boolean isKey(SqlNode value) {
        return holds(value, SelectResolver::variesByRow)
                && !holds(
                        value,
                        form -> form instanceof Form.Aggregate
                                || form instanceof Form.Over
                                || form == Form.Construct.GROUPING);
    }

    private static boolean variesByRow(Form form) {
        return form instanceof Form.Column
                || form instanceof Form.Subquery
                || form instanceof Form.AnyRow
                || form instanceof Form.Call call && call.function().volatility() == ScalarFunction.Volatility.VOLATILE;
    }

    /** Whether an expression has a part of some form, outside its sub-queries. */
    private static boolean holds(SqlNode node, Predicate<Form> test) {
        return node instanceof Term term
                && (test.test(term.form()) || term.getOperandList().stream().anyMatch(operand -> holds(operand, test)));
    }

    private static double countSets(SqlNode element) {
        return switch (element.getKind()) {
            case CUBE -> Math.pow(2, ((SqlCall) element).operandCount());
            case ROLLUP -> ((SqlCall) element).operandCount() + 1.0;
            case GROUPING_SETS ->
                ((SqlCall) element)
                        .getOperandList().stream()
                                .mapToDouble(SelectResolver::countSets)
                                .sum();
            default -> 1;
        };
    }

    private SqlNode groupElement(SqlNode element, List<SqlNode> found) {
        if (element instanceof SqlNodeList) {
            return element;
        }
        boolean tuple = Term.formOf(element) instanceof Form.Call call
                && call.function().name().equals("row");
        if (element instanceof SqlCall call && (tuple || !(element instanceof Term))) {
            return (tuple ? SqlStdOperatorTable.ROW : call.getOperator())
                    .createCall(
                            call.getParserPosition(),
                            call.getOperandList().stream()
                                    .map(part -> groupElement(part, found))
                                    .toList());
        }
        SqlNode key = ordinalOrValue(element);
        found.add(key);
        return key;
    }

    /** DISTINCT ON keeps the first row, by ORDER BY, for each value of its keys. */
    private SqlNode firstOfEach(Term distinctOn) {
        SqlParserPos position = distinctOn.getParserPosition();
        SqlWindow window = SqlWindow.create(
                null,
                null,
                new SqlNodeList(
                        distinctOn.getOperandList().stream()
                                .map(this::outputOrValue)
                                .toList(),
                        position),
                Objects.requireNonNullElse(select.getOrderList(), SqlNodeList.EMPTY),
                SqlLiteral.createBoolean(false, position),
                null,
                null,
                null,
                position);
        return Term.of(
                new Form.Call(functions.scalar("=")),
                position,
                Term.of(
                        new Form.PositionOver(WindowCall.Positional.ROW_NUMBER, false),
                        position,
                        SqlNodeList.EMPTY,
                        window),
                Term.of(new Form.Constant(new Expr.Literal(1L, DataType.BIGINT)), position));
    }

    private Stream<SqlNode> orderings(SqlNode item) {
        Term ordering = (Term) item;
        SqlNode written = ordering.operand(0);
        return (Term.formOf(written) == Form.Shorthand.ALL_KEYS
                        ? outputs.stream().map(Output::value)
                        : Stream.of(outputOrValue(written)))
                .map(key -> Term.of(ordering.form(), ordering.getParserPosition(), key));
    }

    private SqlNode outputOrValue(SqlNode key) {
        if (key instanceof SqlIdentifier name && name.isSimple()) {
            List<Output> chosen =
                    aliases(name.getSimple()).stream().filter(Output::chosen).toList();
            if (!chosen.isEmpty()) {
                return only(chosen, name);
            }
        }
        return ordinalOrValue(key);
    }

    private SqlNode ordinalOrValue(SqlNode key) {
        if (!(Term.constantOf(key) instanceof Long ordinal)) {
            return resolve(key);
        }
        if (ordinal < 1 || ordinal > outputs.size()) {
            throw SourceText.error(
                    ErrorCode.INVALID_QUERY,
                    key,
                    "there is no item " + ordinal + " in SELECT, which has " + outputs.size());
        }
        return outputs.get(ordinal.intValue() - 1).value();
    }
}
