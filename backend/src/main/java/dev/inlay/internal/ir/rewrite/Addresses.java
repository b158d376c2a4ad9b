package dev.inlay.internal.ir.rewrite;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;

/**
 * Cuts address arithmetic into steps with one index each, so that equal steps can be shared and hoisted.
 *
 * <pre>
 * %a = getelementptr {i32, [4 x i64]}, ptr %p, i64 0, i32 1, i32 %i   ->   %f = getelementptr i8, ptr %p, i64 8
 *                                                                          %w = sext i32 %i to i64
 *                                                                          %a = getelementptr i64, ptr %f, i64 %w
 * </pre>
 */
final class Addresses {
    private final Body body;
    private final Editor editor;

    Addresses(Body body, Editor editor) {
        this.body = body;
        this.editor = editor;
    }

    int simplify(int at) {
        if (!body.type(at).isPointer()
                || body.layout().bits(body.type(at)) != body.layout().pointerBits()) {
            return NONE;
        }
        Type word = editor.integerFor(body.type(at));
        int flags = body.flags(at) & Flags.INBOUNDS;
        int base = body.operand(at, 0);
        if (body.operandCount(at) != 2 || body.operandType(at, 1) != word) {
            return split(at, word, flags);
        }
        int index = body.operand(at, 1);
        long size = body.layout().allocSize(body.elementType(at));
        if (size == 0 || !body.isInt(index)) {
            return size == 0 ? base : NONE;
        }
        long offset = body.intValue(index) * size;
        if (body.isConstant(base) && body.constant(base) instanceof Constant.GlobalRef address) {
            // Relocations have room for no more.
            long sum = address.offset() + offset;
            return sum != (int) sum
                    ? NONE
                    : body.valueOf(new Constant.GlobalRef(address.type(), address.global(), sum));
        }
        if (isOffset(base, word)) {
            long sum = offset + body.intValue(body.operand(base, 1));
            return offset(body.resolve(body.operand(base, 0)), sum, flags & body.flags(base));
        }
        return offset == 0 || body.elementType(at) != Type.I8 ? offset(base, offset, flags) : NONE;
    }

    private boolean isOffset(int pointer, Type word) {
        return body.opcode(pointer) == Opcode.GETELEMENTPTR
                && body.elementType(pointer) == Type.I8
                && body.operandCount(pointer) == 2
                && body.operandType(pointer, 1) == word
                && body.isInt(body.operand(pointer, 1));
    }

    private int split(int at, Type word, int flags) {
        int address = body.operand(at, 0);
        long offset = 0;
        Type type = body.elementType(at);
        for (int place = 1; place < body.operandCount(at); place++) {
            int index = body.operand(at, place);
            if (place > 1 && type.isStruct()) {
                offset += body.layout().offsetOf(type, (int) body.intValue(index));
                type = type.field((int) body.intValue(index));
                continue;
            }
            type = place == 1 ? type : type.element();
            if (body.isInt(index)) {
                offset += body.intValue(index) * body.layout().allocSize(type);
                continue;
            }
            int scaled = editor.resize(Opcode.SEXT, index, word);
            address = editor.displace(offset(address, offset, flags), scaled);
            body.setPayload(address, type);
            body.setFlags(address, flags);
            offset = 0;
        }
        return offset(address, offset, flags);
    }

    private int offset(int base, long bytes, int flags) {
        int address = editor.offset(base, bytes);
        if (address != base) {
            body.setFlags(address, flags);
        }
        return address;
    }
}
