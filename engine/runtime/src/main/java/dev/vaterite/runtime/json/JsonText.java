package dev.vaterite.runtime.json;

import com.fasterxml.jackson.core.JsonEncoding;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.format.DataFile;
import dev.vaterite.runtime.format.FileErrors;
import dev.vaterite.runtime.format.FileName.Compression;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.CharConversionException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** A file's text as UTF-8, however it is compressed or encoded. Offsets count the bytes of that text. */
record JsonText(DataFile file, Compression compression, boolean prefetched) {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final EncodingDetector DETECTOR = new EncodingDetector();

    /** Jackson's detection, which its factory does not offer apart from a parser. */
    private static final class EncodingDetector extends JsonFactory {
        static final int BYTES_NEEDED = 4;
        private static final long serialVersionUID = 1L;

        JsonEncoding detect(byte[] head) throws IOException {
            return new ByteSourceJsonBootstrapper(
                            _createContext(ContentReference.unknown(), false), head, 0, head.length)
                    .detectEncoding();
        }
    }

    /** Whether the file's own bytes are the text, so that reading can start anywhere. */
    boolean isStoredAsUtf8() {
        try (InputStream in = Files.newInputStream(file.path())) {
            return compression == Compression.NONE
                    && DETECTOR.detect(in.readNBytes(EncodingDetector.BYTES_NEEDED)) == JsonEncoding.UTF8;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** The text from an offset on, which must be 0 unless {@link #isStoredAsUtf8()}. */
    InputStream open(long offset) throws IOException {
        InputStream in = Files.newInputStream(file.path());
        try {
            if (offset > 0) {
                in.skipNBytes(offset);
                return in;
            }
            in = switch (compression) {
                case NONE -> in;
                case GZIP -> new GZIPInputStream(in, BUFFER_BYTES);
                case ZSTD -> new ZstdInputStreamNoFinalizer(in);
            };
            byte[] head = in.readNBytes(EncodingDetector.BYTES_NEEDED);
            PushbackInputStream whole = new PushbackInputStream(in, EncodingDetector.BYTES_NEEDED);
            whole.unread(head);
            JsonEncoding encoding = DETECTOR.detect(head);
            return encoding == JsonEncoding.UTF8
                    ? whole
                    : new Utf8Stream(new InputStreamReader(
                            whole, Charset.forName(encoding.getJavaName()).newDecoder()));
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    /** The file, line and column of an offset. Only an error needs them, so they are counted afresh. */
    String place(long offset, QueryContext context) {
        long line = 1;
        long column = 1;
        byte[] buffer = new byte[BUFFER_BYTES];
        try (InputStream in = open(0)) {
            for (long done = 0; done < offset; done += buffer.length) {
                context.checkCancelled();
                int count = in.readNBytes(buffer, 0, (int) Math.min(buffer.length, offset - done));
                for (int i = done == 0 && TextWindow.isByteOrderMark(buffer, 0) ? TextWindow.MARK_BYTES : 0;
                        i < count;
                        i++) {
                    boolean continuesCharacter = (buffer[i] & 0xC0) == 0x80;
                    line += buffer[i] == '\n' ? 1 : 0;
                    column = buffer[i] == '\n' ? 1 : column + (continuesCharacter ? 0 : 1);
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
        return file.path() + ", line " + line + ", column " + column;
    }

    VateriteException failure(IOException cause) {
        file.requireUnchanged();
        if (cause instanceof CharacterCodingException || cause instanceof CharConversionException) {
            return new VateriteException(
                    ErrorCode.INVALID_JSON, file.path() + " is not well-formed UTF-8, UTF-16 or UTF-32 text", cause);
        }
        if (cause instanceof ZipException || cause instanceof ZstdIOException || cause instanceof EOFException) {
            String reason = cause instanceof EOFException ? "it is cut short" : cause.getMessage();
            return new VateriteException(
                    ErrorCode.DAMAGED_FILE, "cannot decompress " + file.path() + ": " + reason, cause);
        }
        return FileErrors.of(file.path(), cause);
    }
}
