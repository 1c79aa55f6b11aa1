package dev.vaterite.runtime.survey;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.variant.Variant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PathTreeTest {
    private static Map<String, Object> document(Random random, int depth, int spread) {
        Map<String, Object> fields = new HashMap<>();
        for (int i = 0; i < 3; i++) {
            int key = random.nextInt(spread);
            fields.put(
                    "k" + key, depth == 0 ? key : document(random, depth - 1, key % 7 == 6 ? 1500 : 2 + 3 * (key % 7)));
        }
        return fields;
    }

    private static PathTree survey(List<Variant> rows) {
        PathTree tree = new PathTree(true);
        new Surveyor(tree).add(tree.root, JavaValues.toVector(DataType.VARIANT, rows));
        return tree.trim();
    }

    private static List<String> paths(String path, PathNode node, List<String> lines) {
        lines.add(
                path + " " + node.tally.count() + " " + node.isClosed() + " " + node.tally.example(node.tally.kinds()));
        node.fields().forEach(field -> paths(path + "." + field.name(), field, lines));
        return lines;
    }

    private static List<String> paths(PathTree tree) {
        return paths("$", tree.root, new ArrayList<>()).stream().sorted().toList();
    }

    @Test
    void whatIsDroppedDoesNotDependOnTheOrderOrDivisionOfRows() {
        Random random = new Random(3);
        List<Variant> rows = new ArrayList<>();
        for (int i = 0; i < 1500; i++) {
            rows.add(Variant.fromJava(document(random, 3, 14)));
        }
        List<String> expected = paths(survey(rows));
        assertThat(expected).hasSizeBetween(1000, 10_001).anyMatch(line -> line.contains(" true "));
        for (int parts : new int[] {1, 3, 50}) {
            Collections.shuffle(rows, random);
            PathTree whole = new PathTree(true);
            for (int part = 0; part < parts; part++) {
                whole.merge(survey(rows.subList(part * rows.size() / parts, (part + 1) * rows.size() / parts)));
            }
            assertThat(paths(whole.trim())).isEqualTo(expected);
        }
    }
}
