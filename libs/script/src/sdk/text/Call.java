package troupe.internal;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import troupe.Script.Subscription;
import troupe.Script.TroupeException;

/**
 * One call to Troupe: its slots hold the results, and then the arguments.
 *
 * <p>Calls nest, so each thread has a chain of these, which it reuses.
 */
public final class Call extends Outgoing {
    private Call inner;
    private long runtime;

    Call() {
    }

    /** The caller must close it. */
    public static Call open(int slots) {
        Session session = Session.running();
        Call free = session.calls;
        while (free.runtime != 0) {
            if (free.inner == null) {
                free.inner = new Call();
            }
            free = free.inner;
        }

        free.reserve(slots);
        free.runtime = session.runtime;
        return free;
    }

    public void close() {
        runtime = 0;
        clear();
    }

    /** Mends Java's reading of a lone null or String[] as all the remaining arguments. */
    public static Object[] rest(Object[] rest) {
        return rest != null && rest.getClass() == Object[].class ? rest : new Object[] {rest};
    }

    public void putAll(int first, Object[] rest) {
        for (int index = 0; index < rest.length; index++) {
            putData(first + index, rest[index]);
        }
    }

    public void run(int service, int results, int arguments) {
        if (!Native.call(runtime, service, addressOf(results), arguments, addressOf(0))) {
            throw refusal();
        }
    }

    /** Gives all the running instance's properties, defaults included. */
    public static Map<String, Object> applySchema(Object schema) {
        Call call = open(2);
        try {
            call.putData(1, schema);
            if (!Native.applySchema(call.runtime, call.addressOf(1), call.addressOf(0))) {
                throw call.refusal();
            }
            return Values.readMap(call.headOf(0), call.getLong(0));
        } finally {
            call.close();
        }
    }

    public static void print(byte[] text) {
        Call call = open(0);
        try {
            Native.print(call.runtime, call.store(text), text.length);
        } finally {
            call.close();
        }
    }

    /** Replaces the last answer, and gives the address of this one. */
    public long answer(Object data) {
        clear();
        reserve(1);
        putData(0, data);
        return addressOf(0);
    }

    public boolean isNil(int slot) {
        return Values.kindOf(headOf(slot)) == Values.NIL;
    }

    public boolean getBoolean(int slot) {
        return getLong(slot) != 0;
    }

    public double getDouble(int slot) {
        return Double.longBitsToDouble(getLong(slot));
    }

    public Subscription getSubscription(int slot) {
        return new Subscription(getLong(slot));
    }

    public Object getData(int slot) {
        return Values.read(headOf(slot), getLong(slot));
    }

    public String getString(int slot) {
        return (String) getData(slot);
    }

    public String[] getStrings(int slot) {
        Object[] list = Values.readList(headOf(slot), getLong(slot));
        return Arrays.copyOf(list, list.length, String[].class);
    }

    public <T> T get(int slot, Class<T> type) {
        return type.cast(Conversion.to(getData(slot), type, "the result"));
    }

    private TroupeException refusal() {
        return new TroupeException(new String(Native.error(runtime), StandardCharsets.UTF_8));
    }
}
