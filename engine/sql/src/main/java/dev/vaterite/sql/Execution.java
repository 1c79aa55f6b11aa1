package dev.vaterite.sql;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.file.DataFolder;
import dev.vaterite.runtime.function.SqlFunction;
import dev.vaterite.runtime.operator.Profile;
import dev.vaterite.runtime.optimizer.Explain;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.survey.Summary;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.write.CopyOptions;
import dev.vaterite.sql.parser.Statement;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of one statement. */
final class Execution {
    private static final Outcome DONE = new Outcome.Count(0);

    private final Session session;
    private final QueryContext context;

    Execution(Session session, QueryContext context) {
        this.session = session;
        this.context = context;
    }

    /** A statement's columns, given those of the query in it; none if it gives a count. */
    static List<Field> columns(Statement statement, List<Field> query) {
        if (statement instanceof Statement.Query) {
            return query;
        }
        if (statement instanceof Statement.Summarize) {
            return Summary.COLUMNS;
        }
        if (statement instanceof Statement.Explain) {
            return texts("plan");
        }
        if (statement instanceof Statement.Describe) {
            return texts("column_name", "column_type");
        }
        if (statement instanceof Statement.ShowTables) {
            return texts("name", "kind");
        }
        return statement instanceof Statement.ShowFunctions
                ? texts("name", "category", "usage", "description")
                : List.of();
    }

    private static List<Field> texts(String... names) {
        return Arrays.stream(names)
                .map(name -> new Field(name, DataType.VARCHAR))
                .toList();
    }

    /** Runs a statement around a query. */
    Outcome run(Statement statement, Plan plan, List<Field> columns) {
        if (statement instanceof Statement.Describe) {
            return table(
                    statement,
                    columns.stream()
                            .map(column -> List.of(column.name(), column.type().toString())));
        }
        if (statement instanceof Statement.Summarize) {
            Batch summary = Summary.of(plan, columns, context);
            return new Outcome.Rows(Summary.COLUMNS, new Result(BatchCursor.of(List.of(summary))));
        }
        if (statement instanceof Statement.Explain explain) {
            return table(
                    statement,
                    (explain.analyze() ? analyze(plan) : Explain.text(plan))
                            .lines()
                            .map(List::of));
        }
        if (statement instanceof Statement.Copy copy) {
            session.requireWritable("COPY");
            CopyOptions options = CopyOptions.parse(copy.options());
            DataFolder folder = session.catalog().folder();
            Path target = folder.resolve(copy.path());
            if (target.normalize().equals(folder.root())) {
                throw new VateriteException(
                        ErrorCode.ACCESS_DENIED,
                        "COPY cannot replace the connection's own folder; name a file or folder in it");
            }
            long rows = session.backend().copy(plan, columns, target, options, context);
            warnOfBadRows();
            return new Outcome.Count(rows);
        }
        return new Outcome.Rows(columns, new Result(session.backend().run(plan, context).stream(context)));
    }

    /** Runs a statement without a query. */
    Outcome run(Statement statement) {
        if (statement instanceof Statement.ShowTables) {
            return table(
                    statement,
                    session.tables().stream().map(table -> List.of(table.name(), table.view() ? "view" : "table")));
        }
        if (statement instanceof Statement.ShowFunctions) {
            return table(
                    statement,
                    session.functions().all().stream()
                            .map(SqlFunction::manual)
                            .flatMap(manual -> Stream.concat(Stream.of(manual.name()), manual.aliases().stream())
                                    .map(name ->
                                            List.of(name, manual.category(), manual.usage(), manual.description())))
                            .sorted(Comparator.comparing(row -> row.get(0))));
        }
        if (statement instanceof Statement.Set set) {
            session.set(set.name(), set.value());
        } else if (statement instanceof Statement.CreateView create) {
            new ViewStatements(session).create(create, context);
        } else {
            new ViewStatements(session).drop((Statement.DropView) statement);
        }
        return DONE;
    }

    private String analyze(Plan plan) {
        Profile profile = new Profile();
        long started = System.nanoTime();
        Pipeline.drain(session.backend().run(plan, context, profile).stream(context), context, Batch::columns);
        String totals = String.format(Locale.ROOT, "Total time=%.1fms", (System.nanoTime() - started) / 1e6);
        warnOfBadRows();
        return Explain.text(plan, profile::describe).stripTrailing() + "\n" + totals
                + Arrays.stream(Counter.values())
                        .filter(counter -> !counter.name().startsWith("SPLITS"))
                        .map(counter -> " " + counter.name().toLowerCase(Locale.ROOT) + "=" + context.counted(counter))
                        .collect(Collectors.joining());
    }

    private static Outcome table(Statement statement, Stream<List<String>> lines) {
        List<Field> columns = columns(statement, List.of());
        return new Outcome.Rows(columns, BatchCursor.of(List.of(JavaValues.toBatch(columns, lines.toList()))));
    }

    private void warnOfBadRows() {
        long skipped = context.counted(Counter.BAD_ROWS_SKIPPED);
        if (skipped > 0) {
            context.warn("skipped " + skipped + (skipped == 1 ? " bad JSON row" : " bad JSON rows"));
        }
    }

    /** A query's rows. Its warning is given once, when they end or are abandoned. */
    private final class Result implements BatchCursor {
        private final BatchCursor rows;
        private boolean ended;

        Result(BatchCursor rows) {
            this.rows = rows;
        }

        @Override
        public @Nullable Batch next() {
            Batch batch = Failures.<@Nullable Batch>guard(context, rows::next);
            if (batch == null) {
                end();
            }
            return batch;
        }

        @Override
        public void close() {
            rows.close();
            end();
        }

        private void end() {
            if (!ended) {
                ended = true;
                warnOfBadRows();
            }
        }
    }
}
