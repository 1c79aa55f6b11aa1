package dev.vaterite.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantPath;
import dev.vaterite.variant.VateriteException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The text of a path. One that parses must print as text that parses to the same path. */
final class PathTarget implements FuzzTarget {
    private static final Variant DOCUMENT =
            Variant.parseJson("{\"a\":[1,{\"b\":[[],{},null]},\"x\"],\"a b\":{\"a\":{\"a\":2.5}},\"\":0}");

    @Override
    public List<byte[]> seeds() {
        return Stream.of(
                        "$",
                        "$.a[1].b[-1]",
                        "$['a b'].a",
                        "$[\"\\u00e9\\n\"]",
                        "$..a[*]",
                        "$.a[::-1]",
                        "$.*[0,'a',1:9:2]")
                .map(text -> text.getBytes(StandardCharsets.UTF_8))
                .toList();
    }

    @Override
    public void accept(byte[] input) {
        VariantPath path;
        try {
            path = VariantPath.parse(new String(input, StandardCharsets.UTF_8));
        } catch (VateriteException e) {
            return;
        }
        assertThat(VariantPath.parse(path.toString())).isEqualTo(path);
        check(path, DOCUMENT::get);
        check(path, DOCUMENT::delete);
        check(path, DOCUMENT::pick);
        check(path, place -> DOCUMENT.set(place, DOCUMENT));
        check(path, place -> DOCUMENT.insert(place, DOCUMENT));
        check(path, place -> DOCUMENT.arrayAppend(place, DOCUMENT));
    }

    private static void check(VariantPath path, Function<VariantPath, Variant> use) {
        Variant result;
        try {
            result = use.apply(path);
        } catch (VateriteException e) {
            return;
        }
        if (result != null) {
            result.validate();
        }
    }
}
