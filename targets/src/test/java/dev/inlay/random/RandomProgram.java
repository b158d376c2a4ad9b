package dev.inlay.random;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A module with a {@code main} whose behaviour is fully defined.
 *
 * @param observed the value whose sum each line of the output is
 * @param output what the definitions of its operations make it print
 */
record RandomProgram(String text, List<String> observed, List<String> output) {
    private static final int FUNCTIONS = 8;
    private static final int CALLS_OF_EACH = 3;

    private static final String SUPPORT = """
            @format = private constant [6 x i8] c"%llx\\0A\\00"
            @global = global [REGION x i8] c"BYTES", align 16
            @sums = internal global [COUNT x i64] zeroinitializer

            declare i32 @printf(ptr, ...)
            declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
            declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
            declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)

            define i32 @main() {
            entry:
              call void @all()
              br label %print
            print:
              %index = phi i64 [ 0, %entry ], [ %next, %print ]
              %place = getelementptr i64, ptr @sums, i64 %index
              %sum = load i64, ptr %place
              call i32 (ptr, ...) @printf(ptr @format, i64 %sum)
              %next = add i64 %index, 1
              %more = icmp ult i64 %next, COUNT
              br i1 %more, label %print, label %done
            done:
              ret i32 0
            }
            """;

    static RandomProgram of(long seed) {
        Draft draft = new Draft(seed);
        Statements statements = new Statements(draft);
        List<Statements.Callee> functions = IntStream.range(0, FUNCTIONS)
                .mapToObj(index -> statements.function("@f" + index))
                .toList();
        draft.text.append("\ndefine void @all() {\n");
        draft.scope.clear();
        List<Consumer<Frame>> steps = draft.capture(() -> {
            for (int call = 0; call < CALLS_OF_EACH * FUNCTIONS; call++) {
                statements.observe(statements.call(functions.get(call % FUNCTIONS), 0));
            }
        });
        draft.text.append("  ret void\n}\n");
        byte[] global = new byte[Frame.REGION];
        draft.random.nextBytes(global);
        String support = SUPPORT.replace("REGION", "" + Frame.REGION)
                .replace("COUNT", "" + statements.observed.size())
                .replace("BYTES", HexFormat.of().withPrefix("\\").formatHex(global));
        Frame frame = new Frame(new long[statements.observed.size()], global, global);
        frame.run(steps);
        return new RandomProgram(
                support + draft.finish(),
                statements.observed,
                Arrays.stream(frame.sums).mapToObj(Long::toHexString).toList());
    }
}
