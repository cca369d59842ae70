package troupe.internal;

import troupe.Script.TroupeException;

/** What scripts are made to call in place of the methods of System, Runtime and Math. */
public final class Guard {
    private Guard() {
    }

    /** Stands in for a Runtime. */
    public static final class Exits {
        public void exit(int status) {
            Guard.exit(status);
        }

        public void halt(int status) {
            Guard.exit(status);
        }
    }

    public static Exits around(Runtime runtime) {
        return new Exits();
    }

    public static void exit(int status) {
        TroupeException attempt = new TroupeException(
            "a script cannot end the process (status " + status + "); quit() stops play");
        Session session = Session.find();
        if (session != null) {
            session.attemptToExit = attempt;
        }
        throw attempt;
    }

    public static void exit(Runtime runtime, int status) {
        exit(status);
    }

    public static void halt(Runtime runtime, int status) {
        exit(status);
    }

    /** Draws from the world's seed, on the thread that has a world. */
    public static double random() {
        Session session = Session.find();
        return session != null && session.runtime != 0
            ? (Native.random(session.runtime) >>> 11) * 0x1p-53
            : Math.random();
    }
}
