package dev.vaterite.reliability;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A Parquet file, which is read whole and then by paths under a filter. */
final class ParquetTarget implements FuzzTarget {
    private static final int LARGEST_SEED = 8 << 10;
    private static final int LARGEST_ORIGINAL = 80 << 10;

    private final Path file;
    private final Sql sql;
    private final List<byte[]> originals;
    private final List<byte[]> editable;
    private long version;

    ParquetTarget(Path folder) throws IOException, SQLException {
        file = folder.resolve("t.parquet");
        sql = Sql.in(folder, "threads=1");
        originals = originals();
        editable = originals.stream().filter(ParquetEdits::canEdit).toList();
    }

    @Override
    public List<byte[]> seeds() {
        return Stream.concat(
                        originals.stream().filter(original -> original.length <= LARGEST_SEED),
                        FuzzTarget.recipes(editable.size()))
                .toList();
    }

    private List<byte[]> originals() throws IOException, SQLException {
        List<byte[]> seeds = new ArrayList<>();
        for (String shredding : List.of("auto", "none")) {
            sql.run("""
                    COPY (SELECT variant_object('a', i, 'b', variant_array(i * 0.5, 'x' || i % 3)) AS v, ARRAY[i, NULL] AS l
                          FROM range(20) AS r(i))
                    TO 't.parquet' (COMPRESSION none, OVERWRITE true, SHREDDING \
                    """ + shredding + ")");
            seeds.add(Files.readAllBytes(file));
        }
        Path corpus = Path.of(System.getProperty("shared.directory", "shared"), "corpus");
        try (Stream<Path> files = Files.exists(corpus) ? Files.walk(corpus) : Stream.empty()) {
            for (Path other : files.sorted().toList()) {
                if (other.toString().endsWith(".parquet") && Files.size(other) <= LARGEST_ORIGINAL) {
                    seeds.add(Files.readAllBytes(other));
                }
            }
        }
        return seeds;
    }

    @Override
    public void accept(byte[] input) throws IOException, SQLException {
        ByteBuffer recipe = FuzzTarget.recipe(input);
        byte[] bytes =
                recipe == null ? input : ParquetEdits.apply(editable.get(recipe.getChar() % editable.size()), recipe);
        // Inputs follow each other faster than the clock that tells a file's versions apart.
        Files.setLastModifiedTime(Files.write(file, bytes), FileTime.fromMillis(++version * 1000));
        if (SqlTarget.answers(sql, "SELECT * FROM t")) {
            SqlTarget.answers(sql, "SELECT v:a, v:b[1], v:c.b FROM t WHERE v:a > 3");
            SqlTarget.answers(sql, "SELECT * FROM t WHERE _row % 3 = 2");
        }
    }

    @Override
    public void close() throws SQLException {
        sql.close();
    }
}
