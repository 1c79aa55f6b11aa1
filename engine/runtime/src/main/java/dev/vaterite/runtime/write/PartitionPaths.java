package dev.vaterite.runtime.write;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.BytesVectorBuilder;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.LittleEndian;
import dev.vaterite.variant.Utf8;
import dev.vaterite.variant.VateriteException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** Spells the values of partition columns as relative paths, such as {@code day=2024-03-01/kind=a%2Fb/}. */
final class PartitionPaths {
    private static final int MAX_NAME_LENGTH = 255;
    private static final byte[] NULL = "__HIVE_DEFAULT_PARTITION__".getBytes(StandardCharsets.US_ASCII);
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private final List<Field> keys;
    private final List<byte[]> labels;
    private final List<Kernel> casts;
    private final ByteSink path = new ByteSink();

    PartitionPaths(List<Field> keys, QueryContext context) {
        this.keys = keys;
        this.labels = keys.stream().map(key -> label(key.name())).toList();
        this.casts = keys.stream()
                .map(key -> Casts.kernel(key.type(), DataType.VARCHAR, false, context))
                .toList();
    }

    /** A name that starts with a dot or an underscore would hide its folder. */
    private static byte[] label(String name) {
        byte[] utf8 = name.getBytes(StandardCharsets.UTF_8);
        ByteSink label = new ByteSink();
        appendEscaped(utf8, 0, utf8.length, utf8[0] == '.' || utf8[0] == '_', label);
        label.append('=');
        return label.toByteArray();
    }

    BytesVector of(List<Vector> values) {
        int size = values.get(0).size();
        BytesVector[] texts = new BytesVector[keys.size()];
        Arrays.setAll(
                texts,
                key -> casts.get(key)
                        .apply(new Vector[] {values.get(key)}, size)
                        .asBytes());
        BytesVectorBuilder paths = new BytesVectorBuilder(DataType.VARCHAR, size);
        for (int row = 0; row < size; row++) {
            path.clear();
            for (int key = 0; key < texts.length; key++) {
                appendFolder(key, texts[key], row);
            }
            paths.appendBytes(path.bytes(), 0, path.size());
        }
        return paths.build();
    }

    private void appendFolder(int key, BytesVector texts, int row) {
        int start = path.size();
        path.append(labels.get(key), 0, labels.get(key).length);
        if (texts.isNull(row)) {
            path.append(NULL, 0, NULL.length);
        } else {
            int offset = texts.offsets()[row];
            int length = Math.min(texts.lengths()[row], MAX_NAME_LENGTH);
            appendEscaped(texts.data(), offset, length, looksNull(texts.data(), offset, length), path);
        }
        if (path.size() - start > MAX_NAME_LENGTH) {
            throw new VateriteException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "a value of the partition column " + keys.get(key).name()
                            + " is too long to name a folder, which has at most " + MAX_NAME_LENGTH
                            + " bytes once escaped: " + new String(path.bytes(), start, 60, StandardCharsets.UTF_8)
                            + "...");
        }
        path.append('/');
    }

    /** Hive's word for NULL, or the one that DuckDB also takes for it. */
    private static boolean looksNull(byte[] text, int offset, int length) {
        return Arrays.equals(text, offset, offset + length, NULL, 0, NULL.length)
                || length == 4
                        && (LittleEndian.getInt(text, offset) | 0x20202020) == ('n' | 'u' << 8 | 'l' << 16 | 'l' << 24);
    }

    /**
     * Of ASCII, only what means nothing to any file system or glob stays as it is; Windows drops a final dot. Other text
     * stays too, since Spark would undo its escapes as Latin-1.
     */
    private static void appendEscaped(byte[] text, int offset, int length, boolean escapeFirst, ByteSink out) {
        boolean wellFormed = Utf8.firstInvalid(text, offset, length) < 0;
        for (int i = 0; i < length; i++) {
            byte next = text[offset + i];
            boolean plain = (next < 0 ? wellFormed : Character.isLetterOrDigit(next))
                    || next == '-'
                    || next == '_'
                    || (next == '.' && i < length - 1 && text[offset + i + 1] != '.');
            if (plain && !(escapeFirst && i == 0)) {
                out.append(next);
            } else {
                out.append('%');
                out.append(HEX.toHighHexDigit(next));
                out.append(HEX.toLowHexDigit(next));
            }
        }
    }
}
