/**
 * Builds LLVM IR from Java, so that a front end never writes its syntax. Start at {@link dev.inlay.api.ir.IrBuilder}.
 *
 * <p>A call whose operands have the wrong types throws {@link java.lang.IllegalArgumentException} and changes nothing.
 * Rules that span instructions, such as dominance, are checked when the module is compiled. A builder and everything
 * that it makes belong to one thread.
 */
@NullMarked
package dev.inlay.api.ir;

import org.jspecify.annotations.NullMarked;
