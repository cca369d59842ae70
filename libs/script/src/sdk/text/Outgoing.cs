#nullable enable

using System.Collections;
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace TroupeSdk.Interop;

/// <summary>Holds the arguments of one call until it returns.</summary>
/// <remarks>Calls nest, so each thread has a chain of these, which it reuses.</remarks>
public sealed unsafe class Outgoing : IDisposable {
    private const int BlockBytes = 4096;
    private const int MaxDepth = 64;
    private const int MaxItems = 1 << 20;
    private const int MaxTextBytes = 1 << 26;

    [ThreadStatic]
    private static Outgoing? first;

    private readonly byte[] block = GC.AllocateUninitializedArray<byte>(BlockBytes, pinned: true);
    private Outgoing? inner;
    private bool open;

    private int used;
    private long items;
    private long textBytes;
    private List<nint>? moreBlocks;
    private List<Callback>? callbacks;

    public static Outgoing Open() {
        Outgoing free = first ??= new();
        while (free.open) {
            free = free.inner ??= new();
        }

        free.open = true;
        return free;
    }

    public void Dispose() {
        open = false;
        used = 0;
        items = textBytes = 0;
        if (moreBlocks != null || callbacks != null) {
            moreBlocks?.ForEach(static address => NativeMemory.Free((void*)address));
            callbacks?.ForEach(static callback => callback.Release());
            (moreBlocks, callbacks) = (null, null);
        }
    }

    /// <summary>Not cleared.</summary>
    public Span<Value> Room(int count) {
        Count(count);
        return new(Take(count * sizeof(Value)), count);
    }

    /// <summary>Mends C#'s reading of a lone null or string[] as all the arguments.</summary>
    public static object?[] Rest(object?[]? rest) =>
        rest?.GetType() == typeof(object[]) ? rest : [rest];

    public Value Of(string? text) {
        if (text == null) {
            return default;
        }

        Value room = TextRoom(Encoding.UTF8.GetByteCount(text));
        Encoding.UTF8.GetBytes(text, new Span<byte>((byte*)room.Payload, room.Size));
        return room;
    }

    public Value Of(EntityName name) =>
        name.Handle is long handle ? Value.Of(handle) : Of(name.Text);

    public Value Of(Numbers numbers) {
        Span<Value> list = Room(numbers.Count);
        for (int index = 0; index < list.Length; index++) {
            list[index] = Value.Of(numbers[index]);
        }
        return Wrap(Kind.List, list);
    }

    public Value Of(object? data) => Of(data, 0);

    /// <summary>Bytes that need not be text.</summary>
    internal Value OfBytes(ReadOnlySpan<byte> bytes) {
        Value room = TextRoom(bytes.Length);
        bytes.CopyTo(new Span<byte>((byte*)room.Payload, room.Size));
        return room;
    }

    private Value Of(object? data, int depth) => data switch {
        null => default,
        Value ready => ready,
        string text => Of(text),
        bool flag => Value.Of(flag),
        double number => Value.Of(number),
        long whole => Value.Of(whole),
        int whole => Value.Of(whole),
        float or decimal => Value.Of(Convert.ToDouble(data, null)),
        sbyte or byte or short or ushort or uint or ulong => Value.Of(Convert.ToInt64(data, null)),
        char or Enum => Of(data.ToString()),
        EntityName name => Of(name),
        Subscription held => Value.Of(held),
        Delegate code => Lend(code),
        _ when depth >= MaxDepth =>
            throw new TroupeException("a value is nested more than 64 deep, or contains itself"),
        IDictionary map => Collect(Kind.Map, PairsOf(map), depth),
        IEnumerable list => Collect(Kind.List, list, depth),
        _ => OfStructure(data, depth),
    };

    private Value OfStructure(object data, int depth) => data switch {
        Vector2 vector => Of((Numbers)vector),
        Vector3 vector => Of((Numbers)vector),
        Vector4 vector => Of((Numbers)vector),
        ITuple tuple =>
            Collect(Kind.List, Enumerable.Range(0, tuple.Length).Select(at => tuple[at]), depth),
        _ when $"{data.GetType().Namespace}.".StartsWith("System.", StringComparison.Ordinal) =>
            throw new TroupeException($"a {data.GetType()} cannot be passed as data"),
        _ => Collect(Kind.Map, MembersOf(data), depth),
    };

    private static IEnumerable<object?> PairsOf(IDictionary map) {
        foreach (DictionaryEntry pair in map) {
            yield return pair.Key;
            yield return pair.Value;
        }
    }

    private static IEnumerable<object?> MembersOf(object data) {
        const BindingFlags Public = BindingFlags.Public | BindingFlags.Instance;

        foreach (FieldInfo field in data.GetType().GetFields(Public)) {
            yield return field.Name;
            yield return field.GetValue(data);
        }
        foreach (PropertyInfo property in data.GetType().GetProperties(Public)) {
            if (property.CanRead && property.GetIndexParameters().Length == 0) {
                yield return property.Name;
                yield return property.GetValue(data);
            }
        }
    }

    private Value Collect(Kind kind, IEnumerable parts, int depth) {
        // Counted as they come, since a sequence may have no end.
        List<Value> values = [];
        foreach (object? part in parts) {
            Count(1);
            values.Add(Of(part, depth + 1));
        }

        var copy = new Span<Value>(Take(values.Count * sizeof(Value)), values.Count);
        values.CopyTo(copy);
        return Wrap(kind, copy);
    }

    private static Value Wrap(Kind kind, Span<Value> parts) =>
        new(kind, kind == Kind.Map ? parts.Length / 2 : parts.Length,
            (long)Unsafe.AsPointer(ref MemoryMarshal.GetReference(parts)));

    private Value Lend(Delegate code) {
        int host = Session.Required->HostNumber;
        var callback = new Callback(code);
        (callbacks ??= []).Add(callback);
        return new(Kind.Function, host, callback.Handle);
    }

    private void Count(int more) {
        if ((items += more) > MaxItems) {
            throw new TroupeException("one call takes at most 1048576 values");
        }
    }

    private Value TextRoom(int size) {
        if ((textBytes += size) > MaxTextBytes) {
            throw new TroupeException("one call takes at most 64 MiB of text");
        }
        return new(Kind.String, size, (long)Take(size));
    }

    private void* Take(int size) {
        size = (size + 7) & ~7;
        if (size <= BlockBytes - used) {
            used += size;
            return (byte*)Unsafe.AsPointer(ref block[0]) + used - size;
        }

        void* address = NativeMemory.Alloc((nuint)size);
        (moreBlocks ??= []).Add((nint)address);
        return address;
    }
}
