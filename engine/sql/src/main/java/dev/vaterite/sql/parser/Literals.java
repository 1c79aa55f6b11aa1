package dev.vaterite.sql.parser;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.variant.ErrorCode;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.SqlParserUtil;
import org.jspecify.annotations.Nullable;

/** Constants, at the precision they were written in. */
final class Literals {
    private static final Pattern NANOSECONDS = Pattern.compile("\\.\\d{7}");

    private Literals() {}

    static Term of(@Nullable Object value, DataType type, SqlParserPos position) {
        return Term.of(new Form.Constant(new Expr.Literal(value, type)), position);
    }

    static Term nothing(SqlParserPos position) {
        return of(null, DataType.NULL, position);
    }

    static Term truth(boolean value, SqlParserPos position) {
        return of(value, DataType.BOOLEAN, position);
    }

    static Term string(String value, SqlParserPos position) {
        return of(value, DataType.VARCHAR, position);
    }

    /** The characters that a quoted string stands for. */
    static String text(String image, SqlParserPos position) {
        try {
            return image.regionMatches(true, 0, "e", 0, 1)
                    ? SqlParserUtil.parseCString(image)
                    : SqlParserUtil.parseString(image);
        } catch (SqlParserUtil.MalformedUnicodeEscape e) {
            throw SourceText.error(ErrorCode.SYNTAX_ERROR, position, "this string has a malformed Unicode escape");
        }
    }

    static Term binary(String image, SqlParserPos position) {
        try {
            return of(HexFormat.of().parseHex(image, 2, image.length() - 1), DataType.VARBINARY, position);
        } catch (IllegalArgumentException e) {
            throw SourceText.error(
                    ErrorCode.SYNTAX_ERROR, position, "a binary string holds pairs of hexadecimal digits");
        }
    }

    /** Exact up to 38 digits; a double with more, or with an exponent. */
    static Term number(String image, SqlParserPos position) {
        if (image.length() <= 2 * DataType.MAX_DIGITS && image.indexOf('e') < 0 && image.indexOf('E') < 0) {
            BigDecimal exact = new BigDecimal(image);
            int digits = Math.max(exact.precision(), exact.scale());
            int bits = exact.unscaledValue().bitLength();
            if (image.indexOf('.') < 0 && bits < Long.SIZE) {
                return of(exact.longValue(), bits < Integer.SIZE ? DataType.INTEGER : DataType.BIGINT, position);
            }
            if (digits <= DataType.MAX_DIGITS) {
                return of(exact, DataType.decimal(digits, exact.scale()), position);
            }
        }
        double approximate = Double.parseDouble(image);
        if (Double.isInfinite(approximate)) {
            throw SourceText.error(ErrorCode.NUMERIC_OVERFLOW, position, "this number would overflow DOUBLE");
        }
        return of(approximate, DataType.DOUBLE, position);
    }

    /** A timestamp has nanoseconds if its text does. */
    static Term typed(DataType type, String text, SqlParserPos position) {
        DataType precise = type;
        if (type.kind().isTimestamp() && NANOSECONDS.matcher(text).find()) {
            precise = type.is(Kind.TIMESTAMP) ? DataType.TIMESTAMP_NANOS : DataType.TIMESTAMP_TZ_NANOS;
        }
        return Term.of(new Form.Typed(precise, text), position);
    }
}
