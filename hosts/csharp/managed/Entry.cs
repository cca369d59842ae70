using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using TroupeSdk.Interop;

[assembly: System.Reflection.AssemblyVersion("1.0")]
[module: SkipLocalsInit]

namespace TroupeHost;

/// <summary>What the native half calls. machine.hpp describes each request.</summary>
internal static unsafe class Entry {
    private enum Request { Compile, Load, FindClass, Instantiate, Call, Retain, Release }

    [ThreadStatic]
    private static Outgoing? answers;

    [UnmanagedCallersOnly]
    public static void Start(nint compilerFolder, nint referenceFolder, int optimises,
                             delegate* unmanaged<byte*, int, void> writeError) {
        Toolchain.Use(Marshal.PtrToStringUTF8(compilerFolder)!,
                      Marshal.PtrToStringUTF8(referenceFolder)!, optimises != 0);
        Output.TakeOverConsole(writeError);

        ExceptionHandling.SetUnhandledExceptionHandler(static error => {
            Console.Error.WriteLine(Failure.Of(error).OnAnotherThread());
            return true;
        });
    }

    [UnmanagedCallersOnly]
    public static int Ask(int request, Runtime* runtime, Value* values, int count, Value* answer) {
        var arguments = new ReadOnlySpan<Value>(values, count);
        try {
            switch ((Request)request) {
                case Request.Compile:
                    (byte[] image, List<object?> errors) = Toolchain.Compile(arguments);
                    Outgoing memory = FreshAnswer();
                    errors.Insert(0, memory.OfBytes(image));
                    *answer = memory.Of(errors);
                    break;
                case Request.Load:
                    *answer = Value.Of(Handles.Hold(new Program(
                        arguments[0].ToText(), arguments[1].Bytes, arguments[2].Bytes)));
                    break;
                case Request.FindClass:
                    var type = new ScriptClass(
                        Held<Program>(arguments[0]).Find(arguments[1].ToText()), arguments[2..]);
                    *answer = FreshAnswer().Of(new long[] { Handles.Hold(type), type.Mask });
                    break;
                case Request.Instantiate:
                    *answer = Instantiate(runtime, Held<ScriptClass>(arguments[0]), arguments[1]);
                    break;
                case Request.Call:
                    *answer = Call(runtime, Held<Callback>(arguments[0]), arguments[1],
                                   arguments[2].ToBoolean());
                    break;
                case Request.Retain:
                    Held<Callback>(arguments[0]).Retain();
                    break;
                case Request.Release:
                    Release(arguments[0].Payload);
                    break;
            }
            return 1;
        } catch (Exception error) {
            return Fail(error, answer);
        }
    }

    [UnmanagedCallersOnly]
    public static int CallHook(Runtime* runtime, long handle, int hook, Value* argument,
                               Value* answer) {
        try {
            Instance instance = Handles.Target<Instance>(handle);
            using var frame = new Frame(runtime, instance.Properties);
            instance.Call(hook, *argument);
            return 1;
        } catch (Exception error) {
            return Fail(error, answer);
        }
    }

    private static Value Instantiate(Runtime* runtime, ScriptClass type, Value properties) {
        Instance instance;
        using (new Frame(runtime, null)) {
            instance = new Instance(type, properties);
        }
        return Value.Of(Handles.Hold(instance));
    }

    private static Value Call(Runtime* runtime, Callback callback, Value list, bool answering) {
        using var frame = new Frame(runtime, callback.Properties);
        object?[] arguments = list.ToArray(static item => item.ToObject());
        if (!answering) {
            Invocation.Call(callback.Code, arguments);
            return default;
        }

        // The world may be in the middle of a change.
        Session.Current = null;
        object? result = Invocation.Call(callback.Code, arguments);
        return FreshAnswer().Of(result);
    }

    private static void Release(long handle) {
        object target = Handles.Target<object>(handle);
        if (target is Callback callback) {
            callback.Release();
            return;
        }

        Handles.Drop(handle);
        (target as Program)?.LetGo();
    }

    private static T Held<T>(Value handle) => Handles.Target<T>(handle.Payload);

    private static int Fail(Exception error, Value* answer) {
        (string path, int line, string message, string trace) = Failure.Of(error);
        *answer = FreshAnswer().Of(new object[] { path, line, message, trace });
        return 0;
    }

    private static Outgoing FreshAnswer() {
        answers ??= new();
        answers.Dispose();
        return answers;
    }
}
