package dev.vaterite.runtime.context;

/** Lets one thread's loop of tiny steps, such as a sort's comparisons, notice that its statement was stopped. */
public final class CancelCheck {
    private static final int STEPS_PER_CHECK = 1 << 14;

    private final QueryContext context;
    private int steps;

    public CancelCheck(QueryContext context) {
        this.context = context;
    }

    public void step() {
        if (++steps % STEPS_PER_CHECK == 0) {
            context.checkCancelled();
        }
    }
}
