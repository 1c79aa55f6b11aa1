package dev.vaterite.sql.translate;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.sql.catalog.Snapshot;
import dev.vaterite.sql.validate.Operations;
import dev.vaterite.sql.validate.ValidatedQuery;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.List;

/** What all the parts of one statement's translation share. */
public final class Translation {
    /** Views and common tables are spelled out at each mention, which a few lines can make take for ever. */
    private static final int MAX_QUERIES = 20_000;

    final Symbols symbols = new Symbols();
    final SharedDraws sharedDraws = new SharedDraws();
    final Snapshot snapshot;
    final Functions functions;
    final Operations operations;
    final QueryContext context;

    /** What stands for each {@code ?}. */
    final List<Expr> parameters;

    private int queries;

    private Translation(Snapshot snapshot, Functions functions, List<Expr> parameters) {
        this.snapshot = snapshot;
        this.functions = functions;
        this.operations = new Operations(functions);
        this.parameters = parameters;
        this.context = snapshot.context();
    }

    /** The query's plan over the tables as the snapshot sees them. */
    public static Plan plan(ValidatedQuery query, Snapshot snapshot, Functions functions, List<Expr> parameters) {
        return new QueryTranslator(new Translation(snapshot, functions, parameters), query).translate(query.root());
    }

    void countQuery() {
        context.checkCancelled();
        if (++queries > MAX_QUERIES) {
            throw new VateriteException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "a statement may hold " + MAX_QUERIES
                            + " queries, counting views and common tables at each mention");
        }
    }
}
