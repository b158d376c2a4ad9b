package dev.inlay.targets.aarch64;

import static dev.inlay.dsl.Request.Kind.PROCESSOR;

import dev.inlay.dsl.Request;

/** The processors that LLVM knows, with those of their features that make a difference to Inlay. */
@Request(kind = PROCESSOR, names = "generic")
@Request(kind = PROCESSOR, implies = "aes sha2", names = "apple-a7 apple-a8 apple-a9 cyclone")
@Request(kind = PROCESSOR, implies = "crc aes sha2", names = """
        cortex-a34 cortex-a35 cortex-a53 cortex-a57 cortex-a72 cortex-a73 exynos-m3 kryo thunderx thunderxt81
        thunderxt83 thunderxt88
        """)
@Request(kind = PROCESSOR, implies = "crc rdm aes sha2", names = "apple-a10 falkor")
@Request(kind = PROCESSOR, implies = "crc lse rdm aes sha2", names = "thunderx2t99 thunderx3t110")
@Request(kind = PROCESSOR, implies = "crc lse rdm dotprod aes sha2", names = "saphira")
@Request(kind = PROCESSOR, implies = "crc lse rdm dotprod fullfp16", names = """
        c1-nano c1-premium c1-pro c1-ultra cobalt-100 cortex-a320 cortex-a510 cortex-a520 cortex-a520ae cortex-a710
        cortex-a715 cortex-a720 cortex-a720ae cortex-a725 cortex-r82 cortex-r82ae cortex-x2 cortex-x3 cortex-x4
        cortex-x925 neoverse-n2 neoverse-n3 neoverse-v2 neoverse-v3 neoverse-v3ae
        """)
@Request(kind = PROCESSOR, implies = "crc lse rdm fullfp16 aes sha2", names = """
        a64fx apple-a11 apple-a12 apple-s4 apple-s5 carmel
        """)
@Request(kind = PROCESSOR, implies = "crc lse rdm dotprod fullfp16 aes sha2", names = """
        ampere1 ampere1a ampere1b ampere1c apple-a13 apple-a14 apple-a15 apple-a16 apple-a17 apple-a18 apple-a19
        apple-m1 apple-m2 apple-m3 apple-m4 apple-m5 apple-s10 apple-s6 apple-s7 apple-s8 apple-s9 cortex-a55
        cortex-a65 cortex-a65ae cortex-a75 cortex-a76 cortex-a76ae cortex-a77 cortex-a78 cortex-a78ae cortex-a78c
        cortex-x1 cortex-x1c exynos-m4 exynos-m5 fujitsu-monaka gb10 grace neoverse-512tvb neoverse-e1 neoverse-n1
        neoverse-v1 olympus oryon-1 tsv110
        """)
public record Processors() {}
