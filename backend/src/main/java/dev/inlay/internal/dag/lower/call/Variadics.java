package dev.inlay.internal.dag.lower.call;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.Convention.Trait;
import dev.inlay.dsl.Convention.VaField;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.IntList;

/** The callee's side of variadic calls, derived from the fields that the convention gives a {@code va_list}. */
public final class Variadics {
    private final Abi abi;
    private final LoweringContext context;
    private final DagBuilder build;
    private final Callee self;
    private final Convention convention;
    private final int floatBank;

    /** Where each bank's registers start in the save area, and end. */
    private final int[] starts = new int[Register.MAX_BANKS];

    private final int[] ends = new int[Register.MAX_BANKS];
    private int saveArea = NONE;

    public Variadics(Abi abi, Callee self) {
        this.abi = abi;
        this.context = abi.context;
        this.build = context.build;
        this.self = self;
        this.convention = self.convention;
        this.floatBank = abi.floatBank();
        ends[abi.integerBank] = convention.arguments[abi.integerBank].length * abi.wordBytes;
        if (floatBank != Register.NONE) {
            starts[floatBank] = (int) DataLayout.alignUp(ends[abi.integerBank], step(floatBank));
            ends[floatBank] = starts[floatBank] + convention.arguments[floatBank].length * step(floatBank);
        }
    }

    /** Stores the registers that may hold unnamed arguments. It belongs in the entry block. */
    public void saveRegisters() {
        if (isPlainPointer()) {
            int count = 0;
            for (int index = 0; index < self.unnamed.size(); index += 2) {
                count += isSaved(self.unnamed.get(index)) ? 1 : 0;
            }
            int bytes = count * abi.wordBytes;
            saveArea = self.incoming(self.parameters.stackBytes() - bytes, bytes);
        } else {
            saveArea = context.temporary(
                    Math.max(ends[abi.integerBank], floatBank == Register.NONE ? 0 : ends[floatBank]));
        }
        int[] saved = new int[Register.MAX_BANKS];
        for (int index = 0; index < self.unnamed.size(); index += 2) {
            int register = self.unnamed.get(index);
            int bank = Register.bank(register);
            if (isSaved(register)) {
                int offset = (isPlainPointer() ? 0 : firstUnnamed(bank)) + saved[bank]++ * step(bank);
                int access = Access.aligned(Math.min(step(bank), context.function.abi.slotAlignment()));
                build.store(Op.STORE, context.offset(saveArea, offset), self.unnamed.get(index + 1), access);
            }
        }
    }

    private boolean isSaved(int register) {
        return register != convention.floatCount
                && register != convention.resultAddress
                && (Register.bank(register) == abi.integerBank || !isPlainPointer());
    }

    public void start(int list) {
        if (!context.body().function().valueType().isVariadic()) {
            throw context.error("llvm.va_start needs a variadic function");
        }
        for (VaField field : convention.vaList) {
            store(list, field, initial(field));
        }
    }

    public void copy(int destination, int source) {
        for (VaField field : convention.vaList) {
            store(destination, field, load(source, field));
        }
    }

    /** Takes the next argument from a list, and gives its pack. */
    public int next(int list, Type type) {
        ArgumentAssigner placement = placementOf(type);
        if (type.isAggregate() || (type.isVector() && !context.parts.holdsVectors()) || placement.places.size() != 1) {
            throw context.error("va_arg of " + type + " is not supported; take its members one by one");
        }
        ArgumentLocation place = placement.places.get(0);
        int words = context.parts.count(place.carrier());
        int taken = convention.has(Trait.EVEN_PAIRS) ? 2 : 1;
        int piece;
        if (place.type() != Type.FP80 && words > taken && placement.goesByWords(place.piece())) {
            int mark = context.packs.mark();
            ArgumentAssigner start = placementOf(context.types().integer(taken * abi.word.bits()));
            for (context.packs.push(take(list, start)); taken < words; taken++) {
                context.packs.push(take(list, placementOf(abi.word)));
            }
            piece = context.packs.finish(mark);
        } else {
            piece = take(list, placement);
        }
        IntList pieces = new IntList();
        pieces.add(piece);
        return abi.carriers.gather(placement.places, pieces, 0, 1);
    }

    private ArgumentAssigner placementOf(Type type) {
        ArgumentAssigner placement = ArgumentAssigner.ofArguments(abi, convention, true);
        placement.add(type, Attributes.NONE, true);
        return placement;
    }

