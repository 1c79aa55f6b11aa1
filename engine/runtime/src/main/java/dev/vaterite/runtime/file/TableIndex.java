package dev.vaterite.runtime.file;

import dev.vaterite.runtime.format.DataFile;
import dev.vaterite.runtime.format.FileName;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Which entry of a folder each table name stands for. Thread-safe. */
final class TableIndex {
    /** A change within one tick of a coarse clock leaves a folder's time as it was, so only an older time is trusted. */
    private static final Duration COARSEST_TICK = Duration.ofSeconds(2);

    private final Path root;
    private volatile @Nullable Listing settled;

    private record Entry(String table, String name, boolean beingReplaced) {}

    private record Listing(DataFile folder, Map<String, List<Entry>> entries) {}

    TableIndex(Path root) {
        this.root = root;
    }

    List<String> names() {
        return entries().values().stream()
                .flatMap(List::stream)
                .filter(entry -> !entry.beingReplaced())
                .map(Entry::table)
                .distinct()
                .toList();
    }

    /** The name of the file or folder that holds a table. */
    Optional<String> find(String table) {
        List<Entry> similar = entries().getOrDefault(table, List.of());
        List<Entry> exact =
                similar.stream().filter(entry -> entry.table().equals(table)).toList();
        List<String> names =
                (exact.isEmpty() ? similar : exact).stream().map(Entry::name).toList();
        if (names.size() > 1) {
            throw new VateriteException(
                    ErrorCode.INVALID_QUERY,
                    "the table name " + table + " is shared by " + String.join(" and ", names)
                            + "; choose one, as in FROM '" + names.get(0).replace("'", "''") + "'");
        }
        return names.stream().findFirst();
    }

    private Map<String, List<Entry>> entries() {
        BasicFileAttributes attributes = Folders.attributes(root);
        DataFile folder = DataFile.of(root, attributes);
        Listing known = settled;
        if (known != null && known.folder().equals(folder)) {
            return known.entries();
        }
        // File systems whose folders have no identity, such as archives and object stores, keep no time for them
        // either.
        boolean trusted = attributes.fileKey() != null
                && folder.modified().toInstant().isBefore(Instant.now().minus(COARSEST_TICK));
        Listing listing = new Listing(folder, list());
        settled = trusted ? listing : null;
        return listing.entries();
    }

    private Map<String, List<Entry>> list() {
        Map<String, List<Entry>> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Map<String, Path> paths = Folders.list(root);
        paths.forEach((listed, path) -> {
            String replaced = Folders.replacedName(listed);
            boolean beingReplaced = !replaced.isEmpty() && !paths.containsKey(replaced);
            String name = beingReplaced ? replaced : listed;
            FileName parsed = FileName.of(name);
            if (!FileName.isHidden(name) && (parsed.isData() || Files.isDirectory(path))) {
                entries.computeIfAbsent(parsed.stem(), table -> new ArrayList<>())
                        .add(new Entry(parsed.stem(), name, beingReplaced));
            }
        });
        return entries;
    }
}
