package dev.vaterite.runtime.library.aggregate;

import static dev.vaterite.runtime.library.aggregate.Definition.bound;

import dev.vaterite.runtime.function.AggregateFunction;
import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.hash.OrderedLongs;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.Vector;
import java.util.List;
import java.util.function.Function;

/** The aggregates that give one of a group's own values. */
final class ChoiceAggregates {
    private ChoiceAggregates() {}

    static List<AggregateFunction> all() {
        return List.of(
                Definition.of(
                                "min",
                                "x",
                                "The least value of any type. Among variants, a variant null is the least.",
                                "min(x)",
                                "2, 1, 3",
                                "1")
                        .taking(1, 1, arguments -> extreme(arguments.type(0), false)),
                Definition.of("max", "x", "The greatest value of any type.", "max(x)", "2, 1, 3", "3")
                        .taking(1, 1, arguments -> extreme(arguments.type(0), true)),
                Definition.of(
                                "min_by arg_min argmin",
                                "x, y",
                                "The x of the first row with the least y.",
                                "min_by(x, y)",
                                "('a', 2), ('b', 1)",
                                "b")
                        .inOrder()
                        .taking(2, 2, arguments -> keyed(arguments.types(), OrderKeys::of, false)),
                Definition.of(
                                "max_by arg_max argmax",
                                "x, y",
                                "The x of the first row with the greatest y.",
                                "max_by(x, y)",
                                "('a', 2), ('b', 1)",
                                "a")
                        .inOrder()
                        .taking(2, 2, arguments -> keyed(arguments.types(), OrderKeys::of, true)),
                Definition.of(
                                "first",
                                "x[, ignore_nulls]",
                                "The value in the first row.",
                                "first(x ORDER BY x)",
                                "2, 1, 3",
                                "1")
                        .inOrder()
                        .taking(
                                1,
                                2,
                                arguments -> pick(
                                        arguments, Pick.Place.FIRST, Definition.flag(arguments, 1, "ignore_nulls"))),
                Definition.of(
                                "last",
                                "x[, ignore_nulls]",
                                "The value in the last row.",
                                "last(x ORDER BY x)",
                                "2, 1, 3",
                                "3")
                        .inOrder()
                        .taking(
                                1,
                                2,
                                arguments -> pick(
                                        arguments, Pick.Place.LAST, Definition.flag(arguments, 1, "ignore_nulls"))),
                Definition.of(
                                "any_value arbitrary",
                                "x",
                                "The first value that is not NULL.",
                                "any_value(x)",
                                "NULL, 2",
                                "2")
                        .inOrder()
                        .taking(1, 1, arguments -> pick(arguments, Pick.Place.FIRST, true)),
                Definition.of(
                                "single_value",
                                "x",
                                "The value in the only row. A second row is an error.",
                                "single_value(x)",
                                "5",
                                "5")
                        .taking(1, 1, arguments -> pick(arguments, Pick.Place.ONLY, false)),
                Definition.of("mode", "x", "The commonest value; of several, the least.", "mode(x)", "1, 2, 2", "2")
                        .taking(
                                1,
                                1,
                                arguments -> bound(
                                        arguments.types(),
                                        arguments.type(0),
                                        Tally.stateType(arguments.type(0)),
                                        () -> new Tally(arguments.type(0), true))));
    }

    private static AggregateFunction.Bound extreme(DataType type, boolean greatest) {
        if (OrderedLongs.canHold(type)) {
            return TotalAggregates.fold(type, greatest ? LongFold.Operation.MAX : LongFold.Operation.MIN);
        }
        if (type.storage() == Storage.BYTES) {
            return bound(List.of(type), type, type, () -> new BytesExtreme(type, greatest));
        }
        return keyed(List.of(type), OrderKeys::withKinds, greatest);
    }

    private static AggregateFunction.Bound keyed(
            List<DataType> parameters, Function<Vector, BytesVector> keys, boolean greatest) {
        DataType type = parameters.get(0);
        return bound(parameters, type, KeyedExtreme.stateType(type), () -> new KeyedExtreme(type, keys, greatest));
    }

    private static AggregateFunction.Bound pick(Arguments arguments, Pick.Place place, boolean skipNulls) {
        DataType type = arguments.type(0);
        return bound(arguments.types(), type, States.type(type), () -> new Pick(type, place, skipNulls));
    }
}
