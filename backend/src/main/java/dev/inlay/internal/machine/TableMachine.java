package dev.inlay.internal.machine;

import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Relocation;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.NativeOps;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.table.Coverage;
import dev.inlay.dsl.internal.table.Fact;
import dev.inlay.dsl.internal.table.Fact.Topic;
import dev.inlay.dsl.internal.table.IntrinsicRow;
import dev.inlay.dsl.internal.table.Match;
import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.RelocationRow;
import dev.inlay.dsl.internal.table.Setting;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.machine.settings.AnnotationElements;
import dev.inlay.internal.machine.settings.AssemblySettings;
import dev.inlay.internal.machine.settings.ConventionSettings;
import dev.inlay.internal.machine.settings.IsaSettings;
import dev.inlay.internal.machine.settings.ObjectFileSettings;
import dev.inlay.internal.machine.settings.PlatformSettings;
import dev.inlay.internal.machine.settings.ProtectionSettings;
import dev.inlay.internal.machine.settings.RequestSettings;
import dev.inlay.internal.machine.settings.RoutineSettings;
import dev.inlay.internal.machine.settings.UnwindIndexSettings;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.CompileError;
import dev.inlay.target.ArgumentPlacer;
import dev.inlay.target.Target;
import dev.inlay.target.UnwindEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A target, read from its generated tables. */
public final class TableMachine implements Machine {
    private record Workspace(InstructionWriter writer) implements MachineCode.Workspace {}

    private final Tables tables;
    private final Map<String, Integer> registers = new HashMap<>();
    private final Map<Long, List<byte[]>> nops = new ConcurrentHashMap<>();
    private final IsaSettings isa;
    private final PlatformSettings platform;
    private final ProtectionSettings protections;
    private final ObjectFileSettings objectFiles;
    private final @Nullable UnwindIndexSettings unwindIndex;
    private final RoutineSettings routines;
    private final TableBank[] banks;
    private final List<Bank> bankList;
    private final @Nullable TableBank[] bankOfType = new TableBank[ValueType.values().length];
    private final RegisterSet allocatable;
    private final ValueType pointer;
    private final boolean bigEndian;
    private final boolean signExtendsWords;
    private final int stackPointer;
    private final int framePointer;
    private final int returnAddress;
    private final int scratch;
    private final @Nullable TableOpcode[] opcodes;

    /** The target on Linux. */
    public TableMachine(Target target) {
        this(target, List.of("linux"));
    }

    /** @param system the parts of a triple, without versions */
    public TableMachine(Target target, List<String> system) {
        tables = new Tables(target);
        opcodes = new TableOpcode[tables.size(Table.OPCODES)];
        List<AnnotationElements> declared = annotations("Registers");
        banks = new TableBank[declared.size()];
        RegisterSet free = RegisterSet.EMPTY;
        boolean signExtends = false;
        for (int index = 0; index < banks.length; index++) {
            TableBank bank = new TableBank(index, (TableElements) declared.get(index), registers);
            banks[index] = bank;
            free = free.union(RegisterSet.of(bank.allocationOrder()));
            signExtends |= bank.signExtendsWords();
        }
        bankList = List.<Bank>of(banks);
        allocatable = free;
        signExtendsWords = signExtends;
        isa = IsaSettings.read(annotations("Isa").get(0));
        for (TableBank bank : banks) {
            bank.bind(isa.features());
            for (ValueType type : bank.types()) {
                bankOfType[type.ordinal()] = bank;
            }
        }
        pointer = isa.pointerBits() == Long.SIZE ? ValueType.I64 : ValueType.I32;
        bigEndian = isa.bigEndian();
        stackPointer = isa.stackPointer();
        framePointer = isa.framePointer();
        returnAddress = isa.returnAddress();
        scratch = isa.scratch();
        int guardOffset = Objects.requireNonNull(declaredConvention("c")).guardOffset();
        platform = PlatformSettings.choose(
                annotations("Platform"), system, PlatformSettings.plain(isa.dataLayout(), guardOffset));
        List<AnnotationElements> protecting = annotations("Protections");
        protections = protecting.isEmpty() ? ProtectionSettings.NONE : ProtectionSettings.read(protecting.get(0));
        List<AnnotationElements> supplement = annotations("ObjectFiles");
        objectFiles = supplement.isEmpty() ? ObjectFileSettings.NONE : ObjectFileSettings.read(supplement.get(0));
        UnwindEncoder encoder = target.unwindEncoder();
        unwindIndex = encoder == null
                ? null
                : UnwindIndexSettings.read(annotations("UnwindIndex").get(0), encoder);
        List<AnnotationElements> renaming = annotations("Routines");
        routines = renaming.isEmpty() ? RoutineSettings.NONE : RoutineSettings.read(renaming.get(0));
    }

    public Tables tables() {
        return tables;
    }

