package dev.vaterite.runtime.survey;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.context.Parallel;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.RecentlyUsed;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.optimizer.Optimizer;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds what the VARIANT columns of tables and views hold, and remembers that until their files change. Thread-safe. */
final class Surveys {
    private static final long MOST_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 24, 256L << 20);

    /** About what a key keeps alive for each file and for each column. */
    private static final int KEY_BYTES = 512;

    /** How many files' trees are unfinished at once, for each thread. */
    private static final int FILES_AT_ONCE = 2;

    private final RecentlyUsed<FileKey, PathTree> files = new RecentlyUsed<>(MOST_BYTES);
    private final RecentlyUsed<PlanKey, FlatTable> tables = new RecentlyUsed<>(MOST_BYTES / 2);

    private record FileKey(TableSource file, Field column) {}

    /** A plan names the version of each of its files. */
    private record PlanKey(Plan plan, List<Field> columns, ZoneId zone) {}

    FlatTable flatten(Plan plan, List<Field> columns, QueryContext context) {
        PlanKey key = new PlanKey(plan, columns, context.zone());
        FlatTable table = tables.get(key);
        if (table == null) {
            table = new FlatColumns(columns, survey(plan, columns, context)).table();
            if (isRepeatable(plan)) {
                tables.put(
                        key, table, KEY_BYTES * (parts(plan) + table.columns().size()));
            }
        }
        return table;
    }

    /** Whether the same files are sure to give the same rows. */
    private static boolean isRepeatable(Plan plan) {
        return !(plan instanceof Plan.Scan scan && scan.source().files().isEmpty())
                && Plans.expressions(plan).stream()
                        .noneMatch(expression -> expression.contains(node -> node instanceof Expr.Call call
                                && call.function().volatility() != ScalarFunction.Volatility.IMMUTABLE))
                && plan.inputs().stream().allMatch(Surveys::isRepeatable);
    }

    private static long parts(Plan plan) {
        return plan instanceof Plan.Scan scan
                ? scan.source().files().size() + scan.source().columns().size()
                : 1 + plan.inputs().stream().mapToLong(Surveys::parts).sum();
    }

    /** A tree for each VARIANT column. */
    private List<PathTree> survey(Plan plan, List<Field> columns, QueryContext context) {
        List<Expr> variants = Exprs.columns(plan.types()).stream()
                .filter(column -> column.type().is(Kind.VARIANT))
                .toList();
        if (variants.isEmpty()) {
            return List.of();
        }
        if (plan instanceof Plan.Scan scan && plan.equals(Plan.Scan.of(scan.source(), columns))) {
            List<TableSource> all = scan.source().files();
            if (!all.isEmpty()) {
                return columns.stream()
                        .filter(column -> column.type().is(Kind.VARIANT))
                        .map(column -> surveyFiles(all, column, context))
                        .toList();
            }
        }
        // The statement will skip the same rows itself, and must not report them twice.
        long skipped = context.counted(Counter.BAD_ROWS_SKIPPED);
        List<PathTree> trees =
                Surveyor.survey(Optimizer.optimize(new Plan.Project(plan, variants), context), false, context);
        context.count(Counter.BAD_ROWS_SKIPPED, skipped - context.counted(Counter.BAD_ROWS_SKIPPED));
        return trees;
    }

    private PathTree surveyFiles(List<TableSource> all, Field column, QueryContext context) {
        PathTree whole = new PathTree(false);
        Map<FileKey, FileSurvey> pending = new LinkedHashMap<>();
        for (TableSource file : all) {
            context.checkCancelled();
            FileKey key = new FileKey(file, column);
            PathTree known = files.get(key);
            if (known != null) {
                whole.merge(known);
            } else {
                pending.put(key, new FileSurvey(file, column, context));
            }
            if (pending.size() == FILES_AT_ONCE * context.settings().threads()) {
                finish(pending, whole, context);
            }
        }
        finish(pending, whole, context);
        return whole.trim();
    }

    private void finish(Map<FileKey, FileSurvey> pending, PathTree whole, QueryContext context) {
        List<Runnable> tasks =
                pending.values().stream().flatMap(FileSurvey::tasks).toList();
        Parallel.run(
                context,
                tasks.size(),
                () -> tasks,
                (shared, index) -> shared.get(index).run());
        pending.forEach((key, survey) -> {
            PathTree tree = survey.result();
            files.put(
                    key,
                    tree,
                    tree.retainedBytes()
                            + KEY_BYTES * (1L + key.file().columns().size()));
            whole.merge(tree);
        });
        pending.clear();
    }
}
