package dev.vaterite.runtime.file;

import dev.vaterite.runtime.context.Parallel;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.format.FileFormat;
import dev.vaterite.runtime.format.Portion;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.plan.ColumnSummary;
import dev.vaterite.runtime.plan.Outline;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.ScanRequest;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.type.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;

/**
 * Some files, as they were when the table was looked up.
 *
 * @param groups the files, gathered by their columns so that a request is translated once for each group
 */
record FileTable(String name, List<Field> columns, long estimatedRows, Map<Layout, List<FoundFile>> groups)
        implements TableSource {
    static FileTable of(String name, List<FoundFile> files, QueryContext context) {
        List<FileFormat.Description> descriptions = Parallel.map(
                context,
                files.size(),
                i -> files.get(i).format().describe(files.get(i).file(), context));
        Partitions partitions = new Partitions(files);
        Map<Layout, List<FoundFile>> groups = new LinkedHashMap<>();
        double rows = 0;
        for (int i = 0; i < files.size(); i++) {
            Layout layout = Layout.of(descriptions.get(i).columns(), partitions.columns(files.get(i)));
            groups.computeIfAbsent(layout, unused -> new ArrayList<>()).add(files.get(i));
            rows += (double) descriptions.get(i).estimatedRows();
        }
        return new FileTable(
                name,
                UnionByName.unite(groups.keySet().stream().map(Layout::columns).toList()),
                (long) rows,
                groups);
    }

    @Override
    public Optional<ColumnSummary> summarize(ScanColumn column, QueryContext context) {
        if (!groups.keySet().stream()
                .allMatch(layout -> layout.columns().subList(0, layout.stored()).contains(column.column()))) {
            return Optional.empty();
        }
        Optional<ColumnSummary> whole = Optional.empty();
        for (FoundFile found : groups.values().stream().flatMap(List::stream).toList()) {
            Optional<ColumnSummary> part = found.format().summarize(found.file(), column, context);
            whole = whole.isEmpty() ? part : part.flatMap(whole.get()::union);
            if (whole.isEmpty()) {
                break;
            }
        }
        return whole;
    }

    @Override
    public List<Split> splits(ScanRequest request, QueryContext context) {
        Collection<Wanted> files = wanted(request, context);
        List<Supplier<List<Split>>> planners = new ArrayList<>();
        long total = files.stream().mapToLong(Wanted::bytes).sum();
        long before = 0;
        for (Wanted wanted : files) {
            FileFormat.Neighbours neighbours = new FileFormat.Neighbours(before, total - before - wanted.bytes());
            planners.add(() -> wanted.scan().splits(wanted.file(), neighbours));
            before += wanted.bytes();
        }
        return Parallel.map(context, planners.size(), i -> planners.get(i).get()).stream()
                .flatMap(List::stream)
                .toList();
    }

    private record Wanted(GroupScan scan, int file, Layout layout, FoundFile found) {
        long bytes() {
            // An empty file counts, since reading it may be an error.
            return Math.max(1, found.file().size());
        }
    }

    /** The files that may have rows for a request, in order. */
    private Collection<Wanted> wanted(ScanRequest request, QueryContext context) {
        SortedMap<String, Wanted> byName = new TreeMap<>();
        groups.forEach((layout, files) -> {
            GroupScan scan = new GroupScan(columns, layout, files, request, context);
            scan.filesThatMayMatch()
                    .forEach(file ->
                            byName.put(files.get(file).name(), new Wanted(scan, file, layout, files.get(file))));
        });
        return byName.values();
    }

    /** The files are laid end to end, and cut at even distances. */
    @Override
    public List<TableSource> divide(ScanRequest request, LongUnaryOperator bytesEach, QueryContext context) {
        Collection<Wanted> files = wanted(request, context);
        long each =
                bytesEach.applyAsLong(files.stream().mapToLong(Wanted::bytes).sum());
        List<Map<Layout, List<FoundFile>>> parts = new ArrayList<>();
        long room = 0;
        for (Wanted wanted : files) {
            FoundFile whole = wanted.found();
            for (long from = 0; from < wanted.bytes(); ) {
                if (room == 0) {
                    parts.add(new LinkedHashMap<>());
                    room = each;
                }
                long taken = Math.min(room, wanted.bytes() - from);
                parts.get(parts.size() - 1)
                        .computeIfAbsent(wanted.layout(), unused -> new ArrayList<>())
                        .add(new FoundFile(
                                whole.name(), whole.file(), whole.format(), new Portion(from, from + taken)));
                from += taken;
                room -= taken;
            }
        }
        return parts.stream()
                .<TableSource>map(part -> new FileTable(name, columns, estimatedRows / parts.size(), part))
                .toList();
    }

    @Override
    public List<TableSource> files() {
        SortedMap<String, TableSource> byName = new TreeMap<>();
        groups.forEach((layout, files) -> files.forEach(file ->
                byName.put(file.name(), new FileTable(file.name(), columns, 0, Map.of(layout, List.of(file))))));
        return List.copyOf(byName.values());
    }

    @Override
    public Outline outline(Field column, QueryContext context) {
        List<FoundFile> files = groups.values().stream().flatMap(List::stream).toList();
        return files.size() == 1 && groups.keySet().iterator().next().columns().contains(column)
                ? files.get(0).format().outline(files.get(0).file(), column, context)
                : new Outline.Unknown();
    }

    @Override
    public String toString() {
        int files = groups.values().stream().mapToInt(List::size).sum();
        return files == 1 ? name : name + " (" + files + " files)";
    }
}
