package dev.vaterite.sql.catalog;

import java.util.Locale;

/** The two ways to see a catalog. Each has all of its names. */
public enum Schema {
    /** With a typed column for each path into a variant. */
    FLAT,

    /** As stored. */
    MAIN;

    public String sqlName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
