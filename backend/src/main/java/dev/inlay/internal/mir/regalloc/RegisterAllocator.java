package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.MachineCode;

/**
 * Allocates the registers of one function after another. A thread has its own.
 *
 * <pre>
 * %2 = add %0, %1        r0 = add r0, r1; [slot0] = r0
 * call f            ->   call f
 * return %2              r0 = [slot0]; return r0
 * </pre>
 */
public final class RegisterAllocator {
    private final Allocation allocation;
    private final Commuter commuter;
    private final OperandScanner scanner;
    private final Coalescer coalescer;
    private final Assigner assigner;
    private final RegisterClasses classes;
    private final Resolver resolver;
    private final Rewriter rewriter;
    private final MoveInserter inserter;
    private final TwinRewriter twins;
    private final MacroFusion fusion;
    private final boolean checked;

    /** With {@code checked}, each result is verified, and a wrong one is an {@link IllegalStateException}. */
    public RegisterAllocator(Machine machine, MachineCode code, boolean checked) {
        this(machine, code, checked, LiveRanges.ALLOWANCE);
    }

    RegisterAllocator(Machine machine, MachineCode code, boolean checked, int allowance) {
        this.allocation = new Allocation(machine, code, allowance);
        this.commuter = new Commuter(allocation);
        this.scanner = new OperandScanner(allocation);
        this.coalescer = new Coalescer(allocation);
        this.assigner = new Assigner(allocation);
        this.classes = new RegisterClasses(allocation);
        this.resolver = new Resolver(allocation);
        this.rewriter = new Rewriter(allocation);
        this.inserter = new MoveInserter(allocation);
        this.twins = new TwinRewriter(machine, code);
        this.fusion = new MacroFusion(machine, code);
        this.checked = checked;
    }

    /** Allocates the function that the code holds. The function's loops are current before and after. */
    public void run() {
        int firstInserted = allocation.code.count();
        allocation.begin();
        if (allocation.code.function.options.optimize) {
            commuter.run();
        }
        scanner.run();
        if (!scanner.withClasses.isEmpty()) {
            assign();
            classes.fix(scanner.withClasses);
            allocation.begin();
            scanner.run();
        }
        AllocationTrail.before(allocation.code);
        AllocationChecker checker = checked ? new AllocationChecker(allocation.machine, allocation.code) : null;
        assign();
        allocation.locations.settle();
        resolver.run();
        rewriter.run();
        AllocationTrail.noteArrivals(allocation);
        inserter.run();
        rewriter.removeSpent();
        fusion.run(firstInserted);
        allocation.code.function.written = allocation.registers.written();
        if (checker != null) {
            checker.verify();
        }
        twins.run(firstInserted);
        AllocationTrail.noteHomes(allocation.code.function);
    }

    private void assign() {
        allocation.ranges.compute();
        coalescer.run();
        allocation.bundles.gather();
        assigner.run();
    }
}
