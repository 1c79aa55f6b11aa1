package dev.vaterite;

import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.file.DataFolder;
import dev.vaterite.sql.Session;
import dev.vaterite.sql.SettingText;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Objects;

/** How a folder is opened. Immutable: each {@code with} method gives a changed copy. */
public final class Options {
    private final Settings settings;
    private final boolean readOnly;
    private final boolean confined;

    private Options(Settings settings, boolean readOnly, boolean confined) {
        this.settings = settings;
        this.readOnly = readOnly;
        this.confined = confined;
    }

    /** A thread for each core, two fifths of the heap, UTC, and SQL that may read and write in the folder only. */
    public static Options defaults() {
        return new Options(Settings.defaults(), false, true);
    }

    /** The threads that one query may use, from 1 to 1,024. */
    public Options withThreads(int threads) {
        return with(SettingText.apply(settings, "threads", Integer.toString(threads)));
    }

    /** The bytes that one query may hold before it spills to disk; at least 1 MiB. */
    public Options withMemoryLimit(long bytes) {
        return with(SettingText.apply(settings, "memory_limit", Long.toString(bytes)));
    }

    /** The zone in which timestamps with a time zone are printed, truncated and cast. */
    public Options withTimeZone(ZoneId zone) {
        return with(settings.withZone(Objects.requireNonNull(zone)));
    }

    /** Where spill files go. By default, {@code java.io.tmpdir}. */
    public Options withTempDirectory(Path directory) {
        return with(settings.withTempDirectory(Objects.requireNonNull(directory)));
    }

    /** Whether to refuse every statement that writes a file. */
    public Options withReadOnly(boolean refuseWrites) {
        return new Options(settings, refuseWrites, confined);
    }

    /** Whether paths in SQL may lead outside the folder. Allow it only for SQL that you trust. */
    public Options withAnyPath(boolean allowed) {
        return new Options(settings, readOnly, !allowed);
    }

    private Options with(Settings changed) {
        return new Options(changed, readOnly, confined);
    }

    Session open(Path folder) {
        return new Session(confined ? DataFolder.confinedTo(folder) : DataFolder.open(folder), settings, readOnly);
    }
}
