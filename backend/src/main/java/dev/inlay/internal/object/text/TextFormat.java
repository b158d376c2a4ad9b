package dev.inlay.internal.object.text;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.GlobalValue.Visibility;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.settings.FeatureSettings;
import dev.inlay.internal.object.dwarf.FileNumbers;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.output.Fragment;
import dev.inlay.internal.object.output.Output;
import dev.inlay.internal.object.output.OutputFormat;
import dev.inlay.internal.support.ByteSink;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Assembly text that GNU as 2.40 accepts. */
public final class TextFormat implements OutputFormat {
    private final Machine machine;
    private final Syntax syntax;
    private final String sourceName;
    private final long features;
    private final boolean verbose;
    private final @Nullable FileNumbers files;

    /**
     * Starts a file.
     *
     * @param labelPrefix what only labels and private symbols start with
     * @param features those that module-level assembly may use
     * @param verbose whether a comment names each instruction's record
     * @param files those of the line table, if there is one
     */
    public TextFormat(
            Machine machine,
            String sourceName,
            String labelPrefix,
            long features,
            boolean verbose,
            @Nullable FileNumbers files) {
        this.machine = machine;
        this.sourceName = sourceName;
        this.features = features;
        this.verbose = verbose;
        this.files = files;
        syntax = new Syntax(labelPrefix, machine.isa().comment());
    }

    @Override
    public Output newOutput() {
        return new TextOutput(machine, syntax, verbose);
    }

    /** Writes the file. The symbols are all that are not labels, defined or not. */
    public void write(List<Fragment> fragments, List<Symbol> symbols, OutputStream out) throws IOException {
        long usedFeatures = features;
        for (Fragment fragment : fragments) {
            usedFeatures |= ((TextFragment) fragment).features();
            for (DebugInfo.File file : ((TextFragment) fragment).filesAtGaps()) {
                requireNonNull(files).of(file);
            }
        }
        ByteSink text = new ByteSink();
        preamble(text, usedFeatures);
        if (files != null) {
            listFiles(text, files);
        }
        for (Symbol symbol : symbols) {
            if (symbol.used && !symbol.defined && !isImplied(symbol)) {
                syntax.describe(text, symbol);
            }
        }
        text.writeTo(out);
        for (Fragment fragment : fragments) {
            text.clear();
            fillGaps(text, (TextFragment) fragment);
            text.writeTo(out);
        }
    }

    private void preamble(ByteSink text, long usedFeatures) {
        for (String directive : machine.preamble()) {
            line(text, directive);
        }
        for (Map.Entry<String, String> attribute :
                machine.platform().attributes().entrySet()) {
            line(
                    text,
                    String.join(
                            "",
                            machine.objectFiles().attributeDirective(),
                            " ",
                            attribute.getKey(),
                            ", ",
                            attribute.getValue()));
        }
        List<FeatureSettings> known = machine.isa().features();
        for (int bit = 0; bit < known.size(); bit++) {
            if ((usedFeatures >> bit & 1) != 0) {
                line(text, known.get(bit).directive());
            }
        }
        if (!sourceName.isEmpty()) {
            text.put("\t.file ");
            Syntax.string(text, sourceName);
            text.put('\n');
        }
    }

    /** A file with the number 0 makes the assembler write the table of DWARF 5. */
    private static void listFiles(ByteSink text, FileNumbers files) {
        List<String> paths = files.paths();
        for (int index = 0; index < paths.size(); index++) {
            text.put("\t.file ");
            text.putDecimal(files.first() + index);
            text.put(' ');
            if (files.first() + index == 0) {
                Syntax.string(text, files.directory());
                text.put(' ');
            }
            Syntax.string(text, paths.get(index));
            text.put('\n');
        }
    }

    /** Whether using an undefined symbol says all there is to say. Module-level assembly may then define it locally. */
    private static boolean isImplied(Symbol symbol) {
        return symbol.binding == Symbol.Binding.GLOBAL
                && symbol.visibility == Visibility.DEFAULT
                && symbol.type == Symbol.Type.NONE
                && Symbol.isPlain(symbol.name);
    }

    private void fillGaps(ByteSink text, TextFragment fragment) {
        int copied = 0;
        for (int index = 0; index < fragment.gaps().length; index++) {
            int gap = fragment.gaps()[index];
            text.put(fragment.text(), copied, gap - copied);
            text.putDecimal(requireNonNull(files).of(fragment.filesAtGaps().get(index)));
            copied = gap;
        }
        text.put(fragment.text(), copied, fragment.text().length - copied);
    }

    private static void line(ByteSink text, String directive) {
        if (!directive.isEmpty()) {
            text.put('\t');
            text.put(directive);
            text.put('\n');
        }
    }
}
