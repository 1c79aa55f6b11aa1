package dev.vaterite.variant;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.UTF8StreamJsonParser;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Jackson's UTF-8 parser, able to hand over a string as the bytes it already is, without a trip through chars, and to
 * move on to another text, which costs less than a new parser.
 */
final class InPlaceJsonParser extends UTF8StreamJsonParser {
    /** Makes these parsers for all bytes, which it takes to be UTF-8. */
    static final class Factory extends JsonFactory {
        private static final long serialVersionUID = 1L;

        Factory(JsonFactoryBuilder settings) {
            super(settings);
        }

        @Override
        protected JsonParser _createParser(byte[] bytes, int offset, int length, IOContext context) {
            return new InPlaceJsonParser(context, _parserFeatures, null, names(), bytes, offset, offset + length);
        }

        @Override
        protected JsonParser _createParser(InputStream input, IOContext context) {
            return new InPlaceJsonParser(context, _parserFeatures, input, names(), context.allocReadIOBuffer(), 0, 0);
        }

        private ByteQuadsCanonicalizer names() {
            return _byteSymbolCanonicalizer.makeChild(_factoryFeatures);
        }
    }

    private InPlaceJsonParser(
            IOContext context,
            int features,
            @Nullable InputStream input,
            ByteQuadsCanonicalizer names,
            byte[] buffer,
            int start,
            int end) {
        super(context, features, input, null, names, buffer, start, end, 0, input != null);
    }

    /** Turns to another text. The last one's value must have been read to its end. */
    void restart(byte[] bytes, int offset, int length) {
        _inputBuffer = bytes;
        _inputPtr = offset;
        _inputEnd = offset + length;
        _currInputProcessed = -offset;
        _currToken = null;
        _currInputRow = 1;
        _currInputRowStart = offset;
    }

    /** Whether only white space remains in the array. Asking for the next token instead would close the parser. */
    boolean isAtEnd() {
        for (int position = _inputPtr; position < _inputEnd; position++) {
            if (" \t\r\n".indexOf(_inputBuffer[position]) < 0) {
                return false;
            }
        }
        return true;
    }

    /** Appends the current string and moves past it, if it is all in the buffer, well-formed and free of escapes. */
    boolean appendPlainString(VariantBuilder into) {
        if (!_tokenIncomplete) {
            return false;
        }
        byte[] bytes = _inputBuffer;
        int end = _inputEnd;
        int position = _inputPtr;
        while (position < end) {
            long special = VariantJsonWriter.specialBytes(LittleEndian.getPadded(bytes, position, end - position));
            if (special == 0) {
                position += Long.BYTES;
                continue;
            }
            position += Long.numberOfTrailingZeros(special) >> 3;
            if (position == end) {
                return false;
            }
            if (bytes[position] == '"') {
                into.appendUtf8(bytes, _inputPtr, position - _inputPtr);
                _inputPtr = position + 1;
                _tokenIncomplete = false;
                return true;
            }
            int length = Utf8.sequenceLength(bytes, position, end);
            if (length < 0) {
                return false;
            }
            position += length;
        }
        return false;
    }
}
