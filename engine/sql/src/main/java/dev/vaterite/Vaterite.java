package dev.vaterite;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.file.DataFolder;
import dev.vaterite.runtime.format.FileErrors;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.sql.PreparedSql;
import dev.vaterite.sql.Session;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An open folder, whose files are tables. Any number of threads may use it at once.
 *
 * <pre>{@code
 * try (Vaterite data = Vaterite.open(Path.of("sample"));
 *         Rows rows = data.query("SELECT v:user.name FROM events WHERE v:type = ?", "purchase")) {
 *     while (rows.next()) {
 *         System.out.println(rows.getVariant(0));
 *     }
 * }
 * }</pre>
 *
 * <p>Every failure is a {@link VateriteException}, whose code says what kind it is.
 */
public final class Vaterite implements AutoCloseable {
    private final Session session;
    private final Runs runs;

    private Vaterite(Session session) {
        this.session = session;
        this.runs = new Runs(session);
    }

    /** Opens a folder with the {@linkplain Options#defaults() default options}. No file is read yet. */
    public static Vaterite open(Path folder) {
        return open(folder, Options.defaults());
    }

    /** Opens a folder, which may be on any installed file system. No file is read yet. */
    public static Vaterite open(Path folder, Options options) {
        return new Vaterite(options.open(folder));
    }

    /**
     * Starts a query. Close its rows, or read them to the end.
     *
     * @param parameters as for {@link PreparedQuery#query}
     */
    public Rows query(String sql, @Nullable Object... parameters) {
        return new PreparedQuery(runs, context -> session.prepareToRun(sql, context)).query(parameters);
    }

    /**
     * Runs a statement that gives no rows, such as {@code COPY}, {@code SET} or {@code CREATE VIEW}.
     *
     * @return the rows that {@code COPY} wrote, and otherwise 0
     */
    public long execute(String sql, @Nullable Object... parameters) {
        return new PreparedQuery(runs, context -> session.prepareToRun(sql, context)).execute(parameters);
    }

    /** Checks a statement, and gives a handle that can run it many times, limit its time, and cancel it. */
    public PreparedQuery prepare(String sql) {
        PreparedSql prepared = inContext(context -> session.prepare(sql, context));
        return new PreparedQuery(runs, context -> prepared);
    }

    /**
     * Names a file or a folder as a table. It may lie anywhere, and each query sees it as it is then. The name hides the
     * open folder's table of that name, and replaces one registered before.
     */
    public void registerFiles(String name, Path fileOrFolder) {
        Path path = fileOrFolder.toAbsolutePath().normalize();
        try {
            Files.readAttributes(path, "size");
        } catch (IOException e) {
            throw FileErrors.of(path, e);
        }
        Path parent = Objects.requireNonNullElse(path.getParent(), path);
        registerFiles(name, parent, Objects.toString(path.getFileName(), "."));
    }

    /** Names the files in a folder that match a glob, such as {@code 2026-*.jsonl.gz}, as one table. */
    public void registerFiles(String name, Path folder, String glob) {
        DataFolder files = DataFolder.open(folder);
        session.register(name, context -> files.tableAt(glob, context));
    }

    /** Copies documents into a table with the one column {@code v VARIANT}. They lie outside the memory limit. */
    public void registerDocuments(String name, Iterable<Variant> documents) {
        DocumentTable table = DocumentTable.of(name, documents);
        session.register(name, context -> table);
    }

    /** Forgets a registered table, and says whether there was one. Queries that have started go on. */
    public boolean unregister(String name) {
        return session.unregister(name);
    }

    /** Adds a scalar function of one argument. See {@link #addFunction(String, List, Class, Function)}. */
    public <A, R> void addFunction(
            String name, Class<A> parameter, Class<R> result, Function<? super A, ? extends @Nullable R> body) {
        addFunction(name, List.of(parameter), result, arguments -> body.apply(parameter.cast(arguments.get(0))));
    }

    /** Adds a scalar function of two arguments. See {@link #addFunction(String, List, Class, Function)}. */
    public <A, B, R> void addFunction(
            String name,
            Class<A> first,
            Class<B> second,
            Class<R> result,
            BiFunction<? super A, ? super B, ? extends @Nullable R> body) {
        addFunction(
                name,
                List.of(first, second),
                result,
                arguments -> body.apply(first.cast(arguments.get(0)), second.cast(arguments.get(1))));
    }

    /**
     * Adds a scalar function. A NULL argument gives NULL without a call, and the body may return null for NULL. What it
     * throws fails the query with {@link ErrorCode#FUNCTION_FAILED}.
     *
     * <p>The body must be thread-safe and depend on its arguments alone: it may run once for many rows with equal
     * arguments, or for a stored value that the query then leaves out.
     *
     * @param name letters, digits and underscores that SQL does not use yet
     * @param parameters each, like {@code result}, the class of {@code Boolean}, {@code Integer}, {@code Long}, {@code
     *     Double}, {@code String}, {@code byte[]}, {@code UUID}, {@code LocalDate}, {@code LocalTime}, {@code
     *     LocalDateTime}, {@code Instant} or {@link Variant}
     */
    public <R> void addFunction(
            String name,
            List<Class<?>> parameters,
            Class<R> result,
            Function<List<Object>, ? extends @Nullable R> body) {
        ScalarFunction function = JavaFunction.declare(name, parameters, result, body::apply);
        if (inContext(context -> isTaken(function.name(), context))) {
            throw new VateriteException(ErrorCode.ALREADY_EXISTS, "SQL already has a use for the name " + name);
        }
        session.addFunction(function);
    }

    /** Keywords and forms such as {@code coalesce} are in no registry, so only the parser knows. */
    private boolean isTaken(String name, QueryContext context) {
        try {
            session.prepare("SELECT " + name + "(NULL)", context);
            return true;
        } catch (VateriteException e) {
            return e.code() != ErrorCode.UNKNOWN_FUNCTION;
        }
    }

    private <T> T inContext(Function<QueryContext, T> work) {
        try (Run run = runs.begin(this)) {
            return run.call(work);
        }
    }

    /** Cancels all statements, waits for them to stop, and frees their files, memory and threads. */
    @Override
    public void close() {
        runs.close();
        session.close();
    }
}
