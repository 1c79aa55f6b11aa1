package dev.vaterite.variant;

import static dev.vaterite.variant.CodecAssertions.assertFails;
import static dev.vaterite.variant.Variant.parseJson;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.testing.RandomDocuments;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VariantPathTest {
    private static final Variant DOCUMENT = parseJson("""
            {"o":{"k":2,"j":1},"a":[5,3,[{"j":4},{"k":6}]],"l":[0,1,2,3,4,5,6],"a b":{"'\\"":7},"é😀":8,"":9}""");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            $.o.j | 1
            $['o'] ["k"] | 2
            $.a[-1][0].j | 4
            $.a[3] |
            $.a[-4] |
            $.a[9007199254740991] |
            $.o.j.x |
            $["a b"]['\\'"'] | 7
            $.é😀 | 8
            $["\\u00E9\\ud83d\\ude00"] | 8
            $[''] | 9
            $.o.* | [1,2]
            $.o[*, 'j'] | [1,2,1]
            $.o.j[*] | []
            $.l[0, 0:2, -1] | [0,0,1,6]
            $.l[5:] | [5,6]
            $.l[1:5:2] | [1,3]
            $.l[5:1:-2] | [5,3]
            $.l[::-1] | [6,5,4,3,2,1,0]
            $.l[-99:2] | [0,1]
            $.l[::0] | []
            $.l[1::9007199254740991] | [1]
            $..j | [4,1]
            $.a..[0] | [5,{"j":4}]
            $.a..* | [5,3,[{"j":4},{"k":6}],{"j":4},{"k":6},4,6]
            $..['k','j'] | [4,6,2,1]
            """)
    void selectsWhatTheRfcSelects(String text, String expected) {
        VariantPath path = VariantPath.parse(text);
        assertThat(Objects.toString(DOCUMENT.get(path), null)).isEqualTo(expected);
        assertThat(VariantPath.parse(path.toString())).isEqualTo(path).hasSameHashCodeAs(path);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "a",
                " $",
                "$ ",
                "$.",
                "$..",
                "$...a",
                "$. a",
                "$.1",
                "$.a-b",
                "$[]",
                "$[1,]",
                "$[01]",
                "$[-0]",
                "$[-]",
                "$[1",
                "$['a]",
                "$[a]",
                "$[?@.a]",
                "$['\\x']",
                "$[\"\\'\"]",
                "$['\\u12']",
                "$['\\ud800']",
                "$['\n']",
                "$[9007199254740992]",
                "$[1:2:3:4]"
            })
    void badTextIsRefused(String text) {
        assertFails(ErrorCode.INVALID_PATH, "at character", () -> VariantPath.parse(text));
    }

    @Test
    void anyKeySurvivesPrintingAndSerialisation() throws Exception {
        assertThat(VariantPath.ROOT.field("a").index(0).concat(VariantPath.ROOT.field("a b")))
                .hasToString("$.a[0][\"a b\"]");
        RandomDocuments random = RandomDocuments.ofJson(4);
        for (int i = 0; i < 500; i++) {
            VariantPath path = VariantPath.ROOT.field(random.nextText());
            assertThat(VariantPath.parse(path.toString())).isEqualTo(path);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(VariantPath.parse("$.a..[1:,'j']"));
        }
        Object copy = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        assertThat(DOCUMENT.get((VariantPath) copy)).hasToString("[3,[{\"j\":4},{\"k\":6}],{\"k\":6},4]");
    }

    @Test
    void aPathThatMultipliesItsMatchesIsStopped() {
        Variant deep = parseJson("[".repeat(100) + "]".repeat(100));
        assertFails(
                ErrorCode.LIMIT_EXCEEDED,
                "too many",
                () -> deep.get(VariantPath.parse("$" + "[0,0]".repeat(60) + ".a")));
    }
}
