package dev.vaterite.runtime.join;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.spill.SpillFile;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Joins two files without dividing them by key: as much of the right one as fits meets all of the left one, then the
 * next part does. Each split is one such pass, and must be read before the next is asked for.
 */
final class BlockJoin implements Iterator<Split> {
    private final JoinLayout layout;
    private final SpillFile left;
    private final SpillFile right;
    private final QueryContext context;
    private final MemoryShare memory;
    /** For each left batch, which rows have had a match. Kept only between passes. */
    private final @Nullable BitSet[] matched;

    private int nextRight;
    private boolean done;

    BlockJoin(JoinLayout layout, SpillFile left, SpillFile right, QueryContext context) {
        this.layout = layout;
        this.left = left;
        this.right = right;
        this.context = context;
        this.memory = new MemoryShare(context);
        this.matched = new BitSet[left.batches()];
    }

    @Override
    public boolean hasNext() {
        return !done;
    }

    @Override
    public Split next() {
        BuildTable table = loadPart();
        done = nextRight == right.batches();
        Probe probe = new Probe(layout, table, context);
        Stream<Split> passes = IntStream.range(0, left.batches()).mapToObj(number -> () -> match(probe, number));
        Iterator<Split> steps = Stream.<Split>concat(passes, Stream.of(() -> table.remainder(0, table.size())))
                .iterator();
        return () -> Split.inTurn(steps).closing(memory::close);
    }

    private BuildTable loadPart() {
        List<Batch> chunks = new ArrayList<>();
        for (; nextRight < right.batches(); nextRight++) {
            Batch chunk = right.read(nextRight);
            if (!memory.tryAdd(BuildTable.bytesOf(chunk, layout)) && !chunks.isEmpty()) {
                break;
            }
            chunks.add(chunk);
        }
        return new BuildTable(layout, chunks, memory, context);
    }

    private BatchCursor match(Probe probe, int number) {
        Batch rows = left.read(number);
        boolean[] flags = new boolean[rows.size()];
        BitSet before = Objects.requireNonNullElseGet(matched[number], BitSet::new);
        before.stream().forEach(row -> flags[row] = true);
        return probe.matchPart(rows, flags, done).closing(() -> {
            IntStream.range(0, done ? 0 : flags.length)
                    .filter(row -> flags[row])
                    .forEach(before::set);
            matched[number] = done ? null : before;
        });
    }
}
