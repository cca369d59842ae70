#nullable enable

using System.Runtime.CompilerServices;

namespace TroupeSdk.Interop;

/// <summary>The world and the instance for which this thread is running a script.</summary>
public static unsafe class Session {
    /// <summary>Null outside a hook or a callback.</summary>
    [ThreadStatic]
    internal static Runtime* Current;

    [ThreadStatic]
    internal static Dictionary<string, object?>? Properties;

    internal static Runtime* Required => Current != null ? Current : throw NoWorld();

    /// <summary>Calls a service. Its arguments follow the room for its results.</summary>
    /// <remarks>The values must be on the stack or an Outgoing's, where they cannot move.</remarks>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Call(int number, ref Value values, int results, int arguments) {
        Runtime* runtime = Current;
        if (runtime == null) {
            throw NoWorld();
        }

        Service* service = runtime->Services[number];
        var first = (Value*)Unsafe.AsPointer(ref values);
        if (service->Call(runtime->Context, service, first + results, arguments, first) == 0) {
            throw runtime->Refusal();
        }
    }

    public static object? Property(string name) =>
        (Properties ?? throw NoWorld()).GetValueOrDefault(name);

    public static double Random() {
        Runtime* runtime = Required;
        return (runtime->Random(runtime->Context) >> 11) / (double)(1L << 53);
    }

    internal static bool Cancel(long subscription) {
        Runtime* runtime = Required;
        return runtime->Cancel(runtime->Context, subscription) != 0;
    }

    private static TroupeException NoWorld() =>
        new("Troupe can only be called from a hook or a callback, on the thread that runs it");
}
