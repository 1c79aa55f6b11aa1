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
    private final int wave;
    private final int rerunsBefore;
    private final Deque<Job> running = new ArrayDeque<>();
    private int submitted;
    private int taken;

    Waves(List<Plan> tasks, long pageBytes, Jobs jobs) {
        this.tasks = jobs.prepare(tasks);
        this.pageBytes = pageBytes;
        this.jobs = jobs;
        this.wave = jobs.sizes().wave();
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
        long limit = pageBytes;
        while (running.size() < 2 && submitted < tasks.size()) {
            List<Plan> next = tasks.subList(submitted, Math.min(tasks.size(), submitted + wave));
            running.add(jobs.submit(next, task -> Page.of(task, limit)));
            submitted += next.size();
        }
        Page page = running.element().take(taken % wave, Page.class);
        jobs.requireReruns(rerunsBefore);
        jobs.count(tasks.get(taken), page.counts());
        if (++taken % wave == 0 || !hasNext()) {
            running.remove();
        }
        return page;
    }

    @Override
    public void close() {
        running.forEach(Job::cancel);
        running.clear();
    }
}
