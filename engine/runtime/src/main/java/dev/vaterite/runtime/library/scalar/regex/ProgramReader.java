package dev.vaterite.runtime.library.scalar.regex;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the structure of a pattern that RE2/J has accepted, and leaves the meaning of each atom to the {@link Alphabet}. */
final class ProgramReader {
    private static final Pattern FLAGS = Pattern.compile("\\(\\?([imsU]*)(?:-([imsU]*))?([:)])");
    private static final Pattern GROUP = Pattern.compile("\\((?:\\?P?<\\w+>)?");
    private static final Pattern ANCHOR = Pattern.compile("[$^]|\\\\[AzbB]");
    private static final Pattern REPEAT = Pattern.compile("(?:([*+?])|\\{(0|[1-9]\\d*)(,(0|[1-9]\\d*)?)?})(\\??)");
    private static final Pattern ATOM =
            Pattern.compile("(?s)\\\\(?:[pPx]\\{[^}]*}|[pP].|x..|[0-7]{1,3}|[^QC])|[^\\\\\\[*+?{]");
    private static final int UNBOUNDED = -1;

    private final String source;
    private final Program program = new Program();
    private int position;
    private int groups;
    private String flags = "";
    private boolean understood = true;

    /** @param emitter given the step that follows the piece, adds its steps and gives the first */
    private record Piece(boolean mayBeEmpty, IntUnaryOperator emitter) {
        int emit(int next) {
            return emitter.applyAsInt(next);
        }
    }

    private ProgramReader(String source) {
        this.source = source;
    }

    /** Null for quoting, stray braces, too many atoms, and loops over what may be empty, whose groups depend on the engine. */
    static @Nullable Program read(String source) {
        ProgramReader reader = new ProgramReader(source);
        Piece whole = reader.marked(0, reader.choices());
        if (!reader.understood) {
            return null;
        }
        reader.program.start = whole.emit(Program.MATCH);
        return reader.program.alphabet.isTooLarge() ? null : reader.program;
    }

    private Piece choices() {
        List<Piece> choices = new ArrayList<>();
        do {
            choices.add(sequence());
        } while (skip('|'));
        return new Piece(choices.stream().anyMatch(Piece::mayBeEmpty), next -> {
            int first = choices.get(choices.size() - 1).emit(next);
            for (int i = choices.size() - 2; i >= 0; i--) {
                first = program.add(Program.FORK, first, choices.get(i).emit(next));
            }
            return first;
        });
    }

    private Piece sequence() {
        List<Piece> pieces = new ArrayList<>();
        while (understood && position < source.length() && "|)".indexOf(source.charAt(position)) < 0) {
            String outer = flags;
            Matcher change = take(FLAGS);
            if (change == null) {
                pieces.add(repeated(single()));
            } else {
                String cleared = change.group(2) == null ? "" : change.group(2);
                flags = (flags + change.group(1)).replaceAll("[ " + cleared + "]|(.)(?=.*\\1)", "");
                if (change.group(3).equals(":")) {
                    pieces.add(repeated(restOfGroup(outer)));
                }
            }
        }
        return new Piece(pieces.stream().allMatch(Piece::mayBeEmpty), next -> {
            int first = next;
            for (int i = pieces.size() - 1; i >= 0; i--) {
                first = pieces.get(i).emit(first);
            }
            return first;
        });
    }

    private Piece single() {
        int start = position;
        if (take(GROUP) != null) {
            return marked(++groups, restOfGroup(flags));
        }
        if (take(ANCHOR) != null) {
            int anchor = anchor(source.charAt(position - 1));
            return new Piece(true, next -> program.add(Program.ANCHOR, anchor, next));
        }
        if (source.charAt(start) == '[') {
            position = RegularExpressions.endOfClass(source, start) + 1;
            // That may end a range, and not start a named class.
            understood &= !source.substring(start, position).contains("-[:");
        } else {
            understood &= take(ATOM) != null;
        }
        String atom = (flags.isEmpty() ? "" : "(?" + flags + ")") + source.substring(start, position);
        return new Piece(false, next -> program.add(Program.READ, program.alphabet.add(atom), next));
    }

    private int anchor(char symbol) {
        return switch (symbol) {
            case '^' -> flags.contains("m") ? Anchors.LINE_START : Anchors.TEXT_START;
            case '$' -> flags.contains("m") ? Anchors.LINE_END : Anchors.TEXT_END;
            case 'A' -> Anchors.TEXT_START;
            case 'z' -> Anchors.TEXT_END;
            case 'b' -> Anchors.WORD_EDGE;
            default -> Anchors.NO_WORD_EDGE;
        };
    }

    private Piece restOfGroup(String outerFlags) {
        Piece inside = choices();
        understood &= skip(')');
        flags = outerFlags;
        return inside;
    }

    private Piece marked(int group, Piece piece) {
        return new Piece(
                piece.mayBeEmpty(),
                next -> program.add(
                        Program.MARK, 2 * group, piece.emit(program.add(Program.MARK, 2 * group + 1, next))));
    }

    private Piece repeated(Piece piece) {
        Matcher repeat = take(REPEAT);
        if (repeat == null) {
            return piece;
        }
        String symbol = repeat.group(1);
        int least = symbol == null ? Integer.parseInt(repeat.group(2)) : symbol.equals("+") ? 1 : 0;
        int most = symbol == null ? most(least, repeat) : symbol.equals("?") ? 1 : UNBOUNDED;
        boolean greedy = repeat.group(5).isEmpty() != flags.contains("U");
        understood &= most != UNBOUNDED || !piece.mayBeEmpty();
        return new Piece(least == 0 || piece.mayBeEmpty(), next -> emitRepeats(piece, least, most, greedy, next));
    }

    private static int most(int least, Matcher counts) {
        return counts.group(3) == null
                ? least
                : counts.group(4) == null ? UNBOUNDED : Integer.parseInt(counts.group(4));
    }

    private int emitRepeats(Piece piece, int least, int most, boolean greedy, int next) {
        int first = next;
        int needed = least;
        for (int optional = most == UNBOUNDED ? 1 : most - least; optional > 0; optional--) {
            int fork = program.add(Program.FORK, next, next);
            int again = piece.emit(most == UNBOUNDED ? fork : first);
            (greedy ? program.nexts : program.operands)[fork] = again;
            // A loop's own steps serve as its last needed turn, or nested loops would double them at each level.
            first = most == UNBOUNDED && needed-- > 0 ? again : fork;
        }
        for (; needed > 0; needed--) {
            first = piece.emit(first);
        }
        return first;
    }

    private @Nullable Matcher take(Pattern token) {
        Matcher matcher = token.matcher(source).region(position, source.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        position = matcher.end();
        return matcher;
    }

    private boolean skip(char symbol) {
        boolean found = position < source.length() && source.charAt(position) == symbol;
        position += found ? 1 : 0;
        return found;
    }
}
