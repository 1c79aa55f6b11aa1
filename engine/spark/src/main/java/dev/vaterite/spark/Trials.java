package dev.vaterite.spark;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.operator.Tolerance;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds the {@linkplain Tolerance trials} of one statement's casts. A trial is a query over whole tables, which no task
 * should carry or run. So a task that needs one stops; the driver runs the trial as jobs, and sends the task again with
 * the verdict. Thread-safe.
 */
final class Trials {
    private final Jobs jobs;
    private final IdentityHashMap<Tolerance.Trial, Hearing> byTrial = new IdentityHashMap<>();
    private final List<Hearing> hearings = new CopyOnWriteArrayList<>();

    /** Stops a task. It is no error, and never leaves this package. */
    static final class Summons extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final int hearing;

        Summons(int hearing) {
            super(null, null, false, false);
            this.hearing = hearing;
        }
    }

    Trials(Jobs jobs) {
        this.jobs = jobs;
    }

    /** The same plan, with its trials held here. */
    Plan adopt(Plan plan) {
        return Tolerance.mapTrials(plan, this::hearingOf);
    }

    private synchronized Hearing hearingOf(Tolerance.Trial trial) {
        return byTrial.computeIfAbsent(trial, same -> {
            Hearing hearing = new Hearing(hearings.size(), same);
            hearings.add(hearing);
            return hearing;
        });
    }

    /** Repeats an attempt until no task of it asks for a trial. */
    <T> T satisfying(Supplier<T> attempt) {
        BitSet heard = new BitSet();
        while (true) {
            try {
                return attempt.get();
            } catch (Summons summons) {
                if (heard.get(summons.hearing)) {
                    throw new VateriteException(
                            ErrorCode.SPARK_FAILED, "a task that ran again met other rows; run the query again");
                }
                heard.set(summons.hearing);
                hearings.get(summons.hearing).hold();
            }
        }
    }

    /** For tasks that cannot be sent again. */
    static void holdAll(List<Plan> tasks) {
        tasks.forEach(task -> Tolerance.mapTrials(task, trial -> ((Hearing) trial).hold()));
    }

    @SuppressWarnings("serial") // A task gets only the verdict, or the number.
    private final class Hearing implements Tolerance.Trial {
        private final int number;
        private final Tolerance.Trial trial;
        private volatile @Nullable Verdict verdict;

        Hearing(int number, Tolerance.Trial trial) {
            this.number = number;
            this.trial = trial;
        }

        synchronized Verdict hold() {
            Verdict reached = verdict;
            if (reached == null) {
                try {
                    trial.run(query -> Gathered.fetch(Cutter.tasks(query, jobs), jobs), jobs.context());
                    reached = new Verdict(null);
                } catch (VateriteException e) {
                    reached = new Verdict(Failure.of(e, jobs.context()));
                }
                verdict = reached;
            }
            return reached;
        }

        @Override
        public void run(Function<Plan, Pipeline> runner, QueryContext context) {
            hold().run(runner, context);
        }

        private Object writeReplace() {
            Verdict reached = verdict;
            return reached == null ? new Verdict(new Failure.Unheard(number)) : reached;
        }
    }

    private record Verdict(@Nullable Failure failure) implements Tolerance.Trial {
        @Override
        public void run(Function<Plan, Pipeline> runner, QueryContext context) {
            Failure.raise(failure);
        }
    }
}
