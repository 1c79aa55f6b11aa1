package dev.vaterite.runtime.function;

import java.io.Serializable;
import java.util.List;

/**
 * A function's entry in the reference. The example runs as a test.
 *
 * @param name in lower case, or an operator's symbol
 * @param usage such as {@code substring(s, start[, length])}
 * @param example an expression, or a whole query, that gives one value
 * @param result that value as text
 */
public record Manual(
        String name,
        List<String> aliases,
        String category,
        String usage,
        String description,
        String example,
        String result)
        implements Serializable {}
