package dev.vaterite.sql.validate;

import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.sql.catalog.NearNames;
import dev.vaterite.sql.catalog.Snapshot;
import dev.vaterite.sql.parser.Clauses;
import dev.vaterite.sql.parser.Form;
import dev.vaterite.sql.parser.SourceText;
import dev.vaterite.sql.parser.Term;
import dev.vaterite.variant.ErrorCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.validate.AggregatingSelectScope;
import org.apache.calcite.sql.validate.ListScope;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SetopNamespace;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorTable;
import org.apache.calcite.sql.validate.SqlWithItemTableRef;
import org.jspecify.annotations.Nullable;

/**
 * Calcite builds the scopes, finds the tables and checks the query's structure. Columns are resolved here, to
 * positions, because paths, USING and aliases follow other rules than Calcite's; types come from the registry.
 */
final class Validator extends SqlValidatorImpl {
    private static final Config CONFIG =
            Config.DEFAULT.withCallRewrite(false).withTypeCoercionEnabled(false).withEmbeddedQuery(true);

    private final Snapshot snapshot;
    private final Functions functions;
    private final TypeChecker types;
    private final VisibleColumns visible;
    private final Map<SqlNode, Origin> files = new HashMap<>();
    private final Map<SqlValidatorNamespace, String> aliases = new HashMap<>();
    private final Set<SqlValidatorNamespace> outOfSight = new HashSet<>();
    private final Map<SqlSelect, Boolean> aggregating = new HashMap<>();

    Validator(FolderSchema schema, TypeFactory typeFactory, Snapshot snapshot, Functions functions) {
        super(SqlOperatorTables.of(), schema.reader(typeFactory), typeFactory, CONFIG);
        this.snapshot = snapshot;
        this.functions = functions;
        this.types = new TypeChecker(functions, snapshot.context(), this);
        this.visible = new VisibleColumns(this);
    }

    Functions functions() {
        return functions;
    }

    VisibleColumns visible() {
        return visible;
    }

    DataType parameterType(int index) {
        return types.parameterType(index);
    }

    SqlValidatorNamespace source(SqlNode item) {
        SqlValidatorNamespace source = getNamespace(item);
        if (source == null) {
            throw SourceText.error(ErrorCode.UNSUPPORTED, item, "a sub-query cannot stand here");
        }
        return source;
    }

    /** Validates a query or an item of FROM, unless that is done. */
    List<Field> columns(SqlNode item) {
        return TypeFactory.columns(source(item).getRowType());
    }

    /** Null for a sub-query, a table function, or an item whose columns are renamed. */
    @Nullable
    Origin origin(SqlValidatorNamespace source) {
        SqlValidatorTable table = source.getTable();
        if (table != null) {
            return Objects.requireNonNull(table.unwrap(FolderSchema.FolderTable.class)).origin;
        }
        SqlNode node = source.resolve().getNode();
        if (node instanceof SqlWithItemTableRef reference) {
            return new Origin.LastRound(reference.getWithItem());
        }
        return node instanceof SqlWithItem item ? new Origin.CommonTable(item) : files.get(node);
    }

    /** Those of a scope's tables that can still be named. */
    List<SqlValidatorNamespace> tables(ListScope scope) {
        return scope.getChildren().stream()
                .filter(source -> !outOfSight.contains(source))
                .toList();
    }

    /** What the rest of the query calls each of those. */
    List<String> aliases(ListScope scope) {
        return tables(scope).stream()
                .map(source -> aliases.getOrDefault(source, ""))
                .toList();
    }

    @Override
    protected void registerNamespace(
            @Nullable SqlValidatorScope scope, @Nullable String alias, SqlValidatorNamespace source, boolean nullable) {
        super.registerNamespace(scope, alias, source, nullable);
        aliases.put(source, Objects.requireNonNullElse(alias, ""));
    }

