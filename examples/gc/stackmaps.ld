/* Adds to the linker's own script: two symbols that bracket the stack maps of every object. */
SECTIONS {
  .llvm_stackmaps : ALIGN(8) {
    stackmaps_start = .;
    KEEP(*(.llvm_stackmaps))
    stackmaps_end = .;
  }
} INSERT AFTER .data;
