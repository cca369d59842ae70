using System.Reflection;
using TroupeSdk.Interop;

namespace TroupeHost;

/// <summary>The members of a script's class that Troupe uses, found without running it.</summary>
internal sealed class ScriptClass {
    private const long NumberShape = 3;
    private const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic |
        BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    public readonly Type Type;
    public readonly MethodInfo?[] Hooks;
    public readonly uint Mask;

    /// <summary>Null if the script is all static and cannot be made.</summary>
    public readonly ConstructorInfo? Constructor;

    /// <summary>A field, or a method that takes nothing, or null.</summary>
    public readonly MemberInfo? Schema;

    public ScriptClass(Type type, ReadOnlySpan<Value> hooks) {
        Type = type;
        Hooks = new MethodInfo?[hooks.Length];
        bool needsObject = false;

        for (int number = 0; number < hooks.Length; number++) {
            Hooks[number] = FindHook(hooks[number].Items[0].ToText(), hooks[number].Items[1]);
            Mask |= Hooks[number] != null ? 1U << number : 0;
            needsObject |= Hooks[number] is { IsStatic: false };
        }

        Constructor =
            type.IsAbstract ? null : type.GetConstructor(Declared & ~BindingFlags.Static, []);
        if (Constructor == null && needsObject) {
            throw new TroupeException($"{type.Name} must be a class that is not abstract, " +
                                      "with a constructor that takes nothing");
        }

        foreach (MemberInfo member in Named("property_schema")) {
            Schema ??= member is PropertyInfo property ? property.GetMethod : member;
        }
    }

    private List<MemberInfo> Named(string name) {
        List<MemberInfo> members = [];
        for (Type? owner = Type; owner != null && owner != typeof(object); owner = owner.BaseType) {
            members.AddRange(owner.GetMember(name, Declared));
        }
        return members;
    }

    private MethodInfo? FindHook(string name, Value shape) {
        bool anyOfName = false;
        MethodInfo? withoutParameter = null;

        foreach (MemberInfo member in Named(name)) {
            anyOfName |= member is MethodInfo;
            if (member is MethodInfo { IsGenericMethod: false } method) {
                ParameterInfo[] parameters = method.GetParameters();
                if (parameters.Length == 1 && Fits(parameters[0].ParameterType, shape)) {
                    return method;
                }
                withoutParameter ??= parameters.Length == 0 ? method : null;
            }
        }

        if (anyOfName && withoutParameter == null) {
            string allowed = shape.IsNil ? ""
                : shape.Payload == NumberShape ? "a double, a float or "
                : "a string or ";
            throw new TroupeException($"{Type.Name}.{name} must take {allowed}nothing");
        }
        return withoutParameter;
    }

    private static bool Fits(Type parameter, Value shape) =>
        !shape.IsNil && (shape.Payload == NumberShape
            ? parameter == typeof(double) || parameter == typeof(float)
            : parameter == typeof(string));
}
