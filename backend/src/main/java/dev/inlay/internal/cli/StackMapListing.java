package dev.inlay.internal.cli;

import dev.inlay.api.Inlay;
import dev.inlay.api.gc.StackMaps;
import java.util.List;
import java.util.Map;

/** Prints the stack maps of an ELF file for a person to read. */
final class StackMapListing {
    private final Map<Integer, String> registerNames;
    private final StringBuilder out = new StringBuilder();

    private StackMapListing(Map<Integer, String> registerNames) {
        this.registerNames = registerNames;
    }

    /**
     * Lists a file's records, with the register names of whichever of a compiler's targets the file is for.
     *
     * @throws IllegalArgumentException if the file is not ELF, or is damaged
     */
    static String of(byte[] file, Inlay inlay) {
        StackMaps maps = StackMaps.ofElf(file);
        if (maps.functions().isEmpty()) {
            return "no stack maps\n";
        }
        StackMapListing listing = new StackMapListing(inlay.registerNames(file));
        maps.functions().forEach(listing::function);
        return listing.out.toString();
    }

    private void function(StackMaps.Function function) {
        String name = function.name().isEmpty() ? "function" : function.name().replaceAll("\\p{Cc}", "?");
        String frame = function.stackSize() == StackMaps.Function.DYNAMIC
                ? "dynamic frame"
                : "frame of " + function.stackSize() + " bytes";
        line(0, name + " at 0x" + Long.toHexString(function.address()) + ", " + frame);
        function.sites().forEach(this::site);
    }

    private void site(StackMaps.Site site) {
        line(1, "+0x" + Long.toHexString(site.offset()) + ", id " + Long.toUnsignedString(site.id()));
        List<StackMaps.Location> locations = site.locations();
        for (int index = 0; index < locations.size(); index++) {
            line(2, index + ": " + describe(locations.get(index)));
        }
        if (!site.liveOuts().isEmpty()) {
            List<String> names =
                    site.liveOuts().stream().map(live -> name(live.register())).toList();
            line(2, "live afterwards: " + String.join(" ", names));
        }
    }

    private String describe(StackMaps.Location location) {
        if (location instanceof StackMaps.Register register) {
            return register.size() + " bytes in " + name(register.register());
        } else if (location instanceof StackMaps.Indirect slot) {
            return slot.size() + " bytes at " + sum(slot.register(), slot.offset());
        } else if (location instanceof StackMaps.Direct slot) {
            return "the address " + sum(slot.register(), slot.offset());
        }
        return "constant " + ((StackMaps.Constant) location).value();
    }

    private String sum(int register, int offset) {
        return name(register) + (offset < 0 ? " - " : " + ") + Math.abs((long) offset);
    }

    private String name(int register) {
        return registerNames.getOrDefault(register, "register " + register);
    }

    private void line(int depth, String text) {
        out.append("  ".repeat(depth)).append(text).append('\n');
    }
}
