package dev.vaterite.reliability;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** A parser and what consumes its result. For any input it gives an answer or one of our errors. */
interface FuzzTarget extends AutoCloseable {
    /** Valid inputs, to start from. */
    List<byte[]> seeds() throws IOException, SQLException;

    /** Throws only if the input has found a fault. */
    void accept(byte[] input) throws IOException, SQLException;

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
