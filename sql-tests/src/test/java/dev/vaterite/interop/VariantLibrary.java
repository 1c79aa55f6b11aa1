package dev.vaterite.interop;

import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantBuilder;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import org.apache.flink.types.variant.BinaryVariant;
import org.apache.flink.types.variant.BinaryVariantInternalBuilder;
import org.apache.parquet.variant.VariantJsonParser;
import org.apache.parquet.variant.VariantObjectBuilder;
import org.apache.spark.types.variant.VariantBuilder.FieldEntry;

/** The Variant codecs of the JVM behind one face, each through its most direct public calls. Values are their own. */
public enum VariantLibrary {
    VATERITE {
        @Override
        public Object open(byte[] metadata, byte[] value) {
            return Variant.of(metadata, value);
        }

        @Override
        public Object find(Object object, String key) {
            return ((Variant) object).get(key);
        }

        @Override
        public Object build(String[] keys) {
            return buildWith(new VariantBuilder(), keys);
        }

        @Override
        public Object parse(String json) {
            return Variant.parseJson(json);
        }

        @Override
        public String print(Object value) {
            return ((Variant) value).toJson();
        }

        @Override
        public Variant asOurs(Object value) {
            return (Variant) value;
        }
    },
    FLINK {
        @Override
        public Object open(byte[] metadata, byte[] value) {
            return new BinaryVariant(value, metadata);
        }

        @Override
        public Object find(Object object, String key) {
            return ((BinaryVariant) object).getField(key);
        }

        @Override
        public Object build(String[] keys) {
            var builder = new BinaryVariantInternalBuilder(false);
            var fields = new ArrayList<BinaryVariantInternalBuilder.FieldEntry>(keys.length);
            for (int i = 0; i < keys.length; i++) {
                fields.add(new BinaryVariantInternalBuilder.FieldEntry(
                        keys[i], builder.addKey(keys[i]), builder.getWritePos()));
                builder.appendNumeric(i);
            }
            builder.finishWritingObject(0, fields);
            return builder.build();
        }

        @Override
        public Object parse(String json) throws IOException {
            return BinaryVariantInternalBuilder.parseJson(json, false);
        }

        @Override
        public String print(Object value) {
            return ((BinaryVariant) value).toJson();
        }

        @Override
        public Variant asOurs(Object value) {
            return Variant.of(((BinaryVariant) value).getMetadata(), ((BinaryVariant) value).getValue());
        }
    },
    SPARK {
        @Override
        public Object open(byte[] metadata, byte[] value) {
            return new org.apache.spark.types.variant.Variant(value, metadata);
        }

        @Override
        public Object find(Object object, String key) {
            return ((org.apache.spark.types.variant.Variant) object).getFieldByKey(key);
        }

        @Override
        public Object build(String[] keys) {
            var builder = new org.apache.spark.types.variant.VariantBuilder(false);
            var fields = new ArrayList<FieldEntry>(keys.length);
            for (int i = 0; i < keys.length; i++) {
                fields.add(new FieldEntry(keys[i], builder.addKey(keys[i]), builder.getWritePos()));
                builder.appendLong(i);
            }
            builder.finishWritingObject(0, fields);
            return builder.result();
        }

        @Override
        public Object parse(String json) throws IOException {
            return org.apache.spark.types.variant.VariantBuilder.parseJson(json, false);
        }

        @Override
        public String print(Object value) {
            return ((org.apache.spark.types.variant.Variant) value).toJson(ZoneOffset.UTC);
        }

        @Override
        public Variant asOurs(Object value) {
            var variant = (org.apache.spark.types.variant.Variant) value;
            return Variant.of(variant.getMetadata(), variant.getValue());
        }
    },
    PARQUET {
        @Override
        public Object open(byte[] metadata, byte[] value) {
            return new org.apache.parquet.variant.Variant(value, metadata);
        }

        @Override
        public Object find(Object object, String key) {
            return ((org.apache.parquet.variant.Variant) object).getFieldByKey(key);
        }

        @Override
        public Object build(String[] keys) {
            var builder = new org.apache.parquet.variant.VariantBuilder();
            VariantObjectBuilder fields = builder.startObject();
            for (int i = 0; i < keys.length; i++) {
                fields.appendKey(keys[i]);
                fields.appendInt(i);
            }
            builder.endObject();
            return builder.build();
        }

        @Override
        public Object parse(String json) throws IOException {
            return VariantJsonParser.parseJson(json);
        }

        @Override
        public String print(Object value) {
            throw new UnsupportedOperationException("parquet-variant does not write JSON");
        }

        @Override
        public Variant asOurs(Object value) {
            var variant = (org.apache.parquet.variant.Variant) value;
            return Variant.of(variant.getMetadataBuffer(), variant.getValueBuffer());
        }
    };

    /** Opens encoded bytes. */
    public abstract Object open(byte[] metadata, byte[] value);

    /** A field's value, or null. */
    public abstract Object find(Object object, String key);

    /** An object, from a new builder, in which each key's value is its index. */
    public abstract Object build(String[] keys);

    /** Parses JSON. */
    public abstract Object parse(String json) throws IOException;

    /** Writes JSON. */
    public abstract String print(Object value);

    /** The same bytes, opened by our codec. */
    public abstract Variant asOurs(Object value);

    /** What {@link #build} gives, from one of our builders that is empty. */
    public static Variant buildWith(VariantBuilder builder, String[] keys) {
        builder.beginObject();
        for (int i = 0; i < keys.length; i++) {
            builder.key(keys[i]).appendLong(i);
        }
        return builder.endObject().build();
    }
}
