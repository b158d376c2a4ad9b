package dev.inlay.internal.driver.requests;

import dev.inlay.dsl.Request.Kind;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.requests.ModuleRequests;
import dev.inlay.internal.ir.requests.QuotedAttributes;
import dev.inlay.internal.ir.requests.RequestTable;
import dev.inlay.internal.ir.requests.Triple;
import dev.inlay.internal.machine.Features;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.FunctionOptions.Scope;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.settings.ProtectionSettings;
import dev.inlay.internal.machine.settings.RequestSettings;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What modules ask of one target, under one command line. Any number of threads may share it. */
public final class Requests {
    /**
     * What the command line adds to every module.
     *
     * @param attributes quoted attributes, for the functions that do not state them
     * @param moduleFlags in place of the module's own
     */
    public record Defaults(
            String cpu, String features, Map<String, String> attributes, Map<String, String> moduleFlags) {}

    private final Triple triple;
    private final ProtectionSettings protections;
    private final Defaults defaults;
    private final Features features;
    private final Subtargets subtargets;
    private final List<RequestSettings> implying = new ArrayList<>();
    private final RequestTable attributes = QuotedAttributes.OF_DEFINITIONS.extended();
    private final RequestTable callAttributes = QuotedAttributes.OF_CALLS.extended();
    private final RequestTable moduleFlags = ModuleRequests.FLAGS.extended();

    public Requests(TableMachine machine, Features features, Triple triple, Defaults defaults) {
        this.triple = triple;
        this.protections = machine.protections();
        this.defaults = defaults;
        this.features = features;
        List<RequestSettings> declared = machine.requests();
        subtargets = new Subtargets(machine, features, declared);
        for (RequestSettings row : declared) {
            if (row.kind() == Kind.ATTRIBUTE && !row.implies().isEmpty()) {
                implying.add(row);
            }
            if (row.kind() == Kind.MODULE_FLAG) {
                moduleFlags.add(row.verdict(), row.names(), row.reason());
            } else if (row.kind() == Kind.ATTRIBUTE || row.kind() == Kind.CALL_ATTRIBUTE) {
                (row.kind() == Kind.ATTRIBUTE ? attributes : callAttributes)
                        .add(row.verdict(), row.names(), row.reason());
            }
        }
    }

    /** The features outside functions. */
    public long moduleFeatures() {
        return ofCommandLine().features();
    }

    /** Gives a module the command line's defaults, and checks all that lies outside its bodies. */
    public void admit(IrModule module, Warnings warnings) {
        module.flags().putAll(defaults.moduleFlags);
        moduleFlags.check(module.flags(), CompileError.NO_POSITION);
        Set<String> said = new HashSet<>();
        warnOnce(ofCommandLine(), CompileError.NO_POSITION, said, warnings);
        for (Function function : module.functions()) {
            if (!function.isDeclaration()) {
                addDefaults(function);
                warnOnce(subtarget(function), function.position(), said, warnings);
            }
        }
        for (GlobalVariable variable : module.variables()) {
            if (variable.isThreadLocal() && triple.emulatesThreadLocals()) {
                throw new CompileError(
                        variable.position(), "thread-locals are not supported on this system, which emulates them");
            }
        }
    }

    /**
     * Checks a definition's attributes, and sets the options that follow from them.
     *
     * @param framePointer the value of {@code "frame-pointer"} for a function without it
     */
    public void configure(Function function, IrModule module, String framePointer, MachineFunction compiled) {
        Map<String, String> strings = function.attributes().strings();
        attributes.check(strings, function.position());
        callAttributes.check(strings, function.position());
        Subtarget subtarget = subtarget(function);
        long unwanted = function.has(Attribute.NOIMPLICITFLOAT) ? features.implicitFloats() : 0;
        compiled.options.features = subtarget.features() & ~unwanted;
        compiled.options.featureNames = subtarget.names();
        compiled.options.reserved = subtarget.reserved();
        FrameRequests.framePointer(function, framePointer, compiled.options);
        FrameRequests.probes(function, module, compiled.options);
        FrameRequests.controlFlow(function, module, protections, compiled.options);
        compiled.abi.needsFramePointer = compiled.options.framePointer == Scope.ALL;
    }

