package troupe.host;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import troupe.internal.Call;
import troupe.internal.Session;

/**
 * What is under System.out, which prints through the running world. What another thread writes
 * waits until a script next prints or returns.
 */
final class Output extends OutputStream {
    private static final int MAX_WAITING = 1 << 24;
    private static final ByteArrayOutputStream WAITING = new ByteArrayOutputStream();
    private static volatile boolean anyWaiting;

    static void takeOverConsole() {
        System.setOut(new PrintStream(new Output(), true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true,
                                      StandardCharsets.UTF_8));
    }

    static void printWaiting(Session session) {
        if (!anyWaiting || session == null || session.runtime == 0) {
            return;
        }

        byte[] text;
        synchronized (WAITING) {
            text = WAITING.toByteArray();
            WAITING.reset();
            anyWaiting = false;
        }
        Call.print(text);
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        synchronized (WAITING) {
            WAITING.write(bytes, offset, WAITING.size() < MAX_WAITING ? length : 0);
            anyWaiting = true;
        }
        printWaiting(Session.find());
    }
}
