package dev.inlay.internal.ir.verify;

import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalAlias;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.GlobalValue.Linkage;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.CompileError;

/** Checks variables, aliases and the headers of functions. */
final class GlobalRules {
    private GlobalRules() {}

    static void check(IrModule module) {
        for (GlobalValue global : module.globals()) {
            require(module.global(global.name()) == global, global, " shares its symbol with another global");
            if (global instanceof Function function) {
                function(function);
            } else if (global instanceof GlobalVariable variable) {
                variable(variable);
            } else {
                alias((GlobalAlias) global);
            }
            require(
                    !global.linkage().isLocal() || global.visibility() == GlobalValue.Visibility.DEFAULT,
                    global,
                    " is local, so it cannot have a visibility");
        }
    }

    private static void function(Function function) {
        Linkage linkage = function.linkage();
        Type type = function.valueType();
        if (!function.hasBody()) {
            require(
                    linkage == Linkage.EXTERNAL || linkage == Linkage.EXTERN_WEAK,
                    function,
                    " has no body, so its linkage must be external or extern_weak");
            return;
        }
        require(!function.isIntrinsic(), function, " cannot be defined: names that start with 'llvm.' are reserved");
        require(
                linkage != Linkage.COMMON && linkage != Linkage.APPENDING && linkage != Linkage.EXTERN_WEAK,
                function,
                " has a linkage that a function's definition cannot have");
        require(
                type.returnType().isVoid() || type.returnType().isSized(),
                function,
                " cannot return a value without a size");
        Faults.requireLight(type.returnType(), function.position());
        for (int index = 0; index < type.parameterCount(); index++) {
            require(type.parameter(index).isSized(), function, " cannot take a value without a size");
            Faults.requireLight(type.parameter(index), function.position());
        }
        CallRules.checkAttributes(function.signature(), function.position());
    }

    private static void variable(GlobalVariable variable) {
        Constant initializer = variable.initializer();
        if (initializer == null) {
            return;
        }
        if (variable.linkage() == Linkage.COMMON) {
            require(
                    initializer.isZero() && !variable.isConstant() && variable.comdat() == null,
                    variable,
                    " is common, so it must be a zeroed variable outside any comdat");
        }
        Type type = variable.valueType();
        require(
                variable.linkage() != Linkage.APPENDING || type.isArray(),
                variable,
                " is appending, so it must be an array");
        if (variable.name().equals("llvm.global_ctors") || variable.name().equals("llvm.global_dtors")) {
            Type entry = type.isArray() ? type.element() : Type.VOID;
            require(
                    entry.isStruct()
                            && entry.fieldCount() == 3
                            && entry.field(0) == Type.I32
                            && entry.field(1).isPointer()
                            && entry.field(2).isPointer(),
                    variable,
                    " must be an array of { i32, ptr, ptr }");
        } else if (variable.name().equals("llvm.used") || variable.name().equals("llvm.compiler.used")) {
            require(type.isArray() && type.element().isPointer(), variable, " must be an array of pointers");
        }
    }

    private static void alias(GlobalAlias alias) {
        Linkage linkage = alias.linkage();
        require(
                linkage != Linkage.COMMON && linkage != Linkage.APPENDING && linkage != Linkage.EXTERN_WEAK,
                alias,
                " has a linkage that an alias cannot have");
        GlobalValue end = alias;
        for (int steps = 0; end instanceof GlobalAlias link; steps++) {
            require(
                    steps < Limits.NESTING,
                    alias,
                    " leads through a cycle of aliases, or through more than " + Limits.NESTING);
            end = link.target().global();
        }
        require(
                !end.isDeclaration() || alias.isDeclaration(),
                alias,
                " must refer to something that this module defines");
        require(!alias.isIfunc() || !(end instanceof GlobalVariable), alias, " needs a function as its resolver");
    }

    private static void require(boolean holds, GlobalValue global, String complaint) {
        if (!holds) {
            throw new CompileError(global.position(), global + complaint);
        }
    }
}
