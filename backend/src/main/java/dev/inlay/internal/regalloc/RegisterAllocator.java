package dev.inlay.internal.regalloc;

import dev.inlay.internal.code.Code;
import dev.inlay.internal.machine.Machine;

/** Allocates the registers of one function after another. A thread has its own. */
public final class RegisterAllocator {
    private final Allocation allocation;
    private final Commuter commuter;
    private final Scanner scanner;
    private final Coalescer coalescer;
    private final Assigner assigner;
    private final Resolver resolver;
    private final Rewriter rewriter;
    private final MoveInserter inserter;
    private final Twins twins;
    private final Fusions fusions;
    private final boolean checked;

    /** With {@code checked}, each result is verified, and a wrong one is an {@link IllegalStateException}. */
    public RegisterAllocator(Machine machine, Code code, boolean checked) {
        this(machine, code, checked, Ranges.ALLOWANCE);
    }

    RegisterAllocator(Machine machine, Code code, boolean checked, int allowance) {
        this.allocation = new Allocation(machine, code, allowance);
        this.commuter = new Commuter(allocation);
        this.scanner = new Scanner(allocation);
        this.coalescer = new Coalescer(allocation);
        this.assigner = new Assigner(allocation);
        this.resolver = new Resolver(allocation);
        this.rewriter = new Rewriter(allocation);
        this.inserter = new MoveInserter(allocation);
        this.twins = new Twins(machine, code);
        this.fusions = new Fusions(machine, code);
        this.checked = checked;
    }

    /** Allocates the function that the code holds. The routine's loops are current before and after. */
    public void run() {
        int firstInserted = allocation.code.count();
        allocation.begin();
        commuter.run();
        Checker checker = checked ? new Checker(allocation.machine, allocation.code) : null;
        scanner.run();
        allocation.ranges.compute();
        coalescer.run();
        allocation.bundles.gather();
        assigner.run();
        allocation.locations.settle();
        resolver.run();
        rewriter.run();
        inserter.run();
        rewriter.removeSpent();
        fusions.run(firstInserted);
        allocation.code.routine.written = allocation.registers.written();
        if (checker != null) {
            checker.verify();
        }
        twins.run(firstInserted);
    }
}
