package dev.inlay.internal.ir.built;

import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalAlias;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.Types;
import dev.inlay.internal.ir.source.ConstantExpressions;
import dev.inlay.internal.ir.source.IntrinsicUpgrade;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Copies what lies outside a draft's bodies into a module. Afterwards any thread may ask for types and constants. */
final class ModuleCopier {
    /** In a built module {@code addrspace(1)} always means references, so the collector's passes may insist on roots. */
    private static final Attributes CHECK_ROOTS = Attributes.quoted("inlay-check-roots", "");

    final IrModule module;

    private final Draft draft;
    private final ConstantExpressions expressions;

    /** By the index in the draft. */
    private final GlobalValue[] copies;

    /** Types are copied too, since each holds its layout. */
    private final Map<Type, Type> types = new ConcurrentHashMap<>();

    ModuleCopier(Draft draft, IrModule module) {
        this.draft = draft;
        this.module = module;
        this.expressions = new ConstantExpressions(module);
        this.copies = new GlobalValue[draft.module.globals().size()];
    }

    IrModule copy(List<GlobalValue> globals, int[] positions) {
        module.setSourceFileName(draft.module.sourceFileName());
        module.comdats().putAll(draft.module.comdats());
        String assembly = draft.module.assembly();
        if (!assembly.isEmpty()) {
            module.addAssembly(assembly.substring(0, assembly.length() - 1), CompileError.NO_POSITION);
        }
        for (Map.Entry<String, Object> flag : draft.flags.entrySet()) {
            module.flags().put(flag.getKey(), flag.getValue().toString());
        }
        if (!draft.debug.isEmpty()) {
            module.setDebugInfo(draft.debug.forModule());
        }
        for (int index = 0; index < globals.size(); index++) {
            declare(globals.get(index), positions[index]);
        }
        for (GlobalValue global : globals) {
            define(global, copies[global.index()]);
        }
        return module;
    }

    GlobalValue global(GlobalValue original) {
        return copies[original.index()];
    }

    Type type(Type original) {
        if (original.isPredefined()) {
            return original;
        }
        Type copy = types.get(original);
        if (copy == null) {
            copy = newType(original, module.types());
            types.put(original, copy);
        }
        return copy;
    }

    Signature signature(Signature original) {
        List<Attributes> parameters = new ArrayList<>(original.parameters().size());
        for (Attributes parameter : original.parameters()) {
            Type argument = parameter.type();
            parameters.add(argument == null ? parameter : parameter.withType(type(argument)));
        }
        return new Signature(
                type(original.type()), original.convention(), original.attributes(), original.result(), parameters);
    }

    /** A constant that is used at {@code position}, folded for the target. */
    Constant constant(Constant original, int position) {
        Type type = type(original.type());
        if (original instanceof Constant.GlobalRef reference) {
            return expressions.displaced(
                    Constant.GlobalRef.of(addressed(reference.global(), position)), reference.offset(), position);
        } else if (original instanceof Constant.Aggregate aggregate) {
            return new Constant.Aggregate(type, constants(aggregate.elements(), position));
        } else if (original instanceof Constant.Splat splat) {
            return new Constant.Splat(type, constant(splat.value(), position));
        } else if (original instanceof Constant.Expr expression) {
            return expression(expression, type, position);
        } else if (original instanceof Constant.BlockAddress address) {
            return new Constant.BlockAddress(type, (Function) global(address.function()), address.id());
        } else if (original instanceof Constant.DsoLocalEquivalent local) {
            return new Constant.DsoLocalEquivalent(type, addressed(local.global(), position));
        } else if (original instanceof Constant.InlineAsm assembly) {
            return assembly.at(position);
        } else if (type == original.type()) {
            return original;
        } else if (original instanceof Constant.Int integer) {
            return new Constant.Int(type, integer.value(), integer.wide());
        } else if (original instanceof Constant.Bytes bytes) {
            return new Constant.Bytes(type, bytes.bytes());
        }
        return original instanceof Constant.Undef undef
                ? new Constant.Undef(type, undef.poison())
                : Constant.zero(type);
    }

