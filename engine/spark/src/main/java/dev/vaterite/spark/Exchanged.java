package dev.vaterite.spark;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.ScanRequest;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.BatchCursor;
import java.util.List;
import java.util.stream.Stream;

/** A leaf of a task's plan whose rows other tasks have made. To the operators above, it is a table like any other. */
interface Exchanged extends TableSource {
    List<DataType> types();

    BatchCursor open(QueryContext context);

    default Plan scan() {
        return Plan.Scan.of(this, columns());
    }

    @Override
    default List<Field> columns() {
        return types().stream().map(type -> new Field("", type)).toList();
    }

    @Override
    default long estimatedRows() {
        return 0;
    }

    @Override
    default List<Split> splits(ScanRequest request, QueryContext context) {
        return List.of(() -> open(context));
    }

    /** One that the driver reads as it is, and that is replaced before a task gets it. */
    interface OnDriver extends Exchanged {
        Exchanged forTasks(Jobs jobs);
    }

    /** What a plan's scans read. */
    static Stream<TableSource> sources(Plan plan) {
        return plan instanceof Plan.Scan scan
                ? Stream.of(scan.source())
                : plan.inputs().stream().flatMap(Exchanged::sources);
    }

    /** Whether some tasks are really one plan that reads no file and no shuffle, which the driver may run itself. */
    static boolean suitDriver(List<Plan> tasks) {
        return tasks.size() == 1 && sources(tasks.get(0)).allMatch(OnDriver.class::isInstance);
    }
}
