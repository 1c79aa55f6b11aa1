package dev.vaterite.runtime.library.scalar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.testing.DuckDb;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Functions on seeded arguments give the text that DuckDB gives. */
class AgreementWithDuckDbTest {
    private static final int ROWS = 300;
    private static final Map<String, Calls.Column> COLUMNS = new LinkedHashMap<>();
    private static DuckDb duckDb;

    @BeforeAll
    static void load() throws SQLException {
        Random random = new Random(4);
        add("s", DataType.VARCHAR, () -> text(random, "aab É東😀,", 24));
        add("t", DataType.VARCHAR, () -> text(random, "ab東,", 2) + "a");
        add("p", DataType.VARCHAR, () -> text(random, "ab東é%%%_", 5));
        add("n", DataType.BIGINT, () -> random.nextLong(-6, 7));
        add("k", DataType.BIGINT, () -> random.nextLong(1, 30));
        Supplier<Object> times = () ->
                JavaValues.ofLong(DataType.TIMESTAMP, random.nextLong(-4_000_000_000_000_000L, 4_000_000_000_000_000L));
        add("x", DataType.TIMESTAMP, times);
        add("y", DataType.TIMESTAMP, times);
        add(
                "a",
                DataType.array(DataType.BIGINT),
                () -> random.longs(random.nextInt(6), -3, 4).boxed().toList());
        duckDb = new DuckDb();
        String rows = IntStream.range(0, ROWS)
                .mapToObj(row -> COLUMNS.values().stream()
                        .map(column -> column.values().get(row))
                        .map(value -> value == null ? "NULL" : "'" + value + "'")
                        .collect(Collectors.joining(", ", "(", ")")))
                .collect(Collectors.joining(", "));

        duckDb.execute(
                "CREATE TABLE r (s VARCHAR, t VARCHAR, p VARCHAR, n INT, k INT, x TIMESTAMP, y TIMESTAMP, a INT[])");
        duckDb.execute("INSERT INTO r VALUES " + rows);
    }

    private static void add(String name, DataType type, Supplier<Object> values) {
        int gap = 20 + COLUMNS.size();
        COLUMNS.put(
                name,
                new Calls.Column(
                        type,
                        IntStream.range(1, ROWS + 1)
                                .mapToObj(row -> row % gap == 0 ? null : values.get())
                                .toList()));
    }

    private static String text(Random random, String alphabet, int most) {
        int[] letters = alphabet.codePoints().toArray();
        int[] chosen = random.ints(random.nextInt(most + 1), 0, letters.length)
                .map(i -> letters[i])
                .toArray();
        return new String(chosen, 0, chosen.length);
    }

    @AfterAll
    static void close() throws SQLException {
        duckDb.close();
    }

    /** Each line is our function, its arguments, and DuckDB's expression where that is not the same call. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            like              # s; p              # s LIKE p
            like              # s; '%東 a%'       # s LIKE '%東 a%'
            like              # p; '%!%_'; '!'    # p LIKE '%!%_' ESCAPE '!'
            ilike             # s; p              # s ILIKE p
            similar_to        # s; '%(ab|東+)_[a,]%' # regexp_matches(s, '(ab|東+).[a,]')
            substring         # s; k; k           #
            left              # s; n              #
            right             # s; n              #
            trim              # s; t              #
            rtrim             # s                 #
            lpad              # s; k; t           #
            rpad              # s; k; t           #
            instr             # s; t              #
            starts_with       # s; t              #
            ends_with         # s; t              #
            replace           # s; t; p           #
            split_part        # s; t; k           # CASE WHEN s || t || k IS NOT NULL THEN split_part(s, t, k) END
            translate         # s; t; p           #
            upper             # s                 #
            lower             # s                 #
            length            # s                 #
            md5               # s                 #
            string_split      # s; ','            # to_json(string_split(s, ','))
            regexp_count      # s; 'a*'           # len(regexp_extract_all(s, 'a*'))
            regexp_extract    # s; 'a(.)b'; 1     # regexp_extract(s, 'a(.)b', 1)
            regexp_replace    # s; '(a+)(.)'; '$2$1' # regexp_replace(s, '(a+)(.)', '\\2\\1', 'g')
            greatest          # s; t; p           #
            least             # n; k              #
            gcd               # n; k              #
            date_part         # 'week'; x         #
            date_part         # 'dow'; x          #
            date_part         # 'isoyear'; x      #
            date_part         # 'century'; x      #
            date_part         # 'microseconds'; x #
            date_trunc        # 'week'; x         # date_trunc('week', x)::TIMESTAMP
            date_trunc        # 'quarter'; x      # date_trunc('quarter', x)::TIMESTAMP
            date_trunc        # 'minute'; x       #
            date_trunc        # 'millisecond'; x  #
            timestampadd      # 'month'; n; x     # x + to_months(n)
            timestampadd      # 'millisecond'; n; x # x + to_milliseconds(n)
            timestampdiff     # 'hour'; x; y      # date_sub('hour', x, y)
            timestampdiff     # 'millisecond'; x; y # date_sub('millisecond', x, y)
            timestampdiff     # 'year'; x; y      # date_sub('year', x, y)
            last_day          # x                 #
            epoch_us          # x                 #
            strftime          # x; '%a %-d %b %Y %I:%M:%S.%f %p' #
            array_sort        # a                 # to_json(list_sort(a))
            array_max         # a                 # list_max(a)
            array_contains    # a; n              #
            array_append      # a; n              # CASE WHEN a IS NOT NULL THEN to_json(list_append(a, n)) END
            array_remove      # a; 1              # to_json(list_filter(a, lambda e: e <> 1))
            slice             # a; 2; k           # to_json(a[2:k + 1])
            item              # a; n              # a[n]
            """)
    void agrees(String name, String arguments, String theirs) throws SQLException {
        Object[] operands = Stream.of(arguments.split("; "))
                .map(word -> COLUMNS.containsKey(word)
                        ? COLUMNS.get(word)
                        : word.startsWith("'") ? word.substring(1, word.length() - 1) : Long.valueOf(word))
                .toArray();
        String expression = theirs != null ? theirs : '"' + name + "\"(" + arguments.replace(';', ',') + ")";
        List<Object> actual = new Calls(arguments.hashCode(), "UTC").text(name, operands);
        List<List<Object>> expected = duckDb.query("SELECT (" + expression + ")::VARCHAR, r::VARCHAR FROM r");
        for (int row = 0; row < actual.size(); row++) {
            assertThat(actual.get(row))
                    .as("%s for %s", expression, expected.get(row).get(1))
                    .isEqualTo(expected.get(row).get(0));
        }
    }
}
