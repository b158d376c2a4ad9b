package dev.inlay.internal.cli;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The two messages of Bazel's {@code worker_protocol.proto}. Each follows its length, which is a varint. */
final class WorkMessages {
    private WorkMessages() {}

    /** @param sandbox the folder in which the request's paths lie, or the empty string */
    record Request(List<String> arguments, int id, boolean cancel, String sandbox) {
        private static final int ARGUMENTS = 1;
        private static final int ID = 3;
        private static final int CANCEL = 4;
        private static final int SANDBOX = 6;

        /** Null at the end of the stream. */
        static @Nullable Request read(InputStream in) throws IOException {
            int first = in.read();
            if (first < 0) {
                return null;
            }
            int length = CodedInputStream.readRawVarint32(first, in);
            byte[] message = in.readNBytes(Math.max(length, 0));
            if (message.length != length) {
                throw new IOException("it is cut short");
            }
            CodedInputStream fields = CodedInputStream.newInstance(message);
            List<String> arguments = new ArrayList<>();
            int id = 0;
            boolean cancel = false;
            String sandbox = "";
            for (int tag = fields.readTag(); tag != 0; tag = fields.readTag()) {
                switch (WireFormat.getTagFieldNumber(tag)) {
                    case ARGUMENTS -> arguments.add(fields.readString());
                    case ID -> id = fields.readInt32();
                    case CANCEL -> cancel = fields.readBool();
                    case SANDBOX -> sandbox = fields.readString();
                    default -> fields.skipField(tag);
                }
            }
            return new Request(arguments, id, cancel, sandbox);
        }
    }

    record Response(int status, String output, int id, boolean cancelled) {
        private static final int STATUS = 1;
        private static final int OUTPUT = 2;
        private static final int ID = 3;
        private static final int CANCELLED = 4;

        void write(OutputStream out) throws IOException {
            ByteArrayOutputStream message = new ByteArrayOutputStream();
            CodedOutputStream fields = CodedOutputStream.newInstance(message);
            fields.writeInt32(STATUS, status);
            fields.writeString(OUTPUT, output);
            fields.writeInt32(ID, id);
            fields.writeBool(CANCELLED, cancelled);
            fields.flush();
            CodedOutputStream framed = CodedOutputStream.newInstance(out);
            framed.writeByteArrayNoTag(message.toByteArray());
            framed.flush();
            out.flush();
        }
    }
}
