package dev.vaterite.sql.validate;

import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.sql.catalog.Names;
import dev.vaterite.sql.parser.Form;
import dev.vaterite.sql.parser.SourceText;
import dev.vaterite.sql.parser.Term;
import dev.vaterite.variant.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.JoinScope;
import org.apache.calcite.sql.validate.ListScope;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;

/** The columns that the items of FROM show to the rest of a query. */
final class VisibleColumns {
    private final Validator validator;
    private final Map<Object, List<Visible>> known = new HashMap<>();
    private final IdentityHashMap<List<Visible>, NameIndex<Visible>> indexes = new IdentityHashMap<>();
    private final Map<SqlValidatorNamespace, List<Field>> hiddenInUse = new HashMap<>();

    VisibleColumns(Validator validator) {
        this.validator = validator;
    }

    /** A name, and what a mention of it at some place stands for. */
    record Visible(String name, Function<SqlParserPos, SqlNode> mention) {
        SqlNode at(SqlParserPos position) {
            return mention.apply(position);
        }
    }

    /** The matches of a name in one of the lists that this class gives. */
    List<Visible> named(List<Visible> columns, String name) {
        return indexes.computeIfAbsent(columns, unused -> new NameIndex<>(columns, Visible::name))
                .matching(name);
    }

    /** What {@code *} gives, and what a bare name may mean. */
    List<Visible> of(ListScope scope) {
        if (scope instanceof SelectScope select) {
            SqlNode from = select.getNode().getFrom();
            return from == null ? List.of() : shown(from);
        }
        if (scope instanceof JoinScope && scope.getNode() instanceof SqlJoin join) {
            return of(join);
        }
        return validator.tables(scope).stream()
                .flatMap(source -> of(source).stream())
                .toList();
    }

    /** The right side of a semi or anti join is seen only by the join's condition. */
    static boolean hidesRight(SqlJoin join) {
        return join.getJoinType() == JoinType.LEFT_SEMI_JOIN || join.getJoinType() == JoinType.LEFT_ANTI_JOIN;
    }

    private List<Visible> shown(SqlNode from) {
        return from instanceof SqlJoin join && hidesRight(join) ? shown(join.getLeft()) : of(from);
    }

    private List<Visible> of(SqlNode from) {
        if (!(from instanceof SqlJoin join)) {
            return of(validator.source(from));
        }
        List<Visible> columns = known.get(join);
        if (columns == null) {
            columns = Stream.concat(shown(join.getLeft()).stream(), shown(join.getRight()).stream())
                    .toList();
            known.put(join, columns);
        }
        return columns;
    }

    List<Visible> of(SqlValidatorNamespace source) {
        List<Visible> columns = known.get(source);
        if (columns == null) {
            List<Field> fields = TypeFactory.columns(source.getRowType());
            columns = IntStream.range(0, fields.size())
                    .mapToObj(i -> new Visible(
                            fields.get(i).name(),
                            position -> Term.of(new Form.Column(source, i, fields.get(i)), position)))
                    .toList();
            known.put(source, columns);
        }
        return columns;
    }

    /** {@code _file} and {@code _row}, which only tables of files have. */
    List<Visible> hidden(SqlValidatorNamespace source) {
        Origin origin = validator.origin(source);
        if (!((origin instanceof Origin.Flat flat ? flat.main() : origin) instanceof Origin.Stored)) {
            return List.of();
        }
        return Stream.of(TableSource.FILE, TableSource.ROW)
                .map(field -> new Visible(field.name(), position -> {
                    List<Field> inUse = hiddenInUse.computeIfAbsent(source, unused -> new ArrayList<>());
                    if (!inUse.contains(field)) {
                        inUse.add(field);
                    }
                    return Term.of(
                            new Form.Column(source, source.getRowType().getFieldCount() + inUse.indexOf(field), field),
                            position);
                }))
                .toList();
    }

    List<Field> hiddenInUse(SqlValidatorNamespace source) {
        return hiddenInUse.getOrDefault(source, List.of());
    }

    /** Makes each pair of columns that USING or NATURAL joins into one, placed first, and gives the join's condition. */
    SqlNode merge(SqlJoin join) {
        List<Visible> left = new ArrayList<>(shown(join.getLeft()));
        List<Visible> right = new ArrayList<>(shown(join.getRight()));
        SqlParserPos position = join.getParserPosition();
        List<String> names = join.getCondition() instanceof SqlNodeList using
                ? List.copyOf(SqlIdentifier.simpleNames(using))
                : left.stream()
                        .map(Visible::name)
                        .filter(name ->
                                !Names.matching(right, name, Visible::name).isEmpty())
                        .toList();
        List<Visible> columns = new ArrayList<>();
        List<SqlNode> equalities = new ArrayList<>();
        for (String name : names) {
            Visible first = take(left, name, "left", position);
            Visible second = take(right, name, "right", position);
            equalities.add(Term.of(
                    new Form.Call(validator.functions().scalar("=")),
                    position,
                    first.at(position),
                    second.at(position)));
            columns.add(
                    switch (join.getJoinType()) {
                        case RIGHT -> second;
                        case FULL ->
                            new Visible(
                                    first.name(),
                                    place ->
                                            Term.of(Form.Construct.COALESCE, place, first.at(place), second.at(place)));
                        default -> first;
                    });
        }
        columns.addAll(left);
        columns.addAll(right);
        known.put(join, columns);
        return Term.of(Form.Construct.AND, position, equalities);
    }

    private static Visible take(List<Visible> columns, String name, String side, SqlParserPos position) {
        List<Visible> matches = Names.matching(columns, name, Visible::name);
        if (matches.size() != 1) {
            throw SourceText.error(
                    matches.isEmpty() ? ErrorCode.UNKNOWN_COLUMN : ErrorCode.INVALID_QUERY,
                    position,
                    "the " + side + " side of this join has "
                            + (matches.isEmpty() ? "no column " : "more than one column ") + name);
        }
        columns.remove(matches.get(0));
        return matches.get(0);
    }
}