    TableBank bankOf(int register) {
        return banks[Register.bank(register)];
    }

    Probe probe() {
        return new Probe(tables.target());
    }

    private InstructionWriter writer(MachineCode code) {
        if (code.workspace instanceof Workspace known) {
            return known.writer;
        }
        InstructionWriter writer = new InstructionWriter(this);
        code.workspace = new Workspace(writer);
        return writer;
    }

    @Override
    public String name() {
        return isa.name();
    }

    @Override
    public IsaSettings isa() {
        return isa;
    }

    @Override
    public @Nullable ArgumentPlacer placer(String convention) {
        return tables.target().placer(convention);
    }

    @Override
    public PlatformSettings platform() {
        return platform;
    }

    @Override
    public ProtectionSettings protections() {
        return protections;
    }

    @Override
    public ObjectFileSettings objectFiles() {
        return objectFiles;
    }

    @Override
    public @Nullable UnwindIndexSettings unwindIndex() {
        return unwindIndex;
    }

    @Override
    public RoutineSettings routines() {
        return routines;
    }

    public List<RequestSettings> requests() {
        List<RequestSettings> rows = new ArrayList<>();
        for (AnnotationElements declared : annotations("Request")) {
            rows.add(RequestSettings.read(declared));
        }
        return rows;
    }

    @Override
    public @Nullable ConventionSettings convention(String name) {
        return declaredConvention(name.equals("c") ? platform.convention() : name);
    }

    private @Nullable ConventionSettings declaredConvention(String name) {
        for (AnnotationElements declared : annotations("Convention")) {
            if (declared.text("name").equals(name) || declared.names("aliases").contains(name)) {
                return ConventionSettings.read(declared);
            }
        }
        return null;
    }

    @Override
    public AssemblySettings inlineAssembly() {
        List<AnnotationElements> declared = annotations("InlineAssembly");
        return declared.isEmpty() ? AssemblySettings.NONE : AssemblySettings.read(declared.get(0));
    }

    private List<AnnotationElements> annotations(String annotation) {
        List<AnnotationElements> found = new ArrayList<>();
        for (Setting setting : tables.header().settings()) {
            if (setting.name().equals(annotation)) {
                found.add(new TableElements(setting, registers));
            }
        }
        return found;
    }

    @Override
    public ValueType pointer() {
        return pointer;
    }

    @Override
    public boolean bigEndian() {
        return bigEndian;
    }

    @Override
    public boolean signExtendsWords() {
        return signExtendsWords;
    }

    @Override
    public List<Bank> banks() {
        return bankList;
    }

    @Override
    public @Nullable Bank bank(ValueType type) {
        return bankOfType[type.ordinal()];
    }

    @Override
    public int register(String name) {
        return registers.getOrDefault(name, Register.NONE);
    }

    @Override
    public RegisterSet allocatable() {
        return allocatable;
    }

    @Override
    public int stackPointer() {
        return stackPointer;
    }

    @Override
    public int framePointer() {
        return framePointer;
    }

    @Override
    public int returnAddress() {
        return returnAddress;
    }

    @Override
    public int scratch() {
        return scratch;
    }

    @Override
    public int relocation(Relocation.Data data) {
        return tables.header().dataRelocations()[data.ordinal()];
    }

    @Override
    public RelocationRow relocationNumbered(int number) {
        return tables.relocation(number);
    }

    @Override
    public NativeOps nativeOps(long features) {
        return new Coverage(features) {
            @Override
            protected Fact[] facts(int key) {
                return tables.facts(key);
            }

            @Override
            public boolean holds(ValueType type) {
                Bank bank = bank(type);
                return bank != null
                        && bank.exists(features)
                        && (!type.isWide() || bank.whole(features).isWide());
            }

            @Override
            public ValueType pointer() {
                return pointer;
            }
        };
    }

    @Override
    public boolean hasConstant(ValueType type, long bits, long features) {
        return probe().anyHolds(tables.facts(Topic.CONSTANT.key(Op.FCONST, type, type)), bits, features);
    }

    @Override
    public boolean takesImmediate(Op op, ValueType type, long value, long features) {
        return probe().anyHolds(tables.facts(Topic.IMMEDIATE.key(op, type, type)), value, features);
    }

    @Override
    public boolean hasAddress(ValueType type, int scale, long offset, long features) {
        if (scale < 0 || Integer.bitCount(scale) > 1) {
            return false;
        }
        int detail = Integer.SIZE - Integer.numberOfLeadingZeros(scale);
        return probe().anyHolds(tables.facts(Topic.ADDRESS.key(Op.LOAD, type, type, detail)), offset, features);
    }

