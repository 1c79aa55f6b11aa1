package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.operator.Tolerance;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A plan as indented text, with the operator that gives the result first. */
public final class Explain {
    private static final int LONGEST_NAME = 60;

    private final Function<Plan, String> note;

    private record Described(List<String> lines, List<String> columns) {}

    private Explain(Function<Plan, String> note) {
        this.note = note;
    }

    public static String text(Plan plan) {
        return text(plan, unused -> "");
    }

    /** With a note, such as measured figures, beside each operator. */
    public static String text(Plan plan, Function<Plan, String> note) {
        return String.join("\n", new Explain(note).describe(plan).lines());
    }

    private Described describe(Plan running) {
        List<Described> inputs = running.inputs().stream().map(this::describe).toList();
        List<String> columns = running instanceof Plan.Scan scan
                ? scan.request().columns().stream().map(ScanColumn::toString).toList()
                : inputs.stream().flatMap(input -> input.columns().stream()).toList();
        ExprText text = new ExprText(columns);
        Plan plan = Plans.copy(running, running.inputs(), Tolerance::original);
        String remark = note.apply(running);
        List<String> lines = new ArrayList<>(List.of(plan.getClass().getSimpleName()
                + details(plan, text)
                + (remark.isEmpty() ? "" : "  [" + remark + "]")));
        inputs.forEach(input -> input.lines().forEach(line -> lines.add("  " + line)));
        List<String> outputs = new ArrayList<>(outputs(plan, text, columns));
        for (int i = 0; i < plan.types().size(); i++) {
            if (i == outputs.size()) {
                outputs.add("#" + i);
            } else if (outputs.get(i).length() > LONGEST_NAME) {
                outputs.set(i, "#" + i);
            }
        }
        return new Described(lines, outputs.subList(0, plan.types().size()));
    }

    private static List<String> outputs(Plan plan, ExprText text, List<String> columns) {
        Stream<String> added = Stream.empty();
        if (plan instanceof Plan.Project || plan instanceof Plan.Expand) {
            return Plans.expressions(plan).stream()
                    .limit(plan.types().size())
                    .map(text::of)
                    .toList();
        } else if (plan instanceof Plan.Aggregate aggregate) {
            return Stream.concat(
                            aggregate.keys().stream().map(text::of),
                            aggregate.calls().stream().map(text::of))
                    .toList();
        } else if (plan instanceof Plan.Join join && !join.kind().outputsLeft()) {
            return columns.subList(join.left().types().size(), columns.size());
        } else if (plan instanceof Plan.Join join && join.kind() == JoinKind.MARK) {
            return Stream.concat(columns.stream().limit(join.left().types().size()), Stream.of("matched"))
                    .toList();
        } else if (plan instanceof Plan.Window window) {
            added = window.calls().stream().map(text::of);
        } else if (plan instanceof Plan.Explode explode) {
            added = explode.bound().columns().stream().map(Field::name);
        }
        return Stream.concat(columns.stream(), added).toList();
    }

    private static String details(Plan plan, ExprText text) {
        if (plan instanceof Plan.Scan scan) {
            return " " + scan.source() + clause("reads", scan.request().columns(), ScanColumn::toString)
                    + clause("where", Exprs.and(scan.request().filters()), text);
        } else if (plan instanceof Plan.Join join) {
            int leftWidth = join.left().types().size();
            return " " + join.kind()
                    + clause(
                            "on",
                            join.keys(),
                            key -> text.of(key.left())
                                    + (key.nullsMatch() ? " IS NOT DISTINCT FROM " : " = ")
                                    + text.of(key.right().remap(column -> column + leftWidth)))
                    + clause("where", join.condition(), text);
        } else if (plan instanceof Plan.Aggregate aggregate) {
            return clause("", aggregate.calls(), text::of) + clause("by", aggregate.keys(), text::of);
        } else if (plan instanceof Plan.Sort sort) {
            return clause("by", sort.keys(), text::of) + count("first", sort.limit());
        } else if (plan instanceof Plan.Limit limit) {
            return count("", limit.count()) + (limit.offset() == 0 ? "" : count("after", limit.offset()));
        } else if (plan instanceof Plan.Window window) {
            return clause("", window.calls(), text::of)
                    + clause("within", window.partition(), text::of)
                    + clause("by", window.order(), text::of)
                    + count("first", window.rankLimit());
        } else if (plan instanceof Plan.Explode explode) {
            return " " + text.call(explode.function().name(), explode.arguments()) + (explode.outer() ? " outer" : "");
        } else if (plan instanceof Plan.Values values) {
            return " " + values.rows().size() + (values.rows().size() == 1 ? " row" : " rows");
        } else if (plan instanceof Plan.Expand expand) {
            return clause("", expand.projections(), list -> text.call("", list));
        }
        return clause("", Plans.expressions(plan), text::of);
    }

    private static String clause(String word, Expr condition, ExprText text) {
        return condition.equals(Expr.Literal.TRUE) ? "" : clause(word, List.of(condition), text::of);
    }

    private static <T> String clause(String word, List<T> items, Function<T, String> text) {
        return items.isEmpty()
                ? ""
                : (word.isEmpty() ? " " : " " + word + " ")
                        + items.stream().map(text).collect(Collectors.joining(", "));
    }

    private static String count(String word, long count) {
        return count == Plan.UNLIMITED ? "" : clause(word, List.of(count), String::valueOf);
    }
}
