package dev.inlay.internal.ir.bitcode;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the numbers in a module's records stand for. One thread fills it; bodies only look things up. */
final class ModuleTables {
    final IrModule module;
    final boolean keepsOptimizerFacts;
    final TypeTable types;
    final AttributeTable attributes;
    final ConstantTable constants;
    final MetadataRecords metadata;
    final List<String> bundleTags = new ArrayList<>();

    /** The globals in the order of their records, which is that of their value numbers. */
    private final List<GlobalValue> globals = new ArrayList<>();

    /** For each function whose blocks' addresses are taken, the {@link Body#addressId} of each such block. */
    private final Map<Function, Map<Long, Integer>> addressed = new HashMap<>();

    ModuleTables(ModuleOutline outline, IrModule module, boolean keepsOptimizerFacts) {
        this.module = module;
        this.keepsOptimizerFacts = keepsOptimizerFacts;
        types = new TypeTable(outline.recordsIn(ModuleOutline.TYPES), module.types());
        attributes = new AttributeTable(outline, types, module.layout(), keepsOptimizerFacts);
        for (BitRecord tag : outline.recordsIn(ModuleOutline.BUNDLE_TAGS)) {
            bundleTags.add(tag.text());
        }
        constants = new ConstantTable(this, null, 0);
        metadata = new MetadataRecords(outline, constants);
    }

    void addGlobal(GlobalValue global) {
        globals.add(global);
        constants.addGlobal(global);
    }

    GlobalValue global(long number, BitRecord user) {
        return user.choose(number, globals, "global");
    }

    /** A type that can be stored in memory. */
    Type sized(long number, BitRecord user) {
        Type type = types.get(number, user);
        TypeRules.requireSized(type, module.layout(), user.position);
        return type;
    }

    /** Notes the blocks whose addresses an open block of constants takes. A body must know them before it is read. */
    void findAddressedBlocks(Bitstream block) {
        while (block.nextRecord()) {
            if (block.record.code == ConstantDecoder.BLOCK_ADDRESS) {
                Function function = ownerOf(block.record);
                Map<Long, Integer> ids = addressed.getOrDefault(function, new LinkedHashMap<>());
                addressed.put(function, ids);
                if (ids.putIfAbsent(block.record.get(2), ids.size()) == null) {
                    function.addressedBlocks().add(Long.toUnsignedString(block.record.get(2)));
                }
            }
        }
    }

    Map<Long, Integer> addressedBlocks(Function function) {
        return addressed.getOrDefault(function, Map.of());
    }

    Constant blockAddress(BitRecord record) {
        Function function = ownerOf(record);
        Integer id = addressedBlocks(function).get(record.get(2));
        if (id == null) {
            throw record.damaged("the address of a block is out of place");
        }
        return new Constant.BlockAddress(function.type(), function, id);
    }

    private Function ownerOf(BitRecord blockAddress) {
        if (global(blockAddress.get(1), blockAddress) instanceof Function function && function.hasBody()) {
            return function;
        }
        throw blockAddress.error("the address of a block needs a function that this module defines");
    }
}
