package troupe.internal;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import troupe.Script.TroupeException;
import troupe.Script.Vec4;

/** Turns plain data into the type that a field has. */
public final class Conversion {
    private Conversion() {
    }

    /** An error calls the data {@code what}. */
    public static Object to(Object data, Type type, String what) {
        Class<?> wanted = classOf(type);
        boolean fits = type instanceof Class && wanted.isInstance(data);
        if (fits || data == null && !wanted.isPrimitive()) {
            return data;
        }

        Object converted = data instanceof List<?> list ? fromList(list, type, what)
            : data instanceof Map<?, ?> map ? fromMap(map, type, what)
            : wanted.isInstance(data) || data instanceof Boolean && wanted == boolean.class ? data
            : data instanceof Number number ? fromNumber(number, wanted)
            : data instanceof String text ? fromText(text, wanted)
            : null;
        if (converted == null) {
            throw new TroupeException(
                what + " is " + describe(data) + ", which does not fit " + wanted.getSimpleName());
        }
        return converted;
    }

    /** Sets the field of that name, if there is one that is not final. */
    public static void assign(Class<?> type, Object target, String name, Object data, String what) {
        for (Field field : fieldsOf(type)) {
            int modifiers = field.getModifiers();
            if (field.getName().equals(name) && !Modifier.isFinal(modifiers)
                && (target != null || Modifier.isStatic(modifiers))) {
                set(field, target, to(data, field.getGenericType(), what));
                return;
            }
        }
    }

