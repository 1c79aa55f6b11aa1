package dev.vaterite.spark;

import dev.vaterite.differential.Engines;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Two connections to a {@link Shop}: one embedded, and one on Spark, for which nothing counts as small. */
abstract class WithShop {
    @TempDir
    static Path folder;

    Connection embedded;
    Connection spark;

    @BeforeAll
    static void writeTables() throws SQLException {
        Shop.write(folder);
    }

    @BeforeEach
    void connect() throws SQLException {
        Division.SHUFFLE.apply();
        embedded = Engines.vaterite(folder);
        spark = Engines.vaterite(folder, Division.PROPERTY);
    }

    @AfterEach
    void disconnect() throws SQLException {
        Division.NONE.apply();
        embedded.close();
        spark.close();
    }
}
