package dev.vaterite.jdbc;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A metadata call's pattern: {@code %} is any text, {@code _} any character, and a backslash escapes. Case is ignored. */
final class NamePattern {
    private static final int ANY_TEXT = -1;
    private static final int ANY_CHARACTER = -2;

    private final int[] parts;

    /** Null matches every name. */
    NamePattern(@Nullable String pattern) {
        int[] characters = fold(pattern == null ? "%" : pattern);
        IntStream.Builder parsed = IntStream.builder();
        for (int i = 0; i < characters.length; i++) {
            int character = characters[i];
            if (character == '\\' && i + 1 < characters.length && "\\%_".indexOf(characters[i + 1]) >= 0) {
                parsed.add(characters[++i]);
            } else {
                parsed.add(character == '%' ? ANY_TEXT : character == '_' ? ANY_CHARACTER : character);
            }
        }
        parts = parsed.build().toArray();
    }

    /** Only the latest {@code %} is ever retried, so no pattern takes exponential time as a regular expression could. */
    boolean matches(String name) {
        int[] text = fold(name);
        int part = 0;
        int retryPart = -1;
        int retryAt = 0;
        for (int at = 0; at < text.length; ) {
            if (part < parts.length && parts[part] == ANY_TEXT) {
                retryPart = ++part;
                retryAt = at;
            } else if (part < parts.length && (parts[part] == ANY_CHARACTER || parts[part] == text[at])) {
                part++;
                at++;
            } else if (retryPart >= 0) {
                part = retryPart;
                at = ++retryAt;
            } else {
                return false;
            }
        }
        return Arrays.stream(parts, part, parts.length).allMatch(rest -> rest == ANY_TEXT);
    }

    private static int[] fold(String text) {
        return text.codePoints()
                .map(Character::toUpperCase)
                .map(Character::toLowerCase)
                .toArray();
    }
}
