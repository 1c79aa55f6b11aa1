package dev.vaterite.runtime.file;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.expression.RowFilter;
import dev.vaterite.runtime.format.FileFormat;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.ScanRequest;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.PathLookup;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.VariantPath;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Translates a request of a table into requests of those of its files that share a layout, and their batches back. */
final class GroupScan {
    private final List<Field> tableColumns;
    private final Layout layout;
    private final List<FoundFile> files;
    private final QueryContext context;
    private final List<ScanColumn> reads = new ArrayList<>();
    private final IdentityHashMap<List<Field>, IdentityHashMap<List<Field>, ToIntFunction<String>>> finders =
            new IdentityHashMap<>();
    private final List<Output> outputs;
    private final List<Expr> fileFilters = new ArrayList<>();
    private final List<Expr> rowFilters = new ArrayList<>();

    /** Where one of the requested columns comes from. */
    private sealed interface Output {}

    /** The same throughout a file: a partition value, the file's name, or NULL for what the file lacks. */
    private record PerFile(Vector values) implements Output {}

    /** One of {@code reads}, widened to the table's type, and then a path that could not be followed before that. */
    private record Read(int index, DataType own, DataType united, VariantPath path) implements Output {}

    GroupScan(
            List<Field> tableColumns, Layout layout, List<FoundFile> files, ScanRequest request, QueryContext context) {
        this.tableColumns = tableColumns;
        this.layout = layout;
        this.files = files;
        this.context = context;
        this.outputs = request.columns().stream().map(this::translate).toList();
        for (Expr filter : request.filters().stream()
                .flatMap(each -> Exprs.conjuncts(each).stream())
                .toList()) {
            List<Output> used = filter.columns().stream().mapToObj(outputs::get).toList();
            if (filter.isVolatile() || used.stream().anyMatch(GroupScan::hasNoCast)) {
                continue;
            }
            (used.stream().allMatch(PerFile.class::isInstance) ? fileFilters : rowFilters).add(filter);
        }
    }

    /** The positions of the files that their names, folders and missing columns do not rule out. */
    IntStream filesThatMayMatch() {
        Selection kept = Selection.all(files.size());
        for (Expr filter : fileFilters) {
            Batch candidates = Batch.lazy(
                    files.size(),
                    outputs.size(),
                    (column, rows) -> ((PerFile) outputs.get(column)).values().gather(rows));
            try {
                kept = kept.then(new RowFilter(List.of(filter), context).select(candidates.narrow(kept)));
            } catch (VateriteException e) {
                // The scan evaluates the filter again, and fails only if a row that nothing excludes reaches it.
                context.checkCancelled();
            }
        }
        context.count(Counter.FILES_SKIPPED, files.size() - kept.count());
        return Arrays.stream(kept.positions(), 0, kept.count());
    }

    List<Split> splits(int file, FileFormat.Neighbours neighbours) {
        List<Expr> filters = rowFilters.stream()
                .map(filter ->
                        filter.rewrite(node -> node instanceof Expr.Column column ? overReads(column, file) : node))
                .toList();
        FoundFile found = files.get(file);
        List<Split> splits = found.splits(new ScanRequest(List.copyOf(reads), filters), neighbours, context);
        boolean asRead = outputs.stream()
                .allMatch(output -> output instanceof Read read && read.own().equals(read.united()));
        return asRead
                ? splits
                : new Pipeline(splits)
                        .through(cursor -> toTableColumns(cursor, file))
                        .splits();
    }

    private Output translate(ScanColumn wanted) {
        Field column = wanted.column();
        int index = find(column.name(), layout.columns(), tableColumns);
        if (index >= layout.stored()) {
            Field key = layout.columns().get(index);
            Vector values = perFile(key.type(), file -> Partitions.value(file, key));
            return new PerFile(conversion(key.type(), column.type(), wanted.path())
                    .apply(values)
                    .flat());
        }
        if (index >= 0) {
            return read(wanted, layout.columns().get(index));
        }
        if (tableColumns.contains(column)) {
            return absent(wanted);
        }
        return column.equals(TableSource.FILE)
                ? new PerFile(perFile(column.type(), FoundFile::name))
                : read(wanted, TableSource.ROW);
    }

    private Output read(ScanColumn wanted, Field stored) {
        DataType own = stored.type();
        DataType united = wanted.column().type();
        List<String> members = new ArrayList<>();
        for (String name : wanted.members()) {
            int member = own.is(Kind.ROW) ? find(name, own.fields(), united.fields()) : -1;
            if (member < 0) {
                return absent(wanted);
            }
            members.add(own.fields().get(member).name());
            own = own.fields().get(member).type();
            united = united.fields()
                    .get(find(name, united.fields(), united.fields()))
                    .type();
        }
        boolean pushed = own.equals(united);
        ScanColumn part = pushed ? wanted : ScanColumn.whole(stored);
        reads.add(new ScanColumn(stored, List.copyOf(members), part.path(), part.shape()));
        return new Read(reads.size() - 1, own, united, pushed ? VariantPath.ROOT : wanted.path());
    }

    private int find(String name, List<Field> own, List<Field> united) {
        return finders.computeIfAbsent(own, unused -> new IdentityHashMap<>())
                .computeIfAbsent(united, unused -> UnionByName.finder(own, united))
                .applyAsInt(name);
    }

    private Output absent(ScanColumn wanted) {
        return new PerFile(perFile(wanted.type(), file -> null));
    }

    private Vector perFile(DataType type, Function<FoundFile, @Nullable Object> value) {
        return JavaValues.toVector(type, files.stream().map(value).toList());
    }

    /** SQL casts rows by position, so no expression describes their widening by name. */
    private static boolean hasNoCast(Output output) {
        return output instanceof Read read
                && read.united().kind().isNested()
                && !read.own().equals(read.united());
    }

    private Expr overReads(Expr.Column column, int file) {
        Output output = outputs.get(column.index());
        if (output instanceof Read read) {
            return Exprs.lookup(Exprs.cast(new Expr.Column(read.index(), read.own()), read.united()), read.path());
        }
        return new Expr.Literal(JavaValues.get(((PerFile) output).values(), file), column.type());
    }

    private UnaryOperator<Vector> conversion(DataType own, DataType united, VariantPath path) {
        UnaryOperator<Vector> widening = UnionByName.widening(own, united, context);
        PathLookup lookup = new PathLookup(path);
        return vector -> lookup.apply(widening.apply(vector));
    }

    private BatchCursor toTableColumns(BatchCursor cursor, int file) {
        List<BiFunction<Batch, Selection, Vector>> loaders =
                outputs.stream().map(output -> loader(output, file)).toList();
        return cursor.map(batch -> Batch.lazy(
                batch.size(),
                loaders.size(),
                (column, rows) -> loaders.get(column).apply(batch, rows)));
    }

    private BiFunction<Batch, Selection, Vector> loader(Output output, int file) {
        if (output instanceof Read read) {
            UnaryOperator<Vector> conversion = conversion(read.own(), read.united(), read.path());
            return (batch, rows) -> conversion.apply(batch.take(read.index(), rows));
        }
        Vector value = ((PerFile) output).values().slice(file, 1).copy();
        return (batch, rows) -> new ConstantVector(value, rows.count());
    }
}
