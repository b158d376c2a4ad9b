package dev.inlay.internal.jit;

import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.object.image.LinkedProgram;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One module in memory. Its own lock guards whether it is closed, and its lifetime. */
public final class LoadedImage {
    public final String name;

    /** Later images have greater numbers. */
    final long number;

    final Placement placement;

    /** The symbols that it defines for others. */
    final Map<String, LinkedProgram.Located> exports = new HashMap<>();

    /** The images that it is linked to, which stay in memory as long as it does. */
    final List<LoadedImage> needed;

    /** How many keep it in memory: the user until it is closed, and each image that needs it. {@link LoadedSymbols} guards it. */
    int holders = 1;

    boolean closed;

    /** Made for the first handle, since ending one stops all threads for a moment. */
    HostProcess.@Nullable Lifetime lifetime;

    /** Its entry in the debugger's list, or 0. */
    long debuggerEntry;

    private final Map<String, Signature> signatures;

    LoadedImage(
            String name,
            long number,
            Placement placement,
            List<LoadedImage> needed,
            Map<String, Signature> signatures) {
        this.name = name;
        this.number = number;
        this.placement = placement;
        this.needed = needed;
        this.signatures = signatures;
        for (LinkedProgram.Located located : placement.program().symbols()) {
            if (!located.symbol().isLocal() && located.section() != null) {
                exports.put(located.symbol().name, located);
            }
        }
    }

    public LinkedProgram program() {
        return placement.program();
    }

    /** The address of a symbol that the image exports, or 0. */
    public long addressOf(String symbol) {
        LinkedProgram.Located located = exports.get(symbol);
        return located == null ? 0 : located.address();
    }

    /** The signature of a function that the image exports; null for any other name. */
    public @Nullable Signature signatureOf(String symbol) {
        return signatures.get(symbol);
    }
}
