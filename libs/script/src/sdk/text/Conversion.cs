#nullable enable

using System.Collections;
using System.Globalization;
using System.Numerics;
using System.Reflection;

namespace TroupeSdk.Interop;

/// <summary>Turns plain data into the type that a field or a parameter has.</summary>
public static class Conversion {
    private const BindingFlags AnyAccess =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DoNotWrapExceptions;

    public static T To<T>(object? data) => (T)To(data, typeof(T), "the value")!;

    /// <summary>An error calls the data `what`.</summary>
    internal static object? To(object? data, Type type, string what) {
        Type? optional = Nullable.GetUnderlyingType(type);
        if (data == null ? optional != null || !type.IsValueType : type.IsInstanceOfType(data)) {
            return data;
        }

        Type wanted = optional ?? type;
        object? converted = data switch {
            null or string or long when wanted == typeof(EntityName) =>
                data is long handle ? (EntityName)handle : (EntityName)(string?)data,
            long or double => FromNumber(data, wanted),
            string text => FromText(text, wanted),
            List<object?> list => FromList(list, wanted, what),
            Dictionary<string, object?> map => FromMap(map, wanted, what),
            _ => null,
        };
        return converted ?? throw new TroupeException(
            $"{what} is {Describe(data)}, which does not fit {NameOf(type)}");
    }

    /// <summary>Data that is missing becomes the parameter's default.</summary>
    internal static object? ToArgument(object? data, ParameterInfo parameter, string what) =>
        data != null ? To(data, parameter.ParameterType, what)
        : parameter.HasDefaultValue ? parameter.DefaultValue
        : null;

    /// <summary>Sets the field or property of that name, if there is one that may be set.</summary>
    internal static void Assign(Type type, object? target, string name, object data, string what) {
        BindingFlags flags = AnyAccess | BindingFlags.DeclaredOnly | BindingFlags.Static |
            (target != null ? BindingFlags.Instance : default);

        for (Type? owner = type; owner != null; owner = owner.BaseType) {
            if (owner.GetField(name, flags) is { IsLiteral: false, IsInitOnly: false } field) {
                field.SetValue(target, To(data, field.FieldType, what));
                return;
            }
            if (owner.GetProperty(name, flags) is { SetMethod: MethodInfo setter } property) {
                setter.Invoke(target, flags, null, [To(data, property.PropertyType, what)], null);
                return;
            }
        }
    }

    private static object? FromNumber(object number, Type type) {
        TypeCode code = type.IsEnum ? TypeCode.Object : Type.GetTypeCode(type);
        bool whole = number is not double real || double.IsInteger(real);
        if (code is < TypeCode.SByte or > TypeCode.Decimal || (code < TypeCode.Single && !whole)) {
            return null;
        }

        try {
            return Convert.ChangeType(number, code, CultureInfo.InvariantCulture);
        } catch (OverflowException) {
            return null;
        }
    }

    private static object? FromText(string text, Type type) {
        if (!type.IsEnum) {
            return type == typeof(char) && text.Length == 1 ? text[0] : null;
        }

        string[] names = Enum.GetNames(type);
        string? name = names.Contains(text) ? text : Array.Find(names, each => Alike(each, text));
        return name != null ? Enum.Parse(type, name) : null;
    }

    private static bool Alike(string first, string second) =>
        first.Where(char.IsLetterOrDigit).Select(char.ToLowerInvariant)
            .SequenceEqual(second.Where(char.IsLetterOrDigit).Select(char.ToLowerInvariant));

    private static object? FromList(List<object?> list, Type type, string what) {
        Type[] parts = type.IsArray ? [type.GetElementType()!] : type.GenericTypeArguments;
        if (parts.Length == 1 && typeof(IEnumerable).IsAssignableFrom(type)) {
            var array = Array.CreateInstance(parts[0], list.Count);
            for (int index = 0; index < list.Count; index++) {
                array.SetValue(To(list[index], parts[0], $"{what}[{index}]"), index);
            }

            Type[] sequence = [typeof(IEnumerable<>).MakeGenericType(parts)];
            return type.IsArray
                ? array
                : MakerFor(type, parts, typeof(List<>), typeof(HashSet<>))
                    ?.GetConstructor(sequence)?.Invoke([array]);
        }

