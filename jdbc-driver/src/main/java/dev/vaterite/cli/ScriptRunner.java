package dev.vaterite.cli;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.sql.Outcome;
import dev.vaterite.sql.Session;
import dev.vaterite.sql.parser.Scripts;
import dev.vaterite.sql.result.RowReader;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Runs statements one after another, and prints what they give. */
final class ScriptRunner {
    private static final long SECONDS_TO_CLEAN_UP = 5;

    private final Session session;
    private final Streams streams;
    private final ReentrantLock running = new ReentrantLock();
    private volatile @Nullable QueryContext current;
    private volatile boolean cancelled;

    ScriptRunner(Session session, Streams streams) {
        this.session = session;
        this.streams = streams;
    }

    /** Stops at the first statement that fails. */
    ExitStatus run(String script, Format format) {
        cancelled = false;
        int position = 0;
        for (String statement : Scripts.split(script)) {
            int start = script.indexOf(statement, position);
            position = start + statement.length();
            running.lock();
            try {
                execute(statement, format);
            } catch (VateriteException e) {
                if (e.code() == ErrorCode.CANCELLED) {
                    return ExitStatus.INTERRUPTED;
                }
                streams.tell(ErrorReport.of(e, script, start));
                return ExitStatus.FAILED;
            } finally {
                running.unlock();
            }
        }
        return ExitStatus.DONE;
    }

    /** May be called from any thread. */
    void cancel() {
        cancelled = true;
        QueryContext context = current;
        if (context != null) {
            context.cancel();
        }
    }

    /** Cancels, and gives the statement time to delete its spill files and half-written output. */
    void stop() {
        cancel();
        try {
            if (running.tryLock(SECONDS_TO_CLEAN_UP, TimeUnit.SECONDS)) {
                running.unlock();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void execute(String statement, Format format) {
        QueryContext context = new QueryContext(session.settings());
        current = context;
        if (cancelled) {
            context.cancel();
        }
        try (context;
                ProgressBar progress = ProgressBar.start(streams, context)) {
            context.checkCancelled();
            Outcome outcome = session.prepareToRun(statement, context).execute(List.of(), context);
            if (outcome instanceof Outcome.Rows rows) {
                print(rows, format, progress, context);
            } else if (outcome instanceof Outcome.Count count && count.rows() > 0 && format == Format.TABLE) {
                progress.hide();
                streams.print("(" + TablePrinter.rowCount(count.rows()) + " written)\n");
            }
        } catch (OutOfMemoryError e) {
            throw new VateriteException(
                    ErrorCode.OUT_OF_MEMORY, "Java's heap is full; raise it with -Xmx in VATERITE_JAVA_OPTIONS");
        }
        context.warnings().forEach(warning -> streams.tell("Warning: " + DisplayText.escape(warning) + "\n"));
    }

    private void print(Outcome.Rows result, Format format, ProgressBar progress, QueryContext context) {
        try (RowReader rows = new RowReader(result.columns(), result.cursor(), Long.MAX_VALUE, context)) {
            RowPrinter printer = format.printer(result.columns(), streams, context);
            Batch batch = rows.nextBatch();
            if (!streams.outputIsFile()) {
                progress.hide();
            }
            for (; batch != null; batch = rows.nextBatch()) {
                context.checkCancelled();
                printer.print(batch);
            }
            progress.hide();
            printer.finish();
        }
    }
}
