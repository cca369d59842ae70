package troupe.host;

import java.util.Map;
import troupe.internal.Session;

/** One entry into script code. Frames nest. */
abstract class Frame {
    abstract void run() throws ReflectiveOperationException;

    /** Runs it for an instance of that class. Gives 0, or the negated address of its failure. */
    final long enter(Session session, long runtime, Map<String, Object> properties,
                     Class<?> script) {
        long outerRuntime = session.runtime;
        Map<String, Object> outerProperties = session.properties;
        Class<?> outerScript = session.script;
        RuntimeException outerAttempt = session.attemptToExit;

        session.runtime = runtime;
        session.properties = properties;
        session.script = script;
        session.attemptToExit = null;

        try {
            Throwable error = attempt();
            Output.printWaiting(session);

            error = session.attemptToExit != null ? session.attemptToExit : error;
            return error == null
                ? 0
                : -session.answers.answer(Failure.of(error, (Program) script.getClassLoader()));
        } finally {
            session.runtime = outerRuntime;
            session.properties = outerProperties;
            session.script = outerScript;
            session.attemptToExit = outerAttempt;
        }
    }

    private Throwable attempt() {
        try {
            run();
            return null;
        } catch (Throwable error) {
            return error;
        }
    }
}
