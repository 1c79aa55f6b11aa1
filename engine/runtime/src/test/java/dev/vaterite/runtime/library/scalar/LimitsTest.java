package dev.vaterite.runtime.library.scalar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.variant.VateriteException;
import org.junit.jupiter.api.Test;

/** Bad arguments and results that are too large get a clear error, and quickly. */
class LimitsTest {
    private final Calls calls = new Calls(5, "UTC");

    private void refuses(String words, String name, Object... arguments) {
        assertThatThrownBy(() -> calls.call(name, arguments))
                .isInstanceOf(VateriteException.class)
                .hasMessageContaining(words);
    }

    @Test
    void largeResultsAreRefusedBeforeTheyAreMade() {
        refuses("128 MiB", "repeat", "ab", Long.MAX_VALUE);
        refuses("128 MiB", "lpad", "a", Long.MAX_VALUE);
        refuses("128 MiB", "replace", "a".repeat(20_000), "a", "b".repeat(20_000));
        refuses("elements", "sequence", 1L, 1L << 40);
        refuses("elements", "array_repeat", 1L, 1L << 40);
        refuses("9999", "format_string", "%999999999d", 1L);
        refuses("repeats", "regexp_like", "a", "((a{1000}){1000}){1000}");
        refuses("nested", "regexp_like", "a", "(".repeat(1000) + ")".repeat(1000));
    }

    @Test
    void patternsNeverBacktrack() {
        String text = "a".repeat(5000);
        assertThat(calls.call("regexp_like", text, "(a+)+b")).containsExactly(false);
        assertThat(calls.call("like", text, "%a".repeat(50) + "%b%")).containsExactly(false);
        assertThat(calls.call("regexp_like", "b", "a?".repeat(1900) + "b")).containsExactly(true);
    }

    @Test
    void badArgumentsAreNamed() {
        refuses("'('", "regexp_like", "a", "(");
        refuses("no group 2", "regexp_extract", "a", "(a)", 2L);
        refuses("escape", "like", "a", "a!", "!");
        refuses("fortnight", "date_trunc", "fortnight", "2024-01-01");
        refuses("Mars", "timezone", "Mars", "2024-01-01");
        refuses("yyyy", "date_format", "2024-01-01", "YYYY-MM-DD");
        refuses("2023-02-29", "to_date", "2023-02-29", "yyyy-MM-dd");
        refuses("-1", "sqrt", -1L);
        refuses("'a' twice", "map", "a", 1L, "a", 2L);
        refuses("(VARCHAR, an integer[, an integer])", "substring", "a");
    }
}
