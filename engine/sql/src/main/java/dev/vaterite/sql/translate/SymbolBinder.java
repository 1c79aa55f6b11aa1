package dev.vaterite.sql.translate;

import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.sql.parser.Form;
import dev.vaterite.sql.parser.SourceText;
import dev.vaterite.sql.parser.Term;
import dev.vaterite.sql.validate.TermBinder;
import dev.vaterite.sql.validate.Windowed;
import dev.vaterite.variant.ErrorCode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Binds the terms of one query to expressions over symbols, and gathers the aggregates and windows that they need. */
final class SymbolBinder extends TermBinder {
    /** By symbol. */
    final Map<Expr, AggregateCall> aggregates = new LinkedHashMap<>();

    final Map<Expr, Windowed> windows = new LinkedHashMap<>();
    final Map<Expr, Grouping.Indicator> indicators = new LinkedHashMap<>();

    private final QueryTranslator queries;
    private final Symbols symbols;
    private final int mark;
    private final Map<Object, Expr> shared = new HashMap<>();
    private final Map<Expr, SqlParserPos> mentioned = new HashMap<>();

    /** Symbols that predate {@code mark} belong to the queries around this one. */
    SymbolBinder(QueryTranslator queries, int mark) {
        super(queries.translation.functions, queries.translation.context);
        this.queries = queries;
        this.symbols = queries.translation.symbols;
        this.mark = mark;
    }

    /** An ungrouped column is reported at its first mention from here on. */
    void forgetMentions() {
        mentioned.clear();
    }

    @Override
    protected Expr column(Term term, Form.Column column) {
        Expr symbol =
                Objects.requireNonNull(queries.sources.get(column.source())).get(column.index());
        return mentioned.putIfAbsent(symbol, term.getParserPosition()) == null
                ? symbols.complaining(
                        symbol,
                        term,
                        "the column " + column.field().name() + " must be in GROUP BY or inside an aggregate")
                : symbol;
    }

    @Override
    protected void noticeRepeat(Expr expression) {
        queries.translation.sharedDraws.addFrom(expression);
    }

    @Override
    protected Expr parameter(int index) {
        return queries.translation.parameters.get(index);
    }

    @Override
    protected Expr aggregate(Term term, AggregateCall call) {
        List<Expr> inputs = Parts.concat(call.arguments(), List.of(call.filter()));
        if (inputs.stream().anyMatch(input -> input.contains(Symbols::isSymbol))
                && inputs.stream()
                        .noneMatch(input ->
                                input.contains(part -> Symbols.isSymbol(part) && !Symbols.predates(part, mark)))) {
            throw SourceText.error(
                    ErrorCode.UNSUPPORTED, term, "an aggregate in a sub-query must use a column of that sub-query");
        }
        // A mention inside the aggregate is not the one to complain of.
        SqlParserPos start = term.getParserPosition();
        mentioned
                .values()
                .removeIf(place -> place.getLineNum() == start.getLineNum()
                        ? place.getColumnNum() > start.getColumnNum()
                        : place.getLineNum() > start.getLineNum());
        return gather(aggregates, call, call.type(), term, "an aggregate cannot stand here");
    }

    @Override
    protected Expr window(Term term, Windowed call) {
        return gather(
                windows,
                call,
                call.call().type(),
                term,
                "a window function may stand only in SELECT, QUALIFY and ORDER BY, outside aggregates and other windows");
    }

    @Override
    protected Expr grouping(Term term, List<Expr> keys) {
        return gather(
                indicators, new Grouping.Indicator(keys, term), DataType.BIGINT, term, "GROUPING cannot stand here");
    }

    private <T> Expr gather(Map<Expr, T> gathered, T item, DataType type, Term term, String complaint) {
        Expr symbol =
                shared.computeIfAbsent(item, unused -> symbols.complaining(symbols.create(type), term, complaint));
        gathered.put(symbol, item);
        return symbol;
    }

    @Override
    protected Expr subquery(Term term, SqlNode query, List<Expr> subjects) {
        return symbols.create(new Subquery(term.form(), queries.translate(query), subjects));
    }
}
