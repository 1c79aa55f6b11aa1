package dev.vaterite.runtime.file;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * Where paths start from, and whether they may lead elsewhere.
 *
 * @param root a real path, without links
 * @param alias the root as the user spelled it, made absolute
 */
record Boundary(Path root, Path alias, boolean confined) {
    private static final int MOST_NAMES = 1024;
    private static final Pattern URL = Pattern.compile("[A-Za-z][A-Za-z0-9+]+://");

    /** The absolute path that text spells, without {@code ..}. It has yet to pass {@link #admit}. */
    Path parse(String text) {
        if (URL.matcher(text).lookingAt()) {
            throw new VateriteException(
                    ErrorCode.UNSUPPORTED_FILE,
                    "a path cannot be a URL; copy or mount the files, and give their local path");
        }
        try {
            return root.resolve(text).normalize();
        } catch (InvalidPathException e) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT, "'" + text + "' is not a path: " + e.getReason(), e);
        }
    }

    /** The path to use for one that need not exist yet. When confined, it lies inside the root and has no links. */
    Path admit(Path path) {
        if (path.getNameCount() > MOST_NAMES) {
            throw new VateriteException(ErrorCode.LIMIT_EXCEEDED, "a path may be " + MOST_NAMES + " folders deep");
        }
        if (!confined) {
            return path;
        }
        // Merely looking at a path elsewhere tells whether it exists, and may mount a disk or call a file server.
        if (!path.startsWith(root) && !path.startsWith(alias)) {
            throw outside(path);
        }
        for (Path existing = path; existing != null; existing = existing.getParent()) {
            try {
                Path real = existing.toRealPath();
                if (!real.startsWith(root)) {
                    break;
                }
                return existing.equals(path) ? real : real.resolve(existing.relativize(path));
            } catch (IOException missing) {
                // Writing through a dangling link would create its target, wherever that is.
                if (Files.isSymbolicLink(existing)) {
                    break;
                }
            }
        }
        throw outside(path);
    }

    private VateriteException outside(Path path) {
        return new VateriteException(
                ErrorCode.ACCESS_DENIED,
                path + " does not lead to a place in the folder " + root + ", to which this connection is confined");
    }

    boolean covers(Path admitted) {
        return !confined || admitted.startsWith(root);
    }
}
