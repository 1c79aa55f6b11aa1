package dev.vaterite.runtime.file;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.file.FormatChoice.Reached;
import dev.vaterite.runtime.format.DataFile;
import dev.vaterite.runtime.format.FileErrors;
import dev.vaterite.runtime.format.FileFormat;
import dev.vaterite.runtime.format.FileName;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Finds the files of one table, in the order of their paths. Used once. */
final class FileFinder {
    private final Boundary boundary;
    private final FormatChoice formats;
    private final QueryContext context;
    private final NavigableMap<String, FoundFile> found = new TreeMap<>();
    private final Set<Object> foldersBeingWalked = new HashSet<>();

    FileFinder(Boundary boundary, FormatChoice formats, QueryContext context) {
        this.boundary = boundary;
        this.formats = formats;
        this.context = context;
    }

    /** At least one file. */
    List<FoundFile> find(String pathOrGlob) {
        if (pathOrGlob.isEmpty()) {
            throw new VateriteException(ErrorCode.INVALID_ARGUMENT, "the path is empty; '.' is the current folder");
        }
        if (!Glob.hasWildcard(pathOrGlob) || exists(pathOrGlob)) {
            return findLiteral(pathOrGlob);
        }
        Glob.alternatives(pathOrGlob).forEach(this::addMatches);
        return files("no data file matches '" + pathOrGlob + "'");
    }

    /** At least one file, at or below a path in which no character is special. */
    List<FoundFile> findLiteral(String path) {
        add(path, Glob.EVERYTHING);
        return files("the folder '" + path + "' holds no data file of a kind that can be read here");
    }

    private List<FoundFile> files(String ifNone) {
        if (found.isEmpty()) {
            throw new VateriteException(ErrorCode.FILE_NOT_FOUND, ifNone);
        }
        // A file of no bytes has no rows, and must not add columns to the others or fail for lack of a footer.
        List<FoundFile> filled =
                found.values().stream().filter(each -> each.file().size() > 0).toList();
        return filled.isEmpty() ? List.of(found.firstEntry().getValue()) : filled;
    }

    private boolean exists(String path) {
        try {
            return Files.exists(boundary.admit(boundary.root().resolve(path).normalize()));
        } catch (InvalidPathException e) {
            // Some file systems have no names with wildcards.
            return false;
        }
    }

    private void addMatches(String pattern) {
        int start = 0;
        while (start < pattern.length()) {
            int slash = pattern.indexOf('/', start);
            int end = slash < 0 ? pattern.length() : slash + 1;
            if (Glob.hasWildcard(pattern.substring(start, end)) && !exists(pattern.substring(0, end))) {
                add(pattern.substring(0, start), Glob.compile(pattern.substring(start)));
                return;
            }
            start = end;
        }
        add(pattern, Glob.EVERYTHING);
    }

    private void add(String text, Glob glob) {
        Path spelled = boundary.parse(text);
        Path path = boundary.admit(spelled);
        for (Path above = path;
                above != null && !above.equals(boundary.root()) && !Files.exists(above);
                above = above.getParent()) {
            Folders.refuseIfBeingReplaced(above);
        }
        boolean absolute = spelled.getFileSystem().getPath(text).isAbsolute();
        String name = (absolute ? spelled : boundary.root().relativize(spelled))
                .toString()
                .replace(path.getFileSystem().getSeparator(), "/");
        BasicFileAttributes attributes = Folders.attributes(path);
        if (attributes.isDirectory()) {
            refuseIfPartOfLoggedTable(path);
            walk(path, attributes, name.isEmpty() || name.endsWith("/") ? name : name + "/", glob, glob.start());
        } else if (glob == Glob.EVERYTHING && !addFile(path, attributes, name, Reached.BY_NAME)) {
            throw new VateriteException(
                    ErrorCode.UNSUPPORTED_FILE,
                    spelled + " is not a .parquet, .json, .jsonl, .ndjson or "
                            + ".variant.bin file; read_json('path') reads JSON under any name");
        }
    }

    /** A partition, or Iceberg's {@code data}, is no more readable than the table around it. */
    private void refuseIfPartOfLoggedTable(Path folder) {
        Path parent = folder.getParent();
        String name = Folders.nameOf(folder);
        if (parent != null && boundary.covers(parent) && (name.contains("=") || name.equals("data"))) {
            Folders.refuseIfLogged(parent, entry -> true);
            refuseIfPartOfLoggedTable(parent);
        }
    }

    private void walk(Path folder, BasicFileAttributes attributes, String prefix, Glob glob, BitSet state) {
        Object identity = Objects.requireNonNullElse(attributes.fileKey(), folder);
        if (!foldersBeingWalked.add(identity)) {
            // A link back to a folder above leads to no new file.
            return;
        }
        int before = found.size();
        NavigableMap<String, Path> entries = Folders.list(folder);
        entries.forEach((name, entry) -> {
            context.checkCancelled();
            String replaced = Folders.replacedName(name);
            if (!FileName.isHidden(name)) {
                visit(entry, prefix + name, glob, state);
            } else if (!replaced.isEmpty()
                    && !entries.containsKey(replaced)
                    && !glob.step(state, folder.resolve(replaced).getFileName()).isEmpty()) {
                Folders.refuseIfBeingReplaced(folder.resolve(replaced));
            }
        });
        if (found.size() > before) {
            Folders.refuseIfLogged(folder, entries::containsKey);
        }
        // Had the folder been swapped meanwhile, the old listing would have picked only some of the new files.
        if (!Objects.equals(attributes.fileKey(), Folders.attributes(folder).fileKey())) {
            throw FileErrors.changed(folder);
        }
        foldersBeingWalked.remove(identity);
    }

    private void visit(Path entry, String name, Glob glob, BitSet outer) {
        BitSet state = glob.step(outer, entry.getFileName());
        if (state.isEmpty()) {
            return;
        }
        Path path = entry;
        BasicFileAttributes attributes = Folders.attributes(entry, LinkOption.NOFOLLOW_LINKS);
        if (attributes.isSymbolicLink()) {
            if (!glob.isMatch(state) && !Files.isDirectory(entry)) {
                return;
            }
            path = boundary.admit(entry);
            attributes = Folders.attributes(path);
        }
        if (attributes.isDirectory()) {
            walk(path, attributes, name + "/", glob, state);
        } else if (glob.isMatch(state)) {
            addFile(path, attributes, name, glob == Glob.EVERYTHING ? Reached.IN_FOLDER : Reached.BY_GLOB);
        }
    }

    private boolean addFile(Path path, BasicFileAttributes attributes, String name, Reached reached) {
        FileFormat format = attributes.isRegularFile()
                ? formats.choose(name.substring(name.lastIndexOf('/') + 1), path, reached)
                : null;
        if (format != null) {
            found.put(name, new FoundFile(name, DataFile.of(path, attributes), format));
        }
        return format != null;
    }
}
