package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.source.AccessTags;
import dev.inlay.internal.ir.source.BodyReader;
import dev.inlay.internal.ir.text.GlobalParser.BodyText;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the function bodies of one module, one after another, into the same {@link Body}. For one thread. */
final class BodyParser implements BodyReader {
    private final Lexer lexer;
    private final ModuleScope symbols;
    private final @Nullable BodyText[] texts;
    private final Body body;
    private final Locals locals;
    private final Operands operands;
    private final InstructionParser instructions;
    private final Map<Integer, int[]> knownWeights = new HashMap<>();
    private @Nullable MetadataParser metadata;
    private @Nullable AccessTags accessTags;

    BodyParser(byte[] text, ModuleScope symbols, @Nullable BodyText[] texts) {
        this.lexer = new Lexer(text);
        this.symbols = symbols;
        this.texts = texts;
        this.body = new Body(symbols.module);
        this.locals = new Locals(lexer, body);
        this.operands = new Operands(lexer, symbols, body, locals);
        this.instructions = new InstructionParser(operands, symbols);
    }

    @Override
    public Body read(Function function) {
        BodyText text = Objects.requireNonNull(texts[function.index()]);
        body.reset(function, lexer.text);
        locals.reset();
        if (operands.debug != null) {
            operands.debug.records.clear();
        }
        parameters(text.parameterNames());
        lexer.restart(text.start() + 1);
        do {
            block();
            skipUseListOrders();
        } while (lexer.token != '}');
        if (lexer.cursor != text.end()) {
            throw lexer.error("the braces of " + function + " do not match");
        }
        locals.finish();
        if (operands.debug != null) {
            operands.debug.records.finish(operands.debug);
        }
        markAddressedBlocks(function);
        return body;
    }

    private void parameters(int[] names) {
        for (int parameter = 0; parameter < body.parameterCount(); parameter++) {
            int position = names[parameter];
            if (position < 0) {
                locals.defineParameter(locals.unnamedEntry(body.function().position()), parameter, position);
            } else {
                lexer.restart(position);
                locals.defineParameter(locals.definedEntry(), parameter, position);
                body.setNamePosition(parameter, position + 1);
            }
        }
    }

    private void block() {
        if (lexer.token == Scanner.END || lexer.is("define") || lexer.is("declare")) {
            throw lexer.expected("'}' to end " + body.function());
        }
        int block = body.newBlock();
        int position = lexer.position;
        if (lexer.token == Scanner.LABEL) {
            locals.defineBlock(locals.definedEntry(), block, position);
            body.setLabelPosition(block, position);
            lexer.next();
        } else {
            locals.defineBlock(locals.unnamedEntry(position), block, position);
        }
        int last;
        do {
            last = instruction(block);
        } while (last == Body.NONE || !body.opcode(last).isTerminator());
    }

    private int instruction(int block) {
        if (lexer.token == Scanner.HASH && lexer.name().startsWith("dbg_")) {
            String kind = lexer.name().substring("dbg_".length());
            lexer.next();
            lexer.require('(', "'('");
            operands.debugRecord(kind, false);
            return Body.NONE;
        }
        if (lexer.token == '}' || lexer.token == Scanner.LABEL) {
            throw lexer.expected("a terminator such as 'br' or 'ret' to end the block");
        }
        operands.begin();
        int instruction = instructions.read();
        if (instruction != Body.NONE) {
            body.setOrigin(instruction, operands.position(), DebugInfo.NONE);
            body.append(block, instruction);
            if (operands.debug != null) {
                operands.debug.records.anchor(instruction);
            }
        }
        while (lexer.accept(Scanner.ATTACHMENT)) {
            attachment(instruction);
        }
        return instruction;
    }

    private void attachment(int instruction) {
        boolean location = lexer.nameIs("dbg");
        boolean assigns = operands.debug != null && lexer.nameIs("DIAssignID");
        boolean profile = lexer.nameIs("prof");
        boolean typed = symbols.keepsOptimizerFacts && lexer.nameIs("tbaa");
        int flag = lexer.nameIs("invariant.load") ? Flags.INVARIANT : 0;
        flag |= lexer.nameIs("unpredictable") ? Flags.UNPREDICTABLE : 0;
        lexer.next();
        int position = lexer.position;
        int id = MetadataParser.skipNode(lexer, symbols.outline);
        if (instruction == Body.NONE) {
            if (location && operands.debug != null) {
                operands.debug.locate(id);
            }
        } else if (assigns && operands.debug != null) {
            operands.debug.records.link(instruction, id);
        } else if (location) {
            body.setOrigin(instruction, body.position(instruction), id);
        } else if (profile) {
            body.setBranchWeights(instruction, weights(id, position));
        } else if (flag != 0) {
            body.setFlags(instruction, body.flags(instruction) | flag);
        } else if (typed && (body.opcode(instruction) == Opcode.LOAD || body.opcode(instruction) == Opcode.STORE)) {
            if (accessTags == null) {
                accessTags = new AccessTags(new MetadataParser(lexer.text, symbols.outline));
            }
            body.setAccessTag(instruction, accessTags.tag(id));
        }
    }

    private int[] weights(int id, int position) {
        int[] weights = id == DebugInfo.NONE ? null : knownWeights.get(id);
        if (weights == null) {
            if (metadata == null) {
                metadata = new MetadataParser(lexer.text, symbols.outline);
            }
            weights = metadata.at(position).branchWeights();
            knownWeights.put(id, weights);
        }
        return weights;
    }

    private void skipUseListOrders() {
        while (lexer.accept("uselistorder")) {
            if (lexer.accept("label")) {
                lexer.next();
            } else {
                operands.read(operands.types.value());
            }
            lexer.expect(',');
            lexer.require('{', "'{'");
            lexer.skipGroup();
        }
    }

    private void markAddressedBlocks(Function function) {
        ModuleScope.AddressedBlocks addressed = symbols.addressedBlocks(function);
        for (int id = 0; addressed != null && id < addressed.positions().size(); id++) {
            lexer.restart(addressed.positions().get(id));
            int block = locals.namedBlock();
            if (block == Body.ENTRY) {
                throw lexer.error("the entry block has no address");
            }
            body.setAddressId(block, id);
        }
    }
}
