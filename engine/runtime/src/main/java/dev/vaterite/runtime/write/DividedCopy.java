package dev.vaterite.runtime.write;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.format.FileErrors;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.write.staging.Staging;
import dev.vaterite.runtime.write.staging.Workshop;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/**
 * A COPY whose rows are written in parts, by processes that share a file system. Each try at a part is a {@link Copy} to
 * a place of its own, so a part may be tried any number of times, even at once. One try of each is then committed.
 */
public final class DividedCopy implements AutoCloseable {
    private final Staging staging;
    private final Workshop workshop;
    private final Writer writer;

    /** One finished try. */
    public record Part(String place, long rows) implements Serializable {}

    /** What a process needs to write a part. */
    public record Writer(URI workshop, URI target, boolean folder, List<Field> columns, CopyOptions options)
            implements Serializable {
        /** A lone file is part 0 of 1. */
        public Part write(Pipeline rows, int part, int parts, QueryContext context) {
            String place = UUID.randomUUID().toString();
            Path path = pathOf(place);
            // Numbers of one width keep the files, which are read in the order of their names, in the rows' order.
            String number = "0".repeat(digits(parts - 1) - digits(part)) + part;
            try {
                Files.createDirectory(Objects.requireNonNull(path.getParent()));
                return new Part(place, new Copy(columns, path, folder, options, context).write(rows, number));
            } catch (IOException e) {
                throw FileErrors.ofWriting(Path.of(target), e);
            } catch (VateriteException e) {
                throw new VateriteException(
                        e.code(),
                        e.detail().replace(path.toString(), Path.of(target).toString()),
                        e);
            }
        }

        private Path pathOf(String place) {
            return Path.of(workshop).resolve(place).resolve(Path.of(target).getFileName());
        }

        private static int digits(int number) {
            return Integer.toString(number).length();
        }
    }

    /** Refuses at once what {@link Copy#run} would refuse before its first row. */
    public DividedCopy(List<Field> columns, Path target, CopyOptions options, QueryContext context) {
        boolean folder = Copy.isFolder(target, options);
        this.staging = new Copy(columns, target, folder, options, context).stage();
        this.workshop = new Workshop(staging);
        this.writer = new Writer(workshop.folder().toUri(), target.toUri(), folder, columns, options);
    }

    public Writer writer() {
        return writer;
    }

    /** Publishes one try of each part, and returns their rows. An empty part is kept only to name the columns. */
    public long commit(List<Part> parts) {
        long rows = parts.stream().mapToLong(Part::rows).sum();
        parts.stream()
                .filter(part -> rows == 0 ? part.equals(parts.get(0)) : part.rows() > 0)
                .forEach(part -> workshop.adopt(writer.pathOf(part.place())));
        staging.commit();
        return rows;
    }

    @Override
    public void close() {
        try (staging) {
            workshop.close();
        }
    }
}
