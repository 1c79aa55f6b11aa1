package dev.vaterite.runtime.survey;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.library.variant.LogicalKind;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.plan.Outline;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.ScanRequest;
import dev.vaterite.runtime.plan.Shape;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.VariantPath;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Surveys one VARIANT column of one file for a flat table, reading only the paths that its footer leaves open. */
final class FileSurvey {
    private final Field column;
    private final QueryContext context;
    private final PathTree tree = new PathTree(false);
    private final List<Read> reads = new ArrayList<>();
    private final List<Split> splits;

    /** A path to read, and what is known of it already. */
    private static final class Read {
        final VariantPath path;
        final Outline outline;

        /** Set once any split has met a string that is no date, after which the others need not be looked at. */
        volatile boolean settled;

        Read(VariantPath path, Outline outline) {
            this.path = path;
            this.outline = outline;
        }

        boolean onlyCounts() {
            return outline instanceof Outline.OnlyObjects || outline instanceof Outline.OnlyArrays;
        }
    }

    FileSurvey(TableSource file, Field column, QueryContext context) {
        this.column = column;
        this.context = context;
        take(file.outline(column, context), VariantPath.ROOT);
        splits = reads.isEmpty()
                ? List.of()
                : file.splits(
                        new ScanRequest(reads.stream().map(this::scanColumn).toList(), List.of()), context);
    }

    private ScanColumn scanColumn(Read read) {
        return new ScanColumn(column, List.of(), read.path, read.onlyCounts() ? Shape.PRESENCE : Shape.WHOLE);
    }

    private void take(Outline outline, VariantPath path) {
        if (outline instanceof Outline.OnlyObjects objects) {
            objects.fields().forEach((key, field) -> take(field, path.field(key)));
        }
        long count = outline.count();
        if (count == Outline.UNCOUNTED) {
            reads.add(new Read(path, outline));
        }
        PathNode node = count > 0 ? tree.at(path) : null;
        if (node == null) {
            return;
        }
        if (outline instanceof Outline.Integers integers) {
            node.tally.addInteger(integers.least(), 0);
            node.tally.addInteger(integers.greatest(), count);
        } else if (outline instanceof Outline.Strings strings) {
            boolean mayBeDates = strings.leastFirstByte() <= '9';
            node.tally.addStrings(mayBeDates ? 0 : IsoText.OTHER, count);
            if (mayBeDates) {
                reads.add(new Read(path, outline));
            }
        } else if (outline instanceof Outline.Scalars scalars) {
            node.tally.addOther(
                    LogicalKind.ofShredded(scalars.type()), scalars.type().precision() == 9, count);
        } else {
            node.tally.add(LogicalKind.OBJECT, count);
        }
    }

    /** The work that is left, for any threads. */
    Stream<Runnable> tasks() {
        return splits.stream().map(split -> () -> survey(split));
    }

    /** The finished tree, once every task has run. */
    synchronized PathTree result() {
        return tree.trim();
    }

    private void survey(Split split) {
        PathTree part = new PathTree(false);
        Surveyor surveyor = new Surveyor(part);
        Pipeline.drain(split.open(), context, batch -> {
            for (int i = 0; i < reads.size(); i++) {
                if (!reads.get(i).settled) {
                    add(reads.get(i), batch.column(i), part, surveyor);
                }
            }
        });
        synchronized (this) {
            tree.merge(part);
        }
    }

    private static void add(Read read, Vector values, PathTree part, Surveyor surveyor) {
        int count = Surveyor.countValues(values);
        PathNode node = count > 0 ? part.at(read.path) : null;
        if (node == null) {
            return;
        }
        if (read.onlyCounts()) {
            node.tally.add(read.outline instanceof Outline.OnlyArrays ? LogicalKind.ARRAY : LogicalKind.OBJECT, count);
            return;
        }
        surveyor.add(node, values);
        if (read.outline instanceof Outline.Strings) {
            // The footer has counted these already.
            node.tally.add(LogicalKind.STRING, -count);
            if ((node.tally.forms() & IsoText.OTHER) != 0) {
                read.settled = true;
            }
        }
    }
}
