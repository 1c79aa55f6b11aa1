package dev.vaterite.runtime.library;

import dev.vaterite.runtime.function.AggregateFunction;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.function.SqlFunction;
import dev.vaterite.runtime.function.TableFunction;
import dev.vaterite.runtime.library.aggregate.AggregateFunctions;
import dev.vaterite.runtime.library.scalar.ScalarFunctions;
import dev.vaterite.runtime.library.table.TableFunctions;
import dev.vaterite.runtime.library.variant.VariantFunctions;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The one registry of functions, which validation, folding, execution, metadata and the reference all use. Immutable. */
public final class Functions {
    public static final Functions BUILTIN = new Functions(Stream.<List<? extends SqlFunction>>of(
                    ScalarFunctions.all(), VariantFunctions.all(), AggregateFunctions.all(), TableFunctions.all())
            .<SqlFunction>flatMap(List::stream)
            .toList());

    private final List<SqlFunction> all;
    private final Map<String, SqlFunction> byName = new HashMap<>();

    private Functions(List<SqlFunction> all) {
        this.all = all;
        for (SqlFunction function : all) {
            register(function.name(), function);
            function.manual().aliases().forEach(alias -> register(alias, function));
        }
    }

    private void register(String name, SqlFunction function) {
        if (byName.put(name, function) != null) {
            throw new VateriteException(ErrorCode.ALREADY_EXISTS, "there is already a function named " + name);
        }
    }

    /** These functions and one more, whose name must be free. */
    public Functions with(SqlFunction function) {
        return new Functions(Stream.concat(all.stream(), Stream.of(function)).toList());
    }

    public List<SqlFunction> all() {
        return all;
    }

    /** By name or alias, in any case. */
    public Optional<SqlFunction> find(String name) {
        return Optional.ofNullable(byName.get(name.toLowerCase(Locale.ROOT)));
    }

    public ScalarFunction scalar(String name) {
        return require(name, ScalarFunction.class);
    }

    public AggregateFunction aggregate(String name) {
        return require(name, AggregateFunction.class);
    }

    public TableFunction table(String name) {
        return require(name, TableFunction.class);
    }

    private <F> F require(String name, Class<F> kind) {
        return find(name)
                .filter(kind::isInstance)
                .map(kind::cast)
                .orElseThrow(() ->
                        new VateriteException(ErrorCode.UNKNOWN_FUNCTION, "there is no such function as " + name));
    }
}
