package dev.inlay.internal.ir.bitcode;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import dev.inlay.internal.ir.requests.KeywordAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A module's lists of attributes by number. A list is made of groups, each for a function, a result or a parameter. */
final class AttributeTable {
    /** The attributes of one function or call. */
    static final class AttributeList {
        static final AttributeList EMPTY = new AttributeList();

        Attributes function = Attributes.NONE;
        Attributes result = Attributes.NONE;
        private final Map<Long, Attributes> parameters = new HashMap<>();

        List<Attributes> parameters(int count) {
            List<Attributes> all = new ArrayList<>(count);
            for (long index = 0; index < count; index++) {
                all.add(parameters.isEmpty() ? Attributes.NONE : parameters.getOrDefault(index, Attributes.NONE));
            }
            return all;
        }
    }

    private record Group(long place, Attributes attributes) {}

    /** The keywords in the order of their codes, from 1. */
    private static final List<String> KEYWORDS = List.of(("align alwaysinline byval inlinehint inreg minsize naked nest"
                    + " noalias nobuiltin nocapture noduplicate noimplicitfloat noinline nonlazybind noredzone noreturn"
                    + " nounwind optsize readnone readonly returned returns_twice signext alignstack ssp sspreq sspstrong"
                    + " sret sanitize_address sanitize_thread sanitize_memory uwtable zeroext builtin cold optnone inalloca"
                    + " nonnull jumptable dereferenceable dereferenceable_or_null convergent safestack argmemonly swiftself"
                    + " swifterror norecurse inaccessiblememonly inaccessiblemem_or_argmemonly allocsize writeonly"
                    + " speculatable strictfp sanitize_hwaddress nocf_check optforfuzzing shadowcallstack"
                    + " speculative_load_hardening immarg willreturn nofree nosync sanitize_memtag preallocated nomerge"
                    + " null_pointer_is_valid noundef byref mustprogress nocallback hot noprofile vscale_range swiftasync"
                    + " nosanitize_coverage elementtype disable_sanitizer_instrumentation nosanitize_bounds allocalign"
                    + " allocptr allockind presplitcoroutine fn_ret_thunk_extern skipprofile memory nofpclass optdebug"
                    + " writable coro_only_destroy_when_complete dead_on_unwind range sanitize_numerical_stability"
                    + " initializes hybrid_patchable sanitize_realtime sanitize_realtime_blocking coro_elide_safe noext"
                    + " nodivergencesource sanitize_type captures dead_on_return sanitize_alloc_token nocreateundeforpoison")
            .split(" ", -1));

    // The forms of an attribute.
    private static final int PLAIN = 0;
    private static final int NUMBERED = 1;
    private static final int QUOTED = 3;
    private static final int QUOTED_PAIR = 4;
    private static final int TYPED = 6;
    private static final int RANGE = 7;
    private static final int RANGES = 8;

    /** The place of a function's own attributes; also an argument of {@code allocsize} that is absent. */
    private static final long ALL_ONES = 0xFFFFFFFFL;

    /** In {@code memory}, each place has a bit for reading and one for writing, and the arguments come first. */
    private static final long READS = 0x5555_5555L;

    private final TypeTable types;
    private final DataLayout layout;
    private final boolean keepsOptimizerFacts;
    private final Map<String, Attribute> known = new HashMap<>();
    private final List<AttributeList> lists = new ArrayList<>();

    AttributeTable(ModuleOutline outline, TypeTable types, DataLayout layout, boolean keepsOptimizerFacts) {
        this.types = types;
        this.layout = layout;
        this.keepsOptimizerFacts = keepsOptimizerFacts;
        for (Attribute attribute : Attribute.values()) {
            known.put(Spelling.keyword(attribute), attribute);
        }
        Map<Long, Group> groups = new HashMap<>();
        for (BitRecord record : outline.recordsIn(ModuleOutline.ATTRIBUTE_GROUPS)) {
            groups.put(record.next(), new Group(record.next(), group(record)));
        }
        lists.add(AttributeList.EMPTY);
        for (BitRecord record : outline.recordsIn(ModuleOutline.ATTRIBUTE_LISTS)) {
            lists.add(list(record, groups));
        }
    }

    AttributeList get(long number, BitRecord user) {
        return user.choose(number, lists, "list of attributes");
    }