    private GlobalValue addressed(GlobalValue original, int position) {
        if (original instanceof Function function && function.isIntrinsic()) {
            throw new CompileError(position, "an intrinsic has no address, so " + function + " can only be called");
        }
        return global(original);
    }

    private List<Constant> constants(List<Constant> originals, int position) {
        List<Constant> constants = new ArrayList<>(originals.size());
        for (Constant original : originals) {
            constants.add(constant(original, position));
        }
        return constants;
    }

    private Constant expression(Constant.Expr original, Type type, int position) {
        List<Constant> operands = constants(original.operands(), position);
        if (original.opcode() == Opcode.GETELEMENTPTR) {
            return expressions.address(type(Objects.requireNonNull(original.elementType())), operands, type, position);
        }
        return original.opcode().isCast()
                ? expressions.cast(original.opcode(), operands.get(0), type, position)
                : expressions.binary(original.opcode(), operands.get(0), operands.get(1), position);
    }

    private Type newType(Type original, Types maker) {
        List<Type> members = new ArrayList<>();
        for (int index = 0; index < original.fieldCount(); index++) {
            members.add(type(original.field(index)));
        }
        return switch (original.kind()) {
            case INTEGER -> maker.integer(original.bits());
            case POINTER -> maker.pointer(original.addressSpace());
            case VECTOR -> maker.vector(members.get(0), original.lanes());
            case ARRAY -> maker.array(members.get(0), original.length());
            case STRUCT -> maker.struct(members, original.isPacked());
            default -> maker.function(members.get(0), members.subList(1, members.size()), original.isVariadic());
        };
    }

    private void declare(GlobalValue original, int position) {
        GlobalValue copy = original instanceof Function
                ? new Function(original.name(), position)
                : original instanceof GlobalAlias alias
                        ? new GlobalAlias(original.name(), position, alias.isIfunc())
                        : new GlobalVariable(original.name(), position);
        copy.setType(type(original.type()));
        copy.setValueType(type(original.valueType()));
        copy.takeSymbolProperties(original);
        copies[original.index()] = copy;
        module.add(copy);
    }

    private void define(GlobalValue original, GlobalValue copy) {
        for (String kind : draft.metadataKinds) {
            List<Constant> items = original.metadata(kind);
            if (items != null) {
                copy.attach(kind, constants(items, copy.position()));
            }
        }
        if (original instanceof Function function) {
            define(function, (Function) copy);
        } else if (original instanceof GlobalAlias alias) {
            ((GlobalAlias) copy).setTarget((Constant.GlobalRef) constant(alias.target(), copy.position()));
        } else if (original instanceof GlobalVariable variable && copy instanceof GlobalVariable defined) {
            defined.setConstant(variable.isConstant());
            DebugNode description = draft.debug.variables.get(variable);
            if (description != null) {
                defined.addDebugId(draft.debug.number(description));
            }
            if (variable.initializer() != null) {
                defined.setInitializer(constant(variable.initializer(), copy.position()));
            }
        }
    }

    private void define(Function original, Function copy) {
        Signature signature =
                IntrinsicUpgrade.ofDeclaration(copy.intrinsic(), signature(original.signature()), module.types());
        copy.setSignature(original.hasBody() ? signature.withAttributes(CHECK_ROOTS) : signature);
        copy.setHasBody(original.hasBody());
        copy.setDebugId(original.debugId());
        copy.addressedBlocks().addAll(original.addressedBlocks());
        if (original.gc() != null) {
            copy.setGc(original.gc());
        }
        if (original.personality() != null) {
            copy.setPersonality(constant(original.personality(), copy.position()));
        }
        if (original.prefix() != null) {
            copy.setPrefix(constant(original.prefix(), copy.position()));
        }
        if (original.prologue() != null) {
            copy.setPrologue(constant(original.prologue(), copy.position()));
        }
    }
}
