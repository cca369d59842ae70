package troupe.host;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import troupe.internal.Call;
import troupe.internal.Conversion;
import troupe.internal.Values;

/** One running copy of a script. */
final class Instance {
    final ScriptClass type;
    final Map<String, Object> properties;
    private Object target;

    Instance(ScriptClass type, Map<String, Object> properties) {
        this.type = type;
        this.properties = properties;
    }

    /** Makes the object, and gives it its properties. */
    void start() throws ReflectiveOperationException {
        // A static schema comes first, so that the constructor can read the defaults.
        boolean early = type.schema != null && Modifier.isStatic(type.schema.getModifiers());
        if (early) {
            applySchema();
        }

        target = type.constructor != null ? type.constructor.newInstance() : null;
        if (type.schema != null && !early) {
            applySchema();
        }

        for (Map.Entry<String, Object> property : properties.entrySet()) {
            if (property.getValue() != null) {
                Conversion.assign(type.type, target, property.getKey(), property.getValue(),
                                  "the property '" + property.getKey() + "'");
            }
        }
    }

    void call(int hook, long head, long payload) throws ReflectiveOperationException {
        Method method = type.hooks[hook];
        Class<?> parameter = type.parameters[hook];

        if (parameter == null) {
            method.invoke(target);
        } else if (parameter == float.class) {
            method.invoke(target, (float) Double.longBitsToDouble(payload));
        } else {
            method.invoke(target, Values.read(head, payload));
        }
    }

    private void applySchema() throws ReflectiveOperationException {
        properties.putAll(Call.applySchema(type.schema instanceof Field field
            ? Conversion.valueOf(field, target)
            : ((Method) type.schema).invoke(target)));
    }
}
