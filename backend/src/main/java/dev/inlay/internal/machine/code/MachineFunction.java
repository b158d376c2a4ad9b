package dev.inlay.internal.machine.code;

import org.jspecify.annotations.Nullable;

/**
 * What the DAG and the machine code of one function share. One instance serves a thread's functions in turn.
 *
 * <p>Each part has one owner, and later stages only read it: the driver sets the {@link #options}, lowering the
 * {@link #abi}, frame lowering the {@link #frame} and block layout the {@link #layout}.
 */
public final class MachineFunction {
    public final Blocks blocks = new Blocks();

    /** Current from the end of lowering; a stage that changes the blocks computes it again. */
    public final Loops loops = new Loops(blocks);

    public final StackSlots slots = new StackSlots();
    public final SymbolPool symbols = new SymbolPool();
    public final ExceptionTable exceptions = new ExceptionTable();

    public final FunctionOptions options = new FunctionOptions();
    public final FunctionAbi abi = new FunctionAbi();
    public final FramePlan frame = new FramePlan();
    public final CodeLayout layout = new CodeLayout();
    public final ValueTrail trail = new ValueTrail();

    /** The registers that the code writes, set by register allocation. */
    public RegisterSet written = RegisterSet.EMPTY;

    /** Who hears how the function is lowered and legalised, if anyone. */
    public @Nullable LoweringListener listener;

    public void clear() {
        blocks.clear();
        slots.clear();
        symbols.clear();
        exceptions.clear();
        abi.clear();
        frame.clear();
        layout.clear();
        trail.clear();
        written = RegisterSet.EMPTY;
        listener = null;
    }
}
