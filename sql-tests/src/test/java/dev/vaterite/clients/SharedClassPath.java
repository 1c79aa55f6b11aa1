package dev.vaterite.clients;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Joiner;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import org.junit.jupiter.api.Test;

/** Runs only in a JVM of {@link OtherJvmsTest}, whose class path has the jar before the host's own libraries. */
class SharedClassPath extends WithVisits {
    @Test
    void hostAndDriverEachUseTheirOwnLibraries() throws Exception {
        String url = "jdbc:vaterite:" + folder;
        assertThat(DriverManager.getDriver(url)
                        .getClass()
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation())
                .isEqualTo(BuiltJar.PATH.toUri().toURL());
        try (Connection calcite = DriverManager.getConnection("jdbc:calcite:");
                Connection vaterite = DriverManager.getConnection(url)) {
            ResultSet theirs = calcite.createStatement().executeQuery("VALUES upper('a')");
            ResultSet ours = vaterite.createStatement().executeQuery("SELECT v FROM visits WHERE city = 'İzmir'");
            assertThat(theirs.next() && ours.next()).isTrue();
            assertThat(Joiner.on(' ')
                            .join(
                                    theirs.getString(1),
                                    new ObjectMapper()
                                            .readTree(ours.getString(1))
                                            .get("id")))
                    .isEqualTo("A 1");
        }
        assertThat(SqlLineTest.run("dev.vaterite.jdbc.VateriteDriver", url, "SELECT sum(paid) FROM visits;"))
                .contains("10.75");
        assertThat(DriverManager.drivers()
                        .map(driver -> driver.getClass().getName())
                        .filter(name -> name.startsWith("dev.vaterite")))
                .containsExactly("dev.vaterite.jdbc.VateriteDriver");
    }
}
