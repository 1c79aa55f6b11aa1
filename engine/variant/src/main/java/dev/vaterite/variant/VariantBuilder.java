package dev.vaterite.variant;

import static dev.vaterite.variant.VariantBytes.MAX_SCALAR_SIZE;
import static dev.vaterite.variant.VariantBytes.MAX_STRING_OVERHEAD;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Builds one value at a time from a stream of calls, with each object's fields in the specification's order.
 *
 * <pre>{@code
 * Variant point = new VariantBuilder().beginObject().key("x").appendLong(1).endObject().build();
 * }</pre>
 *
 * <p>Call {@link #reset()} before the next value, and after an exception. Keys and their order are
 * remembered, so objects of a shape seen before need no sorting. Not thread-safe.
 */
public final class VariantBuilder {
    private static final Spares<ValueAssembler> SPARES = new Spares<>(ValueAssembler::new);

    /** Null once a builder that was never reset has built its value, and has passed its buffers on to the next. */
    private @Nullable ValueAssembler assembler = SPARES.take();

    private @Nullable ChildCursor cursor;
    private boolean reused;
    private boolean lastKeyWins;

    /** An empty builder that refuses duplicate keys. */
    public VariantBuilder() {
        value().reset(VariantMetadata.EMPTY);
    }

    private ValueAssembler value() {
        ValueAssembler value = assembler;
        if (value == null) {
            throw new VateriteException(ErrorCode.INVALID_ARGUMENT, "the builder has built its value; reset it first");
        }
        return value;
    }

    /** Whether the last of an object's duplicate keys wins; otherwise they are an error. Outlasts a reset. */
    public VariantBuilder allowDuplicateKeys(boolean allow) {
        lastKeyWins = allow;
        return this;
    }

    /** Starts a new value with an empty dictionary. */
    public VariantBuilder reset() {
        return reset(VariantMetadata.EMPTY);
    }

    /**
     * Starts a new value whose keys keep their ids in {@code base}; other keys extend a copy of it. Values under this
     * very instance are appended as plain copies, and so keep their stored order: see {@link #appendInKeyOrder}.
     */
    public VariantBuilder reset(VariantMetadata base) {
        if (!reused) {
            // A builder that lasts keeps its own state, so that it never holds on to what another has grown.
            assembler = new ValueAssembler();
            reused = true;
        }
        value().reset(base);
        return this;
    }

    /** Appends a variant null. */
    public VariantBuilder appendNull() {
        value().beginValue().append(Header.NULL);
        return this;
    }

    /** Appends a boolean. */
    public VariantBuilder appendBoolean(boolean flag) {
        value().beginValue().append(flag ? Header.TRUE : Header.FALSE);
        return this;
    }

    /** Appends an integer at the narrowest width. */
    public VariantBuilder appendLong(long number) {
        ByteSink out = value().beginValue();
        out.setSize(VariantBytes.writeLong(out.reserve(MAX_SCALAR_SIZE), out.size(), number));
        return this;
    }

    /** Appends an integer, date, time or timestamp of exactly this kind, in that kind's unit. */
    public VariantBuilder appendLong(VariantType type, long number) {
        ByteSink out = value().beginValue();
        out.setSize(VariantBytes.writeLong(out.reserve(MAX_SCALAR_SIZE), out.size(), type, number));
        return this;
    }

    /** Appends a double. */
    public VariantBuilder appendDouble(double number) {
        ByteSink out = value().beginValue();
        out.setSize(VariantBytes.writeDouble(out.reserve(MAX_SCALAR_SIZE), out.size(), number));
        return this;
    }

    /** Appends a float. */
    public VariantBuilder appendFloat(float number) {
        ByteSink out = value().beginValue();
        out.setSize(VariantBytes.writeFloat(out.reserve(MAX_SCALAR_SIZE), out.size(), number));
        return this;
    }

    /** Appends a decimal of up to 38 digits as the narrowest decimal kind. */
    public VariantBuilder appendDecimal(BigDecimal number) {
        ByteSink out = value().beginValue();
        out.setSize(VariantBytes.writeDecimal(out.reserve(MAX_SCALAR_SIZE), out.size(), number));
        return this;
    }

    /** Appends an integer if the number has no scale and fits a long, and else a decimal. */
    VariantBuilder appendExact(BigDecimal number) {
        boolean integer = number.scale() == 0 && number.unscaledValue().bitLength() < Long.SIZE;
        return integer ? appendLong(number.longValue()) : appendDecimal(number);
    }

    /** Appends a decimal as the narrowest decimal kind. */
    public VariantBuilder appendDecimal(long unscaled, int scale) {
        ByteSink out = value().beginValue();
        out.setSize(VariantBytes.writeDecimal(out.reserve(MAX_SCALAR_SIZE), out.size(), unscaled, scale));
        return this;
    }

    /** Appends a decimal of exactly this kind. */
    public VariantBuilder appendDecimal(VariantType type, long unscaled, int scale) {
        ByteSink out = value().beginValue();
        out.setSize(VariantBytes.writeDecimal(out.reserve(MAX_SCALAR_SIZE), out.size(), type, unscaled, scale));
        return this;
    }

    /** Appends a string. An unpaired surrogate becomes {@code ?}. */
    public VariantBuilder appendString(String text) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        return appendUtf8(utf8, 0, utf8.length);
    }

    /** Appends a string from bytes that the caller knows to be UTF-8. */
    public VariantBuilder appendUtf8(byte[] bytes, int offset, int length) {
        ByteSink out = value().beginValue();
        byte[] target = out.reserve((long) length + MAX_STRING_OVERHEAD);
        out.setSize(VariantBytes.writeUtf8(target, out.size(), bytes, offset, length));
        return this;
    }

    /** Appends a binary. */
    public VariantBuilder appendBinary(byte[] bytes) {
        return appendBinary(bytes, 0, bytes.length);
    }

    /** Appends a range of bytes as a binary. */
    public VariantBuilder appendBinary(byte[] bytes, int offset, int length) {
        ByteSink out = value().beginValue();
        byte[] target = out.reserve((long) length + MAX_STRING_OVERHEAD);
        out.setSize(VariantBytes.writeBinary(target, out.size(), bytes, offset, length));
        return this;
    }

    /** Appends a date, in days since 1970-01-01. */
    public VariantBuilder appendDate(int days) {
        return appendLong(VariantType.DATE, days);
    }

    /** Appends a time of day, in microseconds since midnight. */
    public VariantBuilder appendTime(long micros) {
        return appendLong(VariantType.TIME, ScalarText.checkTime(micros));
    }

    /** Appends a timestamp in no zone, in microseconds since 1970. */
    public VariantBuilder appendTimestamp(long micros) {
        return appendLong(VariantType.TIMESTAMP, micros);
    }

    /** Appends an instant, in microseconds since 1970. */
    public VariantBuilder appendTimestampTz(long micros) {
        return appendLong(VariantType.TIMESTAMP_TZ, micros);
    }

    /** Appends a timestamp in no zone, in nanoseconds since 1970. */
    public VariantBuilder appendTimestampNanos(long nanos) {
        return appendLong(VariantType.TIMESTAMP_NANOS, nanos);
    }

    /** Appends an instant, in nanoseconds since 1970. */
    public VariantBuilder appendTimestampTzNanos(long nanos) {
        return appendLong(VariantType.TIMESTAMP_TZ_NANOS, nanos);
    }

    /** Appends a UUID. */
    public VariantBuilder appendUuid(UUID uuid) {
        return appendUuid(uuid.getMostSignificantBits(), uuid.getLeastSignificantBits());
    }

    /** Appends a UUID from its most and least significant halves. */
    public VariantBuilder appendUuid(long high, long low) {
        ByteSink out = value().beginValue();
        out.setSize(VariantBytes.writeUuid(out.reserve(MAX_SCALAR_SIZE), out.size(), high, low));
        return this;
    }

    /** Opens an object. Give each field as a key and then a value, in any order. */
    public VariantBuilder beginObject() {
        value().open(true);
        return this;
    }

    /** Names the next value. An unpaired surrogate becomes {@code ?}. */
    public VariantBuilder key(String name) {
        value().key(value().dictionary().keys().symbol(name));
        return this;
    }

    /** Names the next value. */
    public VariantBuilder key(VariantKey key) {
        value().key(value().dictionary().keys().symbol(key.bytes(), 0, key.bytes().length, key.tableHash()));
        return this;
    }

    /** Names the next value with bytes that the caller knows to be UTF-8. */
    public VariantBuilder key(byte[] bytes, int offset, int length) {
        value().key(value().dictionary().keys().symbol(bytes, offset, length, ByteHash.ofKey(bytes, offset, length)));
        return this;
    }

    /** Names the next value with a key from any dictionary. */
    public VariantBuilder key(VariantMetadata metadata, int id) {
        long span = metadata.span(id);
        if ((int) span > RowDictionary.LONG_KEY) {
            value().key(value().dictionary().symbolOfLongKey(metadata, id));
            return this;
        }
        return key(metadata.bytes(), VariantMetadata.start(span), (int) span);
    }

    /** Names the next value, unless the name has an unpaired surrogate. */
    boolean keyIfWellFormed(String name) {
        int symbol = value().dictionary().keys().cachedSymbol(name);
        if (symbol < 0 && Utf8.hasUnpairedSurrogate(name)) {
            return false;
        }
        value().key(symbol < 0 ? value().dictionary().keys().symbol(name) : symbol);
        return true;
    }

    /** Closes the open object. Duplicate keys are noticed here. */
    public VariantBuilder endObject() {
        return endObject(lastKeyWins);
    }

    VariantBuilder endObject(boolean allowDuplicateKeys) {
        value().closeObject(allowDuplicateKeys);
        return this;
    }

    /** Opens an array. */
    public VariantBuilder beginArray() {
        value().open(false);
        return this;
    }

    /** Closes the open array. */
    public VariantBuilder endArray() {
        value().closeArray();
        return this;
    }

    /** Opens a container of the same kind as another, and a cursor on that one's children. */
    void beginLike(Variant container, ChildCursor children) {
        value().open(container.type() == VariantType.OBJECT);
        container.children(children);
    }

    /** Names the next value like the child that the cursor is on, if that is a field. */
    VariantBuilder keyOf(Variant container, ChildCursor children) {
        return container.type() == VariantType.OBJECT ? key(container.metadata(), children.keyId()) : this;
    }

    VariantBuilder endLike(Variant container) {
        return container.type() == VariantType.OBJECT ? endObject() : endArray();
    }

    /** Appends a copy of a value, without decoding its scalars. */
    public VariantBuilder append(Variant variant) {
        return append(variant.metadata(), variant.bytes(), variant.offset(), variant.limit());
    }

    /** Appends a copy of a value, without decoding its scalars. Unless it is under the base, order is restored. */
    public VariantBuilder append(VariantMetadata metadata, byte[] bytes, int position, int limit) {
        if (metadata != value().dictionary().base()) {
            return appendInKeyOrder(metadata, bytes, position, limit);
        }
        value().beginValue().append(bytes, position, VariantBytes.size(bytes, position, limit));
        return this;
    }

    /** Appends a copy of a value with every object in the specification's order, even if it is under the base. */
    public VariantBuilder appendInKeyOrder(VariantMetadata metadata, byte[] bytes, int position, int limit) {
        if (cursor == null) {
            cursor = new ChildCursor();
        }
        copy(metadata, bytes, position, position + VariantBytes.size(bytes, position, limit), cursor);
        return this;
    }

    private void copy(VariantMetadata metadata, byte[] bytes, int position, int end, ChildCursor children) {
        if (!Header.isContainer(bytes[position])) {
            value().beginValue().append(bytes, position, end - position);
            return;
        }
        boolean object = Header.isObject(bytes[position]);
        value().open(object);
        children.openAsStored(bytes, position);
        while (children.next()) {
            if (object) {
                key(metadata, children.keyId());
            }
            copy(metadata, bytes, children.position(), children.limit(), children.deeper());
        }
        if (object) {
            endObject();
        } else {
            endArray();
        }
    }

    /** The finished value, in an array of its own. */
    public Variant build() {
        byte[] bytes = new byte[ArrayLengths.checked(value().finishedSize(), 1)];
        value().copyTo(bytes, 0);
        VariantMetadata metadata = value().dictionary().finish();
        if (!reused) {
            SPARES.give(value());
            assembler = null;
        }
        return new Variant(metadata, bytes, 0, bytes.length);
    }

    /**
     * Appends the finished value's bytes to {@code out} and returns its dictionary. That is the base itself if no key
     * was added, and else the instance that a recent value got if it added the same keys in the same sequence.
     */
    public VariantMetadata buildInto(ByteSink out) {
        reused = assembler != null;
        int size = value().finishedSize();
        VariantMetadata metadata = value().dictionary().finish();
        value().copyTo(out.reserve(size), out.size());
        out.setSize(out.size() + size);
        return metadata;
    }
}
