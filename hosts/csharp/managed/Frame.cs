using System.Runtime.CompilerServices;
using TroupeSdk.Interop;

namespace TroupeHost;

/// <summary>One entry into script code. Frames nest.</summary>
internal readonly unsafe ref struct Frame {
    /// <summary>Kept, so that catching it does not undo it.</summary>
    [ThreadStatic]
    internal static Exception? AttemptToExit;

    private readonly Runtime* outerRuntime = Session.Current;
    private readonly Dictionary<string, object?>? outerProperties = Session.Properties;
    private readonly Exception? outerAttempt = AttemptToExit;

    public Frame(Runtime* runtime, Dictionary<string, object?>? properties) {
        Session.Current = runtime;
        Session.Properties = properties;
        AttemptToExit = null;
    }

    public void Dispose() {
        Output.PrintWaiting();

        Exception? attempt = AttemptToExit;
        Session.Current = outerRuntime;
        Session.Properties = outerProperties;
        AttemptToExit = outerAttempt;

        if (attempt != null) {
            throw new AggregateException(attempt);
        }
    }
}

/// <summary>What <see cref="Safeguards"/> has scripts call.</summary>
public static class Guard {
    public static void Exit(int exitCode) =>
        throw (Frame.AttemptToExit = new TroupeException(
            $"a script cannot end the process (status {exitCode}); quit() stops play"));

    public static void FailFast(string? message) => FailFast(message, null);

    public static void FailFast(string? message, Exception? exception) =>
        throw (Frame.AttemptToExit = new TroupeException(
            $"a script cannot end the process: {message ?? exception?.Message}"));

    /// <summary>Disposing of the result keeps a last call from becoming a jump.</summary>
    public static Descent Descend() =>
        RuntimeHelpers.TryEnsureSufficientExecutionStack()
            ? default
            : throw new TroupeException("stack overflow: calls are nested too deeply");
}

public readonly struct Descent : IDisposable {
    public void Dispose() {
    }
}
