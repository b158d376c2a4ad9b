package dev.inlay.internal.object.image;

import dev.inlay.internal.ir.GlobalValue.Visibility;
import dev.inlay.internal.support.CompileError;
import org.jspecify.annotations.Nullable;

/** A name for an address. One thread defines it, any may refer to it, and its place is read once all have finished. */
public final class Symbol {
    /** Who can see a symbol. */
    public enum Binding {
        /** Made by the compiler; it has no name in an object file. */
        LABEL,
        /** Like a local, but the assembler and the linker may drop its name. */
        PRIVATE,
        LOCAL,
        GLOBAL,
        WEAK
    }

    /** What lies at the address. */
    public enum Type {
        NONE,
        OBJECT,
        FUNCTION,
        THREAD_LOCAL,
        INDIRECT_FUNCTION
    }

    /** Stands for a missing owner or number. */
    public static final int NONE = -1;

    /** A label's role, or the whole name of any other symbol. */
    public final String name;

    public final Binding binding;
    public final Type type;
    public final Visibility visibility;

    /** The index of the global that the symbol is or belongs to, which keeps its labels apart from all others. */
    public final int owner;

    public final int number;
    public final int position;

    /** Threads race to set it, all to the same value. */
    public boolean used;

    public boolean defined;

    /** Where an image has it. A common symbol is defined, and has none. */
    public @Nullable SectionChunk chunk;

    /** Its distance from the start of its chunk; for a common symbol, its alignment. */
    public long offset;

    public long size;

    private Symbol(
            String name, Binding binding, Type type, Visibility visibility, int owner, int number, int position) {
        this.name = name;
        this.binding = binding;
        this.type = type;
        this.visibility = visibility;
        this.owner = owner;
        this.number = number;
        this.position = position;
    }

    /** The symbol of the global with the index {@code owner}. */
    public static Symbol global(
            String name, Binding binding, Type type, Visibility visibility, int owner, int position) {
        return new Symbol(name, binding, type, visibility, owner, NONE, position);
    }

    /** A symbol that the source does not mention. */
    public static Symbol implicit(String name, Binding binding, Type type, Visibility visibility) {
        return global(name, binding, type, visibility, NONE, CompileError.NO_POSITION);
    }

    /** A label that no other of the same owner equals in both role and number. The role is a lower-case word. */
    public static Symbol label(int owner, String role, int number) {
        return new Symbol(role, Binding.LABEL, Type.NONE, Visibility.DEFAULT, owner, number, CompileError.NO_POSITION);
    }

    public static Symbol label(int owner, String role) {
        return label(owner, role, NONE);
    }

    /** Whether a name means itself wherever it stands in assembly text. */
    public static boolean isPlain(String name) {
        for (int index = 0; index < name.length(); index++) {
            char next = name.charAt(index);
            boolean starts = (next >= 'a' && next <= 'z') || (next >= 'A' && next <= 'Z') || next == '_' || next == '.';
            if (!starts && (index == 0 || !((next >= '0' && next <= '9') || next == '$'))) {
                return false;
            }
        }
        return !name.isEmpty();
    }

    public void define(SectionChunk home, long place) {
        defined = true;
        chunk = home;
        offset = place;
    }

    /** Its distance from the start of its section. */
    public long sectionOffset() {
        return (chunk == null ? 0 : chunk.offset()) + offset;
    }

    public boolean isLocal() {
        return binding != Binding.GLOBAL && binding != Binding.WEAK;
    }
}
