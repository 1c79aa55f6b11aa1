package dev.vaterite.sql;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.file.DataFolder;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.Variant;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** A session over a folder, whose answers are lines of text. */
final class Database implements AutoCloseable {
    final Session session;

    Database(Path folder) {
        this(new Session(DataFolder.confinedTo(folder), Settings.defaults(), false));
    }

    Database(Session session) {
        this.session = session;
    }

    PreparedSql prepare(String sql) {
        try (QueryContext context = new QueryContext(session.settings())) {
            return session.prepare(sql, context);
        }
    }

    /** Each row, with its values between bars; nothing for a statement that gives a count. */
    List<String> rows(String sql, Expr.Literal... parameters) {
        return rows(prepare(sql), parameters);
    }

    List<String> rows(PreparedSql statement, Expr.Literal... parameters) {
        List<String> lines = new ArrayList<>();
        try (QueryContext context = new QueryContext(session.settings())) {
            if (statement.execute(List.of(parameters), context) instanceof Outcome.Rows rows) {
                Pipeline.drain(rows.cursor(), context, batch -> {
                    List<List<Object>> columns = Arrays.stream(batch.columns())
                            .map(column -> texts(column, context))
                            .toList();
                    for (int row = 0; row < batch.size(); row++) {
                        int index = row;
                        lines.add(columns.stream()
                                .map(column -> Objects.toString(column.get(index), "NULL"))
                                .collect(Collectors.joining(" | ")));
                    }
                });
            }
        }
        return lines;
    }

    private static List<Object> texts(Vector column, QueryContext context) {
        return column.type().is(Kind.VARIANT)
                ? JavaValues.toList(column).stream()
                        .map(value -> value == null ? null : (Object) ((Variant) value).toJson())
                        .toList()
                : JavaValues.toList(Casts.cast(column, DataType.VARCHAR, context));
    }

    @Override
    public void close() {
        session.close();
    }
}
