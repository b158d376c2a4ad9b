package dev.inlay.internal.ir;

/** Hashing and comparison of the constants that a {@link Body} shares. */
final class ConstantKeys {
    private ConstantKeys() {}

    static long of(Type type, long bits) {
        return bits * 0x9E3779B97F4A7C15L + type.id();
    }

    static long of(Constant constant) {
        if (constant instanceof Constant.GlobalRef reference) {
            return of(
                    constant.type(),
                    (reference.offset() << 24) + reference.global().name().hashCode());
        }
        if (constant instanceof Constant.Fp fp) {
            return of(constant.type(), fp.low() ^ fp.high());
        }
        if (constant instanceof Constant.Undef undef) {
            return of(constant.type(), undef.poison() ? 0x5D0150_4E5D0150L : 0x0DEF_1ED0_DEF1_ED00L);
        }
        boolean zero = constant instanceof Constant.Null || constant instanceof Constant.Zero;
        return zero ? of(constant.type(), 0) : -1;
    }

    static boolean same(Constant left, Constant right) {
        if (left.type() != right.type() || left.getClass() != right.getClass()) {
            return false;
        }
        if (left instanceof Constant.GlobalRef one && right instanceof Constant.GlobalRef other) {
            return one.global() == other.global() && one.offset() == other.offset();
        }
        if (left instanceof Constant.Fp one && right instanceof Constant.Fp other) {
            return one.low() == other.low() && one.high() == other.high();
        }
        if (left instanceof Constant.Undef one && right instanceof Constant.Undef other) {
            return one.poison() == other.poison();
        }
        return left instanceof Constant.Null || left instanceof Constant.Zero;
    }
}
