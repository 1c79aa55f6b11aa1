package dev.vaterite.spark;

import dev.vaterite.runtime.function.SqlFunction;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.spill.BatchDecoder;
import dev.vaterite.runtime.spill.BatchEncoder;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VateriteException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Turns plans, batches and the results of tasks into bytes and back, whichever serialiser Spark has been given. */
final class Wire {
    private Wire() {}

    static byte[] encode(Batch batch) {
        ByteSink out = new ByteSink();
        BatchEncoder.encode(batch, out);
        return out.toByteArray();
    }

    static BatchCursor decode(List<DataType> types, List<byte[]> blocks) {
        Iterator<byte[]> remaining = blocks.iterator();
        return () -> remaining.hasNext() ? BatchDecoder.decode(types, remaining.next()) : null;
    }

    static byte[] write(Object value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Output out = new Output(bytes)) {
            out.writeObject(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static <T> T read(byte[] bytes, Class<T> type) {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            return type.cast(in.readObject());
        } catch (IOException | ClassNotFoundException e) {
            throw new VateriteException(
                    ErrorCode.SPARK_FAILED, "the driver and the workers must have the same jars: " + e, e);
        }
    }

    private static final class Output extends ObjectOutputStream {
        Output(ByteArrayOutputStream bytes) throws IOException {
            super(bytes);
            enableReplaceObject(true);
        }

        @Override
        protected Object replaceObject(Object value) {
            if (value instanceof SqlFunction function
                    && Functions.BUILTIN.find(function.name()).orElse(null) == function) {
                return new Builtin(function.name());
            }
            if (value instanceof Variant variant) {
                return new Constant(variant.metadataBytes(), variant.valueBytes());
            }
            return value instanceof List<?> view && !(view instanceof Serializable) ? new ArrayList<>(view) : value;
        }
    }

    /** A name is far smaller than a function's manual and overloads. */
    private record Builtin(String name) implements Serializable {
        private Object readResolve() {
            return Functions.BUILTIN.find(name).orElseThrow();
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Constant(byte[] metadata, byte[] value) implements Serializable {
        private Object readResolve() {
            return Variant.of(metadata, value);
        }
    }
}