    @Override
    public RelDataType deriveType(SqlValidatorScope scope, SqlNode node) {
        if (node.getKind() == SqlKind.AS) {
            return deriveType(scope, ((SqlCall) node).operand(0));
        }
        if (node.getKind() == SqlKind.OTHER_FUNCTION) {
            return rowType((SqlCall) node, scope);
        }
        return node instanceof Term ? TypeFactory.wrap(types.bind(node).type()) : super.deriveType(scope, node);
    }

    /** Flattens a chain of unions, so that its length costs no stack. The last stays apart: it may be a recursive step. */
    @Override
    protected @Nullable SqlNode performUnconditionalRewrites(@Nullable SqlNode node, boolean underFrom) {
        if (node instanceof SqlCall union && union.getKind() == SqlKind.UNION && union.operandCount() == 2) {
            Deque<SqlNode> inputs = new ArrayDeque<>();
            SqlNode first = union.operand(0);
            while (first instanceof SqlCall inner
                    && inner.getOperator() == union.getOperator()
                    && inner.operandCount() == 2) {
                inputs.push(inner.operand(1));
                first = inner.operand(0);
            }
            inputs.push(first);
            if (inputs.size() > 2) {
                union.setOperand(0, union.getOperator().createCall(first.getParserPosition(), List.copyOf(inputs)));
            }
        }
        // Calcite cannot rewrite a query in place under an ORDER BY, so one that needs it goes into a FROM.
        if (node instanceof SqlOrderBy sort
                && (sort.query instanceof SqlOrderBy || sort.query.getKind() == SqlKind.EXPLICIT_TABLE)) {
            return super.performUnconditionalRewrites(
                    new SqlOrderBy(
                            sort.getParserPosition(),
                            Clauses.selectAll(sort.query),
                            sort.orderList,
                            sort.offset,
                            sort.fetch),
                    underFrom);
        }
        return super.performUnconditionalRewrites(node, underFrom);
    }

    /** Calcite asks once for each item of the query, and searches them all each time. */
    @Override
    public boolean isAggregate(SqlSelect select) {
        return aggregating.computeIfAbsent(select, super::isAggregate);
    }

    @Override
    protected void inferUnknownTypes(RelDataType inferred, SqlValidatorScope scope, SqlNode node) {
        // Parameters and NULLs get their types as functions are bound.
    }

    @Override
    public SqlNode expand(SqlNode resolved, SqlValidatorScope scope) {
        return resolved;
    }

    @Override
    public SqlNode expandSelectExpr(
            SqlNode resolved, SelectScope scope, SqlSelect select, Map<String, SqlNode> expansions) {
        return resolved;
    }

    @Override
    protected void validateFrom(SqlNode item, RelDataType target, SqlValidatorScope scope) {
        if (item instanceof SqlIdentifier name) {
            openTable(name);
            return;
        }
        if (item instanceof SqlCall named && named.getKind() == SqlKind.AS && named.operandCount() > 2) {
            validateFrom(named.operand(0), target, scope);
            requireNames(named.getOperandList().subList(2, named.operandCount()), named.operand(0));
        }
        super.validateFrom(item, target, scope);
    }

    @Override
    public void validateWithItem(SqlWithItem item) {
        if (item.columnList != null) {
            requireNames(item.columnList, item.query);
        }
        super.validateWithItem(item);
    }

    private void requireNames(List<SqlNode> names, SqlNode table) {
        int width = columns(table).size();
        if (names.size() != width) {
            throw SourceText.error(
                    ErrorCode.INVALID_QUERY,
                    names.get(0),
                    "this list must name each of the table's columns, which are " + width + ", not " + names.size());
        }
        Set<String> seen = new HashSet<>();
        for (SqlNode name : names) {
            if (!seen.add(((SqlIdentifier) name).getSimple())) {
                throw SourceText.error(ErrorCode.INVALID_QUERY, name, "this list names two columns " + name);
            }
        }
    }

