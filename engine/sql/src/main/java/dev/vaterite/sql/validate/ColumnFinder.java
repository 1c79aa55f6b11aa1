package dev.vaterite.sql.validate;

import dev.vaterite.runtime.type.Kind;
import dev.vaterite.sql.catalog.Names;
import dev.vaterite.sql.catalog.NearNames;
import dev.vaterite.sql.parser.Form;
import dev.vaterite.sql.parser.SourceText;
import dev.vaterite.sql.parser.Term;
import dev.vaterite.sql.validate.VisibleColumns.Visible;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.DelegatingScope;
import org.apache.calcite.sql.validate.ListScope;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/** Finds what a name means in a scope and in the scopes around it. Parts beyond the column are keys. */
final class ColumnFinder {
    private static final Set<String> WITHOUT_BRACKETS =
            Set.of("current_date", "current_time", "current_timestamp", "localtime", "localtimestamp");
    private static final int MAX_LISTED = 12;

    private final Validator validator;
    private final VisibleColumns visible;

    /** Innermost first. */
    private final List<ListScope> scopes = new ArrayList<>();

    ColumnFinder(Validator validator, SqlValidatorScope innermost) {
        this.validator = validator;
        this.visible = validator.visible();
        for (SqlValidatorScope scope = innermost; scope instanceof DelegatingScope inner; scope = inner.getParent()) {
            if (scope instanceof ListScope list) {
                scopes.add(list);
            }
        }
    }

    /** The name's meaning among the query's own tables, or null. */
    @Nullable
    SqlNode findLocal(SqlIdentifier name) {
        return find(name, scopes.subList(0, Math.min(1, scopes.size())));
    }

    @Nullable
    SqlNode findAnywhere(SqlIdentifier name) {
        return find(name, scopes);
    }

    SqlNode require(SqlIdentifier name) {
        SqlNode found = findAnywhere(name);
        if (found != null) {
            return found;
        }
        String first = name.names.get(0);
        if (name.isSimple() && WITHOUT_BRACKETS.contains(first.toLowerCase(Locale.ROOT))) {
            return Term.of(new Form.Call(validator.functions().scalar(first)), name.getParserPosition());
        }
        for (ListScope scope : scopes) {
            for (int part = 0; part < Math.min(2, name.names.size() - 1); part++) {
                SqlValidatorNamespace table = table(scope, name, part);
                if (table != null) {
                    throw unknown(name, name.names.get(part + 1), visible.of(table), List.of());
                }
            }
        }
        throw unknown(
                name,
                first,
                scopes.stream().flatMap(scope -> visible.of(scope).stream()).toList(),
                name.isSimple()
                        ? List.of()
                        : scopes.stream()
                                .flatMap(scope -> validator.aliases(scope).stream())
                                .toList());
    }

    /** What {@code *} or {@code table.*} stands for. */
    List<Visible> star(SqlIdentifier star) {
        if (star.names.size() == 1) {
            if (scopes.get(0).getChildren().isEmpty()) {
                throw SourceText.error(ErrorCode.INVALID_QUERY, star, "SELECT * needs FROM");
            }
            return visible.of(scopes.get(0));
        }
        for (ListScope scope : scopes) {
            SqlValidatorNamespace table = table(scope, star, star.names.size() - 2);
            if (table != null) {
                return visible.of(table);
            }
        }
        String prefix = String.join(".", star.names.subList(0, star.names.size() - 1));
        throw SourceText.error(
                ErrorCode.UNKNOWN_TABLE,
                star,
                "there is no table " + prefix + " in FROM"
                        + NearNames.suggest(prefix, validator.aliases(scopes.get(0))));
    }

    private @Nullable SqlNode find(SqlIdentifier name, List<ListScope> within) {
        for (ListScope scope : within) {
            for (int part = 0; part < Math.min(2, name.names.size() - 1); part++) {
                SqlValidatorNamespace table = table(scope, name, part);
                SqlNode found = table == null ? null : column(name, part + 1, visible.of(table), List.of(table));
                if (found != null) {
                    return found;
                }
            }
            SqlNode found = column(name, 0, visible.of(scope), validator.tables(scope));
            if (found != null) {
                return found;
            }
            // As in PostgreSQL, the alias of a function that gives one column names that column too.
            SqlValidatorNamespace table = table(scope, name, 0);
            if (table != null
                    && table.getNode() instanceof SqlCall call
                    && call.getKind() == SqlKind.OTHER_FUNCTION
                    && Term.formOf(call.operand(0)) instanceof Form.Rows
                    && visible.of(table).size() == 1) {
                return keys(visible.of(table).get(0).at(name.getParserPosition()), name, 1);
            }
        }
        return null;
    }

    /** The table that one part of a name names, if nothing but its schema comes before that part. */
    private @Nullable SqlValidatorNamespace table(ListScope scope, SqlIdentifier name, int part) {
        List<String> aliases = validator.aliases(scope);
        for (int i = 0; i < aliases.size(); i++) {
            if (name.names.get(part).equalsIgnoreCase(aliases.get(i))) {
                SqlValidatorNamespace source = validator.tables(scope).get(i);
                if (part == 0
                        || part == 1
                                && source.getTable() != null
                                && source.getTable().getQualifiedName().get(0).equalsIgnoreCase(name.names.get(0))) {
                    return source;
                }
            }
        }
        return null;
    }

    private @Nullable SqlNode column(
            SqlIdentifier name, int part, List<Visible> columns, List<SqlValidatorNamespace> sources) {
        String column = name.names.get(part);
        List<Visible> matches = visible.named(columns, column);
        if (matches.isEmpty() && column.startsWith("_")) {
            matches = Names.matching(
                    sources.stream()
                            .flatMap(source -> visible.hidden(source).stream())
                            .toList(),
                    column,
                    Visible::name);
        }
        if (matches.size() > 1) {
            throw SourceText.error(
                    ErrorCode.INVALID_QUERY,
                    name,
                    "the column " + column + " is ambiguous"
                            + (sources.size() > 1 ? "; put its table's name before it" : ""));
        }
        return matches.isEmpty() ? null : keys(matches.get(0).at(name.getParserPosition()), name, part + 1);
    }

    /** Follows the parts of a name from this one on, as keys. */
    static SqlNode keys(SqlNode value, SqlIdentifier name, int from) {
        SqlNode result = value;
        for (String key : name.names.subList(from, name.names.size())) {
            result = Term.of(new Form.Key(key), name.getParserPosition(), result);
        }
        return result;
    }

    private static VateriteException unknown(
            SqlIdentifier name, String missing, List<Visible> columns, List<String> tables) {
        List<String> names = columns.stream().map(Visible::name).distinct().toList();
        String advice = NearNames.suggest(
                missing, Stream.concat(names.stream(), tables.stream()).toList());
        if (advice.isEmpty()
                && columns.size() == 1
                && Term.formOf(columns.get(0).at(SqlParserPos.ZERO)) instanceof Form.Column only
                && only.field().type().is(Kind.VARIANT)) {
            advice = "; did you mean " + names.get(0) + ":" + missing + "?";
        } else if (advice.isEmpty() && !names.isEmpty() && names.size() <= MAX_LISTED) {
            advice = "; the columns are " + String.join(", ", names);
        }
        return SourceText.error(
                ErrorCode.UNKNOWN_COLUMN,
                name,
                "there is no " + (tables.isEmpty() ? "column " : "table or column ") + missing + advice);
    }
}