    @Override
    public @Nullable Intrinsic intrinsic(String name) {
        int number = tables.findIntrinsic(name);
        if (number < 0) {
            return null;
        }
        IntrinsicRow row = tables.intrinsic(number);
        Match match = tables.match(row.match());
        List<ValueType> results = new ArrayList<>();
        for (int index = 0; index < match.outputs().length; index++) {
            results.add(match.outputs()[index].type());
        }
        List<Argument> arguments = new ArrayList<>();
        for (IntrinsicRow.Parameter each : row.parameters()) {
            arguments.add(new Argument(each.type(), each.constant(), each.least(), each.greatest()));
        }
        return new Intrinsic(number, results, arguments, match.features());
    }

    @Override
    public int opcodeCount() {
        return opcodes.length;
    }

    @Override
    public MachineOpcode opcode(int number) {
        return entry(number);
    }

    TableOpcode entry(int number) {
        TableOpcode opcode = opcodes[number];
        return opcode != null ? opcode : load(number);
    }

    /** Loads under a lock, so that each opcode is one object. */
    private synchronized TableOpcode load(int number) {
        TableOpcode opcode = opcodes[number];
        if (opcode == null) {
            opcode = new TableOpcode(this, number);
            opcodes[number] = opcode;
        }
        return opcode;
    }

    private List<MachineOpcode> role(Op op, ValueType type, long features) {
        List<MachineOpcode> found = new ArrayList<>();
        for (Fact fact : tables.facts(Topic.ROLE.key(op, type, type))) {
            if (fact.isEnabled(features)) {
                found.add(opcode(fact.opcode()).under(features));
            }
        }
        return found;
    }

    private MachineOpcode cheapest(Op op, ValueType type, long features) {
        for (Fact fact : tables.facts(Topic.ROLE.key(op, type, type))) {
            if (fact.isEnabled(features)) {
                return opcode(fact.opcode()).under(features);
            }
        }
        throw new CompileError(CompileError.NO_POSITION, name() + " has no instruction for " + op + "." + type);
    }

    @Override
    public MachineOpcode copy(ValueType type, long features) {
        return cheapest(Op.COPY, type, features);
    }

    @Override
    public List<MachineOpcode> loads(ValueType type, long features) {
        return role(Op.LOAD, type, features);
    }

    @Override
    public List<MachineOpcode> stores(ValueType type, long features) {
        return role(Op.STORE, type, features);
    }

    @Override
    public List<MachineOpcode> addImmediates(long features) {
        return role(Op.ADD, pointer, features);
    }

    @Override
    public @Nullable MachineOpcode serving(Instruction.Role role, ValueType type) {
        Fact[] facts = tables.facts(Topic.ROLE.key(Op.MACHINE, type, type, role.ordinal()));
        return facts.length == 0 ? null : opcode(facts[0].opcode());
    }

    @Override
    public MachineOpcode jump(long features) {
        return cheapest(Op.JUMP, ValueType.VOID, features);
    }

    @Override
    public List<byte[]> nops(long features) {
        List<byte[]> forms = nops.get(features);
        if (forms == null) {
            forms = NopEncoder.encode(this, role(Op.NOP, ValueType.VOID, features), features);
            nops.put(features, forms);
        }
        return forms;
    }

    @Override
    public MachineOpcode nop() {
        return cheapest(Op.NOP, ValueType.VOID, 0);
    }

    @Override
    public boolean invert(MachineCode code, int branch) {
        TableOpcode opcode = entry(code.opcode(branch));
        OpcodeRow.Operand[] operands = opcode.row.operands();
        for (int index = 0; index < operands.length; index++) {
            if (operands[index].role() == OpcodeRow.Role.CONDITION) {
                long opposite = probe().evaluate(operands[index].fits(), code.value(branch, index));
                if (opposite != Table.NONE) {
                    code.set(branch, index, MachineCode.Kind.IMMEDIATE, opposite);
                }
                return opposite != Table.NONE;
            }
        }
        MachineOpcode.Twin twin = opcode.twin(OpcodeRow.Link.INVERSE);
        if (twin == null) {
            return false;
        }
        code.setOpcode(branch, twin.opcode().number());
        for (int index = 0; index < operands.length; index++) {
            int source = twin.sources()[index];
            if (source > index) {
                long moved = code.value(branch, index);
                code.set(branch, index, MachineCode.Kind.REGISTER, code.value(branch, source));
                code.set(branch, source, MachineCode.Kind.REGISTER, moved);
            }
        }
        return true;
    }

    @Override
    public void print(MachineCode code, int instruction, OperandNames names, ByteSink out) {
        writer(code).print(code, instruction, names, out);
    }

    @Override
    public void encode(MachineCode code, int instruction, CodeSink out) {
        writer(code).encode(code, instruction, out);
    }

    @Override
    public int size(MachineCode code, int instruction) {
        int fixed = entry(code.opcode(instruction)).fixedSize;
        return fixed != TableOpcode.VARIES ? fixed : writer(code).size(code, instruction);
    }
}
