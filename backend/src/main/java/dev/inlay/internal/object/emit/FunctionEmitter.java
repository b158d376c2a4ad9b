package dev.inlay.internal.object.emit;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.AssemblyText;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.machine.code.StackMapRecord;
import dev.inlay.internal.object.dwarf.DescribedFunction;
import dev.inlay.internal.object.dwarf.FunctionDebug;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.output.NeedsAssembler;
import dev.inlay.internal.object.output.Output;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Emits laid-out functions into a module's output, one after another on one thread. */
public final class FunctionEmitter {
    private static final Pseudo.Unwind[] RULES = Pseudo.Unwind.values();
    private static final List<String> TYPE_WORDS = List.of("kcfi_type", "func_sanitize");

    private final ModuleEmitter emitter;
    private final Machine machine;
    private final int minimumAlignment;
    private Output out;

    public FunctionEmitter(ModuleEmitter emitter) {
        this.emitter = emitter;
        machine = emitter.machine;
        minimumAlignment = machine.isa().functionAlignment();
        out = emitter.format.newOutput();
    }

    /**
     * Emits a function. The body is what the code was made from, and gives its debug information.
     *
     * @throws NeedsAssembler if an object file is wanted and the function has inline assembly
     */
    public void run(Body body, MachineCode code) {
        try {
            emitter.add(new Emission(body, code).run());
        } catch (CompileError | NeedsAssembler refused) {
            out = emitter.format.newOutput();
            throw refused;
        }
    }

    /** The emission of one function. */
    private final class Emission {
        private final Function function;
        private final MachineCode code;
        private final MachineFunction machineFunction;
        private final Symbol start;
        private final Symbol end;
        private final FunctionSymbols symbols;
        private final @Nullable FunctionDebug debug;
        private final @Nullable ExceptionTableWriter exceptions;
        private @Nullable FrameMap stackMaps;
        private boolean empty = true;

        Emission(Body body, MachineCode code) {
            this.code = code;
            function = body.function();
            machineFunction = code.function;
            start = Symbol.label(function.index(), "start");
            end = Symbol.label(function.index(), "end");
            symbols = new FunctionSymbols(emitter, function, machineFunction.symbols, out);
            debug = emitter.debug == null ? null : FunctionDebug.of(emitter.debug, body, code, start, end, out);
            exceptions = machineFunction.exceptions.isEmpty()
                    ? null
                    : new ExceptionTableWriter(emitter, function, machineFunction, start, out);
        }

        EmittedFunction run() {
            open();
            out.beginCode(code, symbols);
            defineLostBlockAddresses();
            for (int place = 0; place < machineFunction.layout.order.size(); place++) {
                block(machineFunction.layout.order.get(place));
            }
            if (empty) {
                // Two functions must not share an address.
                instruction(code.create(machine.nop().number()));
            }
            out.define(end);
            out.endFunction(emitter.symbols.of(function));
            symbols.emitTables();
            if (emitter.unwindIndex != null) {
                emitter.unwindIndex.write(
                        function,
                        machineFunction,
                        start,
                        exceptions == null ? null : emitter.symbols.forCode(exceptions.personality()),
                        out);
            }
            if (exceptions != null) {
                exceptions.write(end);
            }
            DescribedFunction described = debug == null ? null : debug.close();
            return new EmittedFunction(
                    function, out.take(), start, end, machineFunction.abi.writesTrampolines, stackMaps, described);
        }

        /** Beside an unwind index, only debuggers read DWARF's rules. */
        private boolean hasRules() {
            return emitter.unwindIndex == null || emitter.module.debugInfo() != null;
        }

        private void open() {
            long alignment = alignment();
            out.at(function.position());
            out.enter(emitter.sections.of(function));
            out.align(alignment);
            prefix(alignment);
            emitter.symbols.define(function, out);
            out.beginFunction(start, hasRules());
            if (machineFunction.frame.signsReturn && machineFunction.options.signsWithSecondKey) {
                out.unwind(Pseudo.Unwind.SECOND_KEY, 0, 0);
            }
            if (exceptions != null && emitter.unwindIndex == null) {
                exceptions.announce();
            }
            if (debug != null) {
                debug.open();
            }
            Constant prologue = function.prologue();
            if (prologue != null) {
                data(prologue);
            }
        }

        /** The prefix data and then the sanitizers' type words end right at the function, where callers read them. */
        private void prefix(long alignment) {
            List<Constant> parts = new ArrayList<>();
            if (function.prefix() != null) {
                parts.add(function.prefix());
            }
            for (String name : TYPE_WORDS) {
                parts.addAll(Objects.requireNonNullElse(function.metadata(name), List.of()));
            }
            long size = 0;
            for (Constant part : parts) {
                size += emitter.module.layout().allocSize(part.type());
            }
            if (!parts.isEmpty()) {
                out.zeros(-size & alignment - 1);
                for (Constant part : parts) {
                    data(part);
                }
                out.align(alignment);
            }
        }

