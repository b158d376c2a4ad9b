package dev.inlay.internal.ir.requests;

import dev.inlay.dsl.Request.Verdict;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Keywords;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.List;

/** The keywords of calling conventions. */
public final class ConventionRequests {
    public static final RequestTable TABLE = new RequestTable("the calling convention '", "'")
            .add(Verdict.HONOURED, keywords(), "on each target that has it; on another it is refused")
            .harmless(Keywords.C_CONVENTIONS, "they are the C convention of the only targets that have them")
            .refused(Keywords.OTHER_CONVENTIONS, "no target of Inlay's has it");

    private ConventionRequests() {}

    /** Refuses a convention that has no constant of its own, unless it is C's under another name. */
    public static CallingConvention resolve(String keyword, int position) {
        TABLE.check(keyword, "", position);
        if (TABLE.find(keyword, "") == null) {
            throw new CompileError(position, "the calling convention '" + keyword + "' is not supported");
        }
        return CallingConvention.C;
    }

    private static List<String> keywords() {
        List<String> keywords = new ArrayList<>();
        for (CallingConvention convention : CallingConvention.values()) {
            keywords.add(convention.keyword());
        }
        return keywords;
    }
}
