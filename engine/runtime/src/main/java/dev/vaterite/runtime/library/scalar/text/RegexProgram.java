package dev.vaterite.runtime.library.scalar.text;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a valid regular expression, for the {@link Backtracker}. It covers the usual syntax, and is not {@link
 * #isUsable usable} for the rest: flags after the start, quoted and numeric escapes, repeats of what can be empty, and
 * expressions of many steps.
 */
final class RegexProgram {
    /** What a step does. Unless it says otherwise, the next step follows. */
    enum Action {
        /** Passes the byte {@code first}. */
        BYTE,
        /** Passes a member of the step's class. */
        CLASS,
        /** Goes {@code first} steps on, and if that fails, {@code second}. */
        FORK,
        /** Goes {@code first} steps on. */
        JUMP,
        /** Notes the position as bound {@code first}: twice a group's number for its start, and one more for its end. */
        MARK,
        AT_START,
        AT_END,
        AT_WORD_EDGE,
        OFF_WORD_EDGE,
        MATCH
    }

    /** Distances are relative, so a run of steps can be repeated as it is. */
    record Step(
            Action action, int first, int second, @Nullable CharacterClass members) {
        Step(Action action, int first) {
            this(action, first, 0, null);
        }
    }

    private static final int MOST_STEPS = 400;
    private static final int UNBOUNDED = -1;
    private static final Pattern FLAGS = Pattern.compile("\\(\\?[is]+\\)");
    private static final Pattern OPENING = Pattern.compile("\\((\\?:|\\?P?<\\w+>|(?!\\?))");
    private static final Pattern REPEAT = Pattern.compile("(?:[*+?]|\\{(0|[1-9]\\d*)(,(0|[1-9]\\d*)?)?})(\\?)?");
    private static final Pattern CLASS_ESCAPE = Pattern.compile("\\\\([dDsSwWafnrtv]|[pP](\\{[^}]*}|\\w))");
    private static final Pattern LITERAL = Pattern.compile("\\\\(\\p{Punct}| )|([^\\\\{(*+?])");
    private static final Pattern ASSERTION = Pattern.compile("[$^]|\\\\[AzbB]");

    private final String source;
    private final Matcher token;
    private final String flags;
    private final Map<String, CharacterClass> classes = new HashMap<>();
    private final List<Step> steps;
    private int position;
    private int groups;
    private boolean usable = true;

    /** Whether what was just parsed can match no text. */
    private boolean canBeEmpty;

    RegexProgram(String source) {
        this.source = source;
        this.token = FLAGS.matcher(source);
        this.flags = take(FLAGS) ? token.group() : "";
        this.steps = choice();
        steps.add(new Step(Action.MATCH, 0));
    }

    boolean isUsable() {
        return usable && position == source.length() && steps.size() <= MOST_STEPS;
    }

    List<Step> steps() {
        return steps;
    }

    private List<Step> choice() {
        List<Step> first = new ArrayList<>();
        boolean empty = true;
        while (usable && position < source.length() && "|)".indexOf(source.charAt(position)) < 0) {
            List<Step> atom = atom();
            first.addAll(usable && take(REPEAT) ? repeat(atom) : atom);
            empty &= canBeEmpty;
            usable &= first.size() <= MOST_STEPS;
        }
        if (usable && source.startsWith("|", position)) {
            position++;
            usable = source.length() <= 2 * MOST_STEPS;
            List<Step> rest = choice();
            first.add(new Step(Action.JUMP, rest.size() + 1));
            first.add(0, fork(1, first.size() + 1, true));
            first.addAll(rest);
            empty |= canBeEmpty;
        }
        canBeEmpty = empty;
        return first;
    }

    private List<Step> atom() {
        canBeEmpty = false;
        if (take(OPENING)) {
            int group = token.group(1).equals("?:") ? 0 : ++groups;
            List<Step> inner = choice();
            position++;
            if (group > 0) {
                inner.add(0, new Step(Action.MARK, 2 * group));
                inner.add(new Step(Action.MARK, 2 * group + 1));
            }
            return inner;
        }
        if (take(ASSERTION)) {
            canBeEmpty = true;
            return List.of(new Step(assertion(token.group()), 0));
        }
        int start = position;
        if (source.charAt(start) == '[' || source.charAt(start) == '.') {
            position = (source.charAt(start) == '[' ? RegularExpressions.endOfClass(source, start) : start) + 1;
            // A bracket that ends a range may look like the start of a named class.
            usable &= !source.substring(start, position).contains("-[");
        } else if (!take(CLASS_ESCAPE)) {
            usable &= take(LITERAL);
            if (usable && !flags.contains("i")) {
                return literal(token.group(token.group(1) == null ? 2 : 1));
            }
        }
        return !usable
                ? List.of()
                : List.of(new Step(
                        Action.CLASS,
                        0,
                        0,
                        classes.computeIfAbsent(flags + source.substring(start, position), CharacterClass::new)));
    }

    private static Action assertion(String text) {
        return switch (text) {
            case "^", "\\A" -> Action.AT_START;
            case "\\b" -> Action.AT_WORD_EDGE;
            case "\\B" -> Action.OFF_WORD_EDGE;
            default -> Action.AT_END;
        };
    }

    private static List<Step> literal(String character) {
        byte[] utf8 = character.getBytes(StandardCharsets.UTF_8);
        return IntStream.range(0, utf8.length)
                .mapToObj(i -> new Step(Action.BYTE, utf8[i] & 0xFF))
                .toList();
    }

    /** Repeats some steps as the token says. */
    private List<Step> repeat(List<Step> body) {
        char sign = token.group().charAt(0);
        int least = sign == '{' ? Integer.parseInt(token.group(1)) : sign == '+' ? 1 : 0;
        int most = sign == '?' ? 1 : UNBOUNDED;
        if (sign == '{' && (token.group(2) == null || token.group(3) != null)) {
            most = token.group(2) == null ? least : Integer.parseInt(token.group(3));
        }
        boolean greedy = token.group(4) == null;
        usable &= !canBeEmpty && (long) Math.max(least, most) * body.size() <= MOST_STEPS;
        canBeEmpty = least == 0;
        List<Step> result = new ArrayList<>();
        for (int i = 0; usable && i < least; i++) {
            result.addAll(body);
        }
        if (most == UNBOUNDED) {
            if (least == 0) {
                result.add(fork(1, body.size() + 2, greedy));
                result.addAll(body);
            }
            result.add(fork(-body.size(), 1, greedy));
        }
        for (int left = most - least; usable && left > 0; left--) {
            result.add(fork(1, left * (body.size() + 1), greedy));
            result.addAll(body);
        }
        return result;
    }

    private static Step fork(int into, int past, boolean greedy) {
        return new Step(Action.FORK, greedy ? into : past, greedy ? past : into, null);
    }

    private boolean take(Pattern pattern) {
        boolean found =
                token.usePattern(pattern).region(position, source.length()).lookingAt();
        position = found ? token.end() : position;
        return found;
    }
}
