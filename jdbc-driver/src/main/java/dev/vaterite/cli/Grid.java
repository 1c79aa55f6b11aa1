package dev.vaterite.cli;

/** Lines of cells in columns. A column widens for a later value while there is room. */
final class Grid {
    private static final String SEPARATOR = " | ";
    private static final int ORDINARY_WIDTH = 40;

    private final int[] widths;
    private final boolean[] alignedRight;
    private final int mostLines;
    private final boolean wraps;
    private int spareWidth;
    private boolean cut;

    private Grid(int[] widths, boolean[] alignedRight, boolean wraps, int mostLines, int spareWidth) {
        this.widths = widths;
        this.alignedRight = alignedRight;
        this.wraps = wraps;
        this.mostLines = mostLines;
        this.spareWidth = spareWidth;
    }

    /** Each row is one line, with every value whole. */
    static Grid whole(int[] widths, boolean[] alignedRight) {
        return new Grid(widths, alignedRight, false, 1, Integer.MAX_VALUE);
    }

    /** A long value goes on in the next lines, and is cut after the last of them. */
    static Grid wrapped(int[] widths, boolean[] alignedRight, int mostLines, int screenWidth) {
        return new Grid(widths, alignedRight, true, mostLines, screenWidth - lineWidth(widths));
    }

    static int lineWidth(int[] widths) {
        int total = 2 + SEPARATOR.length() * (widths.length - 1);
        for (int width : widths) {
            total += width;
        }
        return total;
    }

    boolean hasCutValues() {
        return cut;
    }

    void appendRule(StringBuilder out) {
        for (int column = 0; column < widths.length; column++) {
            out.append("-".repeat(widths[column] + 2)).append(column + 1 < widths.length ? '+' : '\n');
        }
    }

    void appendCells(String[] cells, StringBuilder out) {
        for (int column = 0; column < cells.length; column++) {
            makeRoom(column, cells[column]);
        }
        int[] starts = new int[cells.length];
        boolean more = true;
        for (int line = 1; more && line <= mostLines; line++) {
            more = false;
            int endOfContent = out.length();
            for (int column = 0; column < cells.length; column++) {
                String cell = cells[column];
                int end = wraps ? DisplayText.endOfFit(cell, starts[column], widths[column]) : cell.length();
                String part = cell.substring(starts[column], end);
                if (end < cell.length() && line == mostLines) {
                    part = part.substring(0, DisplayText.endOfFit(part, 0, widths[column] - 1)) + '…';
                    cut = true;
                }
                starts[column] = end;
                more |= end < cell.length();
                endOfContent = append(column, part, out);
            }
            out.setLength(endOfContent);
            out.append('\n');
        }
    }

    private void makeRoom(int column, String cell) {
        if (spareWidth > 0 && (wraps || cell.length() <= ORDINARY_WIDTH)) {
            int growth = Math.min(spareWidth, Math.max(0, DisplayText.width(cell) - widths[column]));
            widths[column] += growth;
            spareWidth -= growth;
        }
    }

    /** Returns where the line would end without padding after it. */
    private int append(int column, String part, StringBuilder out) {
        String padding = " ".repeat(Math.max(0, widths[column] - DisplayText.width(part)));
        out.append(column == 0 ? " " : SEPARATOR);
        int beforeBlank = out.length() - 1;
        out.append(alignedRight[column] ? padding : "").append(part);
        int end = part.isEmpty() ? beforeBlank : out.length();
        out.append(alignedRight[column] ? "" : padding);
        return end;
    }
}
