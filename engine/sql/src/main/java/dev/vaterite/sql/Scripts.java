package dev.vaterite.sql;

import dev.vaterite.sql.parser.SqlText;
import java.util.List;

/** Texts of several statements. */
public final class Scripts {
    private Scripts() {}

    /** The statements between semicolons, minding quotes and comments. Empty ones are left out. */
    public static List<String> split(String script) {
        return SqlText.split(script);
    }

    /** Whether a semicolon has ended the last statement, so that a shell need not wait for more. */
    public static boolean isWhole(String script) {
        return SqlText.isWhole(script);
    }
}
