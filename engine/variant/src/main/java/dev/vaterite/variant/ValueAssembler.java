package dev.vaterite.variant;

import java.util.Arrays;

/**
 * Lays out the value that a builder is given. A container's header comes first but is known last, so scalars and
 * headers are kept apart and woven together by one copy at the end, however deep they nest.
 */
final class ValueAssembler {
    // What may come next. Not an enum, since storing a reference for each value costs a garbage collector's barrier.
    private static final int EMPTY = 0;
    private static final int COMPLETE = 1;
    private static final int IN_ARRAY = 2;
    private static final int BEFORE_KEY = 3;
    private static final int AFTER_KEY = 4;

    // A splice says where among the scalars a container's header belongs. Splices are in the order of opening.
    private static final int SPLICE_AT = 0;
    private static final int SPLICE_HEADER = 1;
    private static final int SPLICE_LENGTH = 2;
    private static final int SPLICE_SIZE = 3;

    // A frame stands for an open container.
    private static final int FRAME_SPLICE = 0;
    private static final int FRAME_FIRST_CHILD = 1;
    private static final int FRAME_RESUME = 2;
    private static final int FRAME_SIZE = 3;

    private static final int CAPACITY = Variant.MAX_SIZE + 64;

    private final RowDictionary dictionary = new RowDictionary();
    private final ByteSink scalars = new ByteSink(128, CAPACITY);
    private final ByteSink headers = new ByteSink(64, CAPACITY);
    private int state = EMPTY;
    private int[] splices = new int[4 * SPLICE_SIZE];
    private int splicesEnd;
    private int[] frames = new int[4 * FRAME_SIZE];
    private int framesEnd;

    // The children of all open containers. Differences between starts are distances in the finished value.
    private int[] starts = new int[16];
    private int[] symbols = new int[16];
    private int children;

    RowDictionary dictionary() {
        return dictionary;
    }

    void reset(VariantMetadata base) {
        dictionary.reset(base);
        scalars.clear();
        headers.clear();
        state = EMPTY;
        splicesEnd = 0;
        framesEnd = 0;
        children = 0;
    }

    /** The bytes of the value so far, without the headers of open containers. */
    int size() {
        return scalars.size() + headers.size();
    }

    /** Notes that a value starts, and returns where to append its bytes. */
    ByteSink beginValue() {
        if (state == AFTER_KEY) {
            state = BEFORE_KEY;
        } else if (state == IN_ARRAY) {
            addChild(0);
        } else {
            expect(EMPTY, "add a value");
            state = COMPLETE;
        }
        return scalars;
    }

    void key(int symbol) {
        expect(BEFORE_KEY, "add a key");
        dictionary.use(symbol);
        addChild(symbol);
        state = AFTER_KEY;
    }

    private void addChild(int symbol) {
        if (children == starts.length) {
            starts = ArrayLengths.doubled(starts);
            symbols = ArrayLengths.doubled(symbols);
        }
        starts[children] = size();
        symbols[children++] = symbol;
    }

    void open(boolean object) {
        beginValue();
        if (framesEnd == Variant.MAX_DEPTH * FRAME_SIZE) {
            throw Errors.tooDeep();
        }
        if (framesEnd == frames.length) {
            frames = Arrays.copyOf(frames, 2 * framesEnd);
        }
        if (splicesEnd == splices.length) {
            splices = ArrayLengths.doubled(splices);
        }
        frames[framesEnd + FRAME_SPLICE] = splicesEnd;
        frames[framesEnd + FRAME_FIRST_CHILD] = children;
        frames[framesEnd + FRAME_RESUME] = state;
        framesEnd += FRAME_SIZE;
        splices[splicesEnd + SPLICE_AT] = scalars.size();
        splicesEnd += SPLICE_SIZE;
        state = object ? BEFORE_KEY : IN_ARRAY;
    }

    void closeArray() {
        expect(IN_ARRAY, "end an array");
        int first = frames[framesEnd - FRAME_SIZE + FRAME_FIRST_CHILD];
        int count = children - first;
        int origin = count == 0 ? size() : starts[first];
        int length = size() - origin;
        int width = Header.widthOf(length);
        int position = beginHeader(Header.ARRAY | width - 1 << 2, Header.LARGE_ARRAY, count, width);
        byte[] bytes = headers.bytes();
        for (int i = first; i < children; i++, position += width) {
            LittleEndian.putInt(bytes, position, starts[i] - origin);
        }
        LittleEndian.putInt(bytes, position, length);
        close(position + width);
    }

