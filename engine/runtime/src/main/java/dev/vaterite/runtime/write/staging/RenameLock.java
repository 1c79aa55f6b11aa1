package dev.vaterite.runtime.write.staging;

import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * Lets one process at a time rename a folder's sub-folders, so that none takes the gap between another's two renames for
 * a crash. The lock's file is there only while it is held, or after a crash.
 */
final class RenameLock {
    private static final int PAUSE_MILLIS = 5;
    private static final int MOST_PAUSES = 6000;

    @FunctionalInterface
    interface Work {
        void run() throws IOException;
    }

    private enum Holder {
        THIS_CHANNEL,
        THIS_PROCESS,
        ANOTHER_PROCESS
    }

    private RenameLock() {}

    /** One thread at a time may call this, since closing any channel of a file drops the process's lock on it. */
    static void hold(Path folder, Work work) throws IOException {
        if (!folder.getFileSystem().equals(FileSystems.getDefault())) {
            work.run();
            return;
        }
        Path file = folder.resolve(".vaterite-lock.tmp");
        for (int pauses = 0; !tryRun(file, work); pauses++) {
            if (pauses == MOST_PAUSES) {
                throw new IOException("another process has held " + file + " for half a minute");
            }
            try {
                Thread.sleep(PAUSE_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new ClosedByInterruptException();
            }
        }
    }

    private static boolean tryRun(Path file, Work work) throws IOException {
        try (FileChannel locked = open(file)) {
            if (tryLock(locked) != Holder.THIS_CHANNEL) {
                return false;
            }
            // The last holder may have deleted the file between our opening and locking it.
            try (FileChannel named = open(file)) {
                if (tryLock(named) != Holder.THIS_PROCESS) {
                    return false;
                }
                try {
                    work.run();
                    return true;
                } finally {
                    Files.deleteIfExists(file);
                }
            }
        }
    }

    private static FileChannel open(Path file) throws IOException {
        return FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
    }

    private static Holder tryLock(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() == null ? Holder.ANOTHER_PROCESS : Holder.THIS_CHANNEL;
        } catch (OverlappingFileLockException e) {
            return Holder.THIS_PROCESS;
        }
    }
}
