package dev.vaterite.runtime.write;

import static dev.vaterite.runtime.write.CopyOptions.invalid;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.sort.Sorting;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.write.format.OutputFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Sends each row to a {@code key=value} folder. A stable sort by folder, which may spill, brings each one's rows
 * together: so there is one file for each partition, with full row groups, however many partitions there are.
 */
final class Partitioning {
    private final List<Field> columns;
    private final List<Integer> keys = new ArrayList<>();
    private final List<Integer> others;

    Partitioning(List<Field> columns, List<String> names) {
        this.columns = columns;
        for (String name : names) {
            int[] matches = IntStream.range(0, columns.size())
                    .filter(index -> columns.get(index).name().equalsIgnoreCase(name))
                    .toArray();
            if (matches.length != 1 || keys.contains(matches[0])) {
                throw invalid("PARTITION_BY must name each column once, and " + name + " is repeated or not among "
                        + columns.stream().map(Field::name).collect(Collectors.joining(", ")));
            }
            Field key = columns.get(matches[0]);
            if (key.type().kind().isNested() || key.type().is(Kind.VARBINARY) || name.isEmpty()) {
                throw invalid("PARTITION_BY cannot name a folder after " + key);
            }
            keys.add(matches[0]);
        }
        this.others = IntStream.range(0, columns.size())
                .filter(index -> !keys.contains(index))
                .boxed()
                .toList();
        if (others.isEmpty()) {
            throw invalid("PARTITION_BY leaves no column to write");
        }
    }

    /** The columns that the files hold. */
    List<Field> dataColumns() {
        return others.stream().map(columns::get).toList();
    }

    /** Prepared rows with their folder's path as one more column, ordered by that. */
    Pipeline sort(Pipeline rows, OutputFormat format, QueryContext context) {
        Pipeline labelled = rows.through(cursor -> {
            UnaryOperator<Batch> preparation = format.newPreparation();
            PartitionPaths paths =
                    new PartitionPaths(keys.stream().map(columns::get).toList(), context);
            return cursor.map(batch -> preparation
                    .apply(Batch.of(
                            batch.size(), others.stream().map(batch::column).toList()))
                    .beside(Batch.of(
                            batch.size(),
                            paths.of(keys.stream().map(batch::column).toList()))));
        });
        List<DataType> types = new ArrayList<>(format.preparedTypes());
        SortKey byPath = new SortKey(new Expr.Column(types.size(), DataType.VARCHAR), false, false);
        types.add(DataType.VARCHAR);
        return Sorting.run(
                new Plan.Sort(new Plan.Values(types, List.of()), List.of(byPath), Plan.UNLIMITED), labelled, context);
    }
}
