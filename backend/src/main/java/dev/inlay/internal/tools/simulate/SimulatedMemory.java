package dev.inlay.internal.tools.simulate;

import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.settings.FeatureSettings;
import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.link.ImageLinker;
import dev.inlay.internal.tools.decode.CodeBytes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A program's sections and, behind them, its heap. Every access is checked against its page. */
public final class SimulatedMemory {
    private static final int PAGE_BITS = 12;

    public static final int PAGE = 1 << PAGE_BITS;
    /** The lowest bytes of the supplied stack, where an access means that it has overflowed. */
    public static final int STACK_GUARD = 1 << 16;

    private static final int READ = 1;
    private static final int WRITE = 2;
    private static final int EXECUTE = 4;
    private static final int GUARD = 8;

    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final long base;
    private final long limit;
    private final boolean bigEndian;

    private final byte[] pages;
    private byte[] bytes;
    private int size;

    /** All ones while misaligned accesses are looked for, and otherwise zero. */
    private int strictness;

    /** The first misaligned access on a target that may not allow one. It is carried out, as emulators do. */
    @Nullable
    String misalignment;

    /** @throws SimulationFault if the sections span more than the limit, which is less than 2 GiB */
    public SimulatedMemory(Machine machine, LinkedProgram program, long limit) {
        List<LinkedProgram.Placed> loaded = program.sections().stream()
                .filter(each -> each.section().has(Section.ALLOCATE))
                .toList();
        LinkedProgram.Placed last = loaded.get(loaded.size() - 1);
        base = loaded.get(0).address() & -PAGE;
        long span = last.address() + last.size() - base;
        long room = (-1L >>> -machine.pointer().bits()) - base;
        this.limit = Long.compareUnsigned(room, limit) < 0 ? room : limit;
        if (Long.compareUnsigned(span, this.limit) > 0) {
            throw new SimulationFault("the program and its stack span " + Long.toUnsignedString(span)
                    + " bytes, and the limit on memory is " + limit);
        }
        bigEndian = machine.bigEndian();
        boolean strict = machine.isa().strictAlignment()
                && machine.isa().features().stream().noneMatch(FeatureSettings::unalignedAccess);
        strictness = strict ? -1 : 0;
        size = (int) DataLayout.alignUp(span, PAGE);
        bytes = new byte[size];
        pages = new byte[(int) (this.limit / PAGE) + 1];
        for (LinkedProgram.Placed each : loaded) {
            int start = (int) (each.address() - base);
            Section section = each.section();
            System.arraycopy(each.bytes(), 0, bytes, start, each.bytes().length);
            permit(
                    start,
                    each.size(),
                    READ | (section.has(Section.WRITE) ? WRITE : 0) | (section.has(Section.EXECUTE) ? EXECUTE : 0));
            if (section.name().equals(ImageLinker.STACK) && each.size() > STACK_GUARD) {
                Arrays.fill(pages, start / PAGE, (start + STACK_GUARD) / PAGE, (byte) GUARD);
            }
        }
    }

    /** The number of 1, 2, 4 or 8 bytes at an address, sign-extended. */
    long load(long address, int width) {
        int at = check(address, width, READ);
        long value = width == 8
                ? (long) LONGS.get(bytes, at)
                : width == 4 ? (int) INTS.get(bytes, at) : width == 2 ? (short) SHORTS.get(bytes, at) : bytes[at];
        return bigEndian ? Long.reverseBytes(value) >> -Byte.SIZE * width : value;
    }

    void store(long address, int width, long number) {
        int at = check(address, width, WRITE);
        long value = bigEndian ? Long.reverseBytes(number) >> -Byte.SIZE * width : number;
        switch (width) {
            case 8 -> LONGS.set(bytes, at, value);
            case 4 -> INTS.set(bytes, at, (int) value);
            case 2 -> SHORTS.set(bytes, at, (short) value);
            default -> bytes[at] = (byte) value;
        }
    }

    public byte[] read(long address, long count) {
        int at = checkRange(address, count, READ);
        return Arrays.copyOfRange(bytes, at, at + (int) count);
    }

    public void write(long address, byte[] contents) {
        System.arraycopy(contents, 0, bytes, checkRange(address, contents.length, WRITE), contents.length);
    }

    /** The bytes up to a zero, or at most so many, a character for each. */
    String string(long address, long most) {
        StringBuilder text = new StringBuilder();
        while (text.length() < most && load(address + text.length(), 1) != 0) {
            text.append((char) (load(address + text.length(), 1) & 0xff));
        }
        return text.toString();
    }

    /** The code from an address on, as far as one instruction may reach. */
    CodeBytes code(long address, int most) {
        if (!allows(address - base, EXECUTE)) {
            throw new SimulationFault("a jump to 0x" + Long.toHexString(address) + ", where there is no code");
        }
        int at = (int) (address - base);
        return new CodeBytes(Arrays.copyOfRange(bytes, at, Math.min(size, at + most)), address, null);
    }

    /** Adds whole pages to the heap, and gives their address; 0 if the limit does not allow them. */
    long grow(long count) {
        if (count > limit - size) {
            return 0;
        }
        int start = size;
        size += (int) count;
        if (size > bytes.length) {
            bytes = Arrays.copyOf(bytes, (int) Math.min(limit, Math.max(size, 2L * bytes.length)));
        }
        permit(start, count, READ | WRITE);
        return base + start;
    }

    private void permit(int start, long count, int permissions) {
        for (long page = start / PAGE; page * PAGE < start + count; page++) {
            pages[(int) page] |= (byte) permissions;
        }
    }

    private boolean allows(long offset, int permission) {
        return offset >= 0 && offset < size && (pages[(int) offset / PAGE] & permission) != 0;
    }

    private int check(long address, int width, int permission) {
        long offset = address - base;
        if (offset < 0 || offset > size - width || (pages[(int) offset >> PAGE_BITS] & permission) == 0) {
            throw refusal(address, width, permission);
        }
        if ((offset & width - 1 & strictness) != 0) {
            strictness = 0;
            misalignment = describe(address, width, permission) + " is misaligned, which the hardware may not allow";
        }
        return (int) offset;
    }

    private int checkRange(long address, long count, int permission) {
        long offset = address - base;
        if (count == 0) {
            return 0;
        }
        boolean allowed = count > 0 && offset >= 0 && count <= size - offset;
        for (long at = offset & -PAGE; allowed && at < offset + count; at += PAGE) {
            allowed = allows(at, permission);
        }
        if (!allowed) {
            throw refusal(address, count, permission);
        }
        return (int) offset;
    }

    private SimulationFault refusal(long address, long count, int permission) {
        long offset = address - base;
        String reason = "outside the program's memory";
        if (allows(offset, GUARD)) {
            reason = "below the stack, which has overflowed";
        } else if (allows(offset, READ) && !allows(offset, permission)) {
            reason = "read-only";
        }
        return new SimulationFault(describe(address, count, permission) + ", which is " + reason);
    }

    private static String describe(long address, long count, int permission) {
        return (permission == READ ? "a load of " : "a store of ") + Long.toUnsignedString(count)
                + (count == 1 ? " byte" : " bytes") + " at 0x" + Long.toHexString(address);
    }
}
