package dev.vaterite.jdbc;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.sql.SQLException;
import org.apache.calcite.avatica.AvaticaUtils;
import org.jspecify.annotations.Nullable;

/** Reads the parameters that a program gives as streams. */
final class StreamedValues {
    private static final int CHUNK = 8192;

    private StreamedValues() {}

    static byte @Nullable [] bytes(@Nullable InputStream stream, long mostBytes) throws SQLException {
        Checks.notNegative(mostBytes, "the length");
        try {
            return stream == null ? null : stream.readNBytes(AvaticaUtils.toSaturatedInt(mostBytes));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    static @Nullable String text(@Nullable Reader reader, long mostCharacters) throws SQLException {
        Checks.notNegative(mostCharacters, "the length");
        if (reader == null) {
            return null;
        }
        StringBuilder text = new StringBuilder();
        char[] chunk = new char[CHUNK];
        try {
            for (int read = 0; read >= 0 && text.length() < mostCharacters; ) {
                read = reader.read(chunk, 0, (int) Math.min(CHUNK, mostCharacters - text.length()));
                text.append(chunk, 0, Math.max(0, read));
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
        return text.toString();
    }

    private static SQLException unreadable(IOException cause) {
        return SqlErrors.of(
                new VateriteException(ErrorCode.IO_ERROR, "a parameter's stream failed: " + cause.getMessage(), cause));
    }
}
