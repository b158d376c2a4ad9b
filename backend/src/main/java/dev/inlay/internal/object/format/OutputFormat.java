package dev.inlay.internal.object.format;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** One file being made. */
public sealed interface OutputFormat permits TextFormat, ElfFormat {
    /** An output for one thread. */
    Output newOutput();

    /**
     * Writes the file.
     *
     * @param symbols every symbol that is not a label, defined or not
     */
    void write(List<Fragment> fragments, List<Symbol> symbols, OutputStream out) throws IOException;
}
