package dev.inlay.targets.riscv;

import static dev.inlay.dsl.Request.Kind.FEATURE;
import static dev.inlay.dsl.Request.Kind.MODULE_FLAG;
import static dev.inlay.dsl.Request.Verdict.HARMLESS;
import static dev.inlay.dsl.Request.Verdict.REFUSED;

import dev.inlay.dsl.Request;

/** The features, attributes and module flags that LLVM knows for this target, beyond those of the {@code @Isa}. */
@Request(
        kind = FEATURE,
        implies = "zve32x",
        reason =
                "they move vector arguments to registers that Inlay lacks, so passing one to another module is refused",
        names = """
        experimental-zvbc32e experimental-zvfbfa experimental-zvfofp8min experimental-zvkgs experimental-zvqdotq v
        zvbb zvbc zve32f zve64d zve64f zve64x zvfbfmin zvfbfwma zvfh zvfhmin zvkb zvkg zvkn zvknc zvkned zvkng
        zvknha zvknhb zvks zvksc zvksed zvksg zvksh
        """)
@Request(
        kind = FEATURE,
        names = "rva23s64 rva23u64",
        implies = "b v",
        reason = "they add instructions, and bring others that the code uses")
@Request(
        kind = FEATURE,
        names = "rva22s64 rva22u64 rvb23s64 rvb23u64",
        implies = "b",
        reason = "they add instructions, and bring others that the code uses")
@Request(
        kind = FEATURE,
        names = "reserve-x5..reserve-x30",
        reserves = "t0..t2 s0 s1 a0..a7 s2..s11 t3..t5",
        reason = "the code leaves that register alone")
@Request(
        kind = FEATURE,
        verdict = HARMLESS,
        names = "reserve-x2..reserve-x4",
        reason = "sp, gp and tp are never allocated")
@Request(kind = FEATURE, verdict = HARMLESS, reason = "they allow other code, and require none", names = """
        relax save-restore exact-asm forced-atomics no-trailing-seq-cst-fence permissive-zalrsc experimental
        """)
@Request(
        kind = FEATURE,
        verdict = REFUSED,
        names = "reserve-x1 reserve-x31",
        reason = "calls need ra, and large frames t6")
@Request(kind = FEATURE, verdict = REFUSED, names = "e", reason = "the target has 32 registers")
@Request(
        kind = FEATURE,
        verdict = REFUSED,
        names = "zfinx zdinx zhinx zhinxmin",
        reason = "floats are passed and computed in their own registers")
@Request(
        kind = FEATURE,
        verdict = REFUSED,
        names = "zce zcmp zcmt xqccmp xwchc",
        reason = "it takes the encodings of compressed instructions that the code uses")
@Request(
        kind = FEATURE,
        verdict = REFUSED,
        names = "experimental-zicfilp",
        reason = "Inlay makes no landing pads on this target")
@Request(kind = FEATURE, verdict = REFUSED, names = "tagged-globals", reason = "Inlay does not tag memory")
@Request(
        kind = FEATURE,
        verdict = HARMLESS,
        reason = "they add instructions, which the code can do without",
        names = """
        experimental-p experimental-smpmpmt experimental-svukte experimental-xrivosvisni experimental-xrivosvizip
        experimental-xsfmclic experimental-xsfsclic experimental-zibi experimental-zicfiss h i q rva20s64 rva20u64
        rvi20u64 sdext sdtrig sha shcounterenw shgatpa shlcofideleg shtvala shvsatpa shvstvala shvstvecd smaia
        smcdeleg smcntrpmf smcsrind smctr smdbltrp smepmp smmpm smnpm smrnmi smstateen ssaia ssccfg ssccptr sscofpmf
        sscounterenw sscsrind ssctr ssdbltrp ssnpm sspm ssqosid ssstateen ssstrict sstc sstvala sstvecd ssu64xl supm
        svade svadu svbare svinval svnapot svpbmt svvptc xandesbfhcvt xandesperf xandesvbfhcvt xandesvdot
        xandesvpackfph xandesvsinth xandesvsintload xcvalu xcvbi xcvbitmanip xcvelw xcvmac xcvmem xcvsimd xmipscbop
        xmipscmov xmipsexectl xmipslsp xqci xqcia xqciac xqcibi xqcibm xqcicli xqcicm xqcics xqcicsr xqciint xqciio
        xqcilb xqcili xqcilia xqcilo xqcilsm xqcisim xqcisls xqcisync xsfcease xsfmm128t xsfmm16t xsfmm32a16f
        xsfmm32a32f xsfmm32a8f xsfmm32a8i xsfmm32t xsfmm64a64f xsfmm64t xsfmmbase xsfvcp xsfvfbfexp16e xsfvfexp16e
        xsfvfexp32e xsfvfexpa xsfvfexpa64e xsfvfnrclipxfqf xsfvfwmaccqqq xsfvqmaccdod xsfvqmaccqoq
        xsifivecdiscarddlone xsifivecflushdlone xsmtvdot xtheadba xtheadbb xtheadbs xtheadcmo xtheadcondmov
        xtheadfmemidx xtheadmac xtheadmemidx xtheadmempair xtheadsync xtheadvdot xventanacondops za128rs za64rs
        zaamo zabha zacas zalasr zalrsc zama16b zawrs zbkb zbkc zbkx zca zcb zcd zcf zclsd zcmop zfa zfbfmin zfh
        zfhmin zic64b zicbom zicbop zicboz ziccamoa ziccamoc ziccif zicclsm ziccrse zicntr zicond zicsr zifencei
        zihintntl zihintpause zihpm zilsd zilsd-4byte-align zimop zk zkn zknd zkne zknh zkr zks zksed zksh zkt zmmul
        ztso zvkt zvl1024b zvl128b zvl16384b zvl2048b zvl256b zvl32768b zvl32b zvl4096b zvl512b zvl64b zvl65536b
        zvl8192b
        """)
@Request(kind = FEATURE, verdict = HARMLESS, reason = "they advise on speed, and change no result", names = """
        add-load-fusion addi-load-fusion andes45 auipc-addi-fusion auipc-load-fusion bfext-fusion
        conditional-cmv-fusion disable-latency-sched-heuristic disable-misched-load-clustering
        disable-misched-store-clustering disable-postmisched-load-clustering disable-postmisched-store-clustering
        dlen-factor-2 enable-vsetvli-sched-heuristic ld-add-fusion log-vrgather lui-addi-fusion lui-load-fusion
        mips-p8700 no-default-unroll no-sink-splat-operands optimized-nf2-segment-load-store
        optimized-nf3-segment-load-store optimized-nf4-segment-load-store optimized-nf5-segment-load-store
        optimized-nf6-segment-load-store optimized-nf7-segment-load-store optimized-nf8-segment-load-store
        optimized-zero-stride-load predictable-select-expensive prefer-vsetvli-over-read-vlenb prefer-w-inst
        shifted-zextw-fusion short-forward-branch-ialu short-forward-branch-iload short-forward-branch-iminmax
        short-forward-branch-imul shxadd-load-fusion sifive7 single-element-vec-fp64 unaligned-vector-mem
        use-postra-scheduler ventana-veyron vl-dependent-latency vxrm-pipeline-flush zexth-fusion zextw-fusion
        """)
@Request(kind = MODULE_FLAG, names = "stack-protector-guard-reg=tp", reason = "it is the thread pointer")
@Request(kind = MODULE_FLAG, names = "Code~Model=3", reason = "all addresses are relative to the program counter")
@Request(kind = MODULE_FLAG, verdict = HARMLESS, names = "riscv-isa", reason = "it repeats the functions' features")
public record Requests() {}
