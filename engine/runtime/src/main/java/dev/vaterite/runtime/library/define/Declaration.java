package dev.vaterite.runtime.library.define;

import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.Manual;
import dev.vaterite.runtime.function.ScalarFunction;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function being declared. Its overloads are tried in the order given. */
public final class Declaration {
    /** Binds arguments, or gives null to leave them to the next overload. */
    @FunctionalInterface
    public interface Overload extends Serializable {
        ScalarFunction.@Nullable Bound bind(Arguments arguments);
    }

    private final Manual manual;
    private final List<Overload> overloads = new ArrayList<>();
    private final List<String> forms = new ArrayList<>();
    private List<String> aliases = List.of();
    private ScalarFunction.Volatility volatility = ScalarFunction.Volatility.IMMUTABLE;

    Declaration(Manual manual) {
        this.manual = manual;
    }

    public Declaration aliases(String... names) {
        aliases = List.of(names);
        return this;
    }

    public Declaration volatility(ScalarFunction.Volatility replacement) {
        volatility = replacement;
        return this;
    }

    /** Starts an overload with these parameters. */
    public Signature takes(Parameter... parameters) {
        return new Signature(this, List.of(parameters));
    }

    /** Adds an overload that works out its own types. The error for other arguments says that it takes {@code form}. */
    public Declaration binds(String form, Overload overload) {
        forms.add(form);
        overloads.add(overload);
        return this;
    }

    ScalarFunction toFunction() {
        Manual whole = new Manual(
                manual.name(),
                aliases,
                manual.category(),
                manual.usage(),
                manual.description(),
                manual.example(),
                manual.result());
        return new ScalarFunction(
                whole, volatility, new FirstMatch(manual.name(), List.copyOf(forms), List.copyOf(overloads)));
    }

    private record FirstMatch(String name, List<String> forms, List<Overload> overloads)
            implements ScalarFunction.Binder {
        @Override
        public ScalarFunction.Bound bind(Arguments arguments) {
            for (Overload overload : overloads) {
                ScalarFunction.Bound bound = overload.bind(arguments);
                if (bound != null) {
                    return bound;
                }
            }
            throw Mismatch.of(name, arguments, String.join(" or ", forms));
        }
    }
}
