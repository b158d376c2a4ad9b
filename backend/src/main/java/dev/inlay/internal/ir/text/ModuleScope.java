package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the names of a module stand for. Filled by the module reader; bodies only look things up. */
final class ModuleScope {
    final IrModule module;
    final Outline outline;
    final boolean keepsOptimizerFacts;

    private final NameTable globalNames = new NameTable();
    private final NameTable typeNames = new NameTable();
    private final List<@Nullable Type> types = new ArrayList<>();
    private final LongIntMap groupIndices = new LongIntMap();
    private final List<Attributes> groups = new ArrayList<>();

    /** For each function whose blocks' addresses are taken, those blocks by {@link Body#addressId}. */
    private final Map<Function, AddressedBlocks> addressed = new HashMap<>();

    /** Block names, and where each is first mentioned. */
    record AddressedBlocks(NameTable names, IntList positions) {}

    ModuleScope(IrModule module, Outline outline, boolean keepsOptimizerFacts) {
        this.keepsOptimizerFacts = keepsOptimizerFacts;
        this.module = module;
        this.outline = outline;
    }

    /** Adds a global under the lexer's current name. */
    void addGlobal(Lexer name, GlobalValue global) {
        int entry = globalNames.enter(name);
        if (entry < module.globals().size()) {
            throw redefinition(global, module.globals().get(entry));
        }
        module.add(global);
    }

    static CompileError redefinition(GlobalValue again, GlobalValue first) {
        return new CompileError(
                again.position(), again + " is defined twice", first.position(), "the first definition is here");
    }

    @Nullable
    GlobalValue findGlobal(Lexer name) {
        int entry = globalNames.find(name);
        return entry == NameTable.ABSENT ? null : module.globals().get(entry);
    }

    GlobalValue global(Lexer name) {
        name.require(Scanner.GLOBAL, "a global name");
        GlobalValue global = findGlobal(name);
        if (global == null) {
            throw name.error("use of undefined global " + name.describe());
        }
        return global;
    }

    /** Reserves the lexer's current name for a type. */
    int addType(Lexer name) {
        int entry = typeNames.enter(name);
        if (entry < types.size()) {
            throw name.error("type " + name.describe() + " is defined twice");
        }
        types.add(null);
        return entry;
    }

    void setType(int entry, Type type) {
        types.set(entry, type);
    }

    Type type(Lexer name) {
        int entry = typeNames.find(name);
        Type type = entry == NameTable.ABSENT ? null : types.get(entry);
        if (type == null) {
            throw name.error("use of undefined type " + name.describe());
        }
        return type;
    }

    void addGroup(int number, Attributes attributes) {
        groups.add(group(number).merge(attributes));
        groupIndices.put(number, groups.size() - 1);
    }

    /** An attribute group. As in LLVM, one that is never defined is empty. */
    Attributes group(int number) {
        int index = groupIndices.get(number, -1);
        return index < 0 ? Attributes.NONE : groups.get(index);
    }

    /** Notes that the block with the lexer's current name has its address taken. */
    void addAddressedBlock(Function function, Lexer name) {
        AddressedBlocks blocks = addressed.get(function);
        if (blocks == null) {
            blocks = new AddressedBlocks(new NameTable(), new IntList());
            addressed.put(function, blocks);
        }
        if (blocks.names.enter(name) == blocks.positions.size()) {
            blocks.positions.add(name.position);
            function.addressedBlocks().add(name.name());
        }
    }

    @Nullable
    AddressedBlocks addressedBlocks(Function function) {
        return addressed.isEmpty() ? null : addressed.get(function);
    }
}
