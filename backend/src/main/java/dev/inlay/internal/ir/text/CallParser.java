package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Bundle;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import dev.inlay.internal.ir.source.IntrinsicUpgrade;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads {@code call}, {@code invoke} and {@code callbr}, after their keywords. */
final class CallParser {
    private static final int STATEPOINT_CALLEE = 2;

    private final Lexer lexer;
    private final Operands operands;
    private final ModuleScope symbols;
    private final Body body;
    private final AttributeParser attributes;
    private final List<Type> argumentTypes = new ArrayList<>();
    private final List<Attributes> argumentAttributes = new ArrayList<>();
    private @Nullable MetadataParser metadata;

    // The call being read.
    private @Nullable Function callee;
    private @Nullable String undeclaredIntrinsic;
    private @Nullable Intrinsic intrinsic;

    CallParser(Operands operands, ModuleScope symbols) {
        this.lexer = operands.lexer;
        this.operands = operands;
        this.symbols = symbols;
        this.body = operands.body;
        this.attributes = new AttributeParser(lexer, symbols, operands.types);
    }

    /** The new instruction, or {@link Body#NONE} for the call of a debug intrinsic. */
    int read(Opcode opcode, int tailFlags) {
        int flags = tailFlags | lexer.flags(Flags.FAST);
        CallingConvention convention = attributes.convention();
        Attributes result = attributes.list();
        Type pointer = symbols.module.types().pointer(lexer.addressSpace());
        int typePosition = lexer.position;
        Type written = operands.types.any();
        TypeRules.requireResult(written.isFunction() ? written.returnType() : written, typePosition);
        callee(pointer);
        lexer.require('(', "'(' and the arguments");
        if (intrinsic == Intrinsic.DBG && opcode == Opcode.CALL) {
            String name = callee != null ? callee.name() : String.valueOf(undeclaredIntrinsic);
            operands.debugRecord(name.substring(name.lastIndexOf('.') + 1), true);
            attributes.list();
            return Body.NONE;
        }
        arguments(flags);
        Signature signature = signature(functionType(written), convention, result);
        List<Bundle> bundles = lexer.token == '[' ? bundles() : List.of();
        destinations(opcode);
        int call = operands.create(opcode, signature.type().returnType(), flags);
        body.setCall(call, signature, bundles);
        return call;
    }

    private void callee(Type pointer) {
        callee = null;
        undeclaredIntrinsic = null;
        intrinsic = null;
        if (lexer.is("asm")) {
            operands.values.add(body.valueOf(inlineAssembly()));
            return;
        }
        GlobalValue global = lexer.token == Scanner.GLOBAL ? symbols.findGlobal(lexer) : null;
        if (global instanceof Function function) {
            callee = function;
            intrinsic = function.intrinsic();
            operands.values.add(body.valueOf(Constant.GlobalRef.of(function)));
            lexer.next();
        } else if (global == null
                && lexer.token == Scanner.GLOBAL
                && lexer.name().startsWith("llvm.")) {
            undeclaredIntrinsic = lexer.name();
            intrinsic = Intrinsic.named(undeclaredIntrinsic);
            operands.values.add(Body.NONE);
            lexer.next();
        } else {
            operands.value(pointer);
        }
    }

    private Constant inlineAssembly() {
        lexer.next();
        boolean sideEffects = lexer.accept("sideeffect");
        boolean alignStack = lexer.accept("alignstack");
        boolean intel = lexer.accept("inteldialect");
        boolean unwind = lexer.accept("unwind");
        int position = lexer.position;
        String text = lexer.string();
        lexer.expect(',');
        int constraintsPosition = lexer.position;
        return new Constant.InlineAsm(
                Type.PTR, text, lexer.string(), sideEffects, alignStack, intel, unwind, position, constraintsPosition);
    }

