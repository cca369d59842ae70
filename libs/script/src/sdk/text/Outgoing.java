package troupe.internal;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import troupe.Script.Subscription;
import troupe.Script.TroupeException;
import troupe.Script.Vec2;
import troupe.Script.Vec3;
import troupe.Script.Vec4;

/**
 * Writes TroupeValues into numbered slots, outside the heap. What they point to is in blocks that
 * last until {@code clear}, after which the newest and largest is used again.
 */
public abstract class Outgoing {
    private static final int VALUE_BYTES = 16;
    private static final int MAX_DEPTH = 64;
    private static final int MAX_ITEMS = 1 << 20;
    private static final int MAX_TEXT_BYTES = 1 << 26;

    private ByteBuffer slots = allocate(16 * VALUE_BYTES);
    private long slotsAddress = Native.addressOf(slots);
    private ByteBuffer block = allocate(1024);
    private long blockAddress = Native.addressOf(block);

    private int used;
    private long items;
    private long textBytes;

    /** Full blocks and lent callbacks; null if there are none. */
    private List<Object> kept;

    Outgoing() {
    }

    /** Bytes that need not be text. */
    public record Bytes(byte[] bytes) {
    }

    public final void put(int slot, boolean flag) {
        write(slots, slot * VALUE_BYTES, Values.BOOLEAN, 0, flag ? 1 : 0);
    }

    public final void put(int slot, long whole) {
        write(slots, slot * VALUE_BYTES, Values.INTEGER, 0, whole);
    }

    public final void put(int slot, double number) {
        write(slots, slot * VALUE_BYTES, Values.NUMBER, 0, Double.doubleToRawLongBits(number));
    }

    public final void put(int slot, String text) {
        if (text == null) {
            write(slots, slot * VALUE_BYTES, Values.NIL, 0, 0);
        } else {
            writeText(slots, slot * VALUE_BYTES, text.getBytes(StandardCharsets.UTF_8));
        }
    }

    public final void put(int slot, double[] numbers) {
        if (numbers == null) {
            putData(slot, null);
            return;
        }

        int at = takeList(slots, slot * VALUE_BYTES, Values.LIST, numbers.length);
        for (double number : numbers) {
            write(block, at, Values.NUMBER, 0, Double.doubleToRawLongBits(number));
            at += VALUE_BYTES;
        }
    }

    public final void put(int slot, float[] numbers) {
        int at = takeList(slots, slot * VALUE_BYTES, Values.LIST, numbers.length);
        for (float number : numbers) {
            write(block, at, Values.NUMBER, 0, Double.doubleToRawLongBits(number));
            at += VALUE_BYTES;
        }
    }

    public final void putData(int slot, Object data) {
        writeData(slots, slot * VALUE_BYTES, data, 0);
    }

    public final long getLong(int slot) {
        return slots.getLong(slot * VALUE_BYTES + Long.BYTES);
    }

    final long headOf(int slot) {
        return slots.getLong(slot * VALUE_BYTES);
    }

    final long addressOf(int slot) {
        return slotsAddress + (long) slot * VALUE_BYTES;
    }

    final void reserve(int count) {
        if (count > slots.capacity() / VALUE_BYTES) {
            requireFewItems(count);
            slots = allocate(count * VALUE_BYTES);
            slotsAddress = Native.addressOf(slots);
        }
    }

    final void clear() {
        used = 0;
        items = 0;
        textBytes = 0;
        if (kept != null) {
            releaseKept();
        }
    }

    /** Gives the address of the copy. */
    final long store(byte[] bytes) {
        int at = take(bytes.length);
        block.put(at, bytes);
        return blockAddress + at;
    }

    private static void write(ByteBuffer into, int at, int kind, int size, long payload) {
        into.putLong(at, Values.head(kind, size)).putLong(at + Long.BYTES, payload);
    }

    private void writeText(ByteBuffer into, int at, byte[] text) {
        textBytes += text.length;
        if (textBytes > MAX_TEXT_BYTES) {
            throw new TroupeException("one call takes at most 64 MiB of text");
        }
        write(into, at, Values.STRING, text.length, store(text));
    }

