package dev.vaterite.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.testing.RandomDocuments;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantPath;
import dev.vaterite.variant.VateriteException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A variant's metadata and then its value. Bytes that pass validation must also keep their value when rewritten. */
final class VariantTarget implements FuzzTarget {
    private static final VariantPath FIELD = VariantPath.parse("$.a[0].b");
    private static final VariantPath ALL = VariantPath.parse("$..*");
    private static final List<Consumer<Variant>> USES = List.of(
            Variant::toJson,
            Variant::toJava,
            Variant::toTree,
            Variant::hashCode,
            Variant::keyOrder,
            Variant::normalize,
            value -> value.get(FIELD),
            value -> value.get(ALL),
            value -> value.set(FIELD, value),
            value -> value.delete(FIELD),
            value -> value.pick(ALL),
            value -> value.merge(value),
            value -> value.stripNulls(true),
            value -> value.contains(value));

    @Override
    public List<byte[]> seeds() {
        RandomDocuments documents = RandomDocuments.ofAllKinds(1);
        return Stream.generate(() -> Variant.fromJava(documents.next()))
                .limit(100)
                .map(value -> {
                    ByteSink bytes = new ByteSink();
                    bytes.append(value.metadataBytes(), 0, value.metadataBytes().length);
                    bytes.append(value.bytes(), value.offset(), value.length());
                    return bytes.toByteArray();
                })
                .toList();
    }

    @Override
    public void accept(byte[] input) {
        for (Consumer<Variant> use : USES) {
            succeeds(input, use);
        }
        if (succeeds(input, Variant::validate)) {
            Variant value = Variant.ofConcatenated(input);
            Variant normal = value.normalize();
            normal.validate();
            assertThat(normal.compareTo(value)).isZero();
            assertThat(normal.hashCode()).isEqualTo(value.hashCode());
        }
    }

    private static boolean succeeds(byte[] input, Consumer<Variant> use) {
        try {
            use.accept(Variant.ofConcatenated(input));
            return true;
        } catch (VateriteException e) {
            return false;
        }
    }
}
