package troupe.internal;

import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import troupe.Script.Subscription;

/** Reads TroupeValues. Each is two words: a head, of its kind and size, and a payload. */
public final class Values {
    static final int NIL = 0;
    static final int BOOLEAN = 1;
    static final int INTEGER = 2;
    static final int NUMBER = 3;
    static final int STRING = 4;
    static final int LIST = 5;
    static final int MAP = 6;
    static final int PATH = 7;
    static final int FUNCTION = 8;
    static final int SUBSCRIPTION = 10;

    private static final int KIND_SHIFT = ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN ? 32 : 0;
    private static final int SIZE_SHIFT = 32 - KIND_SHIFT;

    private Values() {
    }

    static long head(int kind, int size) {
        return (long) kind << KIND_SHIFT | (long) size << SIZE_SHIFT;
    }

    static int kindOf(long head) {
        return (int) (head >>> KIND_SHIFT);
    }

    static int sizeOf(long head) {
        return (int) (head >>> SIZE_SHIFT);
    }

    /** The heads and payloads of that many values. */
    public static long[] words(long address, int count) {
        long[] words = new long[2 * count];
        Native.readWords(address, words, words.length);
        return words;
    }

    public static byte[] bytes(long head, long payload) {
        byte[] bytes = new byte[sizeOf(head)];
        Native.readBytes(payload, bytes, bytes.length);
        return bytes;
    }

    /** As plain data. */
    public static Object read(long head, long payload) {
        int size = sizeOf(head);
        return switch (kindOf(head)) {
            case BOOLEAN -> payload != 0;
            case INTEGER -> payload;
            case NUMBER -> Double.longBitsToDouble(payload);
            case STRING -> new String(bytes(head, payload), StandardCharsets.UTF_8);
            case LIST -> new ArrayList<>(Arrays.asList(readAll(payload, size)));
            case MAP -> readMap(head, payload);
            case PATH ->
                String.join("/", Arrays.copyOf(readAll(payload, size), size, String[].class));
            case FUNCTION -> size == Native.hostNumber(Session.running().runtime)
                ? ((Callback) Native.held(payload)).code
                : null;
            case SUBSCRIPTION -> new Subscription(payload);
            default -> null;
        };
    }

    public static Object[] readAll(long address, int count) {
        long[] words = words(address, count);
        Object[] all = new Object[count];
        for (int index = 0; index < count; index++) {
            all[index] = read(words[2 * index], words[2 * index + 1]);
        }
        return all;
    }

    public static Object[] readList(long head, long payload) {
        return readAll(payload, sizeOf(head));
    }

    public static Map<String, Object> readMap(long head, long payload) {
        Object[] pairs = readAll(payload, 2 * sizeOf(head));
        Map<String, Object> map = new LinkedHashMap<>();
        for (int index = 0; index < pairs.length; index += 2) {
            map.put(String.valueOf(pairs[index]), pairs[index + 1]);
        }
        return map;
    }
}
