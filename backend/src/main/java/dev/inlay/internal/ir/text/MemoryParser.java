package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.AtomicOperation;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Ordering;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import java.util.List;

/** Reads the instructions that address and access memory, after their keywords. */
final class MemoryParser {
    private static final Ordering[] ORDERINGS = Ordering.values();

    private final Lexer lexer;
    private final Operands operands;
    private final Body body;

    MemoryParser(Operands operands) {
        this.lexer = operands.lexer;
        this.operands = operands;
        this.body = operands.body;
    }

    int load() {
        boolean atomic = lexer.accept("atomic");
        int flags = lexer.flags(Flags.VOLATILE);
        Type type = operands.types.sized();
        operands.nextTyped();
        return access(Opcode.LOAD, type, flags, atomic);
    }

    int store() {
        boolean atomic = lexer.accept("atomic");
        int flags = lexer.flags(Flags.VOLATILE);
        sizedOperand();
        operands.nextTyped();
        return access(Opcode.STORE, Type.VOID, flags, atomic);
    }

    int fence() {
        int fence = operands.create(Opcode.FENCE, Type.VOID, scope());
        body.setOrdering(fence, ordering(), Ordering.NOT_ATOMIC);
        return fence;
    }

    int compareExchange() {
        int flags = lexer.flags(Flags.WEAK | Flags.VOLATILE);
        operands.typed();
        lexer.expect(',');
        Type type = sizedOperand();
        operands.nextTyped();
        return access(Opcode.CMPXCHG, body.module().types().struct(List.of(type, Type.I1), false), flags, true);
    }

    int readModifyWrite() {
        int flags = lexer.flags(Flags.VOLATILE);
        AtomicOperation operation = lexer.accept(AtomicOperation.values());
        if (operation == null) {
            throw lexer.expected("an atomic operation such as 'add' or 'xchg'");
        }
        operands.typed();
        lexer.expect(',');
        Type type = sizedOperand();
        int instruction = access(Opcode.ATOMICRMW, type, flags, true);
        body.setPayload(instruction, operation);
        return instruction;
    }

    int alloca() {
        if (lexer.is("inalloca")) {
            throw lexer.unsupported("inalloca is");
        }
        int flags = lexer.accept("swifterror") ? Flags.SWIFTERROR : 0;
        Type type = operands.types.sized();
        long alignment = 0;
        int space = 0;
        for (boolean first = true; lexer.accept(','); first = false) {
            if (lexer.accept("align")) {
                alignment = lexer.alignment();
            } else if (lexer.is("addrspace")) {
                space = lexer.addressSpace();
            } else if (first) {
                operands.typed();
            } else {
                throw lexer.expected("'align' or 'addrspace'");
            }
        }
        if (operands.values.isEmpty()) {
            operands.values.add(body.integer(Type.I32, 1));
        }
        int alloca = operands.create(Opcode.ALLOCA, body.module().types().pointer(space), flags, type);
        body.setAlignment(alloca, alignment != 0 ? alignment : body.defaultAlignment(alloca));
        return alloca;
    }

    int address() {
        int flags = lexer.flags(Flags.INBOUNDS | Flags.NUSW | Flags.NUW);
        Type element = operands.types.sized();
        lexer.expect(',');
        int basePosition = lexer.position;
        Type result = operands.typed();
        TypeRules.requireAddress(result, basePosition);
        Type current = element;
        while (lexer.accept(',')) {
            int position = lexer.position;
            result = TypeRules.addressAfterIndex(body.module().types(), result, operands.typed(), position);
            int index = operands.values.last();
            if (operands.values.size() > 2) {
                current = TypeRules.indexed(current, body.isConstant(index) ? body.constant(index) : null, position);
            }
        }
        return operands.create(Opcode.GETELEMENTPTR, result, flags, element);
    }

    private Type sizedOperand() {
        Type type = operands.types.sized();
        operands.value(type);
        return type;
    }

    /** Reads the orderings and alignment that end an access. */
    private int access(Opcode opcode, Type result, int flags, boolean atomic) {
        int instruction = operands.create(opcode, result, atomic ? flags | scope() : flags);
        if (atomic) {
            body.setOrdering(instruction, ordering(), opcode == Opcode.CMPXCHG ? ordering() : Ordering.NOT_ATOMIC);
        }
        if (lexer.accept(',')) {
            lexer.expect("align");
            body.setAlignment(instruction, lexer.alignment(Limits.PROMISED_ALIGNMENT));
        } else {
            body.setAlignment(instruction, body.defaultAlignment(instruction));
        }
        return instruction;
    }

    /** Any scope wider than one thread is served by the whole system's. */
    private int scope() {
        if (!lexer.accept("syncscope")) {
            return 0;
        }
        lexer.expect('(');
        boolean single = lexer.string().equals("singlethread");
        lexer.expect(')');
        return single ? Flags.SINGLE_THREAD : 0;
    }

    private Ordering ordering() {
        Ordering ordering = lexer.is("not_atomic") ? null : lexer.accept(ORDERINGS);
        if (ordering == null) {
            throw lexer.expected("an ordering such as 'monotonic' or 'seq_cst'");
        }
        return ordering;
    }
}
