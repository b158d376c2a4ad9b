package dev.inlay.api.ir;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.print.IrPrinter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A function of the module. As a value, it is the function's address. Set its attributes before calling it. */
public final class Procedure extends Value {
    final IrBuilder builder;
    final Function function;
    final Body body;
    final List<Phi> phis = new ArrayList<>();
    private final List<Block> blocks = new ArrayList<>();

    Procedure(IrBuilder builder, Function function) {
        super(Constant.GlobalRef.of(function));
        this.builder = builder;
        this.function = function;
        this.body = new Body(builder.module);
        body.reset(function, new byte[0]);
    }

    /** A parameter, counted from 0. */
    public Value parameter(int index) {
        return new Value(body, Objects.checkIndex(index, body.parameterCount()));
    }

    /** Adds an empty block. The first is where the function starts. */
    public Block newBlock() {
        function.setHasBody(true);
        Block block = new Block(this);
        blocks.add(block);
        return block;
    }

    /**
     * Reserves stack space for the whole call, and returns its address. If the address is only loaded from and stored
     * to, the compiler keeps the value in registers, so a front end need not make phis.
     *
     * @throws IllegalStateException if the function has no block yet
     */
    public Value local(IrType type) {
        if (blocks.isEmpty()) {
            throw new IllegalStateException(function + " has no block yet");
        }
        return blocks.get(0).alloca(type);
    }

    /** Hides the function from other modules. */
    public Procedure internal() {
        function.setLinkage(GlobalValue.Linkage.INTERNAL);
        return this;
    }

    /** Makes the function's references known to a collector, by the strategy {@code statepoint-example}. */
    public Procedure collected() {
        function.setGc("statepoint-example");
        return this;
    }

    /** Sets the function that the unwinder asks about this one's landing pads. */
    public Procedure personality(Procedure personality) {
        function.setPersonality(body.constant(personality.in(body)));
        return this;
    }

    /** Sets a quoted attribute, such as {@code gc-leaf-function} or {@code frame-pointer}. The value may be empty. */
    public Procedure attribute(String name, String value) {
        Signature old = function.signature();
        Attributes added = new Attributes(0, null, 0, 0, 0, Map.of(Checks.raw(name), Checks.raw(value)));
        function.setSignature(new Signature(
                old.type(), old.convention(), old.attributes().merge(added), old.result(), old.parameters()));
        return this;
    }

    /** Says that an integer parameter is extended to a whole register, as C's conventions ask for narrow ones. */
    public Procedure extendParameter(int index, boolean signed) {
        Signature old = function.signature();
        List<Attributes> parameters = new ArrayList<>(old.parameters());
        parameters.addAll(Collections.nCopies(body.parameterCount() - parameters.size(), Attributes.NONE));
        parameters.set(index, extension(parameter(index).type(), signed));
        function.setSignature(new Signature(old.type(), old.convention(), old.attributes(), old.result(), parameters));
        return this;
    }

    /** Says that an integer result is extended to a whole register. */
    public Procedure extendResult(boolean signed) {
        Signature old = function.signature();
        Attributes result = extension(new IrType(old.type().returnType()), signed);
        function.setSignature(new Signature(old.type(), old.convention(), old.attributes(), result, old.parameters()));
        return this;
    }

    private static Attributes extension(IrType type, boolean signed) {
        Checks.require(type.type.isInteger(), "expected an integer type", type);
        return Attributes.NONE.with(signed ? Attribute.SIGNEXT : Attribute.ZEROEXT);
    }

    String text() {
        for (Block block : blocks) {
            if (!block.isEnded()) {
                throw new IllegalStateException("block " + block.in(body) + " of " + function + " has not been ended");
            }
        }
        for (Phi phi : phis) {
            phi.complete();
        }
        return blocks.isEmpty() ? new IrPrinter(body).header() + "\n" : IrPrinter.print(body);
    }
}
