package dev.vaterite.benchmark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Draws speed-ups as bars, with a line where they equal the bar's speed. It has its own background, to suit any theme. */
final class Chart {
    private static final int WIDTH = 640;
    private static final int TOP = 44;
    private static final int LEFT = 110;
    private static final int LONGEST_BAR = 460;
    private static final int ROW = 22;

    private Chart() {}

    static String svg(Map<String, Double> speedUps) {
        int height = TOP + ROW * speedUps.size() + 28;
        double unit = LONGEST_BAR / Math.max(1, Collections.max(speedUps.values()));
        List<String> parts = new ArrayList<>();
        parts.add(format(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='13' fill='#24292f'>",
                WIDTH, height));
        parts.add("<rect width='100%' height='100%' rx='6' fill='#fff'/>");
        parts.add(
                "<text x='16' y='26' font-weight='bold'>Vaterite on documents: speed-up over DuckDB on typed columns</text>");
        parts.add(format(
                "<path d='M%.1f %dV%d' stroke='#8c959f' stroke-dasharray='3'/>", LEFT + unit, TOP - 4, height - 24));
        parts.add(format("<text x='%.1f' y='%d' text-anchor='middle'>DuckDB</text>", LEFT + unit, height - 10));
        int top = TOP;
        for (Map.Entry<String, Double> bar : speedUps.entrySet()) {
            double length = bar.getValue() * unit;
            parts.add(format("<text x='%d' y='%d' text-anchor='end'>%s</text>", LEFT - 8, top + 13, bar.getKey()));
            parts.add(format(
                    "<rect x='%d' y='%d' width='%.1f' height='16' fill='%s'/>",
                    LEFT, top, length, bar.getValue() < 1 ? "#bf8700" : "#0969da"));
            parts.add(format(
                    "<text x='%.1f' y='%d'>%.2fx</text>", LEFT + Math.max(length, unit) + 6, top + 13, bar.getValue()));
            top += ROW;
        }
        return String.join("\n", parts) + "\n</svg>\n";
    }

    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
