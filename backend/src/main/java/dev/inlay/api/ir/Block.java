package dev.inlay.api.ir;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A run of instructions, to which each method appends one. A method that says where control goes next, such as {@link
 * #jump}, {@link #invoke} or {@link #ret}, ends it; appending after that throws {@link IllegalStateException}.
 */
public final class Block extends RuntimeInstructions {
    Block(Procedure procedure) {
        super(procedure);
    }

    /** Goes to another block. */
    public void jump(Block destination) {
        append(create(Opcode.BR, Type.VOID, new Value[0], destination));
    }

    /** Goes to one of two blocks. */
    public void branch(Value condition, Block ifTrue, Block ifFalse) {
        branch(condition, ifTrue, ifFalse, BranchWeights.UNKNOWN);
    }

    /** Goes to one of two blocks, and says how often to each. */
    public void branch(Value condition, Block ifTrue, Block ifFalse, BranchWeights weights) {
        int branch = create(Opcode.COND_BR, Type.VOID, new Value[] {condition}, ifTrue, ifFalse);
        weights.apply(body, branch, 2, false);
        append(branch);
    }

    /** LLVM's {@code switch}: goes to the block that {@code cases} has for an integer, or else to {@code otherwise}. */
    public void choose(Value integer, Map<Long, Block> cases, Block otherwise) {
        Map<Long, Block> sorted = new TreeMap<>(cases);
        List<Value> keys = new ArrayList<>();
        for (long key : sorted.keySet()) {
            keys.add(Value.of(integer.type(), key));
        }
        choose(integer, keys, List.copyOf(sorted.values()), otherwise, BranchWeights.UNKNOWN);
    }

    /** A switch with constant keys of any width, a destination for each, and weights, the last for {@code otherwise}. */
    public void choose(
            Value integer, List<Value> keys, List<Block> destinations, Block otherwise, BranchWeights weights) {
        Checks.require(
                keys.size() == destinations.size(), "expected " + keys.size() + " destinations", destinations.size());
        for (Value key : keys) {
            Checks.requireType(key, integer.type);
        }
        List<Block> targets = new ArrayList<>(List.of(otherwise));
        targets.addAll(destinations);
        int choice = create(
                Opcode.SWITCH, Type.VOID, prefixed(integer, keys.toArray(new Value[0])), targets.toArray(NO_TARGETS));
        weights.apply(body, choice, targets.size(), true);
        append(choice);
    }

    /** The constant address of this block, for {@link #jumpIndirect}. The first block has none. */
    public Value label() {
        Checks.require(id != Body.ENTRY, "expected a block that has an address", "the first of " + body.function());
        List<String> addressed = body.function().addressedBlocks();
        if (body.addressId(id) == Body.NONE) {
            body.setAddressId(id, addressed.size());
            addressed.add("block" + id);
        }
        return new Value(new Constant.BlockAddress(Type.PTR, body.function(), body.addressId(id)), procedure);
    }

    /** Goes to the block with a {@link #label}, which must be one of {@code destinations}. */
    public void jumpIndirect(Value label, Block... destinations) {
        append(create(Opcode.INDIRECTBR, Type.VOID, new Value[] {label}, destinations));
    }

    /** Returns a value. */
    public void ret(Value result) {
        Checks.requireType(result, body.function().valueType().returnType());
        append(create(Opcode.RET, Type.VOID, result));
    }

    /** Returns from a function whose result type is {@link IrType#VOID}. */
    public void ret() {
        Type result = body.function().valueType().returnType();
        Checks.require(result.isVoid(), "expected a function that returns void", result);
        append(create(Opcode.RET, Type.VOID));
    }

    /** Goes on unwinding with what a landing pad yielded. */
    public void resume(Value exception) {
        append(create(Opcode.RESUME, Type.VOID, exception));
    }

    /** Promises that control never gets here. */
    public void unreachable() {
        append(create(Opcode.UNREACHABLE, Type.VOID));
    }
}
