package dev.vaterite.sql;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.optimizer.Optimizer;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.sql.catalog.Schema;
import dev.vaterite.sql.catalog.Snapshot;
import dev.vaterite.sql.catalog.TableAddress;
import dev.vaterite.sql.parser.SqlText;
import dev.vaterite.sql.parser.Statement;
import dev.vaterite.sql.result.ParameterValues;
import dev.vaterite.sql.translate.Translation;
import dev.vaterite.sql.validate.ValidatedQuery;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.lang.ref.SoftReference;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A statement that can run any number of times, from any thread. Each run sees the files as they are then. It is parsed
 * and validated again only when a table's columns or a view's text have changed.
 */
public final class PreparedSql {
    private final Session session;
    private final Schema schema;
    private final String sql;
    private volatile Compiled compiled;

    /** Soft, since a plan lists every file of its tables. */
    private volatile SoftReference<Planned> lastPlanned = new SoftReference<>(null);

    /** {@code columns} are empty for a statement that gives a count. */
    private record Compiled(
            Statement statement,
            @Nullable ValidatedQuery query,
            Map<TableAddress, Object> signatures,
            List<Field> columns,
            List<DataType> parameterTypes) {}

    /** A plan, which holds for as long as the files, parameters and time zone are those it was made for. */
    private record Planned(List<Object> premises, Plan plan, List<Field> columns) {}

    PreparedSql(Session session, Schema schema, String sql, QueryContext context) {
        this.schema = schema;
        this.session = session;
        this.sql = sql;
        this.compiled = Failures.guard(context, () -> compile(context));
    }

    /** Whether it gives rows, not a count. */
    public boolean isQuery() {
        return !columns().isEmpty();
    }

    /** The result's columns. A column that is computed from a parameter may take another type from its value. */
    public List<Field> columns() {
        return compiled.columns();
    }

    /** The type that its place suggests for each {@code ?}, or NULL where it suggests none. */
    public List<DataType> parameterTypes() {
        return compiled.parameterTypes();
    }

    /** A parameter counts as if its value had been written in the statement, but a string is read as the suggested type. */
    public Outcome execute(List<Expr.Literal> parameters, QueryContext context) {
        return Failures.guard(context, () -> {
            try (Snapshot snapshot = session.snapshot(context)) {
                Compiled current = current(snapshot);
                List<Expr> values = values(parameters, current.parameterTypes());
                Execution execution = new Execution(session, context);
                ValidatedQuery query = current.query();
                if (query == null) {
                    // Checking a new view rewrites its tree, so each run takes a fresh one.
                    return execution.run(SqlText.parse(sql, session.functions()).statement());
                }
                Planned planned = plan(query, snapshot, values);
                return execution.run(current.statement(), planned.plan(), planned.columns());
            }
        });
    }

    /** The optimised plan of a query without parameters, for the files as they are now; none for another statement. */
    public Optional<Plan> plan(QueryContext context) {
        return Failures.guard(context, () -> {
            try (Snapshot snapshot = session.snapshot(context)) {
                Compiled current = current(snapshot);
                List<Expr> values = values(List.of(), current.parameterTypes());
                return Optional.ofNullable(current.query())
                        .filter(query -> current.statement() instanceof Statement.Query)
                        .map(query -> plan(query, snapshot, values).plan());
            }
        });
    }

    private Planned plan(ValidatedQuery query, Snapshot snapshot, List<Expr> values) {
        List<Object> premises = List.of(
                query, snapshot.definitions(), values, snapshot.context().zone());
        Planned planned = lastPlanned.get();
        if (planned == null || !planned.premises().equals(premises)) {
            Plan plan = Optimizer.optimize(
                    Translation.plan(query, snapshot, session.functions(), values), snapshot.context());
            planned = new Planned(premises, plan, named(query, plan));
            lastPlanned = new SoftReference<>(planned);
        }
        return planned;
    }

    void refresh(QueryContext context) {
        try (Snapshot snapshot = session.snapshot(context)) {
            Failures.guard(context, () -> current(snapshot));
        }
    }

    private Compiled current(Snapshot snapshot) {
        Compiled current = compiled;
        if (!snapshot.matches(current.signatures())) {
            current = compile(snapshot);
            compiled = current;
        }
        return current;
    }

    private Compiled compile(QueryContext context) {
        try (Snapshot snapshot = session.snapshot(context)) {
            return compile(snapshot);
        }
    }

    private Compiled compile(Snapshot snapshot) {
        SqlText.Parsed parsed = SqlText.parse(sql, session.functions());
        Statement statement = parsed.statement();
        if (!(statement instanceof Statement.WithQuery holder)) {
            return new Compiled(statement, null, Map.of(), Execution.columns(statement, List.of()), List.of());
        }
        ValidatedQuery query = new ValidatedQuery(holder.query(), schema, snapshot, session.functions());
        List<Expr> unbound = IntStream.range(0, parsed.parameterCount())
                .<Expr>mapToObj(i -> new Expr.Parameter(i, query.parameterType(i)))
                .toList();
        Plan plan = Translation.plan(query, snapshot, session.functions(), unbound);
        return new Compiled(
                statement,
                query,
                snapshot.signatures(),
                Execution.columns(statement, named(query, plan)),
                Exprs.types(unbound));
    }

    static List<Field> named(ValidatedQuery query, Plan plan) {
        List<Field> columns = query.columns();
        List<DataType> types = plan.types();
        return IntStream.range(0, types.size())
                .mapToObj(i -> new Field(columns.get(i).name(), types.get(i)))
                .toList();
    }

    private static List<Expr> values(List<Expr.Literal> parameters, List<DataType> suggested) {
        if (parameters.size() != suggested.size()) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT,
                    "the statement has " + suggested.size() + " parameters, but was given " + parameters.size());
        }
        return IntStream.range(0, parameters.size())
                .mapToObj(i -> ParameterValues.inPlace(parameters.get(i), suggested.get(i)))
                .toList();
    }
}
