package dev.inlay.internal.ir;

import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The calling conventions that LLVM IR can name, each one instance. The target decides which of them it has. */
public final class CallingConvention {
    private static final String SUFFIX = "cc";
    private static final List<CallingConvention> ALL = new ArrayList<>();
    private static final Map<String, CallingConvention> BY_KEYWORD = new HashMap<>();

    public static final CallingConvention C = add("ccc", 0, true);
    public static final CallingConvention FAST = add("fastcc", 8, true);
    public static final CallingConvention COLD = add("coldcc", 9, true);
    public static final CallingConvention GHC = add("ghccc", 10, false);
    public static final CallingConvention ANY_REG = add("anyregcc", 13, false);
    public static final CallingConvention PRESERVE_MOST = add("preserve_mostcc", 14, true);
    public static final CallingConvention PRESERVE_ALL = add("preserve_allcc", 15, true);
    public static final CallingConvention SWIFT = add("swiftcc", 16, true);
    public static final CallingConvention CXX_FAST_TLS = add("cxx_fast_tlscc", 17, true);
    public static final CallingConvention TAIL = add("tailcc", 18, true);
    public static final CallingConvention SWIFT_TAIL = add("swifttailcc", 20, true);
    public static final CallingConvention PRESERVE_NONE = add("preserve_nonecc", 21, false);
    public static final CallingConvention WIN64 = add("win64cc", 79, false);

    static {
        for (String entry : Keywords.CONVENTIONS.split(" ", -1)) {
            int equals = entry.indexOf('=');
            add(entry.substring(0, equals), Integer.parseInt(entry.substring(equals + 1)), false);
        }
    }

    private final String keyword;
    private final int number;
    private final boolean derivable;
    private final int index;

    private CallingConvention(String keyword, int number, boolean derivable, int index) {
        this.keyword = keyword;
        this.number = number;
        this.derivable = derivable;
        this.index = index;
    }

    private static CallingConvention add(String keyword, int number, boolean derivable) {
        CallingConvention convention = new CallingConvention(keyword, number, derivable, ALL.size());
        ALL.add(convention);
        BY_KEYWORD.put(keyword, convention);
        return convention;
    }

    public static List<CallingConvention> all() {
        return Collections.unmodifiableList(ALL);
    }

    public static @Nullable CallingConvention find(String keyword) {
        return BY_KEYWORD.get(keyword);
    }

    /** The one that a target calls by this {@link #name}. */
    public static @Nullable CallingConvention named(String name) {
        CallingConvention suffixed = find(name.concat(SUFFIX));
        return suffixed != null ? suffixed : find(name);
    }

    public static CallingConvention of(String keyword, int position) {
        CallingConvention convention = find(keyword);
        for (int place = 0; convention == null && place < ALL.size(); place++) {
            // The number may stand without a space, as in cc10.
            convention = keyword.equals(SUFFIX.concat(Integer.toString(ALL.get(place).number))) ? ALL.get(place) : null;
        }
        if (convention == null) {
            throw unknown(keyword, position);
        }
        return convention;
    }

    public static CallingConvention of(long number, int position) {
        for (int place = 0; place < ALL.size(); place++) {
            if (ALL.get(place).number == number) {
                return ALL.get(place);
            }
        }
        throw unknown(SUFFIX + number, position);
    }

    private static CompileError unknown(String keyword, int position) {
        return new CompileError(position, "the calling convention '" + keyword + "' is not supported");
    }

    public String keyword() {
        return keyword;
    }

    /** What {@code @Convention} calls it. */
    public String name() {
        return keyword.endsWith(SUFFIX) ? keyword.substring(0, keyword.length() - SUFFIX.length()) : keyword;
    }

    /** The number in the spelling {@code cc N}. */
    public int number() {
        return number;
    }

    /** Whether a target that does not declare it gets one that is derived from C's. */
    public boolean isDerivable() {
        return derivable;
    }

    /** Its place in {@link #all}. */
    public int index() {
        return index;
    }

    @Override
    public int hashCode() {
        return index;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public String toString() {
        return keyword;
    }
}
