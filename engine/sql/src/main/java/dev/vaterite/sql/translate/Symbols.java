package dev.vaterite.sql.translate;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.sql.parser.SourceText;
import dev.vaterite.sql.parser.Term;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Heap;
import dev.vaterite.variant.VateriteException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Names for the values of one statement while their positions are still unknown. A symbol is a parameter with a negative
 * number. Those left in a sub-query's plan are its references to the queries around it.
 */
final class Symbols {
    private final Map<Expr, Subquery> subqueries = new HashMap<>();
    private final Map<Expr, Supplier<VateriteException>> complaints = new HashMap<>();
    private int count;

    static boolean isSymbol(Expr expression) {
        return expression instanceof Expr.Parameter parameter && parameter.index() < 0;
    }

    /** Tells the symbols made so far from those to come. */
    int mark() {
        return count;
    }

    static boolean predates(Expr symbol, int mark) {
        return -((Expr.Parameter) symbol).index() <= mark;
    }

    Expr create(DataType type) {
        Heap.glance();
        return new Expr.Parameter(- ++count, type);
    }

    List<Expr> create(List<DataType> types) {
        return types.stream().map(this::create).toList();
    }

    /** A symbol for a sub-query's value, which is joined in where it is first needed. */
    Expr create(Subquery subquery) {
        Expr symbol = create(subquery.type());
        subqueries.put(symbol, subquery);
        return symbol;
    }

    @Nullable
    Subquery subquery(Expr expression) {
        return isSymbol(expression) ? subqueries.get(expression) : null;
    }

    /** Sets the error for needing a symbol where it has no value. */
    Expr complaining(Expr symbol, Term place, String complaint) {
        complaints.put(symbol, () -> SourceText.error(ErrorCode.INVALID_QUERY, place, complaint));
        return symbol;
    }

    VateriteException misplaced(Expr symbol) {
        return Objects.requireNonNull(complaints.get(symbol)).get();
    }
}
