package dev.vaterite.sql.validate;

import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.sql.catalog.Schema;
import dev.vaterite.sql.catalog.Snapshot;
import dev.vaterite.sql.parser.Clauses;
import dev.vaterite.sql.parser.SourceText;
import dev.vaterite.variant.ErrorCode;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.AggregatingSelectScope;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.util.ImmutableBitSet;

/** A query whose names are resolved and whose expressions have types. It holds no files and no longer changes. */
public final class ValidatedQuery {
    private final Validator validator;
    private final SqlNode root;

    /** Takes over the tree, which is rewritten in place. Bare names of tables are in {@code schema}. */
    public ValidatedQuery(SqlNode query, Schema schema, Snapshot snapshot, Functions functions) {
        this(query, schema, snapshot, functions, List.of());
    }

    ValidatedQuery(SqlNode query, Schema schema, Snapshot snapshot, Functions functions, List<String> enclosingViews) {
        validator = new Validator(
                new FolderSchema(schema, snapshot, functions, enclosingViews), new TypeFactory(), snapshot, functions);
        try {
            root = validator.validate(query);
        } catch (CalciteContextException e) {
            throw SourceText.error(
                    ErrorCode.INVALID_QUERY,
                    new SqlParserPos(e.getPosLine(), e.getPosColumn()),
                    String.valueOf(Objects.requireNonNull(e.getCause()).getMessage()));
        }
    }

    /** All columns of a table or view. No text stands behind this query, so its errors give no place in one. */
    public static ValidatedQuery ofTable(String name, Schema schema, Snapshot snapshot, Functions functions) {
        return new ValidatedQuery(
                Clauses.selectAll(new SqlIdentifier(name, SqlParserPos.ZERO)), schema, snapshot, functions);
    }

    /** The query of a view that is about to be created, and so must not lead back to that view. */
    public static ValidatedQuery ofView(String name, SqlNode query, Snapshot snapshot, Functions functions) {
        return new ValidatedQuery(query, Schema.MAIN, snapshot, functions, List.of(name));
    }

    /** The keys of a GROUP BY without repeats, and each grouping set as positions among them, the largest first. */
    public record Groups(List<SqlNode> keys, List<ImmutableBitSet> sets) {}

    public SqlNode root() {
        return root;
    }

    public List<Field> columns() {
        return validator.columns(root);
    }

    /** The type that its place suggests for a parameter, or NULL if it suggests none. */
    public DataType parameterType(int index) {
        return validator.parameterType(index);
    }

    /** What {@link Form.Column} calls an item of FROM. */
    public SqlValidatorNamespace source(SqlNode item) {
        return validator.source(item);
    }

    /** Where a name or a path in FROM leads. */
    public Origin origin(SqlNode item) {
        return Objects.requireNonNull(validator.origin(source(item)));
    }

    /** Those of {@code _file} and {@code _row} that the query reads from an item of FROM, in their order. */
    public List<Field> hiddenColumns(SqlNode item) {
        return validator.visible().hiddenInUse(source(item));
    }

    public Groups groups(SqlSelect select) {
        if (!(validator.getSelectScope(select) instanceof AggregatingSelectScope scope)) {
            return new Groups(List.of(), List.of(ImmutableBitSet.of()));
        }
        AggregatingSelectScope.Resolved resolved = scope.resolved.get();
        return new Groups(
                resolved.groupExprList,
                resolved.groupSets.stream()
                        .sorted(Comparator.comparingInt(set -> -set.cardinality()))
                        .toList());
    }
}
