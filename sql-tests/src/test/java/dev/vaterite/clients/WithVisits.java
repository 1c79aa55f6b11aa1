package dev.vaterite.clients;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A folder with the tables {@code log}, of JSON, and {@code visits}, of many types. Names and values try the locale. */
abstract class WithVisits {
    @TempDir
    Path folder;

    @BeforeEach
    void writeTables() throws IOException, SQLException {
        Files.writeString(folder.resolve("log.jsonl"), """
                {"id": 1, "city": "İzmir", "paid": 10.5, "at": "2024-03-01T02:30:00.123456Z", "tags": [1, 2]}
                {"id": 2, "city": "Iğdır", "paid": 0.25, "at": "2024-07-01T23:00:00Z", "tags": []}
                {"id": 3}
                """);
        try (Connection connection = BuiltJar.connect(folder)) {
            connection.createStatement().execute("""
                    COPY (SELECT v:id::INT AS id, v:city::STRING AS city, v:paid::DECIMAL(5, 2) AS paid,
                        v:at::TIMESTAMPTZ AS instant, v:at::TIMESTAMP AS clock, v:at::TIMESTAMP::DATE AS since,
                        v:tags::ARRAY<INT> AS tags, v
                      FROM LOG) TO 'visits.parquet'""");
        }
    }

    DataSource dataSource() throws ReflectiveOperationException {
        return BuiltJar.dataSource("jdbc:vaterite:" + folder);
    }
}
