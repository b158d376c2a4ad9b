package dev.inlay.internal.model;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.NativeOps;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Shape;
import dev.inlay.internal.machine.Bank;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.settings.IsaSettings;
import dev.inlay.internal.machine.settings.PlatformSettings;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Imaginary targets that between them take every path of the lowering of values. */
public enum Model {
    /** 64 bits, with floats and without vectors. */
    SCALAR(null),
    /** 32 bits, big-endian, without floats and with strict alignment. */
    SMALL(null),
    /** 32 bits, with floats that are wider than its words. */
    SMALL_WITH_FLOATS(null),
    PICKING(Set.of(Op.LOOKUP, Op.SLIDE, Op.MUL, Op.ASHR_ALL, Op.SHL, Op.LSHR, Op.ASHR, Op.UADD_SAT, Op.USUB_SAT)),
    LOOKING_UP(Set.of(Op.PICK, Op.SIGN_BITS, Op.UMUL_HALVES, Op.SHL_ALL, Op.LSHR_ALL, Op.ASHR_ALL)),
    /** Has none of the optional vector operations. */
    PLAIN_VECTORS(Stream.of(Op.values()).filter(Op::isOptional).collect(Collectors.toSet()));

    private final @Nullable Set<Op> lackingOnVectors;

    Model(@Nullable Set<Op> lackingOnVectors) {
        this.lackingOnVectors = lackingOnVectors;
    }

    public ValueType pointer() {
        return this == SMALL || this == SMALL_WITH_FLOATS ? ValueType.I32 : ValueType.I64;
    }

    public boolean bigEndian() {
        return this == SMALL;
    }

    public String layout() {
        return (bigEndian() ? "E" : "e") + "-p:" + pointer().bits() + ":"
                + pointer().bits();
    }

    public Machine machine() {
        NativeOps natives = fake(NativeOps.class, (self, method, arguments) -> switch (method.getName()) {
            case "holds" -> holds((ValueType) arguments[0]);
            case "pointer" -> pointer();
            case "covers" -> covers((Op) arguments[0], (ValueType) arguments[1], (ValueType) arguments[2]);
            default -> true;
        });
        IsaSettings isa = FakeIsa.with(Map.of(
                "storedConstantBits",
                Integer.SIZE,
                "strictAlignment",
                this == SMALL,
                "totalStoreOrder",
                this == SMALL));
        Bank anyAlignment = fake(Bank.class, (self, method, arguments) -> 1);
        return fake(Machine.class, (self, method, arguments) -> switch (method.getName()) {
            case "name" -> name();
            case "isa" -> isa;
            case "platform" -> PlatformSettings.plain("", -1);
            case "pointer" -> pointer();
            case "bigEndian" -> bigEndian();
            case "nativeOps" -> natives;
            case "bank" -> anyAlignment;
            case "intrinsic" -> null;
            case "hasAddress" -> (int) arguments[1] == 0 || lackingOnVectors != null;
            default -> false;
        });
    }

    public boolean holds(ValueType type) {
        if (type.isWide()) {
            return false;
        }
        if (type.isVector()) {
            return lackingOnVectors != null;
        }
        return type.isFloat() ? this != SMALL : type.bits() <= pointer().bits();
    }

    public boolean covers(Op op, ValueType type, ValueType source) {
        if (!type.isVector() && !source.isVector()) {
            return !op.isOptional();
        }
        boolean shiftsBytes = this == PICKING && type == ValueType.V16I8 && op.shape() == Shape.COUNTED;
        return !type.isWide()
                && !source.isWide()
                && op.accepts(type, source)
                && lackingOnVectors != null
                && !lackingOnVectors.contains(op)
                && !shiftsBytes;
    }

    private static <T> T fake(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
