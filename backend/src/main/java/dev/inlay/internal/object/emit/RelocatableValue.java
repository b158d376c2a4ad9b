package dev.inlay.internal.object.emit;

import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.support.CompileError;
import org.jspecify.annotations.Nullable;

/** A scalar of an initializer in the one form that a linker can compute: {@code plus - minus + addend}. */
record RelocatableValue(@Nullable Symbol plus, @Nullable Symbol minus, long addend) {
    static RelocatableValue of(Constant constant, DataLayout layout, ModuleSymbols symbols, int position) {
        RelocatableValue address =
                new Evaluator(layout, symbols, position, layout.bits(constant.type())).evaluate(constant);
        if (address.plus == null && address.minus != null) {
            throw new CompileError(position, "no relocation negates an address");
        }
        return address;
    }

    static CompileError unsupported(Constant.Expr expression) {
        return new CompileError(
                expression.position(),
                "no relocation computes this '" + Spelling.keyword(expression.opcode())
                        + "'; an initializer may add a constant to an address and subtract one other address");
    }

    /**
     * Works modulo the width that is stored, so every step must be at least as wide. The exception is an address that
     * becomes a wider integer, which the writer extends.
     */
    private record Evaluator(DataLayout layout, ModuleSymbols symbols, int position, long storedBits) {
        RelocatableValue evaluate(Constant constant) {
            if (constant instanceof Constant.GlobalRef reference) {
                return new RelocatableValue(symbol(reference.global()), null, reference.offset());
            } else if (constant instanceof Constant.DsoLocalEquivalent equivalent) {
                return new RelocatableValue(symbol(equivalent.global()), null, 0);
            } else if (constant instanceof Constant.BlockAddress block
                    && !block.function().isDeclaration()) {
                return new RelocatableValue(
                        symbols.blockAddress(block.function().index(), block.id()), null, 0);
            } else if (constant instanceof Constant.Int integer && integer.wide() == null) {
                return new RelocatableValue(null, null, integer.value());
            } else if (constant instanceof Constant.Expr expression) {
                return apply(expression);
            } else if (ConstantWriter.isBlank(constant)) {
                return new RelocatableValue(null, null, 0);
            }
            throw new CompileError(position, "this initializer holds a value that has no place in an object file");
        }

        private Symbol symbol(GlobalValue global) {
            if (global.index() < 0 || global.isThreadLocal()) {
                throw new CompileError(position, global + " has no address that an initializer can hold");
            }
            return symbols.of(global);
        }

        private RelocatableValue apply(Constant.Expr expression) {
            Constant first = expression.operands().get(0);
            Type element = expression.elementType();
            return switch (expression.opcode()) {
                case ADD -> sum(expression, false);
                case SUB -> sum(expression, true);
                case GETELEMENTPTR -> {
                    if (expression.operands().size() != 2 || element == null || layout.allocSize(element) != 1) {
                        throw unsupported(expression);
                    }
                    yield sum(expression, false);
                }
                case TRUNC, ZEXT, PTRTOINT, INTTOPTR, BITCAST, ADDRSPACECAST -> {
                    if (first instanceof Constant.Int integer && integer.wide() == null) {
                        yield new RelocatableValue(null, null, integer.unsigned());
                    }
                    if (first.type().isVector()
                            || layout.bits(first.type()) < Math.min(storedBits, layout.pointerBits())) {
                        throw unsupported(expression);
                    }
                    yield evaluate(first);
                }
                default -> throw unsupported(expression);
            };
        }

        private RelocatableValue sum(Constant.Expr expression, boolean subtract) {
            RelocatableValue left = evaluate(expression.operands().get(0));
            RelocatableValue right = evaluate(expression.operands().get(1));
            Symbol plus = subtract ? right.minus : right.plus;
            Symbol minus = subtract ? right.plus : right.minus;
            if ((left.plus != null && plus != null) || (left.minus != null && minus != null)) {
                throw unsupported(expression);
            }
            return new RelocatableValue(
                    plus != null ? plus : left.plus,
                    minus != null ? minus : left.minus,
                    subtract ? left.addend - right.addend : left.addend + right.addend);
        }
    }
}