    /** Takes the one piece of a placement from a list. */
    private int take(int list, ArgumentAssigner placement) {
        ArgumentLocation place = placement.places.get(0);
        boolean referenced = place.kind() == ArgumentLocation.Kind.REFERENCE;
        Type stored = referenced ? Type.PTR : place.type();

        int alignment = placement.stackAlignment(stored);
        int stack = load(list, VaField.STACK);
        int address = alignment > abi.wordBytes ? roundUp(stack, alignment) : stack;
        int following =
                context.offset(address, DataLayout.alignUp(context.layout().allocSize(stored), abi.wordBytes));
        if (!isPlainPointer() && place.registers().length > 0) {
            int bank = Register.bank(place.registers()[0]);
            VaField field = bank == abi.integerBank ? VaField.INTEGER_OFFSET : VaField.FLOAT_OFFSET;
            int before = load(list, field);
            int bytes = place.registers().length * step(bank);
            int offset =
                    place.registers().length == 2 && convention.has(Trait.EVEN_PAIRS) ? roundUp(before, bytes) : before;
            int after = build.withConstant(Op.ADD, offset, bytes);
            int limit = countsFromEnd() ? 0 : ends[bank];
            int inRegisters = build.withConstant(Op.SLE, after, limit);
            int spent = convention.has(Trait.BACKFILL) ? before : build.constant(ValueType.I32, limit);
            store(list, field, build.select(inRegisters, after, spent));
            VaField end = bank == abi.integerBank ? VaField.INTEGER_END : VaField.FLOAT_END;
            int base = load(list, countsFromEnd() ? end : VaField.SAVE_AREA);
            address = build.select(
                    inRegisters, build.binary(Op.ADD, base, build.resize(offset, build.pointer, true)), address);
            following = build.select(inRegisters, stack, following);
        }
        store(list, VaField.STACK, following);
        long padding = placement.padding(stored);
        int value = abi.operations.memory.load(
                stored, context.offset(address, padding), Access.at(Access.aligned(abi.wordBytes), padding));
        return referenced ? abi.carriers.loadReferenced(place.type(), value) : value;
    }

    private int initial(VaField field) {
        int bank = field == VaField.FLOAT_OFFSET || field == VaField.FLOAT_END ? floatBank : abi.integerBank;
        if (field == VaField.STACK) {
            return isPlainPointer() ? saveArea : self.incoming(self.parameters.stackBytes(), 0);
        } else if (field == VaField.SAVE_AREA) {
            return saveArea;
        } else if (field == VaField.INTEGER_END || field == VaField.FLOAT_END) {
            return context.offset(saveArea, bank == Register.NONE ? 0 : ends[bank]);
        }
        return build.constant(
                ValueType.I32, bank == Register.NONE ? 0 : firstUnnamed(bank) - (countsFromEnd() ? ends[bank] : 0));
    }

    private int firstUnnamed(int bank) {
        return starts[bank] + self.parameters.used(bank) * step(bank);
    }

    private int step(int bank) {
        return abi.widest(bank).bytes();
    }

    private boolean isPlainPointer() {
        return convention.vaList.size() == 1;
    }

    private boolean countsFromEnd() {
        return !convention.vaList.contains(VaField.SAVE_AREA);
    }

    private int roundUp(int value, int alignment) {
        return build.withConstant(Op.AND, build.withConstant(Op.ADD, value, alignment - 1), -alignment);
    }

    private int load(int list, VaField field) {
        return build.load(
                Op.LOAD,
                typeOf(field),
                addressOf(list, field),
                Access.aligned(typeOf(field).bytes()));
    }

    private void store(int list, VaField field, int value) {
        build.store(
                Op.STORE,
                addressOf(list, field),
                value,
                Access.aligned(typeOf(field).bytes()));
    }

    private int addressOf(int list, VaField wanted) {
        long offset = 0;
        for (VaField field : convention.vaList) {
            offset = DataLayout.alignUp(offset, typeOf(field).bytes());
            if (field == wanted) {
                break;
            }
            offset += typeOf(field).bytes();
        }
        return context.offset(list, offset);
    }

    private ValueType typeOf(VaField field) {
        return field == VaField.INTEGER_OFFSET || field == VaField.FLOAT_OFFSET ? ValueType.I32 : build.pointer;
    }
}
