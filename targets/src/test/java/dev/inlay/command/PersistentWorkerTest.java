package dev.inlay.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import dev.inlay.internal.cli.Main;
import dev.inlay.internal.cli.Terminal;
import dev.inlay.testing.Command;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PersistentWorkerTest {
    private record Response(int status, String output) {}

    @TempDir
    Path sandbox;

    private final ByteArrayOutputStream requests = new ByteArrayOutputStream();

    private void request(int id, String... arguments) throws IOException {
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        CodedOutputStream fields = CodedOutputStream.newInstance(message);
        for (String argument : arguments) {
            fields.writeString(1, argument);
        }
        fields.writeByteArray(2, new byte[] {10, 1, 'x'});
        fields.writeInt32(3, id);
        fields.writeString(6, sandbox.toString());
        fields.flush();
        CodedOutputStream framed = CodedOutputStream.newInstance(requests);
        framed.writeByteArrayNoTag(message.toByteArray());
        framed.flush();
    }

    private Map<Integer, Response> responses() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Terminal terminal =
                new Terminal(new ByteArrayInputStream(requests.toByteArray()), new PrintStream(out), System.err, false);
        assertThat(Main.run(List.of("-mtriple=riscv64", "--persistent_worker"), terminal))
                .isZero();
        Map<Integer, Response> responses = new HashMap<>();
        for (CodedInputStream framed = CodedInputStream.newInstance(out.toByteArray()); !framed.isAtEnd(); ) {
            CodedInputStream fields = CodedInputStream.newInstance(framed.readByteArray());
            fields.readTag();
            int status = fields.readInt32();
            fields.readTag();
            Response response = new Response(status, fields.readString());
            fields.readTag();
            responses.put(fields.readInt32(), response);
        }
        return responses;
    }

    @Test
    void eachRequestGetsItsOwnAnswer() throws IOException {
        Files.writeString(sandbox.resolve("a b.ll"), "define i64 @f() {\n  ret i64 7\n}\n");
        Files.writeString(sandbox.resolve("bad.ll"), "nonsense");
        request(5, "a b.ll", "-o", "a.s");
        request(9, "bad.ll");
        Map<Integer, Response> responses = responses();
        assertThat(responses).containsOnlyKeys(5, 9).containsEntry(5, new Response(0, ""));
        assertThat(sandbox.resolve("a.s")).content().contains("li a0, 7");
        assertThat(responses.get(9).status()).isEqualTo(1);
        assertThat(responses.get(9).output()).startsWith("bad.ll:1:1: error:");
    }

    @Test
    void aRequestThatIsCutShortIsAnError() {
        Command command = Command.runWithInput("\011abc", "--persistent_worker");
        assertThat(command)
                .isEqualTo(new Command(1, "", "inlay: error: cannot read a work request: it is cut short\n"));
    }

    @Test
    void withoutAWorkerTheSameArgumentsComeFromAFile() throws IOException {
        Path input = Files.writeString(sandbox.resolve("it's here.ll"), "@answer = global i32 42\n");
        Path flags = Files.writeString(sandbox.resolve("flags"), input + "\r\n-o\r\n-\r\n");
        assertThat(Command.run("--flagfile=" + flags).out()).contains("answer:");
    }
}
