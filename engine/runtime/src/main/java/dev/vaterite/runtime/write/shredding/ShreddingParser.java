package dev.vaterite.runtime.write.shredding;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a list of paths with their types, such as {@code a.b BIGINT, "a b" DATE, items[*].price DECIMAL(9, 2)}. */
public final class ShreddingParser {
    private static final int MAX_STEPS = 32;
    private static final String KEY = "(?:\"((?:[^\"]++|\"\")*+)\"|([^\\s.,\"\\[\\]]++))";
    private static final Pattern ROOT = Pattern.compile("\\$(?=[\\s.\\[])");
    private static final Pattern FIRST_KEY = Pattern.compile(KEY);
    private static final Pattern NEXT_KEY = Pattern.compile("\\." + KEY);
    private static final Pattern ELEMENTS = Pattern.compile("\\[\\*]");
    private static final Pattern BLANKS = Pattern.compile("\\s*+");
    private static final Pattern COMMA = Pattern.compile("\\s*+,");
    private static final Pattern END = Pattern.compile("\\s*+\\z");
    private static final Pattern TYPE = Pattern.compile(
            "(?i)\\s++(\\w++)(?:\\s*+\\(\\s*+(\\d{1,2})\\s*+(?:,\\s*+(\\d{1,2})\\s*+)?\\))?(\\s++WITH\\s++TIME\\s++ZONE)?");

    private final String text;
    private final Matcher token;
    private int position;

    /** A place that the list mentions. It has a type, fields or elements, and never two of these. */
    private static final class Place {
        final Map<String, Place> fields = new HashMap<>();

        @Nullable
        Place elements;

        @Nullable
        Shredding leaf;

        Shredding toShredding() {
            if (leaf != null) {
                return leaf;
            }
            if (elements != null) {
                return new Shredding.Elements(elements.toShredding());
            }
            SortedMap<String, Shredding> usable = new TreeMap<>();
            fields.forEach((key, place) -> usable.put(key, place.toShredding()));
            usable.keySet().removeIf(ColumnNames.usableAmong(fields.keySet()).negate());
            return usable.isEmpty() ? Shredding.NONE : new Shredding.Fields(usable);
        }
    }

    private ShreddingParser(String text) {
        this.text = text;
        this.token = END.matcher(text);
    }

    public static Shredding parse(String text) {
        ShreddingParser parser = new ShreddingParser(text);
        Place root = new Place();
        do {
            parser.entry(root);
        } while (parser.take(COMMA));
        if (!parser.take(END)) {
            throw parser.error("expected a comma");
        }
        return root.toShredding();
    }

    private void entry(Place root) {
        take(BLANKS);
        Place place = !take(ROOT) && take(FIRST_KEY) ? field(root) : root;
        for (int steps = 1; !take(TYPE); steps++) {
            if (steps == MAX_STEPS) {
                throw error("a path has at most " + MAX_STEPS + " steps");
            } else if (take(NEXT_KEY)) {
                place = field(place);
            } else if (take(ELEMENTS)) {
                check(place.leaf == null && place.fields.isEmpty());
                place.elements = place.elements == null ? new Place() : place.elements;
                place = place.elements;
            } else {
                throw error("expected auto, none, or paths with types such as 'a.b BIGINT, tags[*] VARCHAR'");
            }
        }
        check(place.leaf == null && place.fields.isEmpty() && place.elements == null);
        DataType type = type();
        place.leaf = type.is(Kind.VARIANT) ? Shredding.NONE : new Shredding.Scalar(type);
    }

    private Place field(Place object) {
        check(object.leaf == null && object.elements == null);
        String key = token.group(1) == null ? token.group(2) : token.group(1).replace("\"\"", "\"");
        // As everywhere, a key is its UTF-8.
        String encodable = new String(key.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
        return object.fields.computeIfAbsent(encodable, unused -> new Place());
    }

    private DataType type() {
        String name = token.group(1).toUpperCase(Locale.ROOT) + (token.group(4) == null ? "" : " WITH TIME ZONE");
        int precision = token.group(2) == null ? -1 : Integer.parseInt(token.group(2));
        int scale = token.group(3) == null ? 0 : Integer.parseInt(token.group(3));
        return switch (name) {
            case "BOOLEAN" -> DataType.BOOLEAN;
            case "TINYINT" -> DataType.TINYINT;
            case "SMALLINT" -> DataType.SMALLINT;
            case "INT", "INTEGER" -> DataType.INTEGER;
            case "BIGINT" -> DataType.BIGINT;
            case "DECIMAL", "NUMERIC" -> DataType.decimal(precision < 0 ? DataType.MAX_DIGITS : precision, scale);
            case "REAL", "FLOAT" -> DataType.REAL;
            case "DOUBLE" -> DataType.DOUBLE;
            case "VARCHAR", "STRING", "TEXT" -> DataType.VARCHAR;
            case "VARBINARY", "BINARY" -> DataType.VARBINARY;
            case "UUID" -> DataType.UUID;
            case "DATE" -> DataType.DATE;
            case "TIME" -> DataType.TIME;
            case "TIMESTAMP" -> precision > 6 ? DataType.TIMESTAMP_NANOS : DataType.TIMESTAMP;
            case "TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ", "TIMESTAMP_TZ" ->
                precision > 6 ? DataType.TIMESTAMP_TZ_NANOS : DataType.TIMESTAMP_TZ;
            case "VARIANT" -> DataType.VARIANT;
            default -> throw error(name + " is not a type that a path can be shredded as");
        };
    }

    private void check(boolean consistent) {
        if (!consistent) {
            throw error("this path contradicts an earlier one");
        }
    }

    private boolean take(Pattern pattern) {
        boolean found =
                token.usePattern(pattern).region(position, text.length()).lookingAt();
        position = found ? token.end() : position;
        return found;
    }

    private VateriteException error(String problem) {
        return new VateriteException(
                ErrorCode.INVALID_ARGUMENT, "SHREDDING, at character " + (position + 1) + ": " + problem);
    }
}
