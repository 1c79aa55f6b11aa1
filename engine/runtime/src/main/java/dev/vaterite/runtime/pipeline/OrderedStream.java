package dev.vaterite.runtime.pipeline;

import dev.vaterite.runtime.context.Parallel;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads splits in parallel and hands their batches over in order.
 *
 * <p>Every thread, the reader's too, makes one batch at a time for the earliest split that nobody else is working on.
 * Workers leave when the buffer is full, so a result that nobody reads holds no thread.
 */
final class OrderedStream implements BatchCursor {
    private static final long MOST_BUFFERED_BYTES = 32 << 20;

    private final QueryContext context;
    private final Iterator<Split> unopened;
    private final Deque<Lane> lanes = new ArrayDeque<>();
    private final ReadAhead readAhead;
    private final long bufferLimit;
    private final int mostWorkers;
    private long bufferedBytes;
    private int workers;
    private int busyLanes;
    private boolean closed;

    private record Buffered(Batch batch, long bytes) {}

    /** One split in progress. Only the thread that set {@code busy} touches the cursor. */
    private static final class Lane {
        final Split split;
        final Deque<Buffered> ready = new ArrayDeque<>();

        @Nullable
        BatchCursor cursor;

        @Nullable
        Throwable failure;

        boolean busy;
        boolean finished;

        Lane(Split split) {
            this.split = split;
        }

        void close() {
            BatchCursor open = cursor;
            cursor = null;
            if (open != null) {
                open.close();
            }
        }
    }

    OrderedStream(List<Split> splits, QueryContext context) {
        this.context = context;
        this.unopened = splits.iterator();
        this.readAhead = context.runtime().service(ReadAhead.class, ReadAhead::new);
        this.bufferLimit = Math.min(MOST_BUFFERED_BYTES, context.availableMemory() / 8);
        this.mostWorkers = context.settings().threads() - 1;
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            context.checkCancelled();
            Lane lane;
            synchronized (this) {
                Lane head = lanes.peek();
                if (closed || (head == null && !unopened.hasNext())) {
                    return null;
                }
                if (head != null && !head.ready.isEmpty()) {
                    Buffered first = head.ready.remove();
                    buffer(-first.bytes());
                    return first.batch();
                }
                if (head != null && head.failure != null) {
                    throw Parallel.rethrown(head.failure);
                }
                if (head != null && head.finished) {
                    lanes.remove();
                    continue;
                }
                lane = claim();
                if (lane == null) {
                    await();
                    continue;
                }
                hireWorkers();
            }
            produce(lane);
        }
    }

    /** Waits for threads that are in the middle of a batch, so that nothing is open afterwards. */
    @Override
    public synchronized void close() {
        closed = true;
        boolean interrupted = false;
        while (busyLanes > 0) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        buffer(-bufferedBytes);
        lanes.forEach(Lane::close);
        lanes.clear();
    }

    private void buffer(long change) {
        bufferedBytes += change;
        readAhead.add(change);
    }

    private boolean hasRoom() {
        return bufferedBytes < bufferLimit && readAhead.hasRoomFor(bufferedBytes);
    }

    private void hireWorkers() {
        while (workers < mostWorkers && hasRoom() && (unopened.hasNext() || lanes.size() > workers + 1)) {
            try {
                context.runtime().threads().execute(this::work);
            } catch (OutOfMemoryError noMoreThreads) {
                // The reader has claimed a lane, and can do all the work itself.
                return;
            }
            workers++;
        }
    }

    private void work() {
        while (true) {
            Lane lane;
            synchronized (this) {
                lane = claim();
                if (lane == null) {
                    workers--;
                    return;
                }
            }
            produce(lane);
        }
    }

    private @Nullable Lane claim() {
        if (closed) {
            return null;
        }
        boolean room = hasRoom();
        for (Lane lane : lanes) {
            if (lane.failure != null) {
                return null;
            }
            // The reader waits for the first lane, so that one may always have one batch.
            if (!lane.busy && !lane.finished && (room || (lane == lanes.peek() && lane.ready.isEmpty()))) {
                return occupy(lane);
            }
        }
        if (!unopened.hasNext() || !(room || lanes.isEmpty())) {
            return null;
        }
        Lane lane = new Lane(unopened.next());
        lanes.add(lane);
        return occupy(lane);
    }

    private Lane occupy(Lane lane) {
        lane.busy = true;
        busyLanes++;
        return lane;
    }

    private void produce(Lane lane) {
        Buffered made = null;
        Throwable failure = null;
        try {
            context.checkCancelled();
            if (lane.cursor == null) {
                Slicer slicer = new Slicer(context, 1);
                lane.cursor = lane.split.open().flatMap(batch -> slicer.copies(batch, Batch::copy));
            }
            Batch batch = lane.cursor.next();
            if (batch == null) {
                lane.close();
            } else {
                made = new Buffered(batch, batch.retainedBytes());
            }
        } catch (RuntimeException | Error e) {
            failure = e;
        }
        synchronized (this) {
            if (made != null) {
                lane.ready.add(made);
                buffer(made.bytes());
            }
            lane.failure = failure;
            lane.finished = made == null;
            lane.busy = false;
            busyLanes--;
            if (lane.finished && failure == null && lane.ready.isEmpty()) {
                lanes.remove(lane);
            }
            notifyAll();
        }
    }

    @SuppressWarnings("WaitNotInLoop") // The loop is in next().
    private void await() {
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            context.cancel();
        }
    }
}
