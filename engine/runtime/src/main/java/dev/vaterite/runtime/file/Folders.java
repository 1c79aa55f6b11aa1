package dev.vaterite.runtime.file;

import dev.vaterite.runtime.format.FileErrors;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Lists folders, and recognises those that must not be read as they are. */
final class Folders {
    private static final String REPLACED = ".replaced";

    private Folders() {}

    /** A folder's entries, in the order of their names. */
    static NavigableMap<String, Path> list(Path folder) {
        NavigableMap<String, Path> entries = new TreeMap<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
            for (Path entry : stream) {
                // Names that the JVM cannot decode may look alike, and each must keep its place.
                String name = nameOf(entry);
                while (entries.putIfAbsent(name, entry) != null) {
                    name = name.replaceFirst("\uFFFD|$", "$0\uFFFD");
                }
            }
        } catch (IOException e) {
            throw FileErrors.of(folder, e);
        } catch (DirectoryIteratorException e) {
            throw FileErrors.of(folder, Objects.requireNonNull(e.getCause()));
        }
        return entries;
    }

    /** A name is UTF-8, which its URI keeps whatever charset the JVM takes the file system to have. */
    static String nameOf(Path path) {
        String name = Objects.toString(path.getFileName(), "");
        String decoded =
                name.chars().allMatch(unit -> unit < 0x80) ? null : path.toUri().getPath();
        return decoded == null ? name : decoded.replaceFirst("(?s).*/([^/]+)/?", "$1");
    }

    static BasicFileAttributes attributes(Path path, LinkOption... options) {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class, options);
        } catch (IOException e) {
            throw FileErrors.of(path, e);
        }
    }

    /** The name of the folder whose old contents COPY has put aside under this name; otherwise empty. */
    static String replacedName(String name) {
        return name.startsWith(".") && name.endsWith(REPLACED) && name.length() > REPLACED.length()
                ? name.substring(1, name.length() - REPLACED.length())
                : "";
    }

    /** Given a path that is missing, throws if that is because COPY is between its two renames. */
    static void refuseIfBeingReplaced(Path missing) {
        Path old = missing.resolveSibling("." + nameOf(missing) + REPLACED);
        if (Files.exists(old, LinkOption.NOFOLLOW_LINKS)) {
            throw new VateriteException(
                    ErrorCode.FILE_NOT_FOUND,
                    missing + " is being replaced by COPY, or that COPY was interrupted. "
                            + "Try again; if it stays missing, its old data is in " + old + ": rename that back");
        }
    }

    /**
     * Throws if a log beside the files says which of them, and which of their rows, are still part of the table.
     *
     * @param mayHold whether the folder may have an entry of some name
     */
    static void refuseIfLogged(Path folder, Predicate<String> mayHold) {
        Predicate<String> holdsFolder =
                mayHold.and(name -> Files.isDirectory(folder.resolve(name), LinkOption.NOFOLLOW_LINKS));
        if (holdsFolder.test("_delta_log")) {
            throw logged(folder, "a Delta");
        }
        if (holdsFolder.test(".hoodie")) {
            throw logged(folder, "a Hudi");
        }

        List<String> endings = List.of(".metadata.json", ".metadata.json.gz");
        if (holdsFolder.test("metadata")
                && list(folder.resolve("metadata")).keySet().stream()
                        .anyMatch(name -> endings.stream().anyMatch(name::endsWith))) {
            throw logged(folder, "an Iceberg");
        }
    }

    private static VateriteException logged(Path folder, String kind) {
        return new VateriteException(
                ErrorCode.UNSUPPORTED_FILE,
                folder + " is " + kind
                        + " table, which Vaterite does not read: its Parquet files, read raw, would include deleted and outdated rows");
    }
}
