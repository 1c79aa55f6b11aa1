package dev.vaterite.cli;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/**
 * Where the program reads and writes, always in UTF-8. A failure to write is an {@link UncheckedIOException}.
 *
 * @param standard whether these are the process's own streams, which may be a terminal
 */
record Streams(InputStream in, OutputStream out, OutputStream err, boolean standard) {
    private static final int USUAL_WIDTH = 80;

    void write(byte[] bytes, int offset, int length) {
        try {
            out.write(bytes, offset, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void print(CharSequence text) {
        byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
        write(bytes, 0, bytes.length);
    }

    /** Writes to standard error, whose own failure there is nowhere to report. */
    void tell(String text) {
        new PrintStream(err, true, StandardCharsets.UTF_8).print(text);
    }

    boolean isInteractive() {
        return isTerminal(SystemStream.Input) && isTerminal(SystemStream.Output);
    }

    boolean errorsGoToTerminal() {
        return isTerminal(SystemStream.Error);
    }

    /** Whether the output is a file or a device. Pipes and terminals have no position. */
    boolean outputIsFile() {
        try {
            return out instanceof FileOutputStream file && file.getChannel().position() >= 0;
        } catch (IOException e) {
            return false;
        }
    }

    /** The columns of the terminal that shows the output, or 0 if there is none. */
    @SuppressWarnings("SystemConsoleNull") // It only spares redirected runs from loading JLine's native library.
    int screenWidth() {
        return System.console() != null && isTerminal(SystemStream.Output) ? width(SystemStream.Output) : 0;
    }

    int errorWidth() {
        return width(SystemStream.Error);
    }

    private boolean isTerminal(SystemStream stream) {
        return standard && provider().isSystemStream(stream);
    }

    private static int width(SystemStream stream) {
        int columns = provider().systemStreamWidth(stream);
        return columns > 0 ? columns : USUAL_WIDTH;
    }

    private static TerminalProvider provider() {
        return TerminalBuilder.builder()
                .ffm(false)
                .getProviders(null, new IllegalStateException())
                .get(0);
    }
}
