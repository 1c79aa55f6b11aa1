package dev.vaterite.runtime.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.expression.RowFilter;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.ScanRequest;
import dev.vaterite.runtime.plan.Shape;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VariantPath;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A confined folder in which a test writes files and scans them. */
public abstract class Tables {
    protected final QueryContext context = new QueryContext(Settings.defaults().withThreads(3));
    protected Path root;
    protected DataFolder folder;

    @BeforeEach
    final void openFolder(@TempDir Path parent) throws IOException {
        folder = DataFolder.confinedTo(Files.createDirectory(parent.resolve("inside")));
        root = folder.root();
    }

    @AfterEach
    final void closeContext() {
        context.close();
    }

    protected final Path write(String name, String text) throws IOException {
        return write(name, text.getBytes(StandardCharsets.UTF_8));
    }

    protected final Path write(String name, byte[] bytes) throws IOException {
        Path file = root.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.write(file, bytes);
    }

    protected final TableSource at(String pathOrGlob) {
        return folder.tableAt(pathOrGlob, context);
    }

    /** Each row's values, joined by bars. A column is a name, then any {@code /member}, then any {@code $.path}. */
    protected final List<String> select(TableSource table, String... columns) {
        return select(table, new ScanRequest(columns(table, columns), List.of()));
    }

    protected final List<String> select(TableSource table, ScanRequest request) {
        return rows(table, request).stream()
                .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining("|")))
                .toList();
    }

    /** The rows whose first column, as text or cast to the value's type, equals a value. */
    protected final List<String> selectWhere(TableSource table, Expr.Literal value, String... names) {
        List<ScanColumn> columns = columns(table, names);
        Expr first = Exprs.cast(new Expr.Column(0, columns.get(0).type()), value.type());
        return select(
                table,
                new ScanRequest(columns, List.of(Exprs.call(Functions.BUILTIN.scalar("="), List.of(first, value)))));
    }

    protected final List<List<Object>> rows(TableSource table, ScanRequest request) {
        List<List<Object>> rows = new ArrayList<>();
        Pipeline scan = new Pipeline(table.splits(request, context))
                .through(cursor -> cursor.map(new RowFilter(request.filters(), context)));
        Pipeline.drain(scan.stream(context), context, batch -> {
            for (int i = 0; i < batch.size(); i++) {
                int row = i;
                rows.add(Arrays.stream(batch.columns())
                        .map(column -> JavaValues.get(column, row))
                        .toList());
            }
        });
        return rows;
    }

    protected static List<ScanColumn> columns(TableSource table, String... columns) {
        return Arrays.stream(columns)
                .map(text -> {
                    int dollar = text.contains("$") ? text.indexOf('$') : text.length();
                    List<String> names = List.of(text.substring(0, dollar).split("/", -1));
                    Field field = Stream.concat(table.columns().stream(), Stream.of(TableSource.FILE, TableSource.ROW))
                            .filter(column -> column.name().equals(names.get(0)))
                            .findFirst()
                            .orElseThrow();
                    VariantPath path =
                            dollar < text.length() ? VariantPath.parse(text.substring(dollar)) : VariantPath.ROOT;
                    return new ScanColumn(field, List.copyOf(names.subList(1, names.size())), path, Shape.WHOLE);
                })
                .toList();
    }

    protected static void assertFails(ThrowingCallable action, ErrorCode code, String... words) {
        assertThatThrownBy(action).isInstanceOfSatisfying(VateriteException.class, error -> {
            assertThat(error.getMessage()).contains(words);
            assertThat(error.code()).as(error.getMessage()).isEqualTo(code);
        });
    }
}
