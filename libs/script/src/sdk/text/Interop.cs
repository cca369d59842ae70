// The structures of Troupe's C interface. Nothing in TroupeSdk.Interop is for scripts.

#nullable enable

using System.Runtime.InteropServices;
using System.Text;

namespace TroupeSdk.Interop;

internal enum Kind {
    Nil, Boolean, Integer, Number, String, List, Map, Path, Function, Object, Subscription,
}

[StructLayout(LayoutKind.Explicit)]
internal unsafe struct Service {
    [FieldOffset(48)]
    public delegate* unmanaged<void*, Service*, Value*, nint, Value*, int> Call;
}

[StructLayout(LayoutKind.Explicit)]
internal unsafe struct Runtime {
    [FieldOffset(4)] public int HostNumber;
    [FieldOffset(8)] public void* Context;
    [FieldOffset(40)] public Service** Services;
    [FieldOffset(80)] public delegate* unmanaged<void*, nint> Error;
    [FieldOffset(88)] public delegate* unmanaged<void*, byte*, nint, void> Print;
    [FieldOffset(120)] public delegate* unmanaged<void*, Value*, Value*, int> ApplySchema;
    [FieldOffset(136)] public delegate* unmanaged<void*, long, int> Cancel;
    [FieldOffset(144)] public delegate* unmanaged<void*, ulong> Random;

    public readonly TroupeException Refusal() => new(Marshal.PtrToStringUTF8(Error(Context))!);
}

/// <summary>A TroupeValue. What it points to lasts until the next call to Troupe.</summary>
public readonly unsafe struct Value {
    internal readonly Kind Kind;
    internal readonly int Size;
    internal readonly long Payload;

    internal Value(Kind kind, int size, long payload) {
        Kind = kind;
        Size = size;
        Payload = payload;
    }

    public bool IsNil => Kind == Kind.Nil;

    internal ReadOnlySpan<byte> Bytes => new((byte*)Payload, Size);

    internal ReadOnlySpan<Value> Items => new((Value*)Payload, Kind == Kind.Map ? 2 * Size : Size);

    public static Value Of(bool flag) => new(Kind.Boolean, 0, flag ? 1 : 0);

    public static Value Of(long whole) => new(Kind.Integer, 0, whole);

    public static Value Of(double number) =>
        new(Kind.Number, 0, BitConverter.DoubleToInt64Bits(number));

    public static Value Of(Subscription held) => new(Kind.Subscription, 0, held.Number);

    public bool ToBoolean() => Payload != 0;

    public long ToInteger() => Payload;

    public double ToNumber() => BitConverter.Int64BitsToDouble(Payload);

    public string ToText() => IsNil ? null! : Encoding.UTF8.GetString(Bytes);

    public Subscription ToSubscription() => new(Payload);

    public double[] ToNumbers() => ToArray(static item => item.ToNumber());

    public T[] ToArray<T>(Func<Value, T> read) {
        T[] array = Size == 0 ? [] : new T[Size];
        for (int index = 0; index < array.Length; index++) {
            array[index] = read(Items[index]);
        }
        return array;
    }

    public object? ToObject() {
        switch (Kind) {
            case Kind.Boolean:
                return ToBoolean();
            case Kind.Integer:
                return ToInteger();
            case Kind.Number:
                return ToNumber();
            case Kind.String:
                return ToText();
            case Kind.List:
                return new List<object?>(ToArray(static item => item.ToObject()));
            case Kind.Map:
                return ToMap();
            case Kind.Path:
                return string.Join('/', ToArray(static name => name.ToText()));
            case Kind.Function when Size == Session.Required->HostNumber:
                return Handles.Target<Callback>(Payload).Code;
            case Kind.Subscription:
                return ToSubscription();
            default:
                return null;
        }
    }

    internal Dictionary<string, object?> ToMap() {
        Dictionary<string, object?> map = [];
        for (int pair = 0; pair < Size; pair++) {
            map[$"{Items[2 * pair].ToObject()}"] = Items[2 * pair + 1].ToObject();
        }
        return map;
    }
}

/// <summary>Keeps objects for native code, which knows each by a number.</summary>
internal static class Handles {
    public static long Hold(object target) => GCHandle.ToIntPtr(GCHandle.Alloc(target));

    public static T Target<T>(long handle) => (T)GCHandle.FromIntPtr((nint)handle).Target!;

    public static void Drop(long handle) => GCHandle.FromIntPtr((nint)handle).Free();
}

/// <summary>A script's delegate, for as long as Troupe holds it.</summary>
internal sealed class Callback {
    public readonly Delegate Code;
    public readonly Dictionary<string, object?>? Properties = Session.Properties;
    public readonly long Handle;
    private int holders = 1;

    public Callback(Delegate code) {
        Code = code;
        Handle = Handles.Hold(this);
    }

    public void Retain() => holders++;

    public void Release() {
        if (--holders == 0) {
            Handles.Drop(Handle);
        }
    }
}
