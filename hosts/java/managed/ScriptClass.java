package troupe.host;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import troupe.Script.TroupeException;
import troupe.internal.Conversion;

/** The members of a script's class that Troupe uses. Finding them runs none of it. */
final class ScriptClass {
    private static final Long NUMBER_SHAPE = 3L;
    private static final String SCHEMA = "property_schema";

    final Class<?> type;
    final Method[] hooks;

    /** The type of each hook's parameter, or null. */
    final Class<?>[] parameters;
    final long mask;

    /** Null if the script is all static and cannot be made. */
    final Constructor<?> constructor;

    /** A field, or a method that takes nothing, or null. */
    final Member schema;

    /** Each hook is described by a list of its name and its shape. */
    ScriptClass(Class<?> type, Object[] described) {
        this.type = type;
        hooks = new Method[described.length];
        parameters = new Class<?>[described.length];

        List<Method> methods = methodsOf(type);
        long found = 0;
        boolean needsObject = false;
        for (int number = 0; number < hooks.length; number++) {
            List<?> hook = (List<?>) described[number];
            Method method = opened(findHook(methods, (String) hook.get(0), hook.get(1)));
            if (method != null) {
                hooks[number] = method;
                parameters[number] =
                    method.getParameterCount() != 0 ? method.getParameterTypes()[0] : null;
                found |= 1L << number;
                needsObject |= !Modifier.isStatic(method.getModifiers());
            }
        }
        mask = found;

        constructor = opened(findConstructor());
        if (constructor == null && needsObject) {
            throw new TroupeException(type.getSimpleName()
                + " must be a class that is not abstract, with a constructor that takes nothing");
        }
        schema = findSchema(methods);
    }

    /** Its own first. The public ones at the end take in the defaults of interfaces. */
    private static List<Method> methodsOf(Class<?> type) {
        List<Method> methods = new ArrayList<>();
        for (Class<?> owner = type; owner != null && owner.getClassLoader() instanceof Program;
             owner = owner.getSuperclass()) {
            methods.addAll(List.of(owner.getDeclaredMethods()));
        }
        methods.addAll(List.of(type.getMethods()));
        return methods;
    }

    private Method findHook(List<Method> methods, String name, Object shape) {
        boolean anyOfName = false;
        Method withoutParameter = null;

        for (Method method : methods) {
            if (method.getName().equals(name)) {
                anyOfName = true;
                if (method.getParameterCount() == 1 && fits(method.getParameterTypes()[0], shape)) {
                    return method;
                }
                if (method.getParameterCount() == 0 && withoutParameter == null) {
                    withoutParameter = method;
                }
            }
        }

        if (anyOfName && withoutParameter == null) {
            String allowed = shape == null ? ""
                : shape.equals(NUMBER_SHAPE) ? "a double, a float or "
                : "a String or ";
            throw new TroupeException(
                type.getSimpleName() + "." + name + " must take " + allowed + "nothing");
        }
        return withoutParameter;
    }

    private static boolean fits(Class<?> parameter, Object shape) {
        return NUMBER_SHAPE.equals(shape)
            ? parameter == double.class || parameter == float.class
            : shape != null && parameter == String.class;
    }

    private Constructor<?> findConstructor() {
        for (Constructor<?> each : type.getDeclaredConstructors()) {
            if (each.getParameterCount() == 0 && !Modifier.isAbstract(type.getModifiers())) {
                return each;
            }
        }
        return null;
    }

    private Member findSchema(List<Method> methods) {
        for (Field field : Conversion.fieldsOf(type)) {
            if (field.getName().equals(SCHEMA)) {
                return field;
            }
        }
        for (Method method : methods) {
            if (method.getName().equals(SCHEMA) && method.getParameterCount() == 0) {
                return opened(method);
            }
        }
        return null;
    }

    private static <T extends AccessibleObject> T opened(T member) {
        if (member != null) {
            member.setAccessible(true);
        }
        return member;
    }
}
