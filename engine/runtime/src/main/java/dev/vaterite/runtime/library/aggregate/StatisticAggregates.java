package dev.vaterite.runtime.library.aggregate;

import static dev.vaterite.runtime.library.aggregate.Definition.bound;

import dev.vaterite.runtime.function.AggregateFunction;
import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spread, regression and percentiles. */
final class StatisticAggregates {
    private static final String NUMBERS = "1, 2, 6";
    private static final String POINTS = "(1, 2), (2, 5), (3, 8), (4, 11)";

    private StatisticAggregates() {}

    static List<AggregateFunction> all() {
        return Stream.concat(ofMoments().stream(), percentiles().stream()).toList();
    }

    private static List<AggregateFunction> ofMoments() {
        return List.of(
                spread(
                        "var_samp variance",
                        "The sample variance.",
                        "1, 2",
                        "0.5",
                        sums -> sums.count() < 2 ? null : sums.xx() / (sums.count() - 1)),
                spread("var_pop", "The population variance.", "1, 2", "0.25", sums -> sums.xx() / sums.count()),
                spread(
                        "stddev_samp stddev std",
                        "The sample standard deviation.",
                        "0.5, 1, 1.5",
                        "0.5",
                        sums -> sums.count() < 2 ? null : Math.sqrt(sums.xx() / (sums.count() - 1))),
                spread(
                        "stddev_pop",
                        "The population standard deviation.",
                        "1, 2",
                        "0.5",
                        sums -> Math.sqrt(sums.xx() / sums.count())),
                paired(
                        "covar_samp",
                        "The sample covariance.",
                        "5",
                        sums -> sums.count() < 2 ? null : sums.xy() / (sums.count() - 1)),
                paired("covar_pop", "The population covariance.", "3.75", sums -> sums.xy() / sums.count()),
                paired(
                        "corr",
                        "Pearson's correlation; NULL if either argument never varies.",
                        "1",
                        sums -> sums.xx() == 0 || sums.yy() == 0 ? null : correlation(sums)),
                paired(
                        "regr_slope",
                        "The slope of the least-squares line.",
                        "3",
                        sums -> sums.xx() == 0 ? null : sums.xy() / sums.xx()),
                paired(
                        "regr_intercept",
                        "The y at which the least-squares line has x = 0.",
                        "-1",
                        sums -> sums.xx() == 0 ? null : sums.meanY() - sums.meanX() * sums.xy() / sums.xx()),
                paired(
                        "regr_r2",
                        "The share of y's variance that the least-squares line explains.",
                        "1",
                        StatisticAggregates::explained),
                paired("regr_avgx", "The mean of x where y is not NULL.", "2.5", Moments.Summary::meanX),
                paired("regr_avgy", "The mean of y where x is not NULL.", "6.5", Moments.Summary::meanY),
                paired("regr_sxx", "The sum of the squared distances of x from its mean.", "5", Moments.Summary::xx),
                paired("regr_syy", "The sum of the squared distances of y from its mean.", "45", Moments.Summary::yy),
                paired(
                        "regr_sxy",
                        "The sum of the products of the distances of x and y from their means.",
                        "15",
                        Moments.Summary::xy));
    }

    private static List<AggregateFunction> percentiles() {
        return List.of(
                Definition.of(
                                "median",
                                "x",
                                "The middle value. Numbers and variants give a DOUBLE halfway between two middle values; other types give the lower.",
                                "median(x)",
                                "1, 2, 3, 10",
                                "2.5")
                        .taking(1, 1, arguments -> percentile(arguments, Definition.isNumeric(arguments.type(0)))),
                Definition.of(
                                "percentile_cont percentile quantile_cont",
                                "x, fraction",
                                "The DOUBLE that lies a fraction of the way through the sorted numbers. A negative fraction counts from the top, and an array of fractions gives an array.",
                                "percentile_cont(x, 0.25)",
                                NUMBERS,
                                "1.5")
                        .taking(2, 2, arguments -> percentile(arguments, true)),
                Definition.of(
                                "percentile_disc quantile_disc quantile",
                                "x, fraction",
                                "The first value, of any type, at or before which that fraction of the sorted values lie. A negative fraction counts from the top, and an array of fractions gives an array.",
                                "percentile_disc(x, 0.5)",
                                NUMBERS,
                                "2")
                        .taking(2, 2, arguments -> percentile(arguments, false)),
                Definition.of(
                                "approx_percentile percentile_approx approx_quantile",
                                "x, fraction[, accuracy]",
                                "The same as percentile_disc, which is exact, so the accuracy is not used.",
                                "approx_percentile(x, 0.5)",
                                NUMBERS,
                                "2")
                        .taking(2, 3, arguments -> percentile(arguments, false)));
    }

    private static AggregateFunction spread(
            String names, String description, String rows, String result, Moments.Statistic statistic) {
        return moments(
                Definition.of(names, "x", description, names.split(" ", -1)[0] + "(x)", rows, result), 1, statistic);
    }

    private static AggregateFunction paired(
            String name, String description, String result, Moments.Statistic statistic) {
        return moments(Definition.of(name, "y, x", description, name + "(y, x)", POINTS, result), 2, statistic);
    }

    private static AggregateFunction moments(Definition definition, int variables, Moments.Statistic statistic) {
        return definition.taking(
                variables,
                variables,
                arguments -> arguments.types().stream().allMatch(Definition::isNumeric)
                        ? bound(
                                Collections.nCopies(variables, DataType.DOUBLE),
                                DataType.DOUBLE,
                                Moments.stateType(variables),
                                () -> new Moments(variables, statistic))
                        : null);
    }

    private static double correlation(Moments.Summary sums) {
        double product = sums.xx() * sums.yy();
        double spread = product >= Double.MIN_NORMAL && Double.isFinite(product)
                ? Math.sqrt(product)
                : Math.sqrt(sums.xx()) * Math.sqrt(sums.yy());
        return Math.max(-1, Math.min(1, sums.xy() / spread));
    }

    private static @Nullable Double explained(Moments.Summary sums) {
        if (sums.xx() == 0) {
            return null;
        }
        return sums.yy() == 0 ? 1 : correlation(sums) * correlation(sums);
    }

    private static AggregateFunction.@Nullable Bound percentile(Arguments arguments, boolean continuous) {
        List<DataType> parameters = new ArrayList<>(arguments.types());
        boolean several = arguments.count() > 1 && arguments.type(1).is(Kind.ARRAY);
        if (arguments.count() > 1) {
            if (!Definition.isNumeric(several ? arguments.type(1).element() : arguments.type(1))) {
                return null;
            }
            parameters.set(1, several ? DataType.array(DataType.DOUBLE) : DataType.DOUBLE);
        }
        if (continuous && !Definition.isNumeric(arguments.type(0))) {
            return null;
        }
        DataType type = continuous ? DataType.DOUBLE : arguments.type(0);
        parameters.set(0, type);

        return new AggregateFunction.Bound(
                List.copyOf(parameters),
                several ? DataType.array(type) : type,
                Percentile.stateType(type),
                context -> new Percentile(type, continuous, several, context));
    }
}