    /** Whether a caller may use every feature that a callee may, and leaves the same registers alone. */
    public boolean hasFeaturesOf(Function caller, Function callee) {
        try {
            Subtarget own = subtarget(caller);
            Subtarget other = subtarget(callee);
            return (other.features() & ~own.features()) == 0
                    && other.reserved().minus(own.reserved()).isEmpty();
        } catch (CompileError refused) {
            // Only a body that is not compiled here can have got this far with such a request.
            return false;
        }
    }

    /** Checks the calls that optimisation has left. */
    public void checkCalls(Body body, MachineFunction compiled, Warnings warnings) {
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                if (body.opcode(at).isCall()) {
                    if (compiled.options.marksLandings) {
                        requireTracked(body, at);
                    }
                    checkCall(body, at, warnings);
                }
            }
        }
    }

    /** Warns of a frame that is larger than its function allows. */
    public static void checkFrame(Function function, MachineFunction compiled, Warnings warnings) {
        long limit = function.attributes().number("warn-stack-size", Long.MAX_VALUE);
        if (compiled.frame.bytes > limit) {
            warnings.add(
                    function.position(),
                    "the stack frame of " + function + " takes " + compiled.frame.bytes
                            + " bytes, more than the limit of " + limit);
        }
    }

    private static void requireTracked(Body body, int call) {
        if (body.signature(call).has(Attribute.NOCF_CHECK) && body.calledFunction(call) == null) {
            throw new CompileError(body.position(call), "an indirect call with 'nocf_check' is not supported");
        }
    }

    private void checkCall(Body body, int call, Warnings warnings) {
        Map<String, String> strings = body.signature(call).attributes().strings();
        if (strings.isEmpty()) {
            return;
        }
        callAttributes.check(strings, body.position(call));
        Function callee = body.calledFunction(call);
        if (callee != null && strings.containsKey("dontcall-error")) {
            throw new CompileError(body.position(call), forbidden(callee, "dontcall-error", strings));
        }
        if (callee != null && strings.containsKey("dontcall-warn")) {
            warnings.add(body.position(call), forbidden(callee, "dontcall-warn", strings));
        }
    }

    private static String forbidden(Function callee, String attribute, Map<String, String> strings) {
        String note = strings.getOrDefault(attribute, "");
        return "call of " + callee + ", which is marked \"" + attribute + "\""
                + (note.isEmpty() ? "" : ": " + Spelling.forMessage(note));
    }

    private void addDefaults(Function function) {
        if (!defaults.attributes.isEmpty()) {
            Signature own = function.signature();
            Attributes merged = Attributes.quoted(defaults.attributes).merge(own.attributes());
            function.setSignature(new Signature(own.type(), own.convention(), merged, own.result(), own.parameters()));
        }
    }

    private static void warnOnce(Subtarget subtarget, int position, Set<String> said, Warnings warnings) {
        for (String warning : subtarget.warnings()) {
            if (said.add(warning)) {
                warnings.add(position, warning);
            }
        }
    }

    /** The features that a function's attributes switch, each after a comma. */
    private String impliedBy(Map<String, String> strings) {
        String implied = "";
        for (RequestSettings row : implying) {
            for (String name : row.names()) {
                if (!strings.getOrDefault(name, "false").equals("false")) {
                    implied = implied.concat(",").concat(String.join(",", row.implies()));
                }
            }
        }
        return implied;
    }

    private Subtarget ofCommandLine() {
        return subtargets.of(defaults.cpu, "", defaults.features, CompileError.NO_POSITION);
    }

    /** As in llc, a function's own processor wins over the flag, and the flag's features over its own. */
    private Subtarget subtarget(Function function) {
        Map<String, String> strings = function.attributes().strings();
        return subtargets.of(
                strings.getOrDefault("target-cpu", defaults.cpu),
                strings.getOrDefault("target-features", "").concat(impliedBy(strings)),
                defaults.features,
                function.position());
    }
}
