package dev.inlay.internal.ir.built;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Comdat;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalAlias;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.print.GlobalPrinter;
import dev.inlay.internal.ir.print.IrPrinter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a draft once, as text that LLVM and Inlay read. The text is ASCII. */
final class DraftPrinter {
    private final Draft draft;
    private final StringBuilder out = new StringBuilder();
    private final MetadataPrinter metadata = new MetadataPrinter(out);

    private @Nullable GlobalValue soughtGlobal;
    private int soughtInstruction;
    private int found;

    DraftPrinter(Draft draft) {
        this.draft = draft;
    }

    /** Asks to note where an instruction is printed, or for {@link Body#NONE}, the global's name. */
    void seek(GlobalValue global, int instruction) {
        soughtGlobal = global;
        soughtInstruction = instruction;
    }

    /** The offset of what was sought. */
    int found() {
        return found;
    }

    /** @param kept if not null, the other functions lose their bodies where they can */
    String print(@Nullable GlobalValue kept) {
        preamble();
        for (GlobalValue global : draft.globals()) {
            out.append(global instanceof Function && out.length() > 0 ? "\n" : "");
            int start = out.length();
            if (global instanceof GlobalVariable variable) {
                out.append(GlobalPrinter.print(variable))
                        .append(GlobalPrinter.metadata(variable, draft.metadataKinds, ", "));
                attach(", !dbg ", draft.debug.variables.get(variable));
            } else if (global instanceof GlobalAlias alias) {
                out.append(GlobalPrinter.print(alias));
            } else if (global instanceof Function function) {
                function(
                        function,
                        kept == null
                                || kept == function
                                || !function.addressedBlocks().isEmpty());
            }
            out.append('\n');
            if (global == soughtGlobal && soughtInstruction == Body.NONE) {
                found = out.indexOf(global.toString(), start);
            }
        }
        metadata.finish(draft);
        return out.toString();
    }

    private void preamble() {
        setting("source_filename = ", draft.module.sourceFileName());
        setting("target datalayout = ", draft.layout == null ? "" : draft.layout.toString());
        setting("target triple = ", draft.triple);
        for (String line : draft.module.assembly().split("\n")) {
            setting("module asm ", line);
        }
        for (Comdat comdat : draft.module.comdats().values()) {
            Spelling.name(out, "$", comdat.name())
                    .append(" = comdat ")
                    .append(Spelling.keyword(comdat.selection()))
                    .append('\n');
        }
    }

    private void setting(String start, String value) {
        if (!value.isEmpty()) {
            Spelling.string(out.append(start), value).append('\n');
        }
    }

    private void function(Function function, boolean whole) {
        String attached = GlobalPrinter.metadata(function, draft.metadataKinds, " ");
        if (!function.hasBody()) {
            // A declaration has its metadata after its first word.
            int start = out.length();
            out.append(GlobalPrinter.declaration(function)).insert(out.indexOf(" ", start), attached);
            return;
        }
        DraftBody original = draft.body(function);
        Body body = original.body;
        IrPrinter printer = new IrPrinter(body);
        DebugNode subprogram = function.debugId() == DebugInfo.NONE ? null : draft.debug.node(function.debugId());
        out.append(printer.header()).append(attached);
        attach(" !dbg ", subprogram);
        out.append(whole ? " {\n" : " { unreachable ");
        for (int block = 0; whole && block < body.blockCount(); block++) {
            out.append(printer.label(block)).append(":\n");
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                for (DraftBody.DebugRecord record : original.records.getOrDefault(at, List.of())) {
                    debugRecord(record, printer);
                }
                out.append("  ");
                found = function == soughtGlobal && at == soughtInstruction ? out.length() : found;
                out.append(printer.instruction(at));
                hints(body, at);
                attach(", !tbaa ", original.aliasTags.get(at));
                attach(", !dbg ", location(body, at, subprogram));
                out.append('\n');
            }
        }
        out.append('}');
    }

    private void debugRecord(DraftBody.DebugRecord record, IrPrinter printer) {
        out.append(record.isAddress() ? "    #dbg_declare(" : "    #dbg_value(")
                .append(printer.operand(record.value()));
        attach(", ", record.variable());
        attach(", !DIExpression(), ", record.location());
        out.append(")\n");
    }

    private void hints(Body body, int at) {
        int[] weights = body.branchWeights(at);
        if (weights != null) {
            out.append(", !prof !{!\"branch_weights\"");
            for (int weight : weights) {
                out.append(", i32 ").append(weight);
            }
            out.append('}');
        }
        out.append(body.has(at, Flags.UNPREDICTABLE) ? ", !unpredictable !{}" : "")
                .append(body.has(at, Flags.INVARIANT) ? ", !invariant.load !{}" : "");
    }

    /** LLVM wants a location on each call of a function that has debug information; line 0 says that there is none. */
    private @Nullable DebugNode location(Body body, int at, @Nullable DebugNode subprogram) {
        if (body.debugLocation(at) != DebugInfo.NONE) {
            return draft.debug.node(body.debugLocation(at));
        }
        return subprogram != null && body.opcode(at).isCall()
                ? DebugNode.of("DILocation").with("line", 0).with("scope", subprogram)
                : null;
    }

    private void attach(String prefix, @Nullable DebugNode node) {
        if (node != null) {
            out.append(prefix);
            metadata.value(node);
        }
    }
}
