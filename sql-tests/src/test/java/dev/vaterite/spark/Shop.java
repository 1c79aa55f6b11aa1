package dev.vaterite.spark;

import dev.vaterite.differential.Engines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** Tables of documents with enough row groups for many tasks. */
final class Shop {
    static final int ORDERS = 24_000;

    private Shop() {}

    static void write(Path folder) throws SQLException {
        try (Connection embedded = Engines.vaterite(folder)) {
            Engines.execute(embedded, """
                    COPY (SELECT variant_object('id', n, 'customer', nullif(n * 7919 %% 5003, 17), 'cents', n * 31 %% 1000,
                      'state', 's' || n %% 5, 'tags', variant_array(n %% 3, 't' || n %% 7),
                      'odd', if(n IN (9000, 23000), 'bad' || n, n::varchar)) AS v FROM range(%d) AS t (n))
                    TO 'orders.parquet' (ROW_GROUP_SIZE 1000)""".formatted(ORDERS));
            Engines.execute(embedded, """
                    COPY (SELECT variant_object('id', n + 1000, 'tier', n % 4) AS v FROM range(6000) AS t (n))
                    TO 'customers.parquet' (ROW_GROUP_SIZE 1000)""");
        }
    }

    static List<String> names(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile)
                    .map(path -> folder.relativize(path).toString())
                    .sorted()
                    .toList();
        }
    }
}