    private static AttributeList list(BitRecord record, Map<Long, Group> groups) {
        AttributeList list = new AttributeList();
        while (record.remaining() > 0) {
            Group group = groups.get(record.next());
            if (group == null) {
                throw record.damaged("a group of attributes is missing");
            } else if (group.place == ALL_ONES) {
                list.function = group.attributes;
            } else if (group.place == 0) {
                list.result = group.attributes;
            } else if (!group.attributes.isEmpty()) {
                list.parameters.put(group.place - 1, group.attributes);
            }
        }
        return list;
    }

    private Attributes group(BitRecord record) {
        Attributes keywords = Attributes.NONE;
        Map<String, String> quoted = new LinkedHashMap<>();
        while (record.remaining() > 0) {
            int form = record.below(record.next(), RANGES + 1, "form of attribute");
            if (form == QUOTED || form == QUOTED_PAIR) {
                quoted.put(record.nextText(), form == QUOTED ? "" : record.nextText());
            } else {
                keywords = keywords.merge(keyword(record, form));
            }
        }
        return keywords.merge(Attributes.quoted(quoted));
    }

    private Attributes keyword(BitRecord record, int form) {
        String keyword = record.choose(record.next() - 1, KEYWORDS, "attribute");
        KeywordAttributes.TABLE.check(keyword, "", record.position);
        Attribute attribute = known.get(keyword);
        boolean needsType =
                attribute == Attribute.BYVAL || attribute == Attribute.SRET || attribute == Attribute.ELEMENTTYPE;
        if (form == TYPED) {
            Type type = types.get(record.next(), record);
            if (attribute == Attribute.BYVAL) {
                TypeRules.requireSized(type, layout, record.position);
            }
            return attribute != null && needsType ? Attributes.NONE.with(attribute, type) : Attributes.NONE;
        } else if (needsType) {
            throw record.damaged("the attribute '" + keyword + "' has no type");
        } else if (form == RANGE || form == RANGES) {
            skipRanges(record, form == RANGE ? 1 : record.next());
        }
        long number = form == NUMBERED ? record.next() : 0;
        return attribute != null
                ? Attributes.NONE.with(attribute)
                : form == PLAIN ? Attributes.NONE : numbered(keyword, number, record);
    }

    private Attributes numbered(String keyword, long number, BitRecord record) {
        return switch (keyword) {
            case "align" -> Attributes.NONE.withAlignment(alignment(number, Limits.PROMISED_ALIGNMENT, record));
            case "alignstack" ->
                new Attributes(0, null, 0, (int) alignment(number, Limits.ALIGNMENT, record), 0, Map.of());
            case "dereferenceable" ->
                new Attributes(0, null, 0, 0, keepsOptimizerFacts ? Math.max(number, 0) : 0, Map.of());
            case "captures" ->
                keepsOptimizerFacts && number == 0 ? Attributes.NONE.with(Attribute.NOCAPTURE) : Attributes.NONE;
            case "memory" ->
                new Attributes(
                        Attribute.maskOfMemory(
                                (number & READS) != 0, (number & READS << 1) != 0, (int) number >>> 2 != 0),
                        null,
                        0,
                        0,
                        0,
                        Map.of());
            case "allocsize" ->
                Attributes.quoted(
                        Attributes.ALLOCSIZE,
                        (number >>> Integer.SIZE) + ((number & ALL_ONES) == ALL_ONES ? "" : "," + (number & ALL_ONES)));
            default -> Attributes.NONE;
        };
    }

    private static long alignment(long bytes, long most, BitRecord record) {
        if (Long.bitCount(bytes) != 1) {
            throw record.error("an alignment must be a power of two");
        }
        return record.alignment(Long.numberOfTrailingZeros(bytes) + 1L, most);
    }

    /** Passes over a width and some ranges of that width. A wide range starts with the numbers of its bounds' words. */
    static void skipRanges(BitRecord record, long count) {
        boolean wide = record.next() > Long.SIZE;
        for (long range = 0; range < count; range++) {
            long sizes = wide ? record.next() : 0;
            for (long words = wide ? (sizes & ALL_ONES) + (sizes >>> Integer.SIZE) : 2; words > 0; words--) {
                record.next();
            }
        }
    }
}
