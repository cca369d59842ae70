package troupe.internal;

import java.util.Arrays;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import troupe.Script.TriConsumer;
import troupe.Script.Variadic;

/** A script's lambda, for as long as Troupe holds it. */
public final class Callback {
    public final Map<String, Object> properties = Session.running().properties;
    public final Class<?> script = Session.running().script;
    final Object code;
    final long handle = Native.hold(this);
    private int holders = 1;

    Callback(Object code) {
        this.code = code;
    }

    static boolean isCode(Object data) {
        return data instanceof Runnable || data instanceof Consumer || data instanceof BiConsumer
            || data instanceof TriConsumer || data instanceof Variadic;
    }

    /** Passes as many of the arguments as it takes, with null for those that are missing. */
    @SuppressWarnings("unchecked")
    public void call(Object[] all) {
        if (code instanceof Runnable plain) {
            plain.run();
            return;
        }

        Object[] first = Arrays.copyOf(all, 3);
        if (code instanceof Variadic variadic) {
            variadic.code().accept(all);
        } else if (code instanceof Consumer) {
            ((Consumer<Object>) code).accept(first[0]);
        } else if (code instanceof BiConsumer) {
            ((BiConsumer<Object, Object>) code).accept(first[0], first[1]);
        } else {
            ((TriConsumer<Object, Object, Object>) code).accept(first[0], first[1], first[2]);
        }
    }

    public void retain() {
        holders++;
    }

    public void release() {
        if (--holders == 0) {
            Native.drop(handle);
        }
    }
}
