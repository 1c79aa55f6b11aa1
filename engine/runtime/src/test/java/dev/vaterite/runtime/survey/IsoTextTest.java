package dev.vaterite.runtime.survey;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.JavaValues;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IsoTextTest {
    private static final List<String> FORMS = List.of(
            "2024-02-29",
            "0001-01-01 23:59",
            "9999-12-31T23:59:59-18:00",
            "2261-12-31T10:34:56.123456789Z",
            "1678-01-01T00:00+0530",
            "2024-03-01T10:34:56.5+01");

    private static int form(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return IsoText.form(bytes, 0, bytes.length);
    }

    @Test
    void aCastReadsWhateverIsAccepted() {
        assertThat(FORMS).allMatch(text -> form(text) != IsoText.OTHER);
        Random random = new Random(1);
        String alphabet = "0123456789-+:.TZ ";
        try (QueryContext context = new QueryContext(Settings.defaults())) {
            for (int i = 0; i < 20_000; i++) {
                StringBuilder changed = new StringBuilder(FORMS.get(i % FORMS.size()));
                changed.setCharAt(random.nextInt(changed.length()), alphabet.charAt(random.nextInt(alphabet.length())));
                String text = changed.substring(0, changed.length() - (random.nextBoolean() ? 0 : random.nextInt(8)));
                int form = form(text);
                if ((form & IsoText.OTHER) == 0) {
                    DataType type = (form & IsoText.FAR) == 0 ? DataType.TIMESTAMP_NANOS : DataType.TIMESTAMP;
                    assertThat(Casts.cast(JavaValues.toVector(DataType.VARCHAR, List.of(text)), type, context)
                                    .isNull(0))
                            .as(text)
                            .isFalse();
                }
            }
        }
    }
}