    private void arguments(int flags) {
        lexer.next();
        argumentTypes.clear();
        argumentAttributes.clear();
        while (lexer.hasItem(argumentTypes.isEmpty(), ')')) {
            if ((flags & Flags.MUSTTAIL) != 0 && lexer.accept("...")) {
                lexer.expect(')');
                return;
            }
            Type type = operands.types.value();
            Type pointee = operands.types.pointee();
            Attributes own = type == Type.METADATA ? Attributes.NONE : attributes.list();
            if (intrinsic == Intrinsic.GC_STATEPOINT && argumentTypes.size() == STATEPOINT_CALLEE && pointee != null) {
                own = own.with(Attribute.ELEMENTTYPE, pointee);
            }
            argumentTypes.add(type);
            argumentAttributes.add(own);
            operands.values.add(type == Type.METADATA ? metadataArgument() : operands.read(type));
        }
    }

    private int metadataArgument() {
        String text = "";
        int position = lexer.position;
        if (lexer.token == '!' && lexer.isFollowedBy('"')) {
            lexer.next();
            text = lexer.string();
        } else if (lexer.token == '!' || lexer.token == Scanner.METADATA) {
            MetadataParser.skipNode(lexer, symbols.outline);
            if (intrinsic != Intrinsic.NOALIAS_SCOPE_DECL
                    && metadata().at(position).item(0) instanceof String first) {
                text = first;
            }
        } else {
            operands.read(operands.types.value());
        }
        return body.valueOf(new Constant.Metadata(Type.METADATA, text));
    }

    private MetadataParser metadata() {
        if (metadata == null) {
            metadata = new MetadataParser(lexer.text, symbols.outline);
        }
        return metadata;
    }

    /** The call's function type, which is spelled out only if it cannot be told from the arguments. */
    private Type functionType(Type written) {
        if (written.isFunction()) {
            if (!acceptsArguments(written)) {
                Type passed = symbols.module.types().function(written.returnType(), argumentTypes, false);
                throw new CompileError(
                        operands.position(), "the arguments fit " + passed + ", but the call's type is " + written);
            }
            return written;
        }
        Type declared = callee == null ? Type.VOID : callee.valueType();
        boolean same = declared.isFunction()
                && !declared.isVariadic()
                && declared.returnType() == written
                && acceptsArguments(declared);
        return same ? declared : symbols.module.types().function(written, argumentTypes, false);
    }

    private boolean acceptsArguments(Type function) {
        int count = function.parameterCount();
        if (function.isVariadic() ? argumentTypes.size() < count : argumentTypes.size() != count) {
            return false;
        }
        for (int index = 0; index < count; index++) {
            if (argumentTypes.get(index) != function.parameter(index)) {
                return false;
            }
        }
        return true;
    }

    private Signature signature(Type type, CallingConvention convention, Attributes result) {
        Attributes own = attributes.list();
        Signature declared = callee != null && callee.valueType() == type ? callee.signature() : null;
        if (declared != null) {
            return declared.calledWith(convention, own, result, argumentAttributes);
        }
        Signature written = new Signature(type, convention, own, result, new ArrayList<>(argumentAttributes));
        Signature signature = IntrinsicUpgrade.ofCall(intrinsic, written, operands.values, body);
        if (undeclaredIntrinsic != null) {
            operands.values.set(
                    0,
                    body.valueOf(
                            Constant.GlobalRef.of(symbols.module.intrinsic(undeclaredIntrinsic, signature.type()))));
        }
        return signature;
    }

    private List<Bundle> bundles() {
        lexer.next();
        List<Bundle> bundles = new ArrayList<>();
        while (lexer.hasItem(bundles.isEmpty(), ']')) {
            String tag = lexer.string();
            int first = operands.values.size();
            lexer.expect('(');
            while (lexer.hasItem(operands.values.size() == first, ')')) {
                Type type = operands.types.value();
                operands.values.add(type == Type.METADATA ? metadataArgument() : operands.read(type));
            }
            bundles.add(new Bundle(tag, first, operands.values.size() - first));
        }
        return bundles;
    }

    private void destinations(Opcode opcode) {
        if (opcode == Opcode.CALL) {
            return;
        }
        lexer.expect("to");
        operands.label();
        if (opcode == Opcode.INVOKE) {
            lexer.expect("unwind");
            operands.label();
        } else {
            operands.labels();
        }
    }
}
