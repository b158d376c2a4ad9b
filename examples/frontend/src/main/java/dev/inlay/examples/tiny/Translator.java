package dev.inlay.examples.tiny;

import static dev.inlay.api.ir.IrType.I32;
import static dev.inlay.api.ir.IrType.I64;
import static dev.inlay.api.ir.IrType.PTR;

import dev.inlay.api.ir.Block;
import dev.inlay.api.ir.Conversion;
import dev.inlay.api.ir.IrBuilder;
import dev.inlay.api.ir.IrType;
import dev.inlay.api.ir.Procedure;
import dev.inlay.api.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Builds a module while it parses a program. */
final class Translator {
    private final Tokens tokens;
    private final IrBuilder module = new IrBuilder();
    private final Procedure printf = module.procedure("printf", module.variadicType(I32, PTR));

    /** By name and number of parameters, as in {@code steps/1}. */
    private final Map<String, Procedure> functions = new LinkedHashMap<>();

    private final Set<Procedure> defined = new HashSet<>();

    private Translator(Tokens tokens) {
        this.tokens = tokens;
    }

    static IrBuilder translate(Tokens tokens) {
        return new Translator(tokens).program();
    }

    private IrBuilder program() {
        Block start = module.procedure("main", module.functionType(I32)).newBlock();
        start.ret(start.convert(Conversion.TRUNC, start.call(function("main", 0)), I32));
        while (!tokens.peek().isEmpty()) {
            definition();
        }
        functions.forEach((name, function) -> {
            if (!defined.contains(function)) {
                throw tokens.mistake("the function " + name + " is never defined");
            }
        });
        return module;
    }

    Procedure function(String name, int parameters) {
        IrType type =
                module.functionType(I64, Collections.nCopies(parameters, I64).toArray(new IrType[0]));
        return functions.computeIfAbsent(
                name + "/" + parameters, key -> module.procedure(key, type).internal());
    }

    private void definition() {
        tokens.expect("def");
        String name = tokens.name();
        List<String> parameters = new ArrayList<>();
        tokens.parenthesised(() -> parameters.add(tokens.name()));
        Procedure current = function(name, parameters.size());
        if (!defined.add(current)) {
            throw tokens.mistake(name + " is defined twice");
        }
        new BodyTranslator(this, tokens, current).translate(parameters);
    }

    void print(Block block, Value number) {
        block.call(printf, module.string("%lld\n"), number);
    }
}
