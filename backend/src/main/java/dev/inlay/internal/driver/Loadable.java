package dev.inlay.internal.driver;

import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.Image;

/** A module that has been compiled for this process, and is yet to be linked. */
public record Loadable(Machine machine, IrModule module, Image image) {
    /** Whatever the module promises, a symbol that another may define can lie anywhere in the address space. */
    static void assumeNothingIsNear(IrModule module) {
        for (GlobalValue global : module.globals()) {
            boolean yields = global.linkage().isWeak() || global.linkage() == GlobalValue.Linkage.COMMON;
            if (global.isDeclaration() || (yields && global instanceof GlobalVariable)) {
                global.setDsoLocal(false);
                global.setVisibility(GlobalValue.Visibility.DEFAULT);
            }
        }
    }
}
