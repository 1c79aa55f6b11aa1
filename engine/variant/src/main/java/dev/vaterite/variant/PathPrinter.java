package dev.vaterite.variant;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.vaterite.variant.VariantPath.Descendant;
import dev.vaterite.variant.VariantPath.Field;
import dev.vaterite.variant.VariantPath.Index;
import dev.vaterite.variant.VariantPath.Slice;
import dev.vaterite.variant.VariantPath.Step;
import dev.vaterite.variant.VariantPath.Union;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns the steps of a path into text. */
final class PathPrinter {
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    private PathPrinter() {}

    static String print(List<Step> steps) {
        StringBuilder text = new StringBuilder("$");
        for (Step step : steps) {
            Step selector = step instanceof Descendant descendant ? descendant.step() : step;
            if (selector instanceof Field field
                    && PLAIN_NAME.matcher(field.name()).matches()) {
                text.append(selector == step ? "." : "..").append(field.name());
            } else {
                text.append(selector == step ? "[" : "..[")
                        .append(inBrackets(selector))
                        .append(']');
            }
        }
        return text.toString();
    }

    private static String inBrackets(Step step) {
        if (step instanceof Field field) {
            return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(field.name())) + '"';
        }
        if (step instanceof Index index) {
            return Integer.toString(index.index());
        }
        if (step instanceof Slice slice) {
            return Objects.toString(slice.start(), "")
                    + ':'
                    + Objects.toString(slice.end(), "")
                    + (slice.step() == 1 ? "" : ":" + slice.step());
        }
        if (step instanceof Union union) {
            return union.steps().stream().map(PathPrinter::inBrackets).collect(Collectors.joining(","));
        }
        return "*";
    }
}
