package dev.vaterite.commandline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Types into the shell in a real terminal, on a tmux server of its own, and reads the screen. */
class ShellTest {
    @TempDir
    Path scratch;

    @BeforeEach
    void openShell() throws Exception {
        assumeTrue(!Checkout.shell(scratch, "command -v tmux").isEmpty(), "tmux is not installed");
        Checkout.copy("sample", scratch);
        Files.writeString(
                scratch.resolve("start"),
                "trap : INT; VATERITE_HISTORY=history LC_ALL=C " + Checkout.PROGRAM
                        + " -d sample; echo left with $?; sleep 60");
        tmux("-f /dev/null new-session -d -x 70 -y 40 'sh start'");
        await("Tables: events, events_shredded\nvaterite>");
    }

    @AfterEach
    void closeTerminal() throws Exception {
        tmux("kill-server");
    }

    @Test
    void aNewUsersFirstMinutes() throws Exception {
        type("'sel' Tab 'v:us' Tab '.na' Tab '::varchar AS who' Enter");
        await("vaterite> select v:user.name::varchar AS who\n     ...>");
        type("'FROM events_' Tab \" WHERE v:user.name = '大輔' AND 1 != 2 LIMIT 1\\;\" Enter");
        await(" who\n------\n 大輔\n(1 row)\nTime:");

        type("C-l '.format csv' Enter Up Up Enter");
        await("who\n大輔\nTime:");

        type("C-l 'SELECT sum(n) FROM range(1000000000000000) t(n)\\;' Enter");
        await("% [");
        type("C-c");
        assertThat(await("Cancelled.\nvaterite>")).doesNotContain("% [");

        type("'SELECT nothing' C-c 'SELECT uper(1)\\;' Enter");
        await("  SELECT uper(1);\n         ^\nvaterite>");
        type("C-d");
        await("left with 0");
        assertThat(scratch.resolve("history")).content(StandardCharsets.UTF_8).contains("大輔");
    }

    private void type(String keys) throws Exception {
        tmux("send-keys " + keys);
    }

    private String await(String text) throws Exception {
        long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
        String screen = tmux("capture-pane -p");
        while (!screen.contains(text) && System.nanoTime() < deadline) {
            Thread.sleep(100);
            screen = tmux("capture-pane -p");
        }
        assertThat(screen).contains(text);
        return screen;
    }

    private String tmux(String command) throws Exception {
        return Checkout.shell(scratch, "tmux -u -S \"$PWD/.socket\" " + command);
    }
}
