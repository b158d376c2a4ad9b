package dev.inlay.internal.object.emit;

/**
 * What kind of file to write.
 *
 * @param object an ELF file, and not assembly text
 * @param verbose whether a comment in assembly text names each instruction's record
 * @param features those of the module as a whole
 */
public record EmitOptions(
        boolean object,
        boolean positionIndependent,
        boolean functionSections,
        boolean dataSections,
        boolean verbose,
        long features) {
    /** The same, as text for the system's assembler. */
    public EmitOptions asText() {
        return new EmitOptions(false, positionIndependent, functionSections, dataSections, verbose, features);
    }
}
