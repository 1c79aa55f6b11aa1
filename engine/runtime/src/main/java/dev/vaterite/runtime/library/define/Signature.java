package dev.vaterite.runtime.library.define;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.ByteSink;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parameters of one overload, waiting for its body. A body sees no row in which an argument is NULL. */
public final class Signature {
    /** A body that gives a long in the result type's unit. */
    @FunctionalInterface
    public interface LongBody extends Serializable {
        long compute(Call call);
    }

    /** A body that gives a DOUBLE. */
    @FunctionalInterface
    public interface DoubleBody extends Serializable {
        double compute(Call call);
    }

    /** A body that gives a BOOLEAN. */
    @FunctionalInterface
    public interface BooleanBody extends Serializable {
        boolean compute(Call call);
    }

    /** A body that gives a {@link dev.vaterite.runtime.vector.JavaValues Java value}. */
    @FunctionalInterface
    public interface ValueBody extends Serializable {
        @Nullable
        Object compute(Call call);
    }

    /** A body that appends a string or binary to a sink, which holds those of earlier rows. */
    @FunctionalInterface
    public interface BytesBody extends Serializable {
        void write(Call call, ByteSink out);
    }

    /** A body that gives a {@link Slice} of its first argument's bytes. */
    @FunctionalInterface
    public interface SliceBody extends Serializable {
        long find(Call call);
    }

    /** A quicker way for some batches, which leaves the others to the kernel that it is given. */
    @FunctionalInterface
    public interface Shortcut extends Serializable {
        Kernel around(Kernel kernel, QueryContext context);
    }

    /** A body that handles whole vectors, NULLs included. */
    @FunctionalInterface
    public interface KernelBody extends Serializable {
        Kernel create(QueryContext context);
    }

    /** The result type, given the parameter types. */
    @FunctionalInterface
    public interface ResultRule extends Serializable {
        DataType of(List<DataType> parameters);
    }

    private interface KernelRule extends Serializable {
        Kernel create(DataType result, QueryContext context);
    }

    private final Declaration declaration;
    private final List<Parameter> parameters;
    private final int required;
    private boolean repeats;
    private Shortcut shortcut = (kernel, context) -> kernel;

    Signature(Declaration declaration, List<Parameter> parameters) {
        this.declaration = declaration;
        this.parameters = new ArrayList<>(parameters);
        this.required = parameters.size();
    }

    /** Further parameters, which a call may leave off from the end. */
    public Signature optionally(Parameter... optional) {
        parameters.addAll(List.of(optional));
        return this;
    }

    /** Lets the last parameter repeat. */
    public Signature andMore() {
        repeats = true;
        return this;
    }

    public Signature through(Shortcut replacement) {
        shortcut = replacement;
        return this;
    }

    public Declaration givesLong(DataType type, LongBody body) {
        return givesLong(types -> type, body);
    }

    public Declaration givesLong(ResultRule rule, LongBody body) {
        return gives(rule, (type, context) -> RowKernels.ofLongs(type, context, body));
    }

    public Declaration givesDouble(DoubleBody body) {
        return gives(types -> DataType.DOUBLE, (type, context) -> RowKernels.ofDoubles(type, context, body));
    }

    public Declaration givesBoolean(BooleanBody body) {
        return gives(types -> DataType.BOOLEAN, (type, context) -> RowKernels.ofBooleans(context, body));
    }

    /** The body writes UTF-8. */
    public Declaration givesText(BytesBody body) {
        return gives(types -> DataType.VARCHAR, (type, context) -> RowKernels.ofBytes(type, context, body));
    }

    public Declaration givesBinary(BytesBody body) {
        return gives(types -> DataType.VARBINARY, (type, context) -> RowKernels.ofBytes(type, context, body));
    }

    /** The result has the type of the first parameter. */
    public Declaration givesSlice(SliceBody body) {
        return gives(types -> types.get(0), (type, context) -> RowKernels.ofSlices(type, context, body));
    }

    /** The body gives a String. */
    public Declaration givesString(ValueBody body) {
        return givesValue(DataType.VARCHAR, body);
    }

    public Declaration givesValue(DataType result, ValueBody body) {
        return gives(types -> result, (type, context) -> RowKernels.ofValues(type, context, body));
    }

    public Declaration givesVectors(DataType result, KernelBody body) {
        return gives(types -> result, (type, context) -> body.create(context));
    }

    private Declaration gives(ResultRule result, KernelRule kernel) {
        StringBuilder form = new StringBuilder("(");
        for (int i = 0; i < parameters.size(); i++) {
            form.append(i < required ? "" : "[")
                    .append(i == 0 ? "" : ", ")
                    .append(parameters.get(i).description());
        }
        form.append(repeats ? ", ..." : "")
                .append("]".repeat(parameters.size() - required))
                .append(')');
        return declaration.binds(
                form.toString(), new Fixed(List.copyOf(parameters), required, repeats, result, kernel, shortcut));
    }

    private record Fixed(
            List<Parameter> parameters,
            int required,
            boolean repeats,
            ResultRule result,
            KernelRule kernel,
            Shortcut shortcut)
            implements Declaration.Overload {
        @Override
        public ScalarFunction.@Nullable Bound bind(Arguments arguments) {
            if (arguments.count() < required || !repeats && arguments.count() > parameters.size()) {
                return null;
            }
            List<DataType> types = new ArrayList<>();
            for (int i = 0; i < arguments.count(); i++) {
                DataType type =
                        parameters.get(Math.min(i, parameters.size() - 1)).accept(arguments.type(i));
                if (type == null) {
                    return null;
                }
                types.add(type);
            }
            DataType type = result.of(types);
            return new ScalarFunction.Bound(
                    types, type, context -> shortcut.around(kernel.create(type, context), context));
        }
    }
}
