using System.Reflection;
using System.Threading.Tasks;
using TroupeSdk.Interop;

namespace TroupeHost;

internal static class Invocation {
    /// <summary>Calls a delegate of any type, with as many of the arguments as it takes.</summary>
    public static object? Call(Delegate code, object?[] arguments) {
        switch (code) {
            case Action plain:
                plain();
                return null;
            case Action<object?> untyped:
                untyped(arguments.Length != 0 ? arguments[0] : null);
                return null;
        }

        MethodInfo invoke = code.GetType().GetMethod("Invoke")!;
        ParameterInfo[] parameters = invoke.GetParameters();
        object?[] converted = new object?[parameters.Length];

        for (int index = 0; index < converted.Length; index++) {
            object? data = parameters[index].IsDefined(typeof(ParamArrayAttribute))
                ? arguments.Skip(index).ToList()
                : arguments.ElementAtOrDefault(index);
            converted[index] =
                Conversion.ToArgument(data, parameters[index], $"argument {index + 1}");
        }

        object? result =
            invoke.Invoke(code, BindingFlags.DoNotWrapExceptions, null, converted, null);
        if (result is Task task) {
            Watch(task);
        }
        return result;
    }

    /// <summary>An async method keeps its exception in its task, where nobody would look.</summary>
    private static void Watch(Task task) {
        if (task.IsCompleted) {
            task.GetAwaiter().GetResult();
            return;
        }

        task.ContinueWith(
            static ended => Console.Error.WriteLine(Failure.Of(ended.Exception!).OnAnotherThread()),
            default, TaskContinuationOptions.OnlyOnFaulted, TaskScheduler.Default);
    }
}