    /** Its own first, and none of those that it has from Java's classes. */
    public static List<Field> fieldsOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; !isJavas(owner); owner = owner.getSuperclass()) {
            fields.addAll(List.of(owner.getDeclaredFields()));
        }
        return fields;
    }

    public static Object valueOf(Field field, Object target) {
        try {
            field.setAccessible(true);
            return field.get(target);
        } catch (IllegalAccessException error) {
            throw new IllegalStateException(error);
        }
    }

    public static boolean isJavas(Class<?> type) {
        return type == null || type.getModule().isNamed();
    }

    static List<Field> dataFieldsOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Field field : fieldsOf(type)) {
            if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
                && !field.isSynthetic()) {
                fields.add(field);
            }
        }
        return fields;
    }

    private static void set(Field field, Object target, Object value) {
        try {
            field.setAccessible(true);
            field.set(target, value);
        } catch (IllegalAccessException error) {
            throw new IllegalStateException(error);
        }
    }

    private static Object fromNumber(Number number, Class<?> type) {
        if (type == double.class || type == Double.class) {
            return number.doubleValue();
        }
        if (type == float.class || type == Float.class) {
            return number.floatValue();
        }

        long whole = number.longValue();
        if (number instanceof Double real && (real != whole || real >= 0x1p63)) {
            return null;
        }
        if (type == long.class || type == Long.class) {
            return whole;
        }
        if (type == int.class || type == Integer.class) {
            return whole == (int) whole ? Integer.valueOf((int) whole) : null;
        }
        if (type == short.class || type == Short.class) {
            return whole == (short) whole ? Short.valueOf((short) whole) : null;
        }
        boolean isByte = type == byte.class || type == Byte.class;
        return isByte && whole == (byte) whole ? Byte.valueOf((byte) whole) : null;
    }

    private static Object fromText(String text, Class<?> type) {
        if (!type.isEnum()) {
            boolean isChar = type == char.class || type == Character.class;
            return isChar && text.length() == 1 ? Character.valueOf(text.charAt(0)) : null;
        }

        Object found = null;
        for (Object constant : type.getEnumConstants()) {
            String name = ((Enum<?>) constant).name();
            found = name.equals(text) || found == null && alike(name, text) ? constant : found;
        }
        return found;
    }

    private static boolean alike(String first, String second) {
        return first.replaceAll("[-_ ]", "").equalsIgnoreCase(second.replaceAll("[-_ ]", ""));
    }

    private static Object fromList(List<?> list, Type type, String what) {
        Class<?> wanted = classOf(type);
        if (wanted.isArray()) {
            Object array = Array.newInstance(wanted.getComponentType(), list.size());
            for (int index = 0; index < list.size(); index++) {
                Array.set(array, index,
                          to(list.get(index), wanted.getComponentType(), what + "[" + index + "]"));
            }
            return array;
        }

        Collection<Object> copy = wanted.isAssignableFrom(ArrayList.class) ? new ArrayList<>()
            : wanted.isAssignableFrom(LinkedHashSet.class) ? new LinkedHashSet<>()
            : null;
        if (copy != null) {
            for (int index = 0; index < list.size(); index++) {
                copy.add(to(list.get(index), partOf(type, 0), what + "[" + index + "]"));
            }
            return copy;
        }

        // A record, from its parts in order. A colour may leave out its opacity.
        List<Object> parts = new ArrayList<>(list);
        if (wanted == Vec4.class && parts.size() == 3) {
            parts.add(1.0);
        }
        if (wanted.isRecord() && wanted.getRecordComponents().length == parts.size()) {
            return makeRecord(wanted, parts, what);
        }
        return list.isEmpty() ? fromMap(Map.of(), type, what) : null;
    }

    private static Object fromMap(Map<?, ?> map, Type type, String what) {
        Class<?> wanted = classOf(type);
        if (wanted.isAssignableFrom(LinkedHashMap.class)) {
            Map<Object, Object> copy = new LinkedHashMap<>();
            for (Map.Entry<?, ?> pair : map.entrySet()) {
                copy.put(to(pair.getKey(), partOf(type, 0), "a key of " + what),
                         to(pair.getValue(), partOf(type, 1), what + "." + pair.getKey()));
            }
            return copy;
        }

        if (wanted.isRecord()) {
            List<Object> parts = new ArrayList<>();
            for (RecordComponent part : wanted.getRecordComponents()) {
                Object data = memberOf(map, part.getName());
                parts.add(data != null ? data : Array.get(Array.newInstance(part.getType(), 1), 0));
            }
            return makeRecord(wanted, parts, what);
        }

        Object made = isJavas(wanted) ? null : make(wanted, new Class<?>[0], new Object[0]);
        for (Field field : made != null ? dataFieldsOf(wanted) : List.<Field>of()) {
            Object data = memberOf(map, field.getName());
            if (data != null) {
                set(field, made, to(data, field.getGenericType(), what + "." + field.getName()));
            }
        }
        return made;
    }

    private static Object memberOf(Map<?, ?> map, String name) {
        Object found = map.get(name);
        for (Map.Entry<?, ?> pair : map.entrySet()) {
            if (found == null && alike(pair.getKey().toString(), name)) {
                found = pair.getValue();
            }
        }
        return found;
    }

    private static Object makeRecord(Class<?> type, List<Object> data, String what) {
        RecordComponent[] parts = type.getRecordComponents();
        Class<?>[] types = new Class<?>[parts.length];
        Object[] arguments = new Object[parts.length];

        for (int index = 0; index < parts.length; index++) {
            types[index] = parts[index].getType();
            arguments[index] = to(data.get(index), parts[index].getGenericType(),
                                  what + "." + parts[index].getName());
        }
        return make(type, types, arguments);
    }

    /** Null if there is no such constructor. */
    private static Object make(Class<?> type, Class<?>[] parameters, Object[] arguments) {
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(parameters);
            constructor.setAccessible(true);
            return constructor.newInstance(arguments);
        } catch (InvocationTargetException error) {
            throw error.getCause() instanceof RuntimeException cause
                ? cause
                : new IllegalArgumentException(error.getCause());
        } catch (ReflectiveOperationException error) {
            return null;
        }
    }

    private static Class<?> classOf(Type type) {
        Type raw = type instanceof ParameterizedType generic ? generic.getRawType() : type;
        return raw instanceof Class<?> plain ? plain : Object.class;
    }

    private static Type partOf(Type type, int index) {
        return type instanceof ParameterizedType generic
            ? generic.getActualTypeArguments()[index]
            : Object.class;
    }

    private static String describe(Object data) {
        return data instanceof String text ? text.length() <= 40 ? '"' + text + '"' : "a string"
            : data instanceof List<?> list ? "a list of " + list.size()
            : data instanceof Map ? "a map"
            : String.valueOf(data);
    }
}
