/**
 * The model of LLVM IR.
 *
 * <p>An {@link dev.inlay.internal.ir.IrModule} holds everything outside function bodies. Once read it does not change,
 * and all threads share it. A {@link dev.inlay.internal.ir.Body} holds one function's instructions; it belongs to one
 * thread, which refills it for each function.
 *
 * <p>Names and strings from the input are Latin-1 strings whose characters are the raw bytes. Positions are the
 * {@link dev.inlay.internal.ir.source.ModuleSource}'s own numbers.
 */
@NullMarked
package dev.inlay.internal.ir;

import org.jspecify.annotations.NullMarked;
