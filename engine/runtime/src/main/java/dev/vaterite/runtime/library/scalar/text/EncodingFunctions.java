package dev.vaterite.runtime.library.scalar.text;

import static dev.vaterite.runtime.library.define.Parameter.BINARY;
import static dev.vaterite.runtime.library.define.Parameter.INTEGER;
import static dev.vaterite.runtime.library.define.Parameter.TEXT;

import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.hash.KeyEncoder;
import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.Parameter;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.library.define.Section;
import dev.vaterite.runtime.library.define.Signature;
import dev.vaterite.runtime.library.number.Excerpt;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ByteHash;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.LittleEndian;
import dev.vaterite.variant.VateriteException;
import java.io.Serializable;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Declares the hashes and encodings, and the functions that print values. */
public final class EncodingFunctions {
    private static final short[] LOWER_DIGITS = digitPairs(HexFormat.of());
    private static final short[] UPPER_DIGITS = digitPairs(HexFormat.of().withUpperCase());

    private EncodingFunctions() {}

    public static Section section() {
        Section section = new Section("Hashes, encodings and formatting");
        declareHashes(section);
        declareEncodings(section);
        declareFormatting(section);
        return section;
    }

    private static void declareHashes(Section section) {
        section.function(
                        "md5(x)",
                        "The MD5 digest of a string or binary, in hexadecimal.",
                        "md5('abc')",
                        "900150983cd24fb0d6963f7d28e17f72")
                .takes(BINARY)
                .givesVectors(DataType.VARCHAR, digests(call -> "MD5"));
        section.function("sha1(x)", "The SHA-1 digest.", "left(sha1('abc'), 8)", "a9993e36")
                .aliases("sha")
                .takes(BINARY)
                .givesVectors(DataType.VARCHAR, digests(call -> "SHA-1"));
        section.function("sha256(x)", "The SHA-256 digest.", "left(sha256('abc'), 8)", "ba7816bf")
                .takes(BINARY)
                .givesVectors(DataType.VARCHAR, digests(call -> "SHA-256"));
        section.function(
                        "sha2(x, bits)",
                        "The SHA-2 digest of 224, 256, 384 or 512 bits.",
                        "left(sha2('abc', 512), 8)",
                        "ddaf35a1")
                .takes(BINARY, INTEGER)
                .givesVectors(
                        DataType.VARCHAR, digests(call -> "SHA-" + (call.getLong(1) == 0 ? 256 : call.getLong(1))));
        section.function("crc32(x)", "The CRC-32 checksum.", "crc32('abc')", "891568578")
                .takes(BINARY)
                .givesLong(DataType.BIGINT, call -> {
                    CRC32 checksum = new CRC32();
                    checksum.update(call.data(0), call.start(0), call.length(0));
                    return checksum.getValue();
                });
        section.function(
                        "hash(a, ...)",
                        "A 64-bit hash that equal values of one type share. It differs from other engines' and may change between versions.",
                        "hash(parse_json('1')) = hash(parse_json('1.0'))",
                        "true")
                .binds(
                        "any values",
                        arguments -> new ScalarFunction.Bound(
                                arguments.types(), DataType.BIGINT, context -> EncodingFunctions::hash));
        section.function("uuid()", "A random UUID, new for each row.", "length(uuid())", "36")
                .aliases("gen_random_uuid")
                .volatility(ScalarFunction.Volatility.VOLATILE)
                .takes()
                .givesValue(DataType.UUID, call -> UUID.randomUUID());
    }

    private interface Algorithm extends Serializable {
        String of(Call call);
    }

    private static Signature.KernelBody digests(Algorithm algorithm) {
        return context -> {
            Map<String, MessageDigest> digests = new HashMap<>();
            return RowKernels.ofBytes(DataType.VARCHAR, context, (call, out) -> {
                MessageDigest digest = digests.computeIfAbsent(algorithm.of(call), EncodingFunctions::newDigest);
                digest.update(call.data(0), call.start(0), call.length(0));
                byte[] sum = digest.digest();
                appendHex(sum, 0, sum.length, LOWER_DIGITS, out);
            });
        };
    }

    private static void appendHex(byte[] bytes, int start, int length, short[] digits, ByteSink out) {
        RowKernels.checkSize(2L * length);
        byte[] target = out.reserve(2L * length);
        int first = out.size();
        for (int i = 0; i < length; i++) {
            LittleEndian.putShort(target, first + 2 * i, digits[bytes[start + i] & 0xFF]);
        }
        out.setSize(first + 2 * length);
    }

    private static short[] digitPairs(HexFormat format) {
        short[] pairs = new short[256];
        for (int i = 0; i < pairs.length; i++) {
            pairs[i] = (short) (format.toHighHexDigit(i) | format.toLowHexDigit(i) << 8);
        }
        return pairs;
    }