    private void writeData(ByteBuffer into, int at, Object data, int depth) {
        if (data == null) {
            write(into, at, Values.NIL, 0, 0);
        } else if (data instanceof CharSequence || data instanceof Character) {
            writeText(into, at, data.toString().getBytes(StandardCharsets.UTF_8));
        } else if (data instanceof Boolean flag) {
            write(into, at, Values.BOOLEAN, 0, flag ? 1 : 0);
        } else if (data instanceof Long || data instanceof Integer || data instanceof Short
                   || data instanceof Byte) {
            write(into, at, Values.INTEGER, 0, ((Number) data).longValue());
        } else if (data instanceof Double || data instanceof Float) {
            double number = ((Number) data).doubleValue();
            write(into, at, Values.NUMBER, 0, Double.doubleToRawLongBits(number));
        } else if (data instanceof Enum<?> constant) {
            writeData(into, at, constant.name(), depth);
        } else if (data instanceof Subscription held) {
            write(into, at, Values.SUBSCRIPTION, 0, held.number());
        } else if (data instanceof Bytes raw) {
            writeText(into, at, raw.bytes());
        } else if (Callback.isCode(data)) {
            int host = Native.hostNumber(Session.running().runtime);
            write(into, at, Values.FUNCTION, host, keep(new Callback(data)).handle);
        } else if (depth >= MAX_DEPTH) {
            throw new TroupeException("a value is nested more than 64 deep, or contains itself");
        } else {
            writeParts(into, at, data, depth + 1);
        }
    }

    private void writeParts(ByteBuffer into, int at, Object data, int depth) {
        List<Object> parts = new ArrayList<>();
        int first = takeList(into, at, collect(data, parts), parts.size());

        ByteBuffer home = block;
        for (int index = 0; index < parts.size(); index++) {
            writeData(home, first + index * VALUE_BYTES, parts.get(index), depth);
        }
    }

    /** Adds what is in it to the parts, and says whether they make a list or a map. */
    private static int collect(Object data, List<Object> parts) {
        if (data instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> pair : map.entrySet()) {
                parts.add(pair.getKey());
                parts.add(pair.getValue());
            }
            return Values.MAP;
        }

        if (data instanceof Iterable<?> sequence) {
            for (Object part : sequence) {
                parts.add(part);
                requireFewItems(parts.size());
            }
            return Values.LIST;
        }

        if (data.getClass().isArray()) {
            requireFewItems(Array.getLength(data));
            for (int index = 0; index < Array.getLength(data); index++) {
                parts.add(Array.get(data, index));
            }
            return Values.LIST;
        }

        if (Conversion.isJavas(data.getClass())) {
            throw new TroupeException(
                "a " + data.getClass().getName() + " cannot be passed as data");
        }

        boolean named = !(data instanceof Vec2 || data instanceof Vec3 || data instanceof Vec4);
        for (Field field : Conversion.dataFieldsOf(data.getClass())) {
            if (named) {
                parts.add(field.getName());
            }
            parts.add(Conversion.valueOf(field, data));
        }
        return named ? Values.MAP : Values.LIST;
    }

    /** Writes a list or a map, and says where in the newest block its parts belong. */
    private int takeList(ByteBuffer into, int at, int kind, int count) {
        items += count;
        requireFewItems(items);

        int first = take(count * VALUE_BYTES);
        write(into, at, kind, kind == Values.MAP ? count / 2 : count, blockAddress + first);
        return first;
    }

    private int take(int bytes) {
        int size = (bytes + 7) & ~7;
        if (size > block.capacity() - used) {
            keep(block);
            block = allocate(Math.max(size, 2 * block.capacity()));
            blockAddress = Native.addressOf(block);
            used = 0;
        }

        used += size;
        return used - size;
    }

    private <T> T keep(T needed) {
        if (kept == null) {
            kept = new ArrayList<>();
        }
        kept.add(needed);
        return needed;
    }

    private void releaseKept() {
        for (Object each : kept) {
            if (each instanceof Callback callback) {
                callback.release();
            }
        }
        kept = null;
    }

    private static void requireFewItems(long count) {
        if (count > MAX_ITEMS) {
            throw new TroupeException("one call takes at most 1048576 values");
        }
    }

    private static ByteBuffer allocate(int bytes) {
        return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
    }
}
