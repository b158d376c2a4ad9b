package dev.inlay.internal.ir.bitcode;

import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.MetadataNode;
import dev.inlay.internal.ir.requests.ModuleRequests;
import dev.inlay.internal.ir.source.MetadataTable;
import dev.inlay.internal.ir.source.ModuleMetadata;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** All of a module's metadata by id: its own, and that of each function that has been read. */
final class MetadataRecords implements MetadataTable {
    final MetadataScope global;

    private final Map<Long, String> kinds = new HashMap<>();

    /** The functions' scopes, by their first ids. */
    private final NavigableMap<Integer, MetadataScope> locals = new TreeMap<>();

    MetadataRecords(ModuleOutline outline, ConstantTable constants) {
        global = new MetadataScope(null, constants, 0);
        for (Bitstream.Block block : outline.blocks(ModuleOutline.METADATA)) {
            global.read(outline.stream.open(block));
        }
        for (BitRecord kind : outline.recordsIn(ModuleOutline.METADATA_KINDS)) {
            kinds.put(kind.get(0), kind.text(1, kind.size() - 1L));
        }
    }

    /** The first id of a function. No node is shorter than the four bits of a position, so the ranges do not overlap. */
    int firstIdOf(Bitstream.Block function) {
        return global.size() + Bitstream.positionOf(function.start());
    }

    /** Makes a function's nodes known to all threads. The scope must not change afterwards. */
    synchronized void publish(int firstId, MetadataScope scope) {
        locals.put(firstId, scope);
    }

    @Override
    public MetadataNode numbered(int id) {
        return (id < global.size() ? global : scopeOf(id)).node(id);
    }

    private synchronized MetadataScope scopeOf(int id) {
        Map.Entry<Integer, MetadataScope> local = locals.floorEntry(id);
        return local == null ? global : local.getValue();
    }

    /** The name of a kind of attachment, such as {@code dbg}. */
    String kind(long number) {
        return kinds.getOrDefault(number, "");
    }

    /** Gives a module its flags, its debug information and what is attached to its declarations and variables. */
    void applyTo(ModuleTables tables) {
        for (String name : ModuleMetadata.NAMES) {
            BitRecord list = global.named.get(name);
            for (int index = 0; list != null && index < list.size(); index++) {
                ModuleMetadata.add(tables.module, name, global.nodeAt(list.get(index)), this);
            }
        }
        for (BitRecord record : global.attachments) {
            attach(tables.global(record.next(), record), record, global);
        }
    }

    /** Takes the rest of a record, which is pairs of a kind and a node's number. */
    void attach(GlobalValue owner, BitRecord record, MetadataScope scope) {
        while (record.remaining() > 0) {
            String kind = kind(record.next());
            long number = record.next();
            ModuleRequests.METADATA.check(kind, "", record.position);
            if (kind.equals("dbg") && owner instanceof Function function && function.hasBody()) {
                function.setDebugId(scope.idOf(number));
            } else if (kind.equals("dbg") && owner instanceof GlobalVariable variable) {
                variable.addDebugId(scope.idOf(number));
            } else if (ModuleMetadata.KEPT_ON_GLOBALS.contains(kind)) {
                owner.attach(kind, scope.constantsIn(number));
            }
        }
    }
}
