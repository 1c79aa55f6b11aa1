package dev.vaterite.runtime.library.define;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.Heap;
import dev.vaterite.variant.Variant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The arguments of the row that a function's body is computing. One instance serves all of a kernel's rows. */
public final class Call {
    /** One row of large values may take as long as a whole batch usually does. */
    private static final int ROWS_BETWEEN_CHECKS = 128;

    // For each byte of an argument: about what Java's own routines take, and what a compiled pattern does.
    private static final long WORKING_COPIES = 6;
    private static final long COMPILED_BYTES = 32;

    private final QueryContext context;
    private final ZoneId zone;
    private FlatVector[] arguments = new FlatVector[0];

    /** For each argument, what turns a row into its position: 0 for a constant, and otherwise all ones. */
    private int[] masks = new int[0];

    private @Nullable Compiled[] compiled = new Compiled[0];
    /** For each argument, whether it is a constant that has been compiled for this batch. */
    private boolean[] settled = new boolean[0];

    private int size;
    private int row;
    private boolean @Nullable [] argumentNulls;
    private boolean @Nullable [] nulls;

    Call(QueryContext context) {
        this.context = context;
        this.zone = context.zone().normalized();
    }

    /** Starts before the first row of a batch. */
    void open(Vector[] vectors, int rows) {
        size = rows;
        row = -1;
        argumentNulls = Nulls.any(vectors, rows);
        nulls = argumentNulls;
        settled = new boolean[vectors.length];
        if (arguments.length != vectors.length) {
            arguments = new FlatVector[vectors.length];
            masks = new int[vectors.length];
            compiled = new Compiled[vectors.length];
        }
        for (int i = 0; i < vectors.length; i++) {
            arguments[i] = vectors[i] instanceof ConstantVector constant ? constant.value() : vectors[i].flat();
            masks[i] = vectors[i] instanceof ConstantVector ? 0 : -1;
        }
    }

    /** Moves to the next row in which no argument is NULL, if there is one. */
    boolean next() {
        while (++row < size) {
            if (row % ROWS_BETWEEN_CHECKS == ROWS_BETWEEN_CHECKS - 1) {
                context.checkCancelled();
            }
            if (argumentNulls == null || !argumentNulls[row]) {
                return true;
            }
        }
        return false;
    }

    int row() {
        return row;
    }

    /** The rows that have a NULL argument, or that gave NULL. */
    boolean @Nullable [] nulls() {
        return nulls;
    }

    /** Makes this row's result NULL, whatever the body gives. It returns a value for the body to return. */
    public int giveNull() {
        if (nulls == null || nulls == argumentNulls) {
            nulls = argumentNulls == null ? new boolean[size] : Arrays.copyOf(argumentNulls, size);
        }
        nulls[row] = true;
        return 0;
    }

    public QueryContext context() {
        return context;
    }

    /** The session zone, as an offset if it never changes. */
    public ZoneId zone() {
        return zone;
    }

    public int count() {
        return arguments.length;
    }

    public DataType type(int index) {
        return arguments[index].type();
    }

    /** The vector that holds an argument, at {@link #position}. */
    public FlatVector vector(int index) {
        return arguments[index];
    }

    public int position(int index) {
        return row & masks[index];
    }

    public long getLong(int index) {
        return ((LongVector) arguments[index]).values()[position(index)];
    }

    /** An optional argument. */
    public long getLong(int index, long absent) {
        return index < count() ? getLong(index) : absent;
    }

    /** An integer argument, or the nearest int to it. */
    public int getInt(int index) {
        return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, getLong(index)));
    }

    public double getDouble(int index) {
        return ((DoubleVector) arguments[index]).values()[position(index)];
    }

    public boolean getBoolean(int index) {
        return ((BooleanVector) arguments[index]).values()[position(index)];
    }

    public String string(int index) {
        Heap.requireBriefly(WORKING_COPIES * length(index));
        return ((BytesVector) arguments[index]).string(position(index));
    }

    /** A view of a VARIANT argument, for this row only. */
    public Variant variant(int index) {
        return ((VariantVector) arguments[index]).variant(position(index));
    }

    /** A copy of a string's or binary's bytes. */
    public byte[] bytes(int index) {
        Heap.requireBriefly(WORKING_COPIES * length(index));
        return ((BytesVector) arguments[index]).bytes(position(index));
    }

    /** The array that holds a string or binary, from {@link #start} up to {@link #end}. */
    public byte[] data(int index) {
        return ((BytesVector) arguments[index]).data();
    }

    public int start(int index) {
        return ((BytesVector) arguments[index]).offsets()[position(index)];
    }

    public int length(int index) {
        return ((BytesVector) arguments[index]).lengths()[position(index)];
    }

    public int end(int index) {
        return start(index) + length(index);
    }

    /** The arguments, as an error message names them. */
    public String describe() {
        return IntStream.range(0, count())
                .mapToObj(i -> Casts.describe(arguments[i], position(i), context))
                .collect(Collectors.joining(" and "));
    }

    /** Appends a string or binary argument. */
    public void copy(int index, ByteSink out) {
        out.append(data(index), start(index), length(index));
    }

    /** What a string argument compiles to, kept while it stays the same. Use one compiler for each argument. */
    @SuppressWarnings("unchecked")
    public <T> T compiled(int index, Function<String, T> compiler) {
        Compiled last = compiled[index];
        if (last == null
                || !settled[index]
                        && !Arrays.equals(last.source, 0, last.source.length, data(index), start(index), end(index))) {
            Heap.requireBriefly(COMPILED_BYTES * length(index));
            last = new Compiled(bytes(index), Objects.requireNonNull(compiler.apply(string(index))));
            compiled[index] = last;
        }
        settled[index] = masks[index] == 0;
        return (T) last.value;
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Compiled(byte[] source, Object value) {}
}
