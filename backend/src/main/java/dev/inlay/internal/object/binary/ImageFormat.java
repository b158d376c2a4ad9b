package dev.inlay.internal.object.binary;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.dwarf.CallFrames;
import dev.inlay.internal.object.dwarf.FileNumbers;
import dev.inlay.internal.object.dwarf.LineTable;
import dev.inlay.internal.object.image.Fixup;
import dev.inlay.internal.object.image.Image;
import dev.inlay.internal.object.image.ImageSection;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.SectionChunk;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.output.Fragment;
import dev.inlay.internal.object.output.Nops;
import dev.inlay.internal.object.output.Output;
import dev.inlay.internal.object.output.OutputFormat;
import dev.inlay.internal.support.ByteSink;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Joins fragments into an image, and adds the unwind and line tables that an assembler would make. */
public final class ImageFormat implements OutputFormat {
    /** A longer gap in code is left as zeros. */
    private static final int LONGEST_PADDING = 1 << 16;

    private final Machine machine;
    private final String sourceName;
    private final long features;
    private final @Nullable FileNumbers files;

    /** Starts an image whose code is padded with the instructions that {@code features} allow. It has a line table if it has files. */
    public ImageFormat(Machine machine, String sourceName, long features, @Nullable FileNumbers files) {
        this.machine = machine;
        this.sourceName = sourceName;
        this.features = features;
        this.files = files;
    }

    @Override
    public Output newOutput() {
        return new ImageOutput(machine);
    }

    /** Makes the image. The symbols are all that are not labels, defined or not. */
    public Image join(List<Fragment> fragments, List<Symbol> symbols) {
        List<ImageFragment> all = withTables(fragments);
        List<ImageSection> sections = sectionsOf(all);
        for (ImageFragment fragment : all) {
            for (ImageFragment.Alias alias : fragment.aliases) {
                alias.symbol().define(requireNonNull(alias.target().chunk), alias.target().offset + alias.offset());
            }
        }
        for (ImageFragment fragment : all) {
            for (Record reference : fragment.references) {
                if (reference instanceof Fixup fixup) {
                    fixup.chunk().home().fixups().add(fixup);
                } else {
                    DataWords.resolve(machine, (ImageFragment.Difference) reference);
                }
            }
        }
        List<Symbol> named = new ArrayList<>(symbols);
        for (ImageFragment fragment : all) {
            named.addAll(fragment.mappingSymbols);
        }
        return new Image(sourceName, sections, named);
    }

    private List<ImageFragment> withTables(List<Fragment> fragments) {
        List<ImageFragment> all = new ArrayList<>();
        ImageOutput tables = new ImageOutput(machine);
        CallFrames frames = new CallFrames(machine, tables);
        List<LineTable.Sequence> lines = new ArrayList<>();
        for (Fragment each : fragments) {
            ImageFragment fragment = (ImageFragment) each;
            all.add(fragment);
            if (fragment.frame != null && fragment.hasRules) {
                frames.add(fragment.frame);
            }
            if (fragment.lines != null) {
                lines.add(fragment.lines);
            }
        }
        if (files != null) {
            new LineTable(machine, tables, files).write(lines);
        }
        AttributeSection.write(machine, tables);
        all.add(tables.take());
        return all;
    }

    private List<ImageSection> sectionsOf(List<ImageFragment> fragments) {
        Map<String, ImageSection> sections = new LinkedHashMap<>();

        ByteSink filler = new ByteSink();
        for (ImageFragment fragment : fragments) {
            for (SectionChunk chunk : fragment.chunks) {
                String key = chunk.section.key();
                ImageSection section = sections.get(key);
                if (section == null) {
                    section = new ImageSection(chunk.section);
                    sections.put(key, section);
                }
                long gap = section.gapBefore(chunk);
                if (gap > 0 && gap < LONGEST_PADDING && chunk.section.has(Section.EXECUTE)) {
                    filler.clear();
                    Nops.fill(machine, filler, (int) gap, features);
                    SectionChunk padding = new SectionChunk(chunk.section);
                    padding.bytes = filler.toArray();
                    section.add(padding);
                }
                section.add(chunk);
            }
        }
        return new ArrayList<>(sections.values());
    }
}
