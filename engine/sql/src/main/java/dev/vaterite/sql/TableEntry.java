package dev.vaterite.sql;

/** A name in the schema {@code main}. */
public record TableEntry(String name, boolean view) {}
