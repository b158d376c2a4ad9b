package dev.inlay.internal.tools.decode;

import static java.util.Objects.requireNonNull;

import dev.inlay.dsl.Relocation;
import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.RelocationFormula;
import dev.inlay.dsl.internal.table.RelocationFormula.Kind;
import dev.inlay.dsl.internal.table.RelocationRow;
import dev.inlay.internal.machine.CodeSink;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.code.SymbolPool;
import dev.inlay.internal.object.image.Fixup;
import dev.inlay.internal.object.image.FixupField;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.tools.decode.DecodedInstruction.Referent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** Encodes a candidate again and compares the result with the code. What its relocations hold gives its symbols. */
final class Reencoding implements CodeSink {
    /** The symbol that stands for operand 0. Lower ones are the routines that an encoding names itself. */
    static final int FIRST_OPERAND = 1 << 16;

    private static final int ROUNDS = 4;
    /** A field that is scaled leaves out low bits, so a first guess must have them clear. */
    private static final int LARGEST_SCALE = 1 << 12;

    private record Wanted(int offset, RelocationRow relocation, int symbol, long addend) {}

    private final TableMachine machine;
    private final MachineCode machineCode = new MachineCode(new MachineFunction());
    private final ByteSink encoded = new ByteSink();
    private final List<Wanted> wanted = new ArrayList<>();
    private int labelOffset;

    Reencoding(TableMachine machine) {
        this.machine = machine;
    }

    /** Puts one instruction into machine code, with a symbol of its own for each symbol operand. */
    static int create(Machine machine, MachineCode code, int opcode, long[] operands) {
        code.clear();
        int instruction = code.create(opcode);
        for (int index = 0; index < operands.length; index++) {
            MachineCode.Kind kind = machine.opcode(opcode).kind(index);
            code.add(
                    kind,
                    kind == MachineCode.Kind.SYMBOL
                            ? SymbolPool.reference(FIRST_OPERAND + index, 0)
                            : kind == MachineCode.Kind.BLOCK ? 0 : operands[index]);
        }
        return instruction;
    }

    /** The instruction, if these operands give the bytes at the offset. */
    @Nullable
    DecodedInstruction confirm(EncodingPath path, long[] operands, CodeBytes code, int offset) {
        int opcode = path.entry().opcode();
        long address = code.address() + offset;
        long[] resolved = operands.clone();
        boolean hasLabel = false;
        for (int index = 0; index < operands.length; index++) {
            if (path.row().operands()[index].role() == OpcodeRow.Role.LABEL) {
                labelOffset = (int) operands[index] + (machine.opcode(opcode).labelFromEnd() ? path.length() : 0);
                resolved[index] = asAddress(address + labelOffset);
                hasLabel = true;
            }
        }
        encoded.clear();
        wanted.clear();
        int instruction = create(machine, machineCode, opcode, operands);
        machineCode.function.options.features = path.features() | path.row().features();
        machineCode.function.options.positionIndependent = true;
        machine.encode(machineCode, instruction, this);
        byte[] actual = Arrays.copyOfRange(code.bytes(), offset, offset + path.length());
        if (!Arrays.equals(withoutFields(encoded.toArray()), withoutFields(actual.clone()))) {
            return null;
        }
        Map<Integer, Referent> referents = new HashMap<>();
        NavigableMap<Integer, Fixup> fixups = code.fixups();
        List<Fixup> present = new ArrayList<>(
                fixups == null
                        ? List.of()
                        : fixups.subMap(offset, offset + path.length()).values());
        if (hasLabel) {
            // Some assemblers leave a relocation on a branch that they have filled in.
            present.removeIf(fixup -> fixup.symbol().chunk == fixup.chunk());
        }
        boolean agrees = present.isEmpty()
                ? solve(actual, address, fixups == null, referents)
                : match(present, offset, referents);
        return agrees ? new DecodedInstruction(opcode, path.row(), address, path.length(), resolved, referents) : null;
    }

    /** How long a branch would be if its label lay so far from its start. */
    int length(DecodedInstruction branch, long offset) {
        labelOffset = (int) offset;
        encoded.clear();
        wanted.clear();
        int instruction = create(machine, machineCode, branch.opcode(), branch.operands());
        machineCode.function.options.features = branch.row().features();
        machine.encode(machineCode, instruction, this);
        return encoded.size();
    }

    private byte[] withoutFields(byte[] bytes) {
        for (Wanted each : wanted) {
            new FixupField(each.relocation.field(), machine.bigEndian()).clear(bytes, each.offset);
            new FixupField(each.relocation.addendField(), machine.bigEndian()).clear(bytes, each.offset);
        }
        return bytes;
    }

