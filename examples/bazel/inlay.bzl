"""Compiles LLVM IR to object files with Inlay.

The jar and the JVM are declared inputs of each action, the target is stated, and no variable of the environment is
read. So an action's key names all that its result depends on, and remote caching and execution apply.
"""

def _distribution(repository):
    for variable, name in [("INLAY_JAR", "inlay.jar"), ("INLAY_JRE", "jre")]:
        if variable not in repository.os.environ:
            fail("set " + variable)
        repository.symlink(repository.os.environ[variable], name)
    repository.file("BUILD", """
exports_files(["inlay.jar", "jre/bin/java"])
filegroup(name = "runtime", srcs = glob(["jre/**"]), visibility = ["//visibility:public"])
""")

# A real project would download both, by checksum.
inlay_distribution = repository_rule(_distribution, environ = ["INLAY_JAR", "INLAY_JRE"], local = True)

def _objects(ctx):
    objects = []
    for source in ctx.files.srcs:
        output = ctx.actions.declare_file("%s/%s.o" % (ctx.label.name, source.short_path))
        request = ctx.actions.args()
        request.add_all(["-mtriple=" + ctx.attr.triple, "-filetype=obj"] + ctx.attr.flags + [source, "-o", output])
        request.set_param_file_format("multiline")
        request.use_param_file("--flagfile=%s", use_always = True)
        ctx.actions.run(
            mnemonic = "Inlay",
            executable = ctx.file._java,
            arguments = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-jar", ctx.file._jar.path, request],
            tools = [ctx.file._jar] + ctx.files._runtime,
            inputs = [source],
            outputs = [output],
            env = {"LC_ALL": "C.UTF-8"},
            execution_requirements = {"supports-workers": "1", "supports-multiplex-workers": "1"},
        )
        objects.append(output)
    return [DefaultInfo(files = depset(objects))]

inlay_objects = rule(
    _objects,
    attrs = {
        "srcs": attr.label_list(allow_files = [".ll", ".bc"]),
        "triple": attr.string(mandatory = True),
        "flags": attr.string_list(default = ["-O2"]),
        "_jar": attr.label(default = "@inlay//:inlay.jar", allow_single_file = True),
        "_java": attr.label(default = "@inlay//:jre/bin/java", allow_single_file = True),
        "_runtime": attr.label(default = "@inlay//:runtime"),
    },
)
