package dev.inlay.internal.ir.gc;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.GlobalValue.Linkage;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.source.BodyReader;
import dev.inlay.internal.ir.source.ModuleSource;
import dev.inlay.internal.ir.verify.Verifier;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A module whose functions with {@code gc "shadow-stack"} keep a list of their roots themselves. It wraps the source
 * because the module gains globals, which no pass over one function may add: the list's head, and a map of each frame.
 */
public final class ShadowStackSource implements ModuleSource {
    static final String STRATEGY = "shadow-stack";

    private static final String HEAD = "llvm_gc_root_chain";

    /** Runs clean-ups for an exception of any language, and catches none. */
    private static final String PERSONALITY = "__gcc_personality_v0";

    private final ModuleSource source;
    private final IrModule module;
    private final GlobalValue head;
    private final Map<Function, GlobalValue> maps = new HashMap<>();

    private ShadowStackSource(ModuleSource source, IrModule module, List<Function> functions) {
        this.source = source;
        this.module = module;
        this.head = head();
        BodyReader reader = source.newBodyReader();
        Verifier verifier = new Verifier();
        for (Function function : functions) {
            Body body = reader.read(function);
            verifier.verify(body);
            ShadowFrame frame = new ShadowFrame(body);
            if (frame.rootCount() > 0) {
                maps.put(function, map(function, frame));
                if (function.personality() == null && frame.mayUnwind()) {
                    function.setPersonality(Constant.GlobalRef.of(personality()));
                }
            }
        }
    }

    /** The source from which to read the bodies of a module that has just been read and verified. */
    public static ModuleSource around(ModuleSource source, IrModule module) {
        List<Function> functions = new ArrayList<>();
        for (Function function : module.functions()) {
            if (function.hasBody() && STRATEGY.equals(function.gc())) {
                functions.add(function);
            }
        }
        return functions.isEmpty() ? source : new ShadowStackSource(source, module, functions);
    }

    @Override
    public Header header() {
        return source.header();
    }

    @Override
    public IrModule read(String defaultLayout) {
        return module;
    }

    @Override
    public BodyReader newBodyReader() {
        BodyReader reader = source.newBodyReader();
        return function -> {
            Body body = reader.read(function);
            GlobalValue map = maps.get(function);
            if (map != null) {
                new ShadowFrame(body).link(head, map);
            }
            return body;
        };
    }

    @Override
    public int bodySize(Function function) {
        return source.bodySize(function);
    }

    @Override
    public Place describe(int position) {
        return source.describe(position);
    }

    @Override
    public byte[] reproducer() {
        return source.reproducer();
    }

    @Override
    public byte[] reproducer(Function kept) {
        return source.reproducer(kept);
    }

    /** Every module that does not define the head has a weak one, so a runtime need not. */
    private GlobalValue head() {
        GlobalValue own = module.global(HEAD);
        GlobalValue global = own != null ? own : add(new GlobalVariable(HEAD, CompileError.NO_POSITION), Type.PTR);
        if (global instanceof Function || global.valueType() != Type.PTR) {
            throw new CompileError(global.position(), global + " must be a variable that holds a pointer");
        }
        if (global instanceof GlobalVariable variable && variable.initializer() == null) {
            variable.setInitializer(Constant.zero(Type.PTR));
            variable.setLinkage(Linkage.LINKONCE);
        }
        return global;
    }

    /** The number of roots, the number of those with metadata, and their metadata. */
    private GlobalValue map(Function function, ShadowFrame frame) {
        List<Constant> members = new ArrayList<>(List.of(
                Constant.Int.of(Type.I32, frame.rootCount()),
                Constant.Int.of(Type.I32, frame.metadata().size())));
        members.addAll(frame.metadata());
        List<Type> types = new ArrayList<>();
        for (Constant member : members) {
            types.add(member.type());
        }
        String name = "__gc_".concat(function.name());
        while (module.global(name) != null) {
            name = name.concat("_");
        }
        GlobalVariable map = add(
                new GlobalVariable(name, function.position()), module.types().struct(types, false));
        map.setInitializer(new Constant.Aggregate(map.valueType(), members));
        map.setConstant(true);
        map.setLinkage(Linkage.INTERNAL);
        return map;
    }

    private GlobalValue personality() {
        GlobalValue own = module.global(PERSONALITY);
        return own != null
                ? own
                : add(
                        new Function(PERSONALITY, CompileError.NO_POSITION),
                        module.types().function(Type.I32, List.of(), true));
    }

    private <G extends GlobalValue> G add(G global, Type type) {
        global.setValueType(type);
        module.add(global);
        return global;
    }
}
