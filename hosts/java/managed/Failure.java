package troupe.host;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import troupe.Script.TroupeException;

/** An exception, as Troupe reports it: by the scripts' own lines. */
final class Failure {
    private static final int MAX_CALLS = 20;
    private static final int MAX_MESSAGE_LENGTH = 1 << 16;

    private Failure() {
    }

    /** Its path, line, message and trace. The program is null if no script was running. */
    static List<Object> of(Throwable thrown, Program program) {
        Throwable error = thrown;
        while ((error instanceof InvocationTargetException
                || error instanceof ExceptionInInitializerError) && error.getCause() != null) {
            error = error.getCause();
        }

        String path = "";
        int line = 0;
        List<String> trace = new ArrayList<>();
        for (StackTraceElement call : error.getStackTrace()) {
            // What lies beyond the frame is another script's.
            if (call.getClassName().equals(Frame.class.getName())) {
                break;
            }

            String source = program != null && Program.NAME.equals(call.getClassLoaderName())
                ? program.sourceOf(call.getClassName())
                : null;
            if (source == null) {
                continue;
            }
            if (trace.isEmpty()) {
                path = source;
                line = Math.max(call.getLineNumber(), 0);
            }

            String described = source + ":" + call.getLineNumber() + ": in " + nameOf(call);
            if (!trace.contains(described)) {
                trace.add(described);
            }
        }

        if (trace.size() > MAX_CALLS) {
            trace.subList(MAX_CALLS, trace.size()).clear();
            trace.add("and more");
        }
        if (error.getCause() != null) {
            trace.add("caused by " + messageOf(error.getCause()));
        }
        return List.of(path, line, messageOf(error), String.join("\n", trace));
    }

    private static String nameOf(StackTraceElement call) {
        return call.getMethodName().startsWith("lambda$")
            ? "a lambda of " + call.getClassName()
            : call.getClassName() + "." + call.getMethodName();
    }

    private static String messageOf(Throwable error) {
        String message;
        try {
            message = error.getMessage();
        } catch (RuntimeException | StackOverflowError unreadable) {
            message = "its message cannot be read";
        }

        String kind = error.getClass().getSimpleName();
        if (message == null) {
            return kind;
        }

        message = message.substring(0, Math.min(message.length(), MAX_MESSAGE_LENGTH));
        return error instanceof TroupeException ? message : kind + ": " + message;
    }
}
