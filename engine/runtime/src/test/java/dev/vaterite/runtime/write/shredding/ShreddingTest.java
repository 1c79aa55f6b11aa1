package dev.vaterite.runtime.write.shredding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.variant.Variant;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShreddingTest {
    private static Shredding infer(Stream<String> documents) {
        ShreddingInference inference = new ShreddingInference();
        inference.add(JavaValues.toVector(
                        DataType.VARIANT, documents.map(Variant::parseJson).toList())
                .asVariants());
        return inference.result();
    }

    private static Shredding fields(String key, Shredding field) {
        return new Shredding.Fields(new TreeMap<>(Map.of(key, field)));
    }

    @Test
    void listedPathsBecomeATree() {
        Shredding price = new Shredding.Scalar(DataType.decimal(9, 2));
        assertThat(ShreddingParser.parse(" items[*].\"a.\"\"b\" decimal( 9 , 2 ) "))
                .isEqualTo(fields("items", new Shredding.Elements(fields("a.\"b", price))));
        assertThat(ShreddingParser.parse("$ timestamp(9) with time zone"))
                .isEqualTo(new Shredding.Scalar(DataType.TIMESTAMP_TZ_NANOS));
        assertThat(ShreddingParser.parse("$type VARIANT, id INT, ID INT, \"\" INT"))
                .isEqualTo(fields("$type", Shredding.NONE));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a":1,"b":{"c":"x"}} {"a":2}              | a BIGINT, b.c VARCHAR
            {"l":[{"p":1.5},{"p":2.25}]} {"l":[]}      | l[*].p DECIMAL(18, 2)
            {"a":7} {"a":0.25} {"a":"x"}               | a DECIMAL(18, 2)
            {"a":null} {"a":null} {"a":true}           | a BOOLEAN
            {"a":null,"l":[],"o":{}}                   | a VARIANT, l VARIANT, o VARIANT
            {"a":1e0,"b":0.0012345678901234567}        | a DOUBLE, b DECIMAL(38, 19)
            {"a":9223372036854775807}                  | a BIGINT
            {"a":9223372036854775808}                  | a DECIMAL(38)
            {"tag":1,"":2,"a.b":3} {"Tag":4}           | "a.b" BIGINT
            [[1]] [[2]] 3                              | [*][*] BIGINT
            """)
    void pathsGetTheTypeThatHoldsMostValues(String documents, String expected) {
        assertThat(infer(Stream.of(documents.split(" ")))).isEqualTo(ShreddingParser.parse(expected));
    }

    @Test
    void rareKeysAndOutliersAreLeftEncoded() {
        Stream<String> documents = IntStream.range(0, 5000)
                .mapToObj(n -> "{\"n\":%s,\"map\":{\"k%d\":1}}".formatted(n == 9 ? "0.5" : n, n));
        assertThat(infer(documents)).isEqualTo(ShreddingParser.parse("n BIGINT, map VARIANT"));
    }

    @Test
    void wideDataGetsColumnsForItsCommonestKeys() {
        Stream<String> documents = IntStream.range(0, 10)
                .mapToObj(row -> IntStream.range(0, 1000)
                        .filter(key -> row == 0 || key >= 700)
                        .mapToObj("\"k%d\":1"::formatted)
                        .collect(Collectors.joining(",", "{", "}")));
        assertThat(((Shredding.Fields) infer(documents)).fields()).hasSize(300).containsKeys("k700", "k999");
    }
}
