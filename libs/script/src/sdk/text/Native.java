package troupe.internal;

import java.nio.ByteBuffer;

/** Troupe's C interface, with addresses as longs. Nothing in this package is for scripts. */
public final class Native {
    private Native() {
    }

    // The functions of a TroupeRuntime, and of its services.

    static native boolean call(long runtime, int service, long arguments, int count, long results);

    static native boolean applySchema(long runtime, long schema, long properties);

    static native byte[] error(long runtime);

    static native void print(long runtime, long text, int size);

    public static native boolean cancel(long runtime, long subscription);

    public static native long random(long runtime);

    static native int hostNumber(long runtime);

    // Memory.

    static native long addressOf(ByteBuffer direct);

    static native void readBytes(long address, byte[] into, int count);

    static native void readWords(long address, long[] into, int count);

    // Objects that native code keeps, and knows by a number.

    public static native long hold(Object target);

    public static native Object held(long handle);

    public static native void drop(long handle);
}