    /** Compares an object's fixups with those that the encoding asks for. */
    private boolean match(List<Fixup> present, int start, Map<Integer, Referent> referents) {
        wanted.sort(Comparator.comparingInt(Wanted::offset));
        for (int index = 0; index < wanted.size() && present.size() == wanted.size(); index++) {
            Wanted each = wanted.get(index);
            Fixup fixup = present.get(index);
            long displacement = fixup.addend() - each.addend;
            Referent referent = new Referent(fixup.symbol(), displacement, false, false);
            boolean agrees;
            if (each.symbol == INSTRUCTION_START) {
                agrees = fixup.symbol().chunk == fixup.chunk() && fixup.symbol().offset + displacement == start;
            } else if (each.symbol < FIRST_OPERAND) {
                agrees = fixup.symbol().name.equals(machineCode.function.symbols.name(each.symbol));
            } else {
                agrees = referents
                        .computeIfAbsent(each.symbol - FIRST_OPERAND, unused -> referent)
                        .equals(referent);
            }
            if (!agrees
                    || fixup.offset() != start + each.offset
                    || fixup.relocation().number() != each.relocation.number()) {
                return false;
            }
        }
        return present.size() == wanted.size();
    }

    /** Finds the symbols from the fields. In an object, only distances within a section can have been filled in. */
    private boolean solve(byte[] actual, long address, boolean linked, Map<Integer, Referent> referents) {
        for (Wanted each : wanted) {
            RelocationFormula formula = each.relocation.formula();
            boolean inCell = formula.mentions(Kind.CELL);
            boolean relative = formula.mentions(Kind.PLACE) || formula.mentions(Kind.PARTNER);
            if (!each.relocation.hasMeaning() || (!linked && (inCell || !relative))) {
                return false;
            }
            if (each.symbol >= FIRST_OPERAND && !referents.containsKey(each.symbol - FIRST_OPERAND)) {
                Unknown unknown = new Unknown(address, relative ? address & -LARGEST_SCALE : 0);
                if (!unknown.solve(each.symbol, actual)) {
                    return false;
                }
                boolean threadLocal = formula.mentions(Kind.THREAD_POINTER);
                long number = threadLocal && !inCell ? unknown.value : asAddress(unknown.value);
                referents.put(each.symbol - FIRST_OPERAND, new Referent(null, number, inCell, threadLocal));
            }
        }
        return true;
    }

    private long asAddress(long value) {
        return value & -1L >>> -machine.pointer().bits();
    }

    /**
     * A symbol's address, or that of its cell. It is corrected by as much as each of its fields is off, until all agree.
     * That takes a few rounds where an upper part depends on the sign of a lower one.
     */
    private final class Unknown implements RelocationFormula.Terms {
        private final long start;
        long value;
        private @Nullable Wanted current;

        Unknown(long start, long value) {
            this.start = start;
            this.value = value;
        }

        boolean solve(int symbol, byte[] actual) {
            boolean settled = false;
            for (int round = 0; round < ROUNDS && !settled; round++) {
                settled = true;
                for (Wanted each : wanted) {
                    if (each.symbol == symbol || each.symbol == INSTRUCTION_START) {
                        FixupField field = new FixupField(each.relocation.field(), machine.bigEndian());
                        byte[] trial = actual.clone();
                        field.store(valueOf(each), trial, each.offset);
                        settled &= Arrays.equals(trial, actual);
                        value += read(field, each, actual) - read(field, each, trial);
                    }
                }
            }
            return settled;
        }

        private long read(FixupField field, Wanted each, byte[] bytes) {
            long held = field.load(bytes, each.offset);
            return each.relocation.range() == Relocation.Range.SIGNED ? held : held & -1L >>> -field.bits();
        }

        private long valueOf(Wanted each) {
            Wanted outer = current;
            current = each;
            long result = each.relocation.formula().evaluate(this);
            current = outer;
            return result;
        }

        @Override
        public long valueOf(Kind kind, long argument) {
            Wanted each = requireNonNull(current);
            return switch (kind) {
                case SYMBOL -> each.symbol == INSTRUCTION_START ? start : value;
                case CELL -> value;
                case ADDEND -> each.addend;
                case PLACE -> start + each.offset;
                case PARTNER ->
                    wanted.stream()
                            .filter(other -> start + other.offset == argument && other.symbol != INSTRUCTION_START)
                            .mapToLong(this::valueOf)
                            .findFirst()
                            .orElse(0);
                default -> 0;
            };
        }
    }

    @Override
    public ByteSink bytes() {
        return encoded;
    }

    @Override
    public int offsetOf(int block) {
        return labelOffset;
    }

    @Override
    public void relocate(int offset, int type, int symbol, long addend) {
        wanted.add(new Wanted(offset, machine.relocationNumbered(type), symbol, addend));
    }
}
