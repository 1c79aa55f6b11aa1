package dev.vaterite.cli;

import dev.vaterite.runtime.type.Field;
import java.util.Arrays;
import java.util.List;

/** How a result's rows are set out: side by side, or one under the other where the screen is too narrow for that. */
final class TableLayout {
    /** Off screen, a longer value sticks out, so that it does not pad every other row. */
    private static final int WIDEST_PADDING = 100;

    private static final int NARROWEST_WRAP = 12;
    private static final int FEWEST_LINES = 3;
    private static final int LINES_FOR_ALL_ROWS = 120;

    private final String[] names;
    private final Grid grid;
    private final boolean stacked;

    private TableLayout(String[] names, Grid grid, boolean stacked) {
        this.names = names;
        this.grid = grid;
        this.stacked = stacked;
    }

    static TableLayout choose(List<Field> columns, List<String[]> firstRows, int screenWidth) {
        String[] names = new String[columns.size()];
        boolean[] numeric = new boolean[names.length];
        int[] widths = new int[names.length];
        int longestName = 1;
        for (int column = 0; column < names.length; column++) {
            names[column] = DisplayText.escape(columns.get(column).name());
            numeric[column] = columns.get(column).type().kind().isNumber();
            widths[column] = Math.max(1, DisplayText.width(names[column]));
            longestName = Math.max(longestName, widths[column]);
            for (String[] cells : firstRows) {
                widths[column] = Math.max(widths[column], DisplayText.width(cells[column]));
            }
        }
        if (screenWidth == 0) {
            return new TableLayout(names, Grid.whole(capped(widths, WIDEST_PADDING), numeric), false);
        }
        int lines = Math.max(FEWEST_LINES, LINES_FOR_ALL_ROWS / Math.max(1, firstRows.size()));
        for (int cap = screenWidth; cap >= NARROWEST_WRAP; cap--) {
            if (Grid.lineWidth(capped(widths, cap)) <= screenWidth) {
                return new TableLayout(names, Grid.wrapped(capped(widths, cap), numeric, lines, screenWidth), false);
            }
        }
        int[] pair = {Math.min(longestName, Math.max(1, screenWidth / 3)), 0};
        pair[1] = Math.max(2, screenWidth - Grid.lineWidth(pair));
        return new TableLayout(names, Grid.wrapped(pair, new boolean[2], lines, screenWidth), true);
    }

    private static int[] capped(int[] widths, int cap) {
        int[] capped = new int[widths.length];
        Arrays.setAll(capped, column -> Math.min(widths[column], cap));
        return capped;
    }

    void appendHeader(StringBuilder out) {
        if (!stacked) {
            grid.appendCells(names, out);
        }
        grid.appendRule(out);
    }

    void appendRow(String[] cells, StringBuilder out) {
        if (!stacked) {
            grid.appendCells(cells, out);
            return;
        }
        for (int column = 0; column < cells.length; column++) {
            grid.appendCells(new String[] {names[column], cells[column]}, out);
        }
        grid.appendRule(out);
    }

    boolean hasCutValues() {
        return grid.hasCutValues();
    }
}
