package dev.vaterite.runtime.file;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.format.FileErrors;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A folder whose files and sub-folders are tables. Each call sees the files as they are then. Thread-safe. */
public final class DataFolder {
    private final Boundary boundary;
    private final TableIndex index;

    private DataFolder(Path folder, boolean confined) {
        try {
            boundary = new Boundary(folder.toRealPath(), folder.toAbsolutePath().normalize(), confined);
        } catch (IOException e) {
            throw FileErrors.of(folder, e);
        }
        if (!Folders.attributes(boundary.root()).isDirectory()) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT, folder + " is a file, not a folder; open the folder that holds it");
        }
        index = new TableIndex(boundary.root());
    }

    /** A folder outside which nothing can be reached. */
    public static DataFolder confinedTo(Path folder) {
        return new DataFolder(folder, true);
    }

    /** A working directory, from which any path can be reached. */
    public static DataFolder open(Path workingDirectory) {
        return new DataFolder(workingDirectory, false);
    }

    /** The folder's real path. */
    public Path root() {
        return boundary.root();
    }

    /** In alphabetical order. No file is opened, so a table that is listed may still be refused. */
    public List<String> tableNames() {
        return index.names();
    }

    /** The table of this name, in any case; an exact match wins. */
    public Optional<TableSource> table(String name, QueryContext context) {
        return index.find(name)
                .map(entry -> FileTable.of(
                        entry,
                        new FileFinder(boundary, FormatChoice.byExtension(), context).findLiteral(entry),
                        context));
    }

    /** The table of a file, a folder or a glob. */
    public TableSource tableAt(String pathOrGlob, QueryContext context) {
        return find(pathOrGlob, FormatChoice.byExtension(), context);
    }

    /**
     * Like {@link #tableAt}, for JSON under any name.
     *
     * @param skipBadRows whether bad lines are left out and counted in {@code Counter.BAD_ROWS_SKIPPED}
     */
    public TableSource readJson(String pathOrGlob, boolean skipBadRows, QueryContext context) {
        return find(pathOrGlob, FormatChoice.asJson(skipBadRows), context);
    }

    /**
     * The absolute path to read or write, which need not exist yet. If the folder is confined, links are resolved, and a
     * path that leads outside is an {@link ErrorCode#ACCESS_DENIED}.
     */
    public Path resolve(String path) {
        return boundary.admit(boundary.parse(path));
    }

    private TableSource find(String pathOrGlob, FormatChoice formats, QueryContext context) {
        return FileTable.of(pathOrGlob, new FileFinder(boundary, formats, context).find(pathOrGlob), context);
    }
}
