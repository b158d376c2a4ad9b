package dev.inlay.internal.ir.text;

import dev.inlay.internal.driver.WorkerThreads;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.bitcode.BitcodeReader;
import dev.inlay.internal.ir.gc.GcPasses;
import dev.inlay.internal.ir.prepare.Preparer;
import dev.inlay.internal.ir.print.IrPrinter;
import dev.inlay.internal.ir.source.BodyReader;
import dev.inlay.internal.ir.source.ModuleSource;
import dev.inlay.internal.ir.verify.Verifier;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.DeepStack;
import dev.inlay.internal.support.Source;

/** The Jazzer target for the stages that work on IR. Any bytes must give a diagnostic, or IR that stays valid through them. */
public final class ReaderFuzzer {
    private ReaderFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        try {
            read(input);
        } catch (DeepStack.Needed nested) {
            WorkerThreads.runDeep(() -> read(input));
        }
    }

    private static void read(byte[] input) {
        try {
            ModuleSource reader = BitcodeReader.recognises(input)
                    ? new BitcodeReader("fuzz.bc", input)
                    : new ModuleReader(new Source("fuzz.ll", input));
            IrModule module = reader.read("e-i64:64");
            Verifier.verify(module);
            BodyReader bodies = reader.newBodyReader();
            for (Function function : module.functions()) {
                if (function.hasBody()) {
                    transform(bodies, function, input.length);
                }
            }
        } catch (CompileError diagnostic) {
            // A fault outside the bodies ends the module.
        }
    }

    private static void transform(BodyReader bodies, Function function, int options) {
        Body body;
        try {
            body = bodies.read(function);
            new Verifier().verify(body);
            new Preparer().run(body, options % 4 != 0);
            new GcPasses(options % 3 != 0, null).run(body);
            readLocations(body);
        } catch (CompileError diagnostic) {
            return;
        }
        try {
            new Verifier().verify(body);
        } catch (CompileError damage) {
            throw new AssertionError("a pass broke valid IR:\n" + IrPrinter.print(body), damage);
        }
        IrPrinter.print(body);
    }

    private static void readLocations(Body body) {
        DebugInfo info = body.module().debugInfo();
        if (info != null) {
            info.node(body.function().debugId());
            info.location(body.debugLocation(body.first(Body.ENTRY)));
        }
    }
}
