package dev.inlay.internal.object.output;

/** Says that a module holds the user's own assembly, so that its object file has to be made from text. */
public final class NeedsAssembler extends RuntimeException {
    private static final long serialVersionUID = 1;

    public NeedsAssembler() {
        super("inline assembly needs the system's assembler", null, false, false);
    }
}
