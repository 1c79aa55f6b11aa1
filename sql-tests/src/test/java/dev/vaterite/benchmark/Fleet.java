package dev.vaterite.benchmark;

import java.io.BufferedWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded JSON Lines about a fleet of devices: what they report, who owns them, and the owners' complaints. */
final class Fleet {
    /** Each table's columns, for the engine that is given types. */
    static final Map<String, String> COLUMNS = Map.of(
            "telemetry",
            "id: 'BIGINT', seen: 'TIMESTAMP', device: 'STRUCT(id BIGINT, model VARCHAR, firmware VARCHAR)',"
                    + " site: 'STRUCT(region VARCHAR, rack BIGINT)', status: 'VARCHAR', uptime: 'BIGINT',"
                    + " temperature: 'DECIMAL(6,2)', battery: 'DECIMAL(5,1)', trace: 'VARCHAR',"
                    + " readings: 'STRUCT(sensor VARCHAR, level BIGINT)[]', fault: 'STRUCT(code BIGINT, message VARCHAR)',"
                    + " labels: 'STRUCT(tenant VARCHAR, canary VARCHAR, team VARCHAR, batch VARCHAR, lease VARCHAR, note VARCHAR)'",
            "devices",
            "id: 'BIGINT', serial: 'VARCHAR', plan: 'VARCHAR', installed: 'DATE', owner: 'STRUCT(name VARCHAR, region VARCHAR)'",
            "tickets",
            "id: 'BIGINT', device: 'BIGINT', opened: 'DATE', agent: 'VARCHAR', email: 'VARCHAR', subject: 'VARCHAR',"
                    + " body: 'VARCHAR', tags: 'VARCHAR[]', minutes: 'BIGINT', trace: 'VARCHAR'");

    private static final List<String> REGIONS = words("north south east west harbour uplands valley islands");
    private static final List<String> MODELS =
            words("wren kite heron swift tern rook crane finch plover ibis stork owl");
    private static final List<String> STATUSES = words("ok ok ok ok ok idle degraded offline");
    private static final List<String> SENSORS = words("humidity pressure voltage light noise tilt flow dust ozone");
    private static final List<String> LABELS = words("tenant canary team batch lease note");
    private static final List<String> PLANS = words("basic plus trial fleet partner");
    private static final List<String> NAMES =
            words("Ana Bo Chidi Dev Eli Fatima Gus Hana Ivo Jun Kofi Lena Mio Noor Olu Pia");
    private static final List<String> TAGS = words("network power billing refund setup warranty urgent repeat");
    private static final List<String> TALK = words(
            "the a my is not after since when again still light modem noise reboot cable"
                    + " screen update battery signal drops blinks stopped works slowly overnight please replace größe señal 故障");
    private static final LocalDateTime START = LocalDateTime.of(2026, 1, 1, 0, 0);

    private final SplittableRandom random = new SplittableRandom(1);
    private final int reports;
    private final int devices;

    Fleet(double scale) {
        this.reports = (int) (500_000 * scale);
        this.devices = reports / 10;
    }

    int reports() {
        return reports;
    }

    void write(String table, Path file) throws IOException {
        int rows = table.equals("telemetry") ? reports : table.equals("devices") ? devices : reports / 4;
        try (BufferedWriter out = Files.newBufferedWriter(file)) {
            for (int id = 0; id < rows; id++) {
                out.write(table.equals("telemetry") ? report(id) : table.equals("devices") ? device(id) : ticket(id));
                out.write('\n');
            }
        }
    }

