package dev.vaterite.runtime.plan;

import java.io.Serializable;

/**
 * An equality between two expressions of one type, each over its own side of a join.
 *
 * @param nullsMatch whether NULL equals NULL, as in IS NOT DISTINCT FROM
 */
public record JoinKey(Expr left, Expr right, boolean nullsMatch) implements Serializable {}
