package dev.inlay.api.gc;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes the tables of one section. */
final class SectionReader {
    private static final int VERSION = 3;
    private static final int FUNCTION_BYTES = 24;
    private static final int ALIGNMENT = 8;

    /** A function as its file knows it. */
    record Symbol(String name, long address) {}

    /** Finds the function that an address field means. */
    interface Resolver {
        Symbol resolve(int fieldOffset, long stored);
    }

    private final ByteBuffer in;
    private final @Nullable Resolver resolver;

    SectionReader(ByteBuffer section, @Nullable Resolver resolver) {
        in = section.slice().order(section.order());
        this.resolver = resolver;
    }

    List<StackMaps.Function> read() {
        List<StackMaps.Function> functions = new ArrayList<>();
        try {
            while (in.hasRemaining()) {
                // A linker may pad between tables.
                if (in.getLong(in.position()) == 0) {
                    skip(ALIGNMENT);
                } else {
                    table(functions);
                }
            }
        } catch (BufferUnderflowException | IndexOutOfBoundsException cut) {
            throw new IllegalArgumentException("the stack map section is cut short", cut);
        }
        return functions;
    }

    private void table(List<StackMaps.Function> functions) {
        int version = Byte.toUnsignedInt(in.get());
        if (version != VERSION) {
            throw new IllegalArgumentException("the stack map section has version " + version + ", not " + VERSION);
        }
        skip(3);
        long functionCount = unsigned32();
        long constantCount = unsigned32();
        long unread = unsigned32();
        int entry = skip(functionCount * FUNCTION_BYTES);
        ByteBuffer constants = in.slice(skip(constantCount * Long.BYTES), (int) constantCount * Long.BYTES)
                .order(in.order());
        for (long left = functionCount; left > 0; left--, entry += FUNCTION_BYTES) {
            long stored = in.getLong(entry);
            Symbol symbol = resolver == null ? new Symbol("", stored) : resolver.resolve(entry, stored);
            List<StackMaps.Site> sites = new ArrayList<>();
            for (long count = in.getLong(entry + 16); count != 0; count--, unread--) {
                sites.add(site(constants));
            }
            functions.add(new StackMaps.Function(symbol.name(), symbol.address(), in.getLong(entry + 8), sites));
        }
        if (unread != 0) {
            throw new IllegalArgumentException("the stack map section's counts of records disagree");
        }
    }

    private StackMaps.Site site(ByteBuffer constants) {
        long id = in.getLong();
        long offset = unsigned32();
        skip(2);
        List<StackMaps.Location> locations = new ArrayList<>();
        for (int left = in.getChar(); left > 0; left--) {
            locations.add(location(constants));
        }
        skip((-in.position() & ALIGNMENT - 1) + 2);
        List<StackMaps.LiveOut> liveOuts = new ArrayList<>();
        for (int left = in.getChar(); left > 0; left--) {
            int register = in.getChar();
            skip(1);
            liveOuts.add(new StackMaps.LiveOut(register, Byte.toUnsignedInt(in.get())));
        }
        skip(-in.position() & ALIGNMENT - 1);
        return new StackMaps.Site(id, offset, locations, liveOuts);
    }

    private StackMaps.Location location(ByteBuffer constants) {
        int kind = in.get();
        skip(1);
        int size = in.getChar();
        int register = in.getChar();
        skip(2);
        int offset = in.getInt();
        return switch (kind) {
            case 1 -> new StackMaps.Register(register, size);
            case 2 -> new StackMaps.Direct(register, offset);
            case 3 -> new StackMaps.Indirect(register, offset, size);
            case 4 -> new StackMaps.Constant(offset);
            case 5 -> pooled(constants, offset);
            default -> throw new IllegalArgumentException("a stack map location has the unknown kind " + kind);
        };
    }

    private static StackMaps.Constant pooled(ByteBuffer constants, int index) {
        if (index < 0 || index >= constants.limit() / Long.BYTES) {
            throw new IllegalArgumentException("a stack map location names the missing constant " + index);
        }
        return new StackMaps.Constant(constants.getLong(index * Long.BYTES));
    }

    private long unsigned32() {
        return Integer.toUnsignedLong(in.getInt());
    }

    /** Gives the position before the step. */
    private int skip(long bytes) {
        if (bytes > in.remaining()) {
            throw new BufferUnderflowException();
        }
        int before = in.position();
        in.position(before + (int) bytes);
        return before;
    }
}
