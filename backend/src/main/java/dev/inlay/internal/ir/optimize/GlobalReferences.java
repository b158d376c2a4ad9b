package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalAlias;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The globals that one body or initializer names, by index, and what it does with them. */
final class GlobalReferences {
    /** Each one that is named, perhaps more than once. */
    final IntList named = new IntList();

    /** One entry for each direct call. */
    final IntList called = new IntList();

    /** Those whose address goes anywhere but to a call of it, or to a plain access. */
    final IntList escaping = new IntList();

    /** Triples of a variable, and the {@linkplain ModuleFacts#fields fields} of it that are read and written. */
    final LongList accesses = new LongList();

    /** Every use of a body that is left as it is counts as an escape. */
    static GlobalReferences ofOpaque(Body body) {
        GlobalReferences references = ofHeader(body.function());
        for (int value = 0; value < body.valueCount(); value++) {
            if (body.isConstant(value)) {
                references.add(body.constant(value));
            }
        }
        return references;
    }

    static GlobalReferences of(Body body) {
        GlobalReferences references = ofHeader(body.function());

        GlobalValue[] bases = new GlobalValue[body.valueCount()];
        for (int value = 0; value < body.valueCount(); value++) {
            if (body.isConstant(value) && body.constant(value) instanceof Constant.GlobalRef address) {
                if (address.global().index() >= 0) {
                    bases[value] = address.global();
                    references.named.add(address.global().index());
                }
            } else if (body.isConstant(value)) {
                references.add(body.constant(value));
            }
        }
        // In reverse postorder an address comes before its uses, except for those in phis.
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != NONE; at = body.next(at)) {
                if (body.opcode(at) == Opcode.GETELEMENTPTR && body.type(at).isPointer()) {
                    bases[at] = bases[body.operand(at, 0)];
                }
            }
        }
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != NONE; at = body.next(at)) {
                for (int index = 0; index < body.operandCount(at); index++) {
                    GlobalValue global = bases[body.operand(at, index)];
                    if (global != null && !references.follow(body, at, index, global)) {
                        references.escaping.add(global.index());
                    }
                }
            }
        }
        return references;
    }

    /** Those of a global, apart from any body. */
    static GlobalReferences ofHeader(GlobalValue global) {
        GlobalReferences references = new GlobalReferences();
        if (global instanceof Function function) {
            references.add(function.personality());
            references.add(function.prefix());
            references.add(function.prologue());
        } else {
            references.add(
                    global instanceof GlobalAlias alias ? alias.target() : ((GlobalVariable) global).initializer());
        }
        for (List<Constant> attachment : global.attachments()) {
            references.addAll(attachment);
        }
        return references;
    }

    /** Adds the addresses within a constant, which escape. */
    private void add(@Nullable Constant constant) {
        if (constant instanceof Constant.GlobalRef address) {
            escape(address.global());
        } else if (constant instanceof Constant.DsoLocalEquivalent address) {
            escape(address.global());
        } else if (constant instanceof Constant.BlockAddress address) {
            escape(address.function());
        } else if (constant instanceof Constant.Splat splat) {
            add(splat.value());
        } else if (constant instanceof Constant.Aggregate aggregate) {
            addAll(aggregate.elements());
        } else if (constant instanceof Constant.Expr expression) {
            addAll(expression.operands());
        }
    }

    private void addAll(List<Constant> constants) {
        for (Constant constant : constants) {
            add(constant);
        }
    }

    private void escape(GlobalValue global) {
        if (global.index() >= 0) {
            named.add(global.index());
            escaping.add(global.index());
        }
    }

    /** Records one use of an address within a global, and says whether it is harmless. */
    private boolean follow(Body body, int user, int index, GlobalValue global) {
        Opcode opcode = body.opcode(user);
        if (opcode.isCall() && index == 0 && body.calledFunction(user) == global) {
            called.add(global.index());
            return true;
        }
        if (!(global instanceof GlobalVariable variable)) {
            return false;
        }
        int address = body.operand(user, index);
        if (opcode == Opcode.LOAD || (opcode == Opcode.STORE && index == 1)) {
            Type type = opcode == Opcode.LOAD ? body.type(user) : body.operandType(user, 0);
            access(body, variable, address, body.layout().storeSize(type), opcode == Opcode.STORE);
            return body.isSimpleAccess(user);
        }
        if (AliasAnalysis.isTransfer(body, user)) {
            access(body, variable, address, DataLayout.TOO_LARGE, index == 1);
            return index <= 2;
        }
        return opcode == Opcode.ICMP
                || (opcode == Opcode.GETELEMENTPTR && body.type(user).isPointer());
    }

    private void access(Body body, GlobalVariable variable, int address, long bytes, boolean writes) {
        long fields = body.isConstant(address) && body.constant(address) instanceof Constant.GlobalRef exact
                ? ModuleFacts.fields(body.layout(), variable, exact.offset(), bytes)
                : -1;
        accesses.add(variable.index());
        accesses.add(writes ? 0 : fields);
        accesses.add(writes ? fields : 0);
    }
}
