using System.Diagnostics;
using System.Reflection;
using System.Runtime.Loader;

namespace TroupeHost;

/// <summary>An exception, as Troupe reports it: by the scripts' own lines.</summary>
internal sealed record Failure(string Path, int Line, string Message, string Trace) {
    private const int MaxCalls = 20;
    private const int MaxMessageLength = 1 << 16;

    public static Failure Of(Exception error) {
        while (error is TargetInvocationException or TypeInitializationException
                   or AggregateException && error.InnerException is Exception cause) {
            error = cause;
        }

        List<StackFrame> calls = [.. new StackTrace(error, true).GetFrames().Where(IsInScript)];
        List<string> trace = [.. calls.Take(MaxCalls).Select(Describe).Distinct()];
        if (calls.Count > MaxCalls) {
            trace.Add($"and {calls.Count - trace.Count} more");
        }
        if (error.InnerException is Exception inner) {
            trace.Add($"caused by {MessageOf(inner)}");
        }

        StackFrame? place = calls.FirstOrDefault();
        return new(place?.GetFileName() ?? "", place?.GetFileLineNumber() ?? 0, MessageOf(error),
                   string.Join('\n', trace));
    }

    public string OnAnotherThread() =>
        $"{(Line != 0 ? $"{Path}:{Line}: " : "")}warning: on another thread: {Message}";

    private static bool IsInScript(StackFrame call) =>
        call.GetFileName() != null && call.GetMethod()?.Module.Assembly is Assembly assembly &&
        AssemblyLoadContext.GetLoadContext(assembly) is Program;

    private static string Describe(StackFrame call) {
        MethodBase method = call.GetMethod()!;
        Type? type = method.DeclaringType;
        while (type is { Name: ['<', ..], DeclaringType: Type outer }) {
            type = outer;
        }

        string name = method.Name.StartsWith('<') || type != method.DeclaringType
            ? $"a function of {type?.Name}"
            : $"{type?.Name}.{method.Name.TrimStart('.')}";
        return $"{call.GetFileName()}:{call.GetFileLineNumber()}: in {name}";
    }

    private static string MessageOf(Exception error) {
        string message;
        try {
            message = error.Message ?? "";
        } catch (Exception) {
            message = "its message cannot be read";
        }

        message = message[..Math.Min(message.Length, MaxMessageLength)];
        return error is TroupeException ? message : $"{error.GetType().Name}: {message}";
    }
}
