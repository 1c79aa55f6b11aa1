package dev.vaterite.tpch;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** The text of TPC-H's queries, which are numbered from 1. */
public final class TpchQueries {
    public static final int COUNT = 22;

    private TpchQueries() {}

    /** The generator's own text, with the view of query 15 as a common table. */
    public static String text(int number) throws IOException {
        try (InputStream text = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8)
                    .replaceFirst("CREATE OR REPLACE VIEW (\\w+) AS([^;]*);", "WITH $1 AS ($2)");
        }
    }
}
