package troupe.internal;

import java.util.Map;
import troupe.Script.TroupeException;

/** The world and the instance for which one thread is running a script. */
public final class Session {
    private static final ThreadLocal<Session> SESSIONS = new ThreadLocal<>();

    // Spares most calls the look-up above. Its owner is final, so a race can only cause a miss.
    private static Session latest;

    /** The address of the TroupeRuntime; 0 outside a hook or a callback. */
    public long runtime;
    public Map<String, Object> properties;
    public Class<?> script;

    /** Kept, so that catching it does not undo it. */
    public RuntimeException attemptToExit;

    /** For the host's own answers. */
    public final Call answers = new Call();
    final Call calls = new Call();

    private final Thread owner = Thread.currentThread();

    private Session() {
    }

    /** This thread's, for it to run scripts. */
    public static Session enter() {
        Session session = find();
        if (session == null) {
            session = new Session();
            SESSIONS.set(session);
        }

        latest = session;
        return session;
    }

    /** This thread's, or null if it has never run a script. */
    public static Session find() {
        Session session = latest;
        boolean mine = session != null && session.owner == Thread.currentThread();
        return mine ? session : SESSIONS.get();
    }

    /** This thread's. Throws unless it is running a script. */
    public static Session running() {
        Session session = find();
        if (session == null || session.runtime == 0) {
            throw new TroupeException(
                "Troupe can only be called from a hook or a callback, on the thread that runs it");
        }
        return session;
    }
}