        // A colour may leave out its opacity.
        if (type == typeof(Vector4) && list.Count == 3) {
            return FromList([.. list, 1.0], type, what);
        }
        if (list.Count == 0) {
            return FromMap([], type, what);
        }

        // A vector, a tuple or a record, from its parts in order.
        ConstructorInfo? maker =
            Constructors(type).Find(each => each.GetParameters().Length == list.Count);
        return maker?.Invoke(AnyAccess, null, [.. maker.GetParameters().Select((parameter, index) =>
            To(list[index], parameter.ParameterType, $"{what}[{index}]"))], null);
    }

    private static object? FromMap(Dictionary<string, object?> map, Type type, string what) {
        if (type.GenericTypeArguments is [Type key, Type item] parts &&
            MakerFor(type, parts, typeof(Dictionary<,>)) is Type kind &&
            typeof(IDictionary).IsAssignableFrom(kind)) {
            var copy = (IDictionary)Activator.CreateInstance(kind)!;
            foreach ((string name, object? data) in map) {
                copy[To(name, key, $"a key of {what}")!] = To(data, item, $"{what}.{name}");
            }
            return copy;
        }

        ConstructorInfo? maker = Constructors(type).MinBy(each => each.GetParameters().Length);
        if (maker == null && (!type.IsValueType || type.IsPrimitive || type.IsEnum)) {
            return null;
        }

        Dictionary<string, object?> rest = new(map);
        object? Take(ParameterInfo parameter) {
            string? name = rest.Keys.FirstOrDefault(each => Alike(each, parameter.Name!));
            return name != null && rest.Remove(name, out object? data)
                ? ToArgument(data, parameter, $"{what}.{name}")
                : ToArgument(null, parameter, what);
        }

        object made =
            maker?.Invoke(AnyAccess, null, [.. maker.GetParameters().Select(Take)], null) ??
            Activator.CreateInstance(type)!;
        string[] members = [.. type.GetMembers().Select(member => member.Name)];
        foreach ((string name, object? data) in rest) {
            if (data != null) {
                string member = members.Contains(name)
                    ? name
                    : Array.Find(members, each => Alike(each, name)) ?? name;
                Assign(type, made, member, data, $"{what}.{name}");
            }
        }
        return made;
    }

    /// <summary>The type itself or, for an interface, one of the usual classes.</summary>
    private static Type? MakerFor(Type type, Type[] parts, params Type[] usual) =>
        type.IsInterface
            ? usual.Select(each => each.MakeGenericType(parts))
                .FirstOrDefault(type.IsAssignableFrom)
            : type;

    /// <summary>Data makes a script's own types, and of .NET's only vectors and tuples.</summary>
    private static List<ConstructorInfo> Constructors(Type type) {
        bool dotnets = $"{type.Namespace}.".StartsWith("System.", StringComparison.Ordinal);
        bool allowed = !dotnets || type.Namespace == "System.Numerics" ||
            typeof(System.Runtime.CompilerServices.ITuple).IsAssignableFrom(type);

        return !allowed || type.IsAbstract ? [] : [.. type.GetConstructors().Where(each =>
            !dotnets || each.GetParameters().All(parameter =>
                type.IsGenericType || parameter.ParameterType.IsPrimitive))];
    }

    private static string Describe(object? data) => data switch {
        null => "null",
        string text => text.Length <= 40 ? $"\"{text}\"" : "a string",
        bool flag => flag ? "true" : "false",
        long or double => FormattableString.Invariant($"{data}"),
        List<object?> list => $"a list of {list.Count}",
        Dictionary<string, object?> => "a map",
        _ => $"a {NameOf(data.GetType())}",
    };

    private static string NameOf(Type type) => type.IsGenericType
        ? type.Name.Split('`')[0] +
            $"<{string.Join(", ", type.GenericTypeArguments.Select(NameOf))}>"
        : type.Name;
}
