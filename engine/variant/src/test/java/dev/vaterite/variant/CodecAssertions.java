package dev.vaterite.variant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HexFormat;

/** What several of the codec's tests need. */
final class CodecAssertions {
    private CodecAssertions() {}

    static void assertFails(ErrorCode code, String text, Runnable action) {
        assertThatThrownBy(action::run)
                .isInstanceOfSatisfying(
                        VateriteException.class, e -> assertThat(e.code()).isEqualTo(code))
                .hasMessageContaining(text);
    }

    static Variant fromHex(String metadata, String value) {
        return Variant.of(HexFormat.of().parseHex(metadata), HexFormat.of().parseHex(value));
    }
}
