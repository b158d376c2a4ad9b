package dev.inlay.targets.arm;

import static dev.inlay.dsl.Convention.Trait.EVEN_PAIRS;
import static dev.inlay.dsl.Convention.Trait.SPLIT_OBJECTS;
import static dev.inlay.dsl.Convention.Trait.SPLIT_WIDE_INTEGERS;
import static dev.inlay.dsl.Convention.Trait.TWO_FLOATS_PER_REGISTER;
import static dev.inlay.dsl.Convention.Trait.VARIADIC_FUNCTIONS_WITHOUT_FLOATS;

import dev.inlay.dsl.Convention;
import dev.inlay.dsl.Routines;

/** The procedure call standard, with floats in VFP registers and in its base form. */
public interface Conventions {
    String PRESERVED = "r4..r11 d8..d15";
    String CORE = "r0..r3";
    String WITH_FLOATS = "r0..r3 d0..d7";

    @Convention(
            arguments = WITH_FLOATS,
            results = WITH_FLOATS,
            preserved = PRESERVED,
            stackAlignment = 8,
            exception = "r0 r1",
            nest = "r12",
            swiftSelf = "r10",
            swiftError = "r8",
            traits = {
                EVEN_PAIRS,
                SPLIT_WIDE_INTEGERS,
                SPLIT_OBJECTS,
                TWO_FLOATS_PER_REGISTER,
                VARIADIC_FUNCTIONS_WITHOUT_FLOATS
            })
    record Aapcs() {}

    @Convention(
            name = "arm_aapcs_vfp",
            arguments = WITH_FLOATS,
            results = WITH_FLOATS,
            preserved = PRESERVED,
            traits = {
                EVEN_PAIRS,
                SPLIT_WIDE_INTEGERS,
                SPLIT_OBJECTS,
                TWO_FLOATS_PER_REGISTER,
                VARIADIC_FUNCTIONS_WITHOUT_FLOATS
            })
    record Vfp() {}

    @Convention(
            name = "arm_aapcs",
            arguments = CORE,
            results = CORE,
            preserved = PRESERVED,
            stackAlignment = 8,
            exception = "r0 r1",
            nest = "r12",
            swiftSelf = "r10",
            swiftError = "r8",
            traits = {EVEN_PAIRS, SPLIT_WIDE_INTEGERS, SPLIT_OBJECTS})
    record Basic() {}

    /** The helpers of the run-time ABI take floats in core registers on every platform. */
    @Routines(convention = "arm_aapcs", renamed = """
        __divsi3=__aeabi_idiv __udivsi3=__aeabi_uidiv
        __addsf3=__aeabi_fadd __subsf3=__aeabi_fsub __mulsf3=__aeabi_fmul __divsf3=__aeabi_fdiv
        __adddf3=__aeabi_dadd __subdf3=__aeabi_dsub __muldf3=__aeabi_dmul __divdf3=__aeabi_ddiv
        __extendsfdf2=__aeabi_f2d __truncdfsf2=__aeabi_d2f
        __fixsfsi=__aeabi_f2iz __fixunssfsi=__aeabi_f2uiz __fixsfdi=__aeabi_f2lz __fixunssfdi=__aeabi_f2ulz
        __fixdfsi=__aeabi_d2iz __fixunsdfsi=__aeabi_d2uiz __fixdfdi=__aeabi_d2lz __fixunsdfdi=__aeabi_d2ulz
        __floatsisf=__aeabi_i2f __floatunsisf=__aeabi_ui2f __floatdisf=__aeabi_l2f __floatundisf=__aeabi_ul2f
        __floatsidf=__aeabi_i2d __floatunsidf=__aeabi_ui2d __floatdidf=__aeabi_l2d __floatundidf=__aeabi_ul2d
        """)
    record RunTime() {}
}
