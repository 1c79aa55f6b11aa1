package dev.vaterite.sql.catalog;

import dev.vaterite.runtime.file.DataFolder;
import dev.vaterite.runtime.format.FileErrors;
import dev.vaterite.runtime.write.staging.StagedFile;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The views of a folder: each is its query's text in a file {@code name.view.sql}. */
final class SavedViews {
    static final String EXTENSION = ".view.sql";

    private static final long MAX_BYTES = 16 << 20;

    /** A name must be one file's, on any system, and not a hidden one's. */
    private static final Pattern NAME = Pattern.compile("[^._/\\\\:*?\"<>|\\p{Cntrl}][^/\\\\:*?\"<>|\\p{Cntrl}]*");

    private final DataFolder folder;

    SavedViews(DataFolder folder) {
        this.folder = folder;
    }

    List<String> names() {
        List<String> names = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder.root())) {
            for (Path file : files) {
                String name = file.getFileName().toString();
                if (name.endsWith(EXTENSION) && NAME.matcher(name).matches()) {
                    names.add(name.substring(0, name.length() - EXTENSION.length()));
                }
            }
        } catch (IOException e) {
            throw FileErrors.of(folder.root(), e);
        }
        Collections.sort(names);
        return names;
    }

    /** The view's own spelling of a name in any case. An exact match wins. */
    Optional<String> find(String name) {
        List<String> matches = Names.matching(names(), name, Function.identity());
        if (matches.size() > 1) {
            throw new VateriteException(
                    ErrorCode.INVALID_QUERY,
                    "the view name " + name + " is shared by " + String.join(" and ", matches) + "; spell one exactly");
        }
        return matches.stream().findFirst();
    }

    String read(String name) {
        Path file = file(name);
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                // Reading a pipe would never end.
                throw new VateriteException(ErrorCode.UNSUPPORTED_FILE, file + " is not a regular file");
            }
            if (attributes.size() > MAX_BYTES) {
                throw new VateriteException(
                        ErrorCode.LIMIT_EXCEEDED, file + " is larger than a view may be, which is 16 MiB");
            }
            return Files.readString(file);
        } catch (IOException e) {
            throw FileErrors.of(file, e);
        }
    }

    void write(String name, String text, boolean replace) {
        if (!NAME.matcher(name).matches()) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT,
                    "a saved view is named after its file, so its name cannot start with . or _ or hold any of / \\ : * ? \" < > |");
        }

        StagedFile.write(file(name), (text + "\n").getBytes(StandardCharsets.UTF_8), replace);
    }

    void delete(String name) {
        Path entry = folder.root().resolve(name + EXTENSION);
        try {
            Files.delete(entry);
        } catch (IOException e) {
            throw FileErrors.ofWriting(entry, e);
        }
    }

    private Path file(String name) {
        return folder.resolve("./" + name + EXTENSION);
    }
}
