package dev.inlay.internal.object.format;

import dev.inlay.internal.machine.Machine;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** A relocatable ELF file of the target's class and byte order. */
public final class ElfFormat implements OutputFormat {
    private final Machine machine;
    private final String sourceName;
    private final long features;

    /** Starts a file whose code is padded with the instructions that {@code features} allow. */
    public ElfFormat(Machine machine, String sourceName, long features) {
        this.machine = machine;
        this.sourceName = sourceName;
        this.features = features;
    }

    @Override
    public Output newOutput() {
        return new ElfOutput(machine);
    }

    @Override
    public void write(List<Fragment> fragments, List<Symbol> symbols, OutputStream out) throws IOException {
        ElfLayout layout = new ElfLayout(machine);
        ElfOutput tables = new ElfOutput(machine);
        CallFrames frames = new CallFrames(machine, tables);
        List<LineTable.Sequence> lines = new ArrayList<>();
        for (Fragment each : fragments) {
            ElfFragment fragment = (ElfFragment) each;
            layout.add(fragment.pieces());
            if (fragment.frame() != null) {
                frames.add(fragment.frame());
            }
            if (fragment.lines() != null) {
                lines.add(fragment.lines());
            }
        }
        if (!lines.isEmpty()) {
            new LineTable(machine, tables).write(lines);
        }
        layout.add(tables.take().pieces());
        List<ElfSection> sections = layout.finish(symbols, sourceName);
        new ElfWriter(machine, features, out).write(sections, layout.usesGnuExtensions());
    }
}
