package dev.vaterite.runtime.library.scalar.nested;

import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.library.define.Declaration;
import dev.vaterite.runtime.library.define.Parameter;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Binds a function of arrays, widening its arrays and elements to one element type. A variant is taken as an array of variants.
 *
 * @param required how many of the parameters a call must have
 */
record ArrayOverload(List<Role> roles, int required, Result result, Body body) implements Declaration.Overload {
    /** What a parameter is. */
    enum Role {
        ARRAY,
        ELEMENT,
        INTEGER,
        FLAG
    }

    /** The result's type, given the arrays'. */
    interface Result extends Serializable {
        DataType of(DataType array);
    }

    /** A kernel that keeps no state. */
    interface Body extends Kernel, Serializable {}

    static Declaration add(Declaration declaration, Result result, Body body, Role... roles) {
        List<Role> all = List.of(roles);
        String form = all.stream()
                .map(role -> role.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(", ", "(", ")"));
        return declaration.binds(
                form, new ArrayOverload(all, all.contains(Role.FLAG) ? roles.length - 1 : roles.length, result, body));
    }

    /** The element type of an argument that is taken as an array, or null if it cannot be. */
    static @Nullable DataType elementOf(DataType type) {
        return type.is(Kind.ARRAY) ? type.element() : type.is(Kind.VARIANT) || type.is(Kind.NULL) ? type : null;
    }

    @Override
    public ScalarFunction.@Nullable Bound bind(Arguments arguments) {
        if (arguments.count() < required || arguments.count() > roles.size()) {
            return null;
        }
        List<DataType> elements = new ArrayList<>();
        for (int i = 0; i < arguments.count(); i++) {
            DataType type = arguments.type(i);
            DataType element = switch (roles.get(i)) {
                case ARRAY -> elementOf(type);
                case ELEMENT -> type;
                case INTEGER -> Parameter.INTEGER.accept(type) == null ? null : DataType.NULL;
                case FLAG -> Parameter.FLAG.accept(type) == null ? null : DataType.NULL;
            };
            if (element == null) {
                return null;
            }
            elements.add(element);
        }
        DataType element = TypeRules.find(elements);
        if (element == null) {
            return null;
        }
        List<DataType> parameters = roles.stream()
                .limit(arguments.count())
                .map(role -> switch (role) {
                    case ARRAY -> DataType.array(element);
                    case ELEMENT -> element;
                    case INTEGER -> DataType.BIGINT;
                    case FLAG -> DataType.BOOLEAN;
                })
                .toList();
        return new ScalarFunction.Bound(parameters, result.of(DataType.array(element)), context -> body);
    }
}
