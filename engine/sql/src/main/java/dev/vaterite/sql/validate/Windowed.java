package dev.vaterite.sql.validate;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.plan.WindowCall;
import java.util.List;

/** A function and the window that it is over. */
public record Windowed(WindowCall call, List<Expr> partition, List<SortKey> order) {}
