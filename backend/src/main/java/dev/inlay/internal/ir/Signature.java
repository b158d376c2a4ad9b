package dev.inlay.internal.ir;

import java.util.ArrayList;
import java.util.List;

/**
 * How a function is called, as its header or a call says. The signature of a direct call already includes the callee's
 * attributes, so lowering need not look at both.
 *
 * @param type the function type
 * @param attributes the function attributes
 * @param parameters the attributes of the leading parameters, or of a call's leading arguments
 */
public record Signature(
        Type type,
        CallingConvention convention,
        Attributes attributes,
        Attributes result,
        List<Attributes> parameters) {
    /** The C convention without attributes. */
    public static Signature plain(Type type) {
        return new Signature(type, CallingConvention.C, Attributes.NONE, Attributes.NONE, List.of());
    }

    /** The attributes of any parameter or variadic argument. */
    public Attributes parameter(int index) {
        return index < parameters.size() ? parameters.get(index) : Attributes.NONE;
    }

    public boolean has(Attribute attribute) {
        return attributes.has(attribute);
    }

    public Signature withConvention(CallingConvention other) {
        return new Signature(type, other, attributes, result, parameters);
    }

    /** This signature with more function attributes. */
    public Signature withAttributes(Attributes added) {
        return new Signature(type, convention, attributes.merge(added), result, parameters);
    }

    public Signature withResult(Attributes added) {
        return new Signature(type, convention, attributes, result.merge(added), parameters);
    }

    public Signature withParameter(int index, Attributes added) {
        List<Attributes> all = new ArrayList<>(parameters);
        while (all.size() <= index) {
            all.add(Attributes.NONE);
        }
        all.set(index, all.get(index).merge(added));
        return new Signature(type, convention, attributes, result, all);
    }

    /** The signature of a direct call that says this much itself. Most only repeat the declaration, and share it. */
    public Signature calledWith(
            CallingConvention ownConvention, Attributes own, Attributes ownResult, List<Attributes> arguments) {
        boolean repeats = ownConvention == convention && attributes.includes(own) && result.includes(ownResult);
        for (int index = 0; repeats && index < arguments.size(); index++) {
            repeats = parameter(index).includes(arguments.get(index));
        }
        if (repeats) {
            return this;
        }
        List<Attributes> merged = new ArrayList<>(arguments.size());
        for (int index = 0; index < Math.max(arguments.size(), parameters.size()); index++) {
            merged.add(index < arguments.size() ? parameter(index).merge(arguments.get(index)) : parameter(index));
        }
        return new Signature(type, ownConvention, attributes.merge(own), result.merge(ownResult), merged);
    }
}
