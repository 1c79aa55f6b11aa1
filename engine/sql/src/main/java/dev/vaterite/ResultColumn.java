package dev.vaterite;

/**
 * A column of a query's result.
 *
 * @param name its alias, or the name that the query gave it
 * @param type as SQL spells it, such as {@code DECIMAL(9, 2)} or {@code VARIANT}
 */
public record ResultColumn(String name, String type) {}
