package dev.vaterite.benchmark;

import java.util.Locale;
import java.util.regex.Pattern;

/** An engine, and how it spells a typed path. */
enum Contender {
    VATERITE("$0"),
    /** Vaterite through its Java API instead of JDBC. */
    API("$0"),
    /** DuckDB on ordinary typed columns, which is the bar. */
    TYPED("$1.$2::$3"),
    DUCKDB("$1.v.$2::$3"),
    SPARK("variant_get($1.v, '\\$.$2', '$3')");

    private static final Pattern TYPED_PATH = Pattern.compile("(\\w+)\\.v:([\\w.]+)::(\\w+(?:\\([\\d,]+\\))?)");

    private final String spelling;

    Contender(String spelling) {
        this.spelling = spelling;
    }

    String spell(String sql) {
        return TYPED_PATH
                .matcher(this == SPARK ? sql.replace("::varchar", "::string") : sql)
                .replaceAll(spelling);
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
