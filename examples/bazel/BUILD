load("//:inlay.bzl", "inlay_objects")

inlay_objects(
    name = "objects",
    srcs = [
        "main.ll",
        "square.ll",
    ],
    triple = "x86_64-linux-gnu",
)

genrule(
    name = "program",
    srcs = [":objects"],
    outs = ["squares"],
    cmd = "gcc $(SRCS) -o $@",
    executable = True,
)