    private static MessageDigest newDigest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new VateriteException(ErrorCode.INVALID_ARGUMENT, "there is no digest " + algorithm, e);
        }
    }

    private static Vector hash(Vector[] values, int size) {
        BytesVector keys = KeyEncoder.encode(values, size);
        long[] hashes = new long[size];
        Arrays.setAll(hashes, row -> ByteHash.of(keys.data(), keys.offsets()[row], keys.lengths()[row], 0));
        return new LongVector(DataType.BIGINT, size, hashes, null);
    }

    private static void declareEncodings(Section section) {
        section.function("hex(x)", "A string, binary or integer in hexadecimal.", "hex('é')", "C3A9")
                .takes(BINARY)
                .givesText((call, out) -> appendHex(call.data(0), call.start(0), call.length(0), UPPER_DIGITS, out))
                .takes(INTEGER)
                .givesString(call -> Long.toHexString(call.getLong(0)).toUpperCase(Locale.ROOT));
        section.function(
                        "unhex(s)",
                        "The binary that hexadecimal digits stand for. A binary prints as `\\x` and its digits.",
                        "unhex('C3A9')",
                        "\\xc3a9")
                .aliases("from_hex")
                .takes(TEXT)
                .givesValue(
                        DataType.VARBINARY,
                        call -> decode(
                                call,
                                "hexadecimal",
                                text -> HexFormat.of().parseHex(text.length() % 2 == 0 ? text : "0" + text)));
        section.function("bin(n)", "An integer in binary digits.", "bin(5)", "101")
                .takes(INTEGER)
                .givesString(call -> Long.toBinaryString(call.getLong(0)));
        section.function("base64(x)", "A string or binary in Base64.", "base64('abc')", "YWJj")
                .aliases("to_base64")
                .takes(BINARY)
                .givesText((call, out) -> {
                    byte[] encoded = Base64.getEncoder().encode(call.bytes(0));
                    out.append(encoded, 0, encoded.length);
                });
        section.function("unbase64(s)", "The binary that Base64 stands for.", "unbase64('YWJj')", "\\x616263")
                .aliases("from_base64")
                .takes(TEXT)
                .givesValue(
                        DataType.VARBINARY,
                        call -> decode(
                                call,
                                "Base64",
                                text -> Base64.getDecoder()
                                        .decode(text.replace("\r", "").replace("\n", ""))));
        section.function(
                        "encode(s[, charset])",
                        "A string's bytes, in UTF-8 or another character set.",
                        "encode('é', 'ISO-8859-1')",
                        "\\xe9")
                .takes(TEXT)
                .optionally(TEXT)
                .givesValue(DataType.VARBINARY, call -> call.string(0).getBytes(charset(call)));
        section.function(
                        "decode(x[, charset])",
                        "The string that a binary stands for. Bytes that stand for nothing become U+FFFD.",
                        "decode(unhex('C3A9'))",
                        "é")
                .takes(BINARY)
                .optionally(TEXT)
                .givesString(call -> new String(call.bytes(0), charset(call)));
        section.function("url_encode(s)", "A string as a value in a URL's query.", "url_encode('a b&c')", "a+b%26c")
                .takes(TEXT)
                .givesString(call -> URLEncoder.encode(call.string(0), StandardCharsets.UTF_8));
        section.function("url_decode(s)", "The inverse of `url_encode`.", "url_decode('a+b%26c')", "a b&c")
                .takes(TEXT)
                .givesString(
                        call -> decode(call, "URL-encoded", text -> URLDecoder.decode(text, StandardCharsets.UTF_8)));
    }

    private static Charset charset(Call call) {
        if (call.count() == 1) {
            return StandardCharsets.UTF_8;
        }
        return call.compiled(
                1,
                name -> Stream.of(
                                StandardCharsets.UTF_8,
                                StandardCharsets.US_ASCII,
                                StandardCharsets.ISO_8859_1,
                                StandardCharsets.UTF_16,
                                StandardCharsets.UTF_16BE,
                                StandardCharsets.UTF_16LE)
                        .filter(charset -> charset.name().equalsIgnoreCase(name))
                        .findFirst()
                        .orElseThrow(() -> new VateriteException(
                                ErrorCode.INVALID_ARGUMENT,
                                "the character sets are UTF-8, US-ASCII, ISO-8859-1, UTF-16, UTF-16BE and UTF-16LE, not '"
                                        + Excerpt.of(name) + "'")));
    }

    private static Object decode(Call call, String encoding, Function<String, Object> decoder) {
        try {
            return decoder.apply(call.string(0));
        } catch (IllegalArgumentException e) {
            throw new VateriteException(ErrorCode.INVALID_CAST, call.describe() + " is not " + encoding, e);
        }
    }

    private static void declareFormatting(Section section) {
        section.function(
                        "format_string(format, a, ...)",
                        "Formats values as Java's `String.format` does, in the root locale.",
                        "format_string('%s: %05.1f', 'x', 2.25)",
                        "x: 002.3")
                .aliases("printf")
                .binds("a string and any values", EncodingFunctions::bindFormat);
        section.function("typeof(x)", "The SQL type of x.", "typeof(1.5e0)", "DOUBLE")
                .binds(
                        "one value",
                        arguments -> arguments.count() != 1
                                ? null
                                : new ScalarFunction.Bound(
                                        arguments.types(),
                                        DataType.VARCHAR,
                                        context -> (values, size) -> JavaValues.toConstant(
                                                DataType.VARCHAR,
                                                arguments.type(0).toString(),
                                                size)));
    }

    private static ScalarFunction.@Nullable Bound bindFormat(Arguments arguments) {
        if (arguments.count() == 0 || Parameter.TEXT.accept(arguments.type(0)) == null) {
            return null;
        }
        List<DataType> types = arguments.types().stream()
                .map(type -> type.kind().isNumber() ? type : DataType.VARCHAR)
                .toList();
        return new ScalarFunction.Bound(
                types,
                DataType.VARCHAR,
                context -> RowKernels.ofBytes(
                        DataType.VARCHAR,
                        context,
                        (call, out) -> call.compiled(0, Format::new).print(call, out)));
    }
}
