package dev.vaterite.reliability;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A parser and what consumes its result. For any input it gives an answer or one of our errors. */
interface FuzzTarget extends AutoCloseable {
    /** An input that starts with this byte is not the thing itself but, where a target has them, a recipe for one. */
    byte RECIPE = -1;

    /** Valid inputs, to start from. */
    List<byte[]> seeds() throws IOException, SQLException;

    /** Throws only if the input has found a fault. */
    void accept(byte[] input) throws IOException, SQLException;

    /** What follows the mark of a recipe, or null if the input is none. */
    static ByteBuffer recipe(byte[] input) {
        return input.length >= 3 && input[0] == RECIPE ? ByteBuffer.wrap(input, 1, input.length - 1) : null;
    }

    /** The recipes that choose each of so many originals, and change one thing in it. */
    static Stream<byte[]> recipes(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> ByteBuffer.allocate(7)
                        .put(RECIPE)
                        .putChar((char) i)
                        .putInt(i * 0x9E3779B9)
                        .array());
    }

    @Override
    default void close() throws SQLException {}

    static FuzzTarget named(String name, Path folder) throws IOException, SQLException {
        return switch (name) {
            case "variant" -> new VariantTarget();
            case "path" -> new PathTarget();
            case "parquet" -> new ParquetTarget(folder);
            case "sql" -> new SqlTarget(folder);
            default -> throw new IllegalArgumentException("the targets are variant, path, parquet and sql");
        };
    }
}