        /** Layout counted its padding from the function's start, which must be as aligned as any block. */
        private long alignment() {
            long alignment = Math.max(minimumAlignment, function.alignment());
            for (int place = 0; place < machineFunction.layout.order.size(); place++) {
                alignment = Math.max(
                        alignment, machineFunction.layout.alignments.get(machineFunction.layout.order.get(place)));
            }
            return alignment;
        }

        private void data(Constant constant) {
            new ConstantWriter(emitter.module.layout(), emitter.symbols, out).write(constant, function.position());
        }

        /** A block that nothing jumps to is gone, but data may still hold its address. */
        private void defineLostBlockAddresses() {
            if (function.addressedBlocks().isEmpty()) {
                return;
            }
            boolean[] kept = new boolean[function.addressedBlocks().size()];
            for (int place = 0; place < machineFunction.layout.order.size(); place++) {
                int id = machineFunction.blocks.addressLabel(machineFunction.layout.order.get(place));
                if (id != Blocks.NONE) {
                    kept[id] = true;
                }
            }
            for (int id = 0; id < kept.length; id++) {
                if (!kept[id]) {
                    out.define(emitter.symbols.blockAddress(function.index(), id));
                }
            }
        }

        private void block(int block) {
            if (machineFunction.layout.alignments.get(block) > 1) {
                out.align(machineFunction.layout.alignments.get(block));
            }
            out.block(block);
            if (machineFunction.blocks.addressLabel(block) != Blocks.NONE) {
                out.define(emitter.symbols.blockAddress(function.index(), machineFunction.blocks.addressLabel(block)));
            }
            for (int instruction = code.first(block);
                    instruction != MachineCode.NONE;
                    instruction = code.next(instruction)) {
                if (code.opcode(instruction) == Pseudo.CFI) {
                    unwind(instruction);
                } else if (code.opcode(instruction) != Pseudo.UNREACHABLE) {
                    step(instruction);
                }
            }
        }

        private void step(int instruction) {
            if (debug != null) {
                debug.beforeInstruction();
            }
            Site site = code.site(instruction);
            if (site == null) {
                instruction(instruction);
            } else {
                site(instruction, site);
            }
            if (debug != null) {
                debug.afterInstruction();
            }
        }

        private void instruction(int instruction) {
            int opcode = code.opcode(instruction);
            if (Pseudo.is(opcode)) {
                throw new IllegalStateException("layout left a " + Pseudo.name(opcode));
            }
            empty = false;
            out.instruction(instruction);
        }

        private void site(int instruction, Site site) {
            if (exceptions != null) {
                exceptions.reach(site.landingPad);
            }
            if (site.detail instanceof AssemblyText text) {
                InlineText.emit(text, machine, code, instruction, symbols, out);
            } else if (site.detail instanceof StackMapRecord record) {
                recorded(instruction, site, record);
            } else {
                instruction(instruction);
            }
        }

        private void recorded(int instruction, Site site, StackMapRecord record) {
            if (stackMaps == null) {
                stackMaps = new FrameMap(machine, function.index(), machineFunction);
            }
            Symbol label = stackMaps.add(code, instruction, site, record);
            boolean pointsAfter = record.kind == StackMapRecord.Kind.STATEPOINT;
            if (!pointsAfter) {
                out.define(label);
            }
            int callBytes = 0;
            if (code.opcode(instruction) != Pseudo.STACK_MAP) {
                callBytes = machine.size(code, instruction);
                instruction(instruction);
            }
            if (!pointsAfter || callBytes == 0) {
                pad(record, callBytes);
            }
            if (pointsAfter) {
                out.define(label);
            }
        }

        private void pad(StackMapRecord record, int callBytes) {
            if (record.patchBytes < callBytes) {
                throw new CompileError(
                        record.position,
                        "this patchpoint has " + record.patchBytes + " bytes, but its call takes " + callBytes);
            }
            out.at(record.position);
            out.nops(record.patchBytes - callBytes);
        }

        private void unwind(int instruction) {
            if (!hasRules()) {
                return;
            }
            int register = code.id(instruction, 1);
            Pseudo.Unwind rule = RULES[code.id(instruction, 0)];
            boolean namesRegister =
                    rule == Pseudo.Unwind.DEFINE_CFA || rule == Pseudo.Unwind.SAVED || rule == Pseudo.Unwind.RESTORED;
            out.unwind(rule, namesRegister ? machine.dwarfNumber(register) : 0, code.value(instruction, 2));
        }
    }
}