    void closeObject(boolean lastKeyWins) {
        expect(BEFORE_KEY, "end an object");
        int first = frames[framesEnd - FRAME_SIZE + FRAME_FIRST_CHILD];
        int[] order = dictionary.order(symbols, first, children);
        int origin = order.length == 0 ? size() : starts[first];
        if (order.length < children - first) {
            dropDuplicates(first, order, lastKeyWins);
        }
        int allIds = 0;
        for (int i = first; i < children; i++) {
            allIds |= dictionary.id(symbols[i]);
        }
        int length = size() - origin;
        int idWidth = Header.widthOf(allIds);
        int width = Header.widthOf(length);
        int header = Header.OBJECT | width - 1 << 2 | idWidth - 1 << 4;
        int position = beginHeader(header, Header.LARGE_OBJECT, order.length, idWidth + width);
        byte[] bytes = headers.bytes();
        for (int index : order) {
            LittleEndian.putInt(bytes, position, dictionary.id(symbols[first + index]));
            position += idWidth;
        }
        for (int index : order) {
            LittleEndian.putInt(bytes, position, starts[first + index] - origin);
            position += width;
        }
        LittleEndian.putInt(bytes, position, length);
        close(position + width);
    }

    /** Every number in a header is written as four bytes, and what follows overwrites the excess. */
    private int beginHeader(int header, int largeFlag, int count, int bytesPerChild) {
        byte[] bytes = headers.reserve(9 + (long) count * bytesPerChild);
        int position = headers.size();
        boolean large = count > 0xFF;
        bytes[position] = (byte) (large ? header | largeFlag : header);
        LittleEndian.putInt(bytes, position + 1, count);
        return position + (large ? 5 : 2);
    }

    private void close(int headerEnd) {
        framesEnd -= FRAME_SIZE;
        int splice = frames[framesEnd + FRAME_SPLICE];
        splices[splice + SPLICE_HEADER] = headers.size();
        splices[splice + SPLICE_LENGTH] = headerEnd - headers.size();
        headers.setSize(headerEnd);
        children = frames[framesEnd + FRAME_FIRST_CHILD];
        state = frames[framesEnd + FRAME_RESUME];
    }

    /** Weaves the open object's values, and puts back as plain bytes those that {@code order} lists. */
    private void dropDuplicates(int first, int[] order, boolean lastKeyWins) {
        if (!lastKeyWins) {
            throw duplicate(first, order);
        }
        int splice = frames[framesEnd - FRAME_SIZE + FRAME_SPLICE];
        int at = splices[splice + SPLICE_AT];
        int origin = starts[first];
        byte[] woven = new byte[ArrayLengths.checked(size() - origin, 1)];
        weave(splice + SPLICE_SIZE, at, woven, 0);
        splicesEnd = splice + SPLICE_SIZE;
        scalars.setSize(at);
        headers.setSize(origin - at);
        for (int index : order) {
            int start = starts[first + index] - origin;
            starts[first + index] = size();
            scalars.append(woven, start, VariantBytes.size(woven, start, woven.length));
        }
    }

    private VateriteException duplicate(int first, int[] order) {
        int[] kept = order.clone();
        Arrays.sort(kept);
        int dropped = 0;
        while (kept[dropped] == dropped) {
            dropped++;
        }
        String name = dictionary.keys().name(symbols[first + dropped]);
        return new VateriteException(ErrorCode.VARIANT_DUPLICATE_KEY, "duplicate key " + Errors.excerpt(name));
    }

    /** The size of the value, which must be complete and within the limit. */
    int finishedSize() {
        expect(COMPLETE, "finish");
        if (size() > Variant.MAX_SIZE) {
            throw Errors.tooLarge(Variant.MAX_SIZE);
        }
        return size();
    }

    void copyTo(byte[] target, int position) {
        weave(0, 0, target, position);
    }

    private void weave(int firstSplice, int firstScalar, byte[] target, int start) {
        int position = start;
        int copied = firstScalar;
        for (int splice = firstSplice; splice < splicesEnd; splice += SPLICE_SIZE) {
            int run = splices[splice + SPLICE_AT] - copied;
            System.arraycopy(scalars.bytes(), copied, target, position, run);
            copied += run;
            int length = splices[splice + SPLICE_LENGTH];
            System.arraycopy(headers.bytes(), splices[splice + SPLICE_HEADER], target, position + run, length);
            position += run + length;
        }
        System.arraycopy(scalars.bytes(), copied, target, position, scalars.size() - copied);
    }

    private void expect(int expected, String action) {
        if (state != expected) {
            throw outOfTurn(action);
        }
    }

    private VateriteException outOfTurn(String action) {
        String situation = switch (state) {
            case EMPTY -> "has no value yet";
            case COMPLETE -> "holds a whole value; reset it first";
            case IN_ARRAY -> "is inside an array";
            case BEFORE_KEY -> "is inside an object and expects a key";
            default -> "expects the value of a key";
        };
        return new VateriteException(ErrorCode.INVALID_ARGUMENT, "cannot " + action + ": the builder " + situation);
    }
}
