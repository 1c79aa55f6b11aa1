package dev.vaterite.variant;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An immutable value in the Parquet Variant encoding. Thread-safe. Equality, hashing and order are by value, as
 * {@link VariantComparer} defines them.
 *
 * <p>Opening one takes constant time and copies nothing, so the bytes it is given must not change afterwards. Bytes are
 * checked as they are read, and {@link #validate()} checks them all. A getter for another kind of value throws
 * {@link ErrorCode#TYPE_MISMATCH}.
 */
public final class Variant implements Comparable<Variant> {
    /** The most levels of objects and arrays in a value. */
    public static final int MAX_DEPTH = 1000;

    /** The most bytes in a value, and in its dictionary. */
    public static final int MAX_SIZE = 128 << 20;

    /** The variant null. */
    public static final Variant NULL = new Variant(VariantMetadata.EMPTY, new byte[] {Header.NULL}, 0, 1);

    private final VariantMetadata metadata;
    private final byte[] bytes;
    private final int offset;
    private final int length;

    // Threads may race on these two. At worst the index is built twice.
    private int searchCost;
    private @Nullable FieldIndex fieldIndex;

    /** The value at a checked position, with its exact length. */
    Variant(VariantMetadata metadata, byte[] bytes, int offset, int length) {
        this.metadata = metadata;
        this.bytes = bytes;
        this.offset = offset;
        this.length = length;
    }

    /** Opens the value at the start of a range. */
    public static Variant of(VariantMetadata metadata, byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        return new Variant(metadata, bytes, offset, VariantBytes.size(bytes, offset, offset + length));
    }

    /** Opens a value from its two parts. */
    public static Variant of(byte[] metadata, byte[] value) {
        return of(VariantMetadata.of(metadata), value, 0, value.length);
    }

    /** Opens the remaining bytes of two buffers, and leaves their positions. A direct or read-only one is copied. */
    public static Variant of(ByteBuffer metadata, ByteBuffer value) {
        ByteBuffer keys = withArray(metadata);
        ByteBuffer data = withArray(value);
        return of(
                VariantMetadata.of(keys.array(), keys.arrayOffset() + keys.position(), keys.remaining()),
                data.array(),
                data.arrayOffset() + data.position(),
                data.remaining());
    }

    private static ByteBuffer withArray(ByteBuffer buffer) {
        return buffer.hasArray()
                ? buffer
                : ByteBuffer.allocate(buffer.remaining())
                        .put(buffer.duplicate())
                        .flip();
    }

    /** Opens metadata bytes followed by value bytes, as in a {@code .variant.bin} file. */
    public static Variant ofConcatenated(byte[] bytes) {
        VariantMetadata metadata = VariantMetadata.of(bytes);
        return of(metadata, bytes, metadata.length(), bytes.length - metadata.length());
    }

    /** Parses one JSON value, in which duplicate keys are an error. */
    public static Variant parseJson(String json) {
        return parseJson(json, false);
    }

    /** Parses one JSON value. If duplicate keys are allowed, the last wins. */
    public static Variant parseJson(String json, boolean allowDuplicateKeys) {
        return built(builder -> VariantJsonReader.readOnce(json, allowDuplicateKeys, builder));
    }

    /** Converts a Jackson tree. */
    public static Variant fromTree(JsonNode tree) {
        return built(builder -> JacksonTrees.append(tree, builder));
    }

    /**
     * Converts null, a Boolean, a number, text, an enum, a {@code byte[]}, a UUID, a {@code java.time} date, time (cut
     * to microseconds) or timestamp, a Variant, or a Map, Collection or array of those.
     */
    public static Variant fromJava(@Nullable Object value) {
        return built(builder -> JavaValues.append(value, builder));
    }

    private static Variant built(Consumer<VariantBuilder> content) {
        VariantBuilder builder = new VariantBuilder();
        content.accept(builder);
        return builder.build();
    }

    /** The dictionary. */
    public VariantMetadata metadata() {
        return metadata;
    }

    /** The borrowed array in which the value lies, which must not be changed. {@link #valueBytes()} copies. */
    public byte[] bytes() {
        return bytes;
    }

    /** Where the value starts in {@link #bytes()}. */
    public int offset() {
        return offset;
    }

    /** The bytes that the value takes, without its dictionary. */
    public int length() {
        return length;
    }

    /** Where the value ends in {@link #bytes()}. */
    public int limit() {
        return offset + length;
    }

    /** A copy of the dictionary's bytes. */
    public byte[] metadataBytes() {
        return metadata.toByteArray();
    }

    /** A copy of the value's bytes. */
    public byte[] valueBytes() {
        return Arrays.copyOfRange(bytes, offset, limit());
    }

    /** The physical kind. */
    public VariantType type() {
        return VariantBytes.type(bytes, offset);
    }

    /** Whether this is the variant null. */
    public boolean isNull() {
        return VariantBytes.isNull(bytes, offset);
    }

    /** A boolean. */
    public boolean getBoolean() {
        return VariantBytes.getBoolean(bytes, offset);
    }

    /** A whole number of any numeric kind. Throws {@link ErrorCode#INVALID_CAST} rather than round or wrap. */
    public long getLong() {
        if (type().isInteger()) {
            return VariantBytes.getLong(bytes, offset);
        }
        try {
            return getDecimal().longValueExact();
        } catch (ArithmeticException e) {
            throw new VateriteException(ErrorCode.INVALID_CAST, this + " is not a whole number that fits a long", e);
        }
    }

    /** The double nearest to a number of any kind. */
    public double getDouble() {
        return switch (type()) {
            case DOUBLE -> VariantBytes.getDouble(bytes, offset);
            case FLOAT -> ShortestDecimal.widen(VariantBytes.getFloat(bytes, offset));
            default -> getDecimal().doubleValue();
        };
    }

    /** A finite number of any kind; a float or double as its shortest round-trip decimal. */
    public BigDecimal getDecimal() {
        return VariantBytes.getDecimal(bytes, offset);
    }

    /** A string. */
    public String getString() {
        return VariantBytes.getString(bytes, offset);
    }

    /** A copy of a binary. */
    public byte[] getBinary() {
        require(type() == VariantType.BINARY, "a binary");
        return Arrays.copyOfRange(bytes, VariantBytes.payloadOffset(bytes, offset), limit());
    }

    /** A UUID. */
    public UUID getUuid() {
        return VariantBytes.getUuid(bytes, offset);
    }

    /** A date. */
    public LocalDate getDate() {
        require(type() == VariantType.DATE, "a date");
        return LocalDate.ofEpochDay(VariantBytes.getLong(bytes, offset));
    }

    /** A time of day. */
    public LocalTime getTime() {
        require(type() == VariantType.TIME, "a time");
        return LocalTime.ofNanoOfDay(1000 * ScalarText.checkTime(VariantBytes.getLong(bytes, offset)));
    }

    /** A timestamp without a zone. */
    public LocalDateTime getTimestamp() {
        require(type() == VariantType.TIMESTAMP || type() == VariantType.TIMESTAMP_NANOS, "a timestamp without a zone");
        return LocalDateTime.ofInstant(sinceEpoch(type() == VariantType.TIMESTAMP), ZoneOffset.UTC);
    }

    /** A timestamp with a zone. */
    public Instant getInstant() {
        require(
                type() == VariantType.TIMESTAMP_TZ || type() == VariantType.TIMESTAMP_TZ_NANOS,
                "a timestamp with a zone");
        return sinceEpoch(type() == VariantType.TIMESTAMP_TZ);
    }

    private Instant sinceEpoch(boolean micros) {
        return Instant.EPOCH.plus(VariantBytes.getLong(bytes, offset), micros ? ChronoUnit.MICROS : ChronoUnit.NANOS);
    }

    private void require(boolean rightKind, String wanted) {
        if (!rightKind) {
            throw Errors.wrongType(bytes[offset], wanted);
        }
    }

    /** The number of fields in an object or elements in an array. */
    public int size() {
        return VariantBytes.count(bytes, offset);
    }

    /** A field's value; null if there is none, or this is no object. */
    public @Nullable Variant get(String key) {
        FieldIndex index = fieldIndex;
        return index != null ? index.get(key) : search(VariantKey.of(key));
    }

    /** A field's value; null if there is none, or this is no object. */
    public @Nullable Variant get(VariantKey key) {
        FieldIndex index = fieldIndex;
        String name = key.name();
        return index != null && name != null ? index.get(name) : search(key);
    }

    /** Searches the bytes, and builds an index once searches have cost about as much as that does. */
    private @Nullable Variant search(VariantKey key) {
        if (!VariantBytes.isObject(bytes, offset)) {
            return null;
        }
        int index = key.indexIn(metadata, bytes, offset);
        searchCost += index < 0 ? 1 + size() / 8 : 1;
        if (searchCost > size() + 16 && fieldIndex == null) {
            fieldIndex = new FieldIndex(this);
        }
        return index < 0 ? null : child(index);
    }

    /** A child, by its stored index. */
    Variant child(int index) {
        return at(VariantBytes.child(bytes, offset, limit(), index));
    }

    /** An element, counted from the end if negative; null if there is none, or this is no array. */
    public @Nullable Variant get(int index) {
        return atOrNull(VariantBytes.element(bytes, offset, limit(), index));
    }

    /** What a singular path leads to, or null. Any other path gives an array of its matches. */
    public @Nullable Variant get(VariantPath path) {
        if (path.isSingular()) {
            return atOrNull(path.find(metadata, bytes, offset, limit()));
        }
        return built(builder -> path.appendMatches(metadata, bytes, offset, limit(), builder));
    }

    /** A new map of an object's fields, in key order. */
    public Map<String, Variant> fields() {
        require(type() == VariantType.OBJECT, "an object");
        Map<String, Variant> fields = new LinkedHashMap<>();
        for (ChildCursor children = children(new ChildCursor()); children.next(); ) {
            fields.put(metadata.key(children.keyId()), at(children.position()));
        }
        return fields;
    }

    /** A new list of an array's elements. */
    public List<Variant> elements() {
        require(type() == VariantType.ARRAY, "an array");
        List<Variant> elements = new ArrayList<>();
        for (ChildCursor children = children(new ChildCursor()); children.next(); ) {
            elements.add(at(children.position()));
        }
        return elements;
    }

    ChildCursor children(ChildCursor cursor) {
        return cursor.open(metadata, bytes, offset);
    }

    private @Nullable Variant atOrNull(int position) {
        return position < 0 ? null : at(position);
    }

    /** The part of this value that starts at a position in {@link #bytes()}. */
    Variant at(int position) {
        return new Variant(metadata, bytes, position, VariantBytes.size(bytes, position, limit()));
    }

    /**
     * A copy with a field or element replaced or added. What is missing along the path is created, and arrays are
     * padded with nulls. A step into the wrong kind of value throws {@link ErrorCode#TYPE_MISMATCH}.
     */
    public Variant set(VariantPath path, Variant value) {
        return built(builder -> new VariantEditor(builder).set(this, path, value, true));
    }

    /** As {@link #set}, but an existing element moves right, and an existing field is a duplicate key. */
    public Variant insert(VariantPath path, Variant value) {
        return built(builder -> new VariantEditor(builder).insert(this, path, value));
    }

    /** A copy with a last element added to the array at a path. A path that leads nowhere changes nothing. */
    public Variant arrayAppend(VariantPath path, Variant value) {
        return built(builder -> new VariantEditor(builder).arrayAppend(this, path, value));
    }

    /** A copy without what the paths match. Each path applies to what the ones before it left. */
    public Variant delete(VariantPath... paths) {
        return built(builder -> new VariantEditor(builder).delete(this, List.of(paths)));
    }

    /** A copy with only what the paths match and the containers around it. A scalar stays as it is. */
    public Variant pick(VariantPath... paths) {
        return built(builder -> new VariantEditor(builder).pick(this, List.of(paths)));
    }

    /** A copy with a JSON Merge Patch (RFC 7396) applied: objects merge, a null removes, and all else replaces. */
    public Variant merge(Variant patch) {
        return built(builder -> new VariantEditor(builder).merge(this, patch));
    }

    /** A copy without null fields at any depth, and also without null elements if {@code includeArrays}. */
    public Variant stripNulls(boolean includeArrays) {
        return built(builder -> new VariantEditor(builder).stripNulls(this, includeArrays));
    }

    /** An equal value in the specification's order and the smallest encoding, with no unused key in its dictionary. */
    public Variant normalize() {
        return built(builder -> new VariantEditor(builder).normalize(this));
    }

    /**
     * Whether this holds a part, as in PostgreSQL: an equal scalar; an object's fields, each contained in the field of
     * that name; or an array's elements, each contained in some element. An outermost array also contains its scalars.
     */
    public boolean contains(Variant part) {
        return new Containment().test(this, part);
    }

    /** The order in which the worst object in this value is stored. */
    public KeyOrder keyOrder() {
        return KeyOrder.of(metadata, bytes, offset, limit());
    }

    /** A new Jackson tree. Dates, times and UUIDs become their JSON text. */
    public JsonNode toTree() {
        return JacksonTrees.read(this, new ChildCursor());
    }

    /** New maps, lists and scalars, of the classes that the getters return. Integers are Longs and floats Floats. */
    public @Nullable Object toJava() {
        return JavaValues.read(this, new ChildCursor());
    }

    /** Throws unless every byte is well-formed and the value is within the limits. Any order of fields is allowed. */
    public void validate() {
        VariantValidator.validate(this);
    }

    /** Compact JSON, as {@link VariantJsonWriter} writes it. */
    public String toJson() {
        return VariantJsonWriter.toText(this);
    }

    @Override
    public int compareTo(Variant other) {
        return new VariantComparer()
                .compare(metadata, bytes, offset, limit(), other.metadata, other.bytes, other.offset, other.limit());
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Variant variant && compareTo(variant) == 0;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(new VariantComparer().hash(metadata, bytes, offset, limit()));
    }

    /** The same as {@link #toJson()}. */
    @Override
    public String toString() {
        return toJson();
    }
}
