package toy;

import static dev.inlay.dsl.ValueType.*;

import dev.inlay.dsl.*;

@Isa(
        name = "../up",
        //^ declaration: the name starts a triple, so it has only letters, digits, '_' and '.'
        pointerBits = 32, dataLayout = "", elfMachine = 0,
        stackPointer = "r6",
        //^ register: r6 must never be allocated, so add it to its bank's 'reserved'
        framePointer = "r5",
        returnAddress = "f0",
        //^ register: f0 cannot hold a pointer
        scratch = "r1 r2",
        //^ register: expected one register, but found 2
        loopAlignment = 12,
        //^ declaration: loopAlignment must be a power of two
        features = {
            @Feature(name = "fast", implies = "slow"),
            //^ name: unknown feature 'slow'; expected one of fast
            @Feature(name = "fast")
            //^ duplicate: another feature has this name
        })
record Settings() {
    @Registers(names = "r0..r7", types = I32, reserved = "r7",
            zero = "r0",
            //^ register: r0 always reads as zero, so add it to 'reserved'
            dwarf = "0..6",
            //^ register: Gpr has 8 registers, but 'dwarf' lists 7 numbers
            numbers = "0..6 x",
            //^ syntax: 'x' is not a number or a range such as 0..7
            views = @View(name = "w", names = "w0..w3", types = I32))
            //^ register: Gpr has 8 registers, but this view lists 4 names
    record Gpr() {}

    @Registers(dwarf = "0..2",
            names = "f0 f1 r3",
            //^ register: two registers are named 'r3'
            types = {F32, I16},
            //^ register: no bank holds i16; narrow integers travel as i32
            order = "r1")
            //^ register: r1 is not a Fpr
    record Fpr() {}

    @Registers(names = "d0", dwarf = "0", types = F32)
    //^ register: each type has one bank, and Fpr holds f32
    record Third() {}

    @Registers(names = "e0", dwarf = "0", types = {})
    //^ register: a bank holds at least one type
    record Fourth() {}

    @Registers(names = "g0", dwarf = "0", types = F64)
    //^ register: a target has at most 4 banks, each of 1 to 64 registers
    record Fifth() {}

    @Convention(
            arguments = "r0 r7",
            //^ register: r7 is reserved, so it cannot carry arguments
            results = "r4",
            //^ register: r4 carries results, so a callee cannot also preserve it
            preserved = "r4",
            //^ register: r5 is the frame pointer, so add it to 'preserved'
            halfPreserved = "f0 f0",
            //^ register: f0 is listed twice
            exception = "r0",
            //^ register: expected 2 registers, but found 1
            nest = "r10",
            //^ register: unknown register 'r10'; did you mean 'r0'?
            stackAlignment = 0)
            //^ declaration: stackAlignment must be a power of two
    record Abi() {}

    @Convention(arguments = "", results = "r1", preserved = "r5", stackAlignment = 4)
    //^ duplicate: another convention is named 'c'
    record Again() {}

    @InlineAssembly(address = "", constraints = @InlineAssembly.Letter(name = "r", bank = "rr0"))
    //^ register: unknown register 'rr0'; did you mean 'r0'?
    record Dialect() {}

    @Platform(convention = "soft")
    //^ declaration: expected a @Convention that preserves the same registers as c
    @Protections(landingMarks = "marks")
    //^ declaration: this needs an instruction with the role CALL_TARGET
    record Systems() {}

    @Request(kind = Request.Kind.FEATURE, names = "keep-r1 keep-r2", reserves = "r1")
    //^ register: expected 2 registers, but found 1
    record Reserving() {}

    @Request(kind = Request.Kind.PROCESSOR, names = "tiny tiny")
    //^ duplicate: another @Request names 'tiny'
    record Twice() {}

    @Request(kind = Request.Kind.ATTRIBUTE, verdict = Request.Verdict.REFUSED, names = "odd")
    //^ declaration: a request that is not honoured needs a reason
    record Unexplained() {}
}
