using System.Reflection;
using TroupeSdk.Interop;

namespace TroupeHost;

/// <summary>One running copy of a script. It is made inside a <see cref="Frame"/>.</summary>
internal sealed unsafe class Instance {
    private readonly ScriptClass type;
    private readonly object? target;

    /// <summary>Much quicker than reflection. Each is made when first called.</summary>
    private readonly Delegate?[] hooks;

    public Instance(ScriptClass type, Value authored) {
        this.type = type;
        hooks = new Delegate?[type.Hooks.Length];
        Session.Properties = Properties = authored.ToMap();

        // A static schema comes first, so that the constructor can read the defaults.
        bool early = type.Schema is FieldInfo { IsStatic: true } or MethodInfo { IsStatic: true };
        if (early) {
            ApplySchema();
        }

        target = type.Constructor?.Invoke(BindingFlags.DoNotWrapExceptions, null, null, null);
        if (type.Schema != null && !early) {
            ApplySchema();
        }

        foreach ((string name, object? value) in Properties) {
            if (value != null) {
                Conversion.Assign(type.Type, target, name, value, $"the property '{name}'");
            }
        }
    }

    public Dictionary<string, object?> Properties { get; }

    public void Call(int hook, Value argument) {
        switch (hooks[hook] ??= Bind(type.Hooks[hook]!)) {
            case Action<double> code:
                code(argument.ToNumber());
                break;
            case Action<float> code:
                code((float)argument.ToNumber());
                break;
            case Action code:
                code();
                break;
            case Delegate code:
                Invocation.Call(code, [argument.ToObject()]);
                break;
        }
    }

    private Delegate Bind(MethodInfo method) {
        ParameterInfo[] parameters = method.GetParameters();
        Type? parameter = parameters.Length != 0 ? parameters[0].ParameterType : null;

        Type kind = method.ReturnType != typeof(void) ? FunctionType(parameter, method.ReturnType)
            : parameter == null ? typeof(Action)
            : typeof(Action<>).MakeGenericType(parameter);
        return method.IsStatic ? method.CreateDelegate(kind) : method.CreateDelegate(kind, target);
    }

    private static Type FunctionType(Type? parameter, Type result) => parameter == null
        ? typeof(Func<>).MakeGenericType(result)
        : typeof(Func<,>).MakeGenericType(parameter, result);

    private void ApplySchema() {
        object? declared = type.Schema is MethodInfo method
            ? method.Invoke(target, null)
            : (type.Schema as FieldInfo)?.GetValue(target);

        using var outgoing = Outgoing.Open();
        Value schema = outgoing.Of(declared);
        Value complete;
        Runtime* runtime = Session.Required;
        if (runtime->ApplySchema(runtime->Context, &schema, &complete) == 0) {
            throw runtime->Refusal();
        }

        foreach ((string name, object? value) in complete.ToMap()) {
            Properties[name] = value;
        }
    }
}
