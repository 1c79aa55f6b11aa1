package dev.vaterite.cli;

import java.util.HexFormat;
import org.jline.utils.WCWidth;

/** Text as a terminal shows it. */
final class DisplayText {
    private static final int FIRST_COMBINING = 0x300;
    private static final int LONGEST_CLUSTER = 16;
    private static final int WIDEST = 2000;

    private DisplayText() {}

    /** The text with escapes for what would move the cursor, command the terminal or reorder the line. */
    static String escape(String text) {
        StringBuilder escaped = null;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (!isControl(next)) {
                if (escaped != null) {
                    escaped.append(next);
                }
                continue;
            }
            if (escaped == null) {
                escaped = new StringBuilder().append(text, 0, i);
            }
            escaped.append(
                    switch (next) {
                        case '\n' -> "\\n";
                        case '\r' -> "\\r";
                        case '\t' -> "\\t";
                        default -> "\\u" + HexFormat.of().toHexDigits(next);
                    });
        }
        return escaped == null ? text : escaped.toString();
    }

    private static boolean isControl(char next) {
        return Character.isISOControl(next) || (next >= 0x2028 && next <= 0x202e) || (next >= 0x2066 && next <= 0x2069);
    }

    /** The columns that escaped text takes. Counting stops at a width that no screen has. */
    static int width(String text) {
        int width = 0;
        for (int i = 0; i < text.length() && width < WIDEST; i += lengthAt(text, i)) {
            width += widthAt(text, i);
        }
        return width;
    }

    /** Where the longest part from {@code start} ends that fits some columns. It holds at least one character. */
    static int endOfFit(String text, int start, int columns) {
        int end = start;
        int width = 0;
        while (end < text.length()) {
            width += widthAt(text, end);
            if (width > columns && end > start) {
                break;
            }
            end += lengthAt(text, end);
        }
        return end;
    }

    private static int lengthAt(String text, int index) {
        return standsAlone(text, index) ? 1 : Math.max(1, WCWidth.charCountForGraphemeCluster(window(text, index), 0));
    }

    private static int widthAt(String text, int index) {
        return standsAlone(text, index) ? 1 : Math.max(0, WCWidth.wcwidthForGraphemeCluster(window(text, index), 0));
    }

    /** From Java 21 on, JLine looks at all the text that it is given to find one cluster. */
    private static String window(String text, int index) {
        return text.substring(index, Math.min(text.length(), index + LONGEST_CLUSTER));
    }

    private static boolean standsAlone(String text, int index) {
        return text.charAt(index) < FIRST_COMBINING
                && (index + 1 == text.length() || text.charAt(index + 1) < FIRST_COMBINING);
    }
}
