package dev.vaterite.runtime.file;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/**
 * Where paths start from, and whether they may lead elsewhere.
 *
 * @param root a real path, without links
 */
record Boundary(Path root, boolean confined) {
    /** The absolute path that text spells, without {@code ..}. It has yet to pass {@link #admit}. */
    Path parse(String text) {
        try {
            return root.resolve(text).normalize();
        } catch (InvalidPathException e) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT, "'" + text + "' is not a path: " + e.getReason(), e);
        }
    }

    /** The path to use for one that need not exist yet. When confined, it lies inside the root and has no links. */
    Path admit(Path path) {
        if (!confined) {
            return path;
        }
        Path existing = path;
        while (!existing.equals(root)
                && existing.getParent() != null
                && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            existing = existing.getParent();
        }
        try {
            Path real = existing.toRealPath();
            if (real.startsWith(root)) {
                return existing.equals(path) ? real : real.resolve(existing.relativize(path));
            }
        } catch (IOException e) {
            // Writing through a dangling link would create its target, wherever that is.
            throw new VateriteException(
                    ErrorCode.ACCESS_DENIED, "cannot tell that " + path + " stays inside the folder " + root, e);
        }
        throw new VateriteException(
                ErrorCode.ACCESS_DENIED,
                path + " leads outside the folder " + root + ", to which this connection is confined");
    }

    boolean covers(Path admitted) {
        return !confined || admitted.startsWith(root);
    }
}
