package dev.vaterite.cli;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.context.QueryContext;
import java.util.Locale;

/** Shows on a terminal how far a statement has read, once it has taken a while. */
final class ProgressBar implements AutoCloseable {
    private static final long DELAY_MILLIS = 700;
    private static final long PAUSE_MILLIS = 100;
    private static final int LONGEST_BAR = 40;
    private static final int LABEL_WIDTH = 18;

    private final Streams streams;
    private final QueryContext context;
    private final long started = System.nanoTime();
    private int drawn;
    private boolean closed;

    private ProgressBar(Streams streams, QueryContext context) {
        this.streams = streams;
        this.context = context;
    }

    static ProgressBar start(Streams streams, QueryContext context) {
        ProgressBar bar = new ProgressBar(streams, context);
        Thread thread = new Thread(bar::show, "vaterite-progress");
        thread.setDaemon(true);
        thread.start();
        return bar;
    }

    private void show() {
        if (pause(DELAY_MILLIS) && streams.errorsGoToTerminal()) {
            int length = Math.max(0, Math.min(LONGEST_BAR, streams.errorWidth() - LABEL_WIDTH));
            do {
                draw(length);
            } while (pause(PAUSE_MILLIS));
        }
    }

    /** Returns whether to go on. */
    @SuppressWarnings("WaitNotInLoop") // Waking early only draws early.
    private synchronized boolean pause(long millis) {
        try {
            if (!closed) {
                wait(millis);
            }
        } catch (InterruptedException e) {
            return false;
        }
        return !closed;
    }

    private synchronized void draw(int length) {
        if (closed) {
            return;
        }
        // Sorting, joining or writing may go on after the last split has been read.
        double share = Math.min(
                0.99,
                context.counted(Counter.SPLITS_DONE) / (double) Math.max(1, context.counted(Counter.SPLITS_PLANNED)));
        int filled = (int) (share * length);
        String line = String.format(
                Locale.ROOT,
                "%3d%% [%s%s] %.1f s",
                (int) (share * 100),
                "#".repeat(filled),
                "-".repeat(length - filled),
                (System.nanoTime() - started) / 1e9);
        drawn = line.length();
        streams.tell("\r" + line);
    }

    /** Wipes the bar, and the {@code ^C} that the terminal may have echoed after it. */
    synchronized void hide() {
        if (!closed && drawn > 0) {
            streams.tell("\r" + " ".repeat(drawn + 2) + "\r");
        }
        closed = true;
        notifyAll();
    }

    @Override
    public void close() {
        hide();
    }
}