    private String report(int id) {
        // A few reports come from devices that are not on the list.
        int device = devices / 50 + skewed(devices);
        String seen =
                START.plusSeconds(id * 7L + random.nextInt(7)).format(java.time.format.DateTimeFormatter.ISO_DATE_TIME);
        StringJoiner labels = new StringJoiner(",", ",\"labels\":{", "}").setEmptyValue("");
        for (int i = 0; i < LABELS.size(); i++) {
            if (random.nextInt(5 << (2 * i)) == 0) {
                labels.add(quote(LABELS.get(i)) + ":" + quote(pick(NAMES)));
            }
        }
        return "{\"id\":" + id + ",\"seen\":" + quote(seen)
                + ",\"device\":{\"id\":" + device + ",\"model\":" + quote(MODELS.get(device % MODELS.size()))
                + ",\"firmware\":" + quote((1 + device % 3) + "." + device % 7 + "." + random.nextInt(2))
                + "},\"site\":{\"region\":" + quote(pick(REGIONS)) + ",\"rack\":" + random.nextInt(400)
                + "},\"status\":" + quote(pick(STATUSES)) + ",\"uptime\":" + random.nextInt(1_000_000)
                + ",\"temperature\":" + BigDecimal.valueOf(random.nextInt(-2000, 9000), 2)
                + ",\"battery\":" + battery(id) + ",\"trace\":" + trace(id)
                + ",\"readings\":"
                + array(5, () -> "{\"sensor\":" + quote(pick(SENSORS)) + ",\"level\":" + random.nextInt(4096) + "}")
                + (random.nextInt(30) == 0
                        ? ",\"fault\":{\"code\":" + random.nextInt(40) + ",\"message\":" + quote(talk(4)) + "}"
                        : "")
                + labels + "}";
    }

    /** Whole percentages at first and tenths later, with some sent as strings or as null throughout. */
    private String battery(int id) {
        String level = id < reports / 2
                ? String.valueOf(random.nextInt(101))
                : BigDecimal.valueOf(random.nextInt(1001), 1).toString();
        int form = random.nextInt(50);
        return form == 0 ? "null" : form == 1 ? quote(level) : level;
    }

    private String device(int id) {
        return "{\"id\":" + id + ",\"serial\":" + trace(-id) + ",\"plan\":" + quote(pick(PLANS)) + ",\"installed\":"
                + day() + ",\"owner\":{\"name\":" + quote(pick(NAMES)) + ",\"region\":" + quote(pick(REGIONS)) + "}}";
    }

    private String ticket(int id) {
        return "{\"id\":" + id + ",\"device\":" + skewed(devices) + ",\"opened\":" + day() + ",\"agent\":"
                + quote(pick(NAMES))
                + ",\"email\":" + quote(pick(MODELS) + random.nextInt(devices) + "@" + pick(REGIONS) + ".example")
                + ",\"subject\":" + quote(talk(5)) + ",\"body\":"
                + quote(talk(15) + " E" + random.nextInt(2000) + " " + talk(10))
                + ",\"tags\":" + array(4, () -> quote(pick(TAGS)))
                + (random.nextInt(10) > 0 ? ",\"minutes\":" + skewed(600) : "")
                + (random.nextBoolean() ? ",\"trace\":" + trace(random.nextInt(reports)) : "") + "}";
    }

    private static String trace(int report) {
        return quote(HexFormat.of().toHexDigits(new SplittableRandom(report).nextLong()));
    }

    private String day() {
        return quote(START.toLocalDate().minusDays(random.nextInt(1000)).toString());
    }

    private String talk(int words) {
        return Stream.generate(() -> pick(TALK))
                .limit(1 + random.nextInt(2 * words))
                .collect(Collectors.joining(" "));
    }

    private String array(int lengthBound, Supplier<String> element) {
        return Stream.generate(element).limit(random.nextInt(lengthBound)).collect(Collectors.joining(",", "[", "]"));
    }

    private String pick(List<String> choices) {
        return choices.get(skewed(choices.size()));
    }

    private int skewed(int bound) {
        return (int) (bound * Math.pow(random.nextDouble(), 1.5));
    }

    private static String quote(String plain) {
        return '"' + plain + '"';
    }

    private static List<String> words(String text) {
        return List.of(text.split(" "));
    }
}
