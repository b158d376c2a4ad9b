package dev.inlay.internal.ir.bitcode;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.source.AccessTags;
import dev.inlay.internal.ir.source.BodyReader;
import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads the function bodies of one module, one after another, into the same {@link Body}. For one thread. */
final class FunctionDecoder implements BodyReader {
    private static final int BLOCK_COUNT = 1;
    private static final int SAME_LOCATION = 33;
    private static final int LOCATION = 35;
    private static final int BUNDLE = 55;
    private static final int BLOCK_ADDRESS_USERS = 60;

    private static final byte[] NO_TEXT = {};

    /** The instructions in the order of their records; {@link Body#NONE} for each that is dropped. */
    final IntList instructions = new IntList();

    final Body body;

    private final ModuleTables tables;
    private final Map<Function, Bitstream.Block> blocks;
    private final Bitstream stream;
    private final Bitstream inner;
    private final BitRecord record;
    private final FunctionValues values;
    private final InstructionDecoder decoder;
    private final AccessTags accessTags;

    /** The id of each location, so that equal ones have one, as in text. */
    private final Map<List<Long>, Integer> locations = new HashMap<>();

    private int location;
    private int current;

    FunctionDecoder(ModuleTables tables, Bitstream file, Map<Function, Bitstream.Block> blocks) {
        this.tables = tables;
        this.blocks = blocks;
        this.stream = file.fork();
        this.inner = file.fork();
        this.record = stream.record;
        this.values = new FunctionValues(tables, record);
        this.body = values.body;
        this.decoder = new InstructionDecoder(tables, values);
        this.accessTags = new AccessTags(tables.metadata);
    }

    @Override
    public Body read(Function function) {
        Bitstream.Block block = Objects.requireNonNull(blocks.get(function));
        int firstId = tables.metadata.firstIdOf(block);
        body.reset(function, NO_TEXT);
        values.reset(firstId);
        decoder.calls.forgetBundles();
        instructions.clear();
        locations.clear();
        location = DebugInfo.NONE;
        current = Body.ENTRY;
        List<Bitstream.Block> attachments = new ArrayList<>();
        stream.open(block);
        for (Bitstream.Entry entry = stream.next(); entry != Bitstream.Entry.END; entry = stream.next()) {
            if (entry == Bitstream.Entry.RECORD) {
                take();
            } else if (stream.inner().id() == ModuleOutline.ATTACHMENTS) {
                attachments.add(stream.inner());
            } else if (instructions.isEmpty() && stream.inner().id() == ModuleOutline.CONSTANTS) {
                values.constants.read(inner.open(stream.inner()));
            } else if (instructions.isEmpty() && stream.inner().id() == ModuleOutline.METADATA) {
                values.metadata.read(inner.open(stream.inner()));
            }
        }
        if (current == Body.ENTRY || current != body.blockCount() || values.awaitsAny()) {
            throw record.damaged(function + " lacks a block or a value");
        }
        if (values.metadata.size() > 0) {
            tables.metadata.publish(firstId, values.metadata);
        }
        for (Bitstream.Block each : attachments) {
            for (inner.open(each); inner.nextRecord(); ) {
                attach(inner.record);
            }
        }
        if (values.debug != null) {
            values.debug.records.finish(values.debug);
        }
        markAddressedBlocks();
        return body;
    }

    private void take() {
        switch (record.code) {
            case BLOCK_COUNT -> {
                // Each block ends in a record.
                for (int count = record.below(record.get(0), stream.remainingBits() / 2 - body.blockCount(), "block");
                        count > 0;
                        count--) {
                    body.newBlock();
                }
            }
            case LOCATION, SAME_LOCATION -> locate();
            case BUNDLE -> decoder.calls.bundle();
            case BLOCK_ADDRESS_USERS -> {}
            default -> {
                if (record.code < DebugRecordDecoder.FIRST || record.code > DebugRecordDecoder.LAST) {
                    append(record.below(current, body.blockCount(), "block"), decoder.decode());
                } else if (values.debug != null && !instructions.isEmpty()) {
                    values.debug.record(instructions.last());
                }
            }
        }
    }

    private void append(int block, int instruction) {
        instructions.add(instruction);
        if (instruction != Body.NONE) {
            body.append(block, instruction);
            if (values.debug != null) {
                values.debug.records.anchor(instruction);
            }
            current += body.opcode(instruction).isTerminator() ? 1 : 0;
        }
    }

    /** A location follows its instruction: a line, a column, and the numbers of a scope and a call, each plus one. */
    private void locate() {
        if (record.code == LOCATION) {
            List<Long> fields = List.of(0L, record.get(0), record.get(1), record.get(2) - 1, record.get(3));
            Integer known = locations.get(fields);
            location = known != null ? known : values.metadata.add(BitRecord.of(MetadataScope.LOCATION, fields));
            locations.put(fields, location);
        }
        if (!instructions.isEmpty() && instructions.last() != Body.NONE) {
            body.setOrigin(instructions.last(), body.position(instructions.last()), location);
        } else if (values.debug != null) {
            values.debug.locate(location);
        }
    }

    /** A record holds pairs of a kind and a node. If it is about an instruction, the number of that comes first. */
    private void attach(BitRecord pairs) {
        if (pairs.size() % 2 == 0) {
            tables.metadata.attach(body.function(), pairs, values.metadata);
            return;
        }
        int instruction = instructions.get(pairs.below(pairs.next(), instructions.size(), "instruction"));
        while (instruction != Body.NONE && pairs.remaining() > 0) {
            String kind = tables.metadata.kind(pairs.next());
            long node = pairs.next();
            Opcode opcode = body.opcode(instruction);
            if (kind.equals("prof")) {
                body.setBranchWeights(instruction, values.metadata.nodeAt(node).branchWeights());
            } else if (values.debug != null && kind.equals("DIAssignID")) {
                values.debug.records.link(instruction, values.metadata.idOf(node));
            } else if (kind.equals("invariant.load") || kind.equals("unpredictable")) {
                body.setFlags(
                        instruction,
                        body.flags(instruction)
                                | (kind.equals("unpredictable") ? Flags.UNPREDICTABLE : Flags.INVARIANT));
            } else if (tables.keepsOptimizerFacts
                    && kind.equals("tbaa")
                    && (opcode == Opcode.LOAD || opcode == Opcode.STORE)) {
                body.setAccessTag(instruction, accessTags.tag(values.metadata.idOf(node)));
            }
        }
    }

    private void markAddressedBlocks() {
        for (Map.Entry<Long, Integer> addressed :
                tables.addressedBlocks(body.function()).entrySet()) {
            int block = record.below(addressed.getKey(), body.blockCount(), "block");
            if (block == Body.ENTRY) {
                throw record.error("the entry block has no address");
            }
            body.setAddressId(block, addressed.getValue());
        }
    }
}
