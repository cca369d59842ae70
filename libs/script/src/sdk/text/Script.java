package troupe;

import java.util.function.Consumer;
import troupe.internal.Conversion;
import troupe.internal.Native;
import troupe.internal.Session;

/** The part of {@link Troupe} that is the same in every project. */
public abstract class Script {
    protected Script() {
    }

    /** The running instance's property of that name, as plain data; null if it has none. */
    public static Object property(String name) {
        return Session.running().properties.get(name);
    }

    /** The running instance's property of that name, converted to the type of the fallback. */
    @SuppressWarnings("unchecked")
    public static <T> T property(String name, T fallback) {
        Object data = property(name);
        if (data == null) {
            return fallback;
        }

        Class<?> type = fallback instanceof Enum<?> constant ? constant.getDeclaringClass()
            : fallback != null ? fallback.getClass()
            : Object.class;
        return (T) Conversion.to(data, type, "the property '" + name + "'");
    }

    /** Plain data as a number, an enum, an array, a record or a class. */
    @SuppressWarnings("unchecked")
    public static <T> T convert(Object data, Class<T> type) {
        return (T) Conversion.to(data, type, "the value");
    }

    /** A service could not do its job, and changed nothing. */
    public static final class TroupeException extends RuntimeException {
        private static final long serialVersionUID = 1;

        public TroupeException(String message) {
            super(message);
        }
    }

    /** A timer or a listener. It also ends with the script that made it. */
    public record Subscription(long number) {
        /** Ends it, and says whether it was still active. */
        public boolean cancel() {
            return Native.cancel(Session.running().runtime, number);
        }
    }

    /** Two numbers. As data, it is a list. */
    public record Vec2(double x, double y) {
    }

    /** Three numbers. As data, it is a list. */
    public record Vec3(double x, double y, double z) {
    }

    /** Four numbers. As data, it is a list. */
    public record Vec4(double x, double y, double z, double w) {
    }

    /** A callback of three arguments. */
    @FunctionalInterface
    public interface TriConsumer<A, B, C> {
        void accept(A first, B second, C third);
    }

    /** A callback that takes all the arguments in one array. */
    public record Variadic(Consumer<Object[]> code) {
    }
}
