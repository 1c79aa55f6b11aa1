package dev.vaterite.sql;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.context.SharedRuntime;
import dev.vaterite.runtime.file.DataFolder;
import dev.vaterite.runtime.function.SqlFunction;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.sql.catalog.Catalog;
import dev.vaterite.sql.catalog.NearNames;
import dev.vaterite.sql.catalog.Schema;
import dev.vaterite.sql.catalog.Snapshot;
import dev.vaterite.sql.parser.SqlText;
import dev.vaterite.sql.translate.Translation;
import dev.vaterite.sql.validate.ValidatedQuery;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;

/** One user's view of a folder: settings, temporary views and recent statements. Thread-safe. */
public final class Session implements AutoCloseable {
    /** The schema that has the folder's tables as they are stored. */
    public static final String MAIN = Schema.MAIN.sqlName();

    private static final int REMEMBERED_STATEMENTS = 64;
    private static final int LONGEST_REMEMBERED = 16_384;

    private final SharedRuntime runtime = SharedRuntime.acquire();
    private final AtomicBoolean closed = new AtomicBoolean();
    private final Catalog catalog;
    private final Backend backend;
    private volatile Functions functions;
    private final long memoryCeiling;
    private final AtomicReference<Settings> settings;
    private volatile boolean readOnly;
    private volatile Schema schema = Schema.MAIN;

    /** Least recently used first. */
    private final Map<Text, PreparedSql> recent = new LinkedHashMap<>(16, 0.75f, true);

    private record Text(Schema schema, String sql) {}

    public Session(DataFolder folder, Settings settings, boolean readOnly) {
        this(folder, settings, readOnly, Backend.EMBEDDED);
    }

    /** The session closes the backend. */
    public Session(DataFolder folder, Settings settings, boolean readOnly, Backend backend) {
        this.backend = backend;
        this.catalog = new Catalog(folder);
        this.functions = Functions.BUILTIN;
        this.memoryCeiling = settings.memoryLimit();
        this.settings = new AtomicReference<>(settings);
        this.readOnly = readOnly;
    }

    /** The words that need double quotes to be names. */
    public static List<String> reservedWords() {
        return SqlText.reservedWords();
    }

    /** The settings for the next statement's {@link QueryContext}, as SET has left them. */
    public Settings settings() {
        return Objects.requireNonNull(settings.get());
    }

    public boolean readOnly() {
        return readOnly;
    }

    public void setReadOnly(boolean refuseWrites) {
        readOnly = refuseWrites;
    }

    public Functions functions() {
        return functions;
    }

    public List<String> schemas() {
        return Arrays.stream(Schema.values()).map(Schema::sqlName).toList();
    }

    /** The schema in which a table's bare name is looked up. */
    public String schema() {
        return schema.sqlName();
    }

    public void setSchema(String name) {
        schema = knownSchema(name);
    }

    private Schema knownSchema(String name) {
        return Arrays.stream(Schema.values())
                .filter(known -> known.sqlName().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new VateriteException(
                        ErrorCode.UNKNOWN_SCHEMA, "there is no schema " + name + NearNames.suggest(name, schemas())));
    }

    /** Adds a function whose name is free, so that no statement changes its meaning. */
    public synchronized void addFunction(SqlFunction function) {
        functions = functions.with(function);
    }

    /** Names a table that is not the folder's, and is opened anew for each statement. */
    public void register(String name, Function<QueryContext, TableSource> table) {
        catalog().register(name, table);
    }

    /** Forgets a registered table, and says whether there was one. */
    public boolean unregister(String name) {
        return catalog().unregister(name);
    }

    /** In alphabetical order, and the same in every schema. No file is opened. */
    public List<TableEntry> tables() {
        return catalog.names().entrySet().stream()
                .map(entry -> new TableEntry(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** The columns of a table or a view in a schema. */
    public List<Field> columns(String schemaName, String table, QueryContext context) {
        return Failures.guard(context, () -> {
            try (Snapshot snapshot = snapshot(context)) {
                ValidatedQuery all = ValidatedQuery.ofTable(table, knownSchema(schemaName), snapshot, functions);
                return PreparedSql.named(all, Translation.plan(all, snapshot, functions, List.of()));
            }
        });
    }

    /** Checks a statement against the tables as they are now. No row is read, but to find the types of a flat table. */
    public PreparedSql prepare(String sql, QueryContext context) {
        return recall(sql, context, known -> known.refresh(context));
    }

    /** Like {@link #prepare}, for a statement that is run at once. If it is a known one, the run alone looks at the tables. */
    public PreparedSql prepareToRun(String sql, QueryContext context) {
        return recall(sql, context, known -> {});
    }

    private PreparedSql recall(String sql, QueryContext context, Consumer<PreparedSql> ifKnown) {
        Text text = new Text(schema, sql);
        PreparedSql prepared;
        synchronized (recent) {
            prepared = recent.get(text);
        }
        if (prepared != null) {
            ifKnown.accept(prepared);
            return prepared;
        }
        prepared = new PreparedSql(this, text.schema(), sql, context);
        if (sql.length() <= LONGEST_REMEMBERED) {
            synchronized (recent) {
                recent.put(text, prepared);
                if (recent.size() > REMEMBERED_STATEMENTS) {
                    recent.remove(recent.keySet().iterator().next());
                }
            }
        }
        return prepared;
    }

    Backend backend() {
        return backend;
    }

    Catalog catalog() {
        if (closed.get()) {
            throw new VateriteException(ErrorCode.CLOSED, "the session is closed");
        }
        return catalog;
    }

    Snapshot snapshot(QueryContext context) {
        return new Snapshot(catalog(), context, (name, snapshot) -> Flattening.of(name, snapshot, functions()));
    }

    void requireWritable(String statement) {
        if (readOnly) {
            throw new VateriteException(
                    ErrorCode.READ_ONLY, statement + " writes files, and this connection is read-only");
        }
    }

    void set(String name, String value) {
        settings.updateAndGet(current -> {
            Settings changed = SettingText.apply(current, name, value);
            if (changed.memoryLimit() > memoryCeiling) {
                throw new VateriteException(
                        ErrorCode.INVALID_ARGUMENT,
                        "SET cannot raise memory_limit above the connection's, which is " + (memoryCeiling >> 20)
                                + "MB");
            }
            return changed;
        });
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            synchronized (recent) {
                recent.clear();
            }
            try (backend) {
                runtime.release();
            }
        }
    }
}
