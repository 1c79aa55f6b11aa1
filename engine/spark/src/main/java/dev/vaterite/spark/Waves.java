package dev.vaterite.spark;

import dev.vaterite.runtime.plan.Plan;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/** The pages of some tasks, in order. A job runs a wave of tasks, and only one wave runs ahead of the reader's. */
final class Waves implements Iterator<Page>, AutoCloseable {
    private final List<Plan> tasks;
    private final long pageBytes;
    private final Jobs jobs;
    private final int rerunsBefore;
    private final Deque<Wave> running = new ArrayDeque<>();
    private int taken;

    private record Wave(int from, int to, Job job) {}

    Waves(List<Plan> tasks, long pageBytes, Jobs jobs) {
        this.tasks = jobs.prepare(tasks);
        this.pageBytes = pageBytes;
        this.jobs = jobs;
        this.rerunsBefore = jobs.unsafeReruns();
    }

    /** How many pages have been read. */
    int taken() {
        return taken;
    }

    @Override
    public boolean hasNext() {
        return taken < tasks.size();
    }

    @Override
    public Page next() {
        Page page = jobs.trials().satisfying(this::fetch);
        jobs.requireReruns(rerunsBefore);
        jobs.count(tasks.get(taken), page.counts());
        if (++taken == running.element().to) {
            running.remove();
        }
        return page;
    }

    private Page fetch() {
        long limit = pageBytes;
        int from = running.isEmpty() ? taken : running.getLast().to;
        while (running.size() < 2 && from < tasks.size()) {
            int to = Math.min(tasks.size(), from + jobs.sizes().wave());
            running.add(new Wave(from, to, jobs.submit(tasks.subList(from, to), task -> Page.of(task, limit))));
            from = to;
        }
        Page page = running.element().job.take(taken - running.element().from, Page.class);
        if (page.failure() instanceof Failure.Unheard) {
            close();
            Failure.raise(page.failure());
        }
        return page;
    }

    @Override
    public void close() {
        running.forEach(wave -> wave.job.cancel());
        running.clear();
    }
}
