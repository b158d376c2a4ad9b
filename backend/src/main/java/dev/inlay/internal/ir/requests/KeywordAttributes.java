package dev.inlay.internal.ir.requests;

/** The attributes that are written without quotes. Any other word is a syntax error. */
public final class KeywordAttributes {
    public static final RequestTable TABLE = new RequestTable("the attribute '", "'")
            .honoured(
                    "zeroext signext inreg byval sret nest swiftself swifterror swiftasync alignstack",
                    "they decide how a value is passed")
            .honoured("align elementtype immarg", "they describe an operand")
            .honoured("ssp sspstrong sspreq", "the stack protector")
            .honoured(
                    "naked noredzone noimplicitfloat nonlazybind returns_twice strictfp uwtable",
                    "they shape the frame, the calls or the choice of instructions")
            .honoured("nocf_check", "the function gets no landing mark")
            .honoured("allocsize null_pointer_is_valid", "llvm.objectsize reads them")
            .honoured("optnone minsize nobuiltin nomerge noinline", "they hold the optimiser back")
            .harmless(
                    "allocalign allockind allocptr argmemonly builtin captures dead_on_return dead_on_unwind"
                            + " dereferenceable dereferenceable_or_null inaccessiblemem_or_argmemonly"
                            + " inaccessiblememonly initializes memory mustprogress noalias nocallback nocapture"
                            + " nocreateundeforpoison nofpclass nofree nonnull norecurse noreturn nosync noundef"
                            + " nounwind range readnone readonly returned speculatable vscale_range willreturn"
                            + " writable writeonly",
                    "they promise something, which the compiler may use or not")
            .harmless(
                    "alwaysinline cold hot inlinehint optdebug optforfuzzing optsize",
                    "they advise the optimiser, and change no result")
            .harmless(
                    "disable_sanitizer_instrumentation noprofile nosanitize_bounds nosanitize_coverage"
                            + " sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memory"
                            + " sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking"
                            + " sanitize_thread sanitize_type skipprofile",
                    "they steer instrumentation, which is in the IR before a back end reads it")
            .harmless(
                    "coro_elide_safe coro_only_destroy_when_complete presplitcoroutine",
                    "they steer the splitting of coroutines, whose intrinsics are refused")
            .harmless(
                    "byref convergent jumptable nodivergencesource noduplicate noext",
                    "they change no code on these targets")
            .refused("inalloca preallocated hybrid_patchable", "it belongs to Windows")
            .refused("safestack shadowcallstack", "Inlay keeps no second stack")
            .refused("sanitize_memtag", "Inlay does not tag memory")
            .refused("speculative_load_hardening fn_ret_thunk_extern", "Inlay does not harden against speculation");

    private KeywordAttributes() {}
}
