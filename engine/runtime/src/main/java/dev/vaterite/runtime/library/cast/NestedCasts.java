package dev.vaterite.runtime.library.cast;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.BytesVectorBuilder;
import dev.vaterite.runtime.vector.PathLookup;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ChildCursor;
import dev.vaterite.variant.Heap;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VariantKey;
import dev.vaterite.variant.VariantMetadata;
import dev.vaterite.variant.VariantPath;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Casts of arrays, maps and rows, child by child. A lenient cast makes only the failing child NULL, or for a key, its map. */
final class NestedCasts {
    /** About what each element takes on its way through a cast. */
    private static final long ELEMENT_BYTES = 32;

    private NestedCasts() {}

    /** Between two types of one kind. Rows are matched by position. */
    static UnaryOperator<Vector> between(DataType from, Target target) {
        DataType to = target.type();
        if (!to.is(Kind.ROW)) {
            UnaryOperator<Vector> elements = Casts.conversion(from.element(), target.withType(to.element()));
            boolean changesKeys = to.is(Kind.MAP)
                    && !from.fields().get(0).type().equals(to.fields().get(0).type());
            return input -> {
                ArrayVector arrays = input.asArrays().packed();
                ArrayVector cast = arrays.withElements(to, elements.apply(arrays.elements()));
                return changesKeys ? MapKeys.check(cast, target.lenient(), target.context()) : cast;
            };
        }
        List<UnaryOperator<Vector>> members = IntStream.range(0, to.fields().size())
                .mapToObj(i -> Casts.conversion(
                        from.fields().get(i).type(),
                        target.withType(to.fields().get(i).type())))
                .toList();
        return input -> {
            RowVector rows = input.asRows();
            List<Vector> results = IntStream.range(0, members.size())
                    .mapToObj(i -> members.get(i).apply(rows.member(i)))
                    .toList();
            return new RowVector(to, rows.size(), results, rows.nulls());
        };
    }

    /** From variants that are all arrays or objects. A row takes the fields that have its members' names. */
    static UnaryOperator<Vector> fromContainers(Target target) {
        DataType to = target.type();
        DataType opened = withVariantChildren(to);
        UnaryOperator<Vector> children = Casts.conversion(opened, target);
        return input -> {
            VariantVector containers = input.asVariants();
            Failures failures = new Failures(containers, target);
            for (int row = 0; row < containers.size(); row++) {
                if (VariantBytes.isArray(containers.data(), containers.position(row)) != to.is(Kind.ARRAY)) {
                    failures.invalid(row);
                }
            }
            VariantVector fitting = containers.nullWhere(failures.nulls()).asVariants();
            return children.apply(to.is(Kind.ROW) ? openAsRows(fitting, opened) : openAsArrays(fitting, opened));
        };
    }

    /** The typed arrays or objects of shredded variants, as arrays or rows of variants on their way to such a type. */
    static Vector open(ShreddedVector shredded, DataType type) {
        DataType opened = withVariantChildren(type);
        if (type.is(Kind.ARRAY)) {
            ArrayVector arrays = shredded.typed().asArrays().packed();
            return arrays.withElements(opened, ShreddedVector.orVariantNull(arrays.elements()));
        }
        boolean[] others = shredded.typed().nulls();
        Vector objects = shredded.nullWhere(others);
        List<Vector> members = type.fields().stream()
                .map(field -> new PathLookup(VariantPath.ROOT.field(field.name())).apply(objects))
                .toList();
        return new RowVector(opened, shredded.size(), members, others);
    }

    /** The nested type of this kind that holds the children of a variant as they are. */
    static DataType withVariantChildren(DataType nested) {
        return switch (nested.kind()) {
            case ARRAY -> DataType.array(DataType.VARIANT);
            case MAP -> DataType.map(DataType.VARCHAR, DataType.VARIANT);
            default ->
                DataType.row(nested.fields().stream()
                        .map(field -> new Field(field.name(), DataType.VARIANT))
                        .toList());
        };
    }

    private static Vector openAsRows(VariantVector objects, DataType type) {
        List<Vector> members = new ArrayList<>();
        for (Field field : type.fields()) {
            VariantKey key = VariantKey.of(field.name());
            members.add(VariantChildren.find(
                    objects,
                    row -> key.find(objects.metadata(row), objects.data(), objects.position(row), objects.limit(row))));
        }
        return new RowVector(type, objects.size(), members, objects.nulls());
    }

    static ArrayVector openAsArrays(VariantVector containers, DataType type) {
        int size = containers.size();
        int[] offsets = new int[size];
        int[] lengths = new int[size];
        int total = 0;
        for (int row = 0; row < size; row++) {
            offsets[row] = total;
            lengths[row] = containers.isNull(row) ? 0 : VariantBytes.count(containers.data(), containers.position(row));
            total = Math.addExact(total, lengths[row]);
        }
        Heap.require(ELEMENT_BYTES * total);
        int[] parents = new int[total];
        int[] positions = new int[total];
        BytesVectorBuilder keys = new BytesVectorBuilder(DataType.VARCHAR, 0);
        ChildCursor children = new ChildCursor();
        for (int row = 0; row < size; row++) {
            if (lengths[row] == 0) {
                continue;
            }
            VariantMetadata metadata = containers.metadata(row);
            children.open(metadata, containers.data(), containers.position(row));
            while (children.next()) {
                parents[offsets[row] + children.index()] = row;
                positions[offsets[row] + children.index()] = children.position();
                if (type.is(Kind.MAP)) {
                    keys.appendBytes(
                            metadata.bytes(),
                            metadata.keyOffset(children.keyId()),
                            metadata.keyLength(children.keyId()));
                }
            }
        }
        Vector values = VariantChildren.find(containers.gather(parents, total), child -> positions[child]);
        Vector elements =
                type.is(Kind.MAP) ? new RowVector(type.element(), total, List.of(keys.build(), values), null) : values;
        return new ArrayVector(type, size, offsets, lengths, elements, containers.nulls());
    }
}
