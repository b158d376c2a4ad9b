package dev.inlay.internal.ir.source;

import dev.inlay.internal.ir.DebugExpression;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The numbers that keywords in debug metadata stand for, and that bitcode has in their place. */
public final class DebugKeywords {
    private static final Map<String, Long> NUMBERS = numbers();

    private DebugKeywords() {}

    /** Null for a keyword that has no bearing on the output, or that Inlay does not understand. */
    public static @Nullable Long numberOf(String keyword) {
        return NUMBERS.get(keyword);
    }

    private static Map<String, Long> numbers() {
        Map<String, Long> numbers = new HashMap<>();
        add(numbers, "DW_TAG_", """
                array_type=1 class_type=2 enumeration_type=4 imported_declaration=8 member=d pointer_type=f
                reference_type=10 string_type=12 structure_type=13 subroutine_type=15 typedef=16 union_type=17
                variant=19 inheritance=1c ptr_to_member_type=1f set_type=20 base_type=24 const_type=26 file_type=29
                friend=2a namelist=2b packed_type=2d template_type_parameter=2f template_value_parameter=30
                variant_part=33 variable=34 volatile_type=35 restrict_type=37 interface_type=38 imported_module=3a
                unspecified_type=3b imported_unit=3d shared_type=40 rvalue_reference_type=42 template_alias=43
                atomic_type=47 immutable_type=4b GNU_template_template_param=4106 GNU_template_parameter_pack=4107
                """);
        add(numbers, "DW_ATE_", """
                address=1 boolean=2 complex_float=3 float=4 signed=5 signed_char=6 unsigned=7 unsigned_char=8
                imaginary_float=9 packed_decimal=a numeric_string=b edited=c signed_fixed=d unsigned_fixed=e
                decimal_float=f UTF=10 UCS=11 ASCII=12
                """);
        add(numbers, "DW_LANG_", """
                C89=1 C=2 Ada83=3 C_plus_plus=4 Cobol74=5 Cobol85=6 Fortran77=7 Fortran90=8 Pascal83=9 Modula2=a
                Java=b C99=c Ada95=d Fortran95=e PLI=f ObjC=10 ObjC_plus_plus=11 UPC=12 D=13 Python=14 OpenCL=15
                Go=16 Modula3=17 Haskell=18 C_plus_plus_03=19 C_plus_plus_11=1a OCaml=1b Rust=1c C11=1d Swift=1e
                Julia=1f Dylan=20 C_plus_plus_14=21 Fortran03=22 Fortran08=23 RenderScript=24 BLISS=25 Kotlin=26
                Zig=27 Crystal=28 C_plus_plus_17=2a C_plus_plus_20=2b C17=2c Fortran18=2d Ada2005=2e Ada2012=2f
                HIP=30 Assembly=31 C_sharp=32 Mojo=33 GLSL=34 GLSL_ES=35 HLSL=36 OpenCL_CPP=37 CPP_for_OpenCL=38
                SYCL=39 Metal=3d Ruby=40 Move=41 Hylo=42 Mips_Assembler=8001 GOOGLE_RenderScript=8e57
                BORLAND_Delphi=b000
                """);
        add(numbers, "DW_OP_", """
                deref=6 constu=10 consts=11 dup=12 drop=13 over=14 swap=16 and=1a div=1b minus=1c mul=1e neg=1f
                not=20 or=21 plus=22 plus_uconst=23 shl=24 shr=25 shra=26 xor=27 eq=29 ne=2e deref_size=94
                push_object_address=97 stack_value=9f LLVM_fragment=1000 LLVM_convert=1001 LLVM_arg=1005
                LLVM_extract_bits_sext=1006 LLVM_extract_bits_zext=1007
                """);
        add(numbers, "DIFlag", """
                Private=1 Protected=2 Public=3 FwdDecl=4 Virtual=20 Artificial=40 Explicit=80 Prototyped=100
                ObjectPointer=400 Vector=800 StaticMember=1000 LValueReference=2000 RValueReference=4000
                ExportSymbols=8000 BitField=80000 NoReturn=100000 TypePassByValue=400000 TypePassByReference=800000
                EnumClass=1000000
                """);
        add(numbers, "DISPFlag", """
                Virtual=1 PureVirtual=2 LocalToUnit=4 Definition=8 MainSubprogram=100 Deleted=200
                """);
        for (int literal = 0; literal < Integer.SIZE; literal++) {
            numbers.put("DW_OP_lit".concat(Integer.toString(literal)), (long) DebugExpression.LITERAL_0 + literal);
        }
        return numbers;
    }

    private static void add(Map<String, Long> numbers, String prefix, String table) {
        for (String entry : table.replace('\n', ' ').trim().split(" ", -1)) {
            int equals = entry.indexOf('=');
            numbers.put(prefix.concat(entry.substring(0, equals)), Long.parseLong(entry.substring(equals + 1), 16));
        }
    }
}