    private void openTable(SqlIdentifier name) {
        try {
            SourceText.at(name.getParserPosition(), () -> columns(name));
        } catch (CalciteContextException missing) {
            String written = String.join(".", name.names);
            String advice = NearNames.suggest(name.names.get(name.names.size() - 1), snapshot.names());
            throw SourceText.error(
                    ErrorCode.UNKNOWN_TABLE,
                    name,
                    "there is no table " + written
                            + (advice.isEmpty()
                                            && written.replaceFirst("(?i)^(main|flat)\\.", "")
                                                    .matches(".*[./].*")
                                    ? "; a path goes in single quotes"
                                    : advice));
        }
    }

    /** The row type of a path or a table function. */
    private RelDataType rowType(SqlCall item, SqlValidatorScope scope) {
        Term call = item.operand(0);
        if (call.form() instanceof Form.Files read) {
            List<Field> columns = SourceText.at(
                    call.getParserPosition(),
                    () -> snapshot.source(read.address()).columns());
            files.put(item, new Origin.Stored(read.address(), columns));
            return TypeFactory.row(typeFactory, columns);
        }
        Term resolved = (Term) new NameResolver(this, scope).resolve(call);
        item.setOperand(0, resolved);
        return TypeFactory.row(typeFactory, types.rows(resolved).bound().columns());
    }

    @Override
    protected void validateJoin(SqlJoin join, SqlValidatorScope scope) {
        SqlValidatorScope joined = getJoinScope(join);
        validateFrom(join.getLeft(), unknownType, joined);
        validateFrom(join.getRight(), unknownType, joined);
        SqlNode written = join.getCondition();
        SqlNode condition = join.isNatural() || written instanceof SqlNodeList
                ? visible.merge(join)
                : written == null ? null : new NameResolver(this, joined).resolve(written);
        if (condition != null) {
            join.setOperand(5, condition);
            types.condition(condition);
        }
        if (VisibleColumns.hidesRight(join)) {
            hide(join.getRight());
        }
    }

    private void hide(SqlNode item) {
        if (item instanceof SqlJoin join) {
            hide(join.getLeft());
            hide(join.getRight());
        } else {
            outOfSight.add(source(item));
        }
    }

    @Override
    protected void validateValues(SqlCall values, RelDataType target, SqlValidatorScope scope) {
        NameResolver names = new NameResolver(this, Objects.requireNonNull(scopes.get(values)));
        List<List<DataType>> rows = new ArrayList<>();
        for (SqlNode row : values.getOperandList()) {
            SqlCall cells = (SqlCall) row;
            IntStream.range(0, cells.operandCount()).forEach(i -> cells.setOperand(i, names.resolve(cells.operand(i))));
            rows.add(Exprs.types(types.bind(cells.getOperandList())));
        }
        SourceText.at(values.getParserPosition(), () -> Operations.commonRow(rows));
    }

    @Override
    protected SetopNamespace createSetopNamespace(SqlCall call, SqlNode enclosing) {
        return new SetopNamespace(this, call, enclosing) {
            @Override
            public RelDataType validateImpl(RelDataType target) {
                List<RelDataType> rows = new ArrayList<>();
                for (SqlNode input : call.getOperandList()) {
                    rows.add(source(input).getRowType());
                }
                return SourceText.at(call.operand(1).getParserPosition(), () -> typeFactory.leastRestrictive(rows));
            }
        };
    }

    /** The first clause that Calcite turns to once FROM is known, and so the time to resolve them all. */
    @Override
    protected void validateWhereClause(SqlSelect select) {
        new SelectResolver(this, select).resolve();
        super.validateWhereClause(select);
    }

    @Override
    protected void validateGroupClause(SqlSelect select) {
        if (getSelectScope(select) instanceof AggregatingSelectScope scope) {
            types.bind(scope.resolved.get().groupExprList);
        }
    }

    @Override
    protected void validateQualifyClause(SqlSelect select) {
        Optional.ofNullable(select.getQualify()).ifPresent(types::bind);
    }

    @Override
    protected void validateOrderList(SqlSelect select) {
        Optional.ofNullable(select.getOrderList()).ifPresent(types::order);
        Stream.of(select.getOffset(), select.getFetch())
                .filter(Objects::nonNull)
                .forEach(types::count);
    }
}
