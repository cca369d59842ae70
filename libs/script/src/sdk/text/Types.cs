// The types in the services' signatures.

#nullable enable

using System.Collections;
using System.Numerics;
using System.Runtime.CompilerServices;
using TroupeSdk.Interop;

namespace TroupeSdk;

/// <summary>A service could not do its job, and changed nothing.</summary>
public sealed class TroupeException(string message) : Exception(message);

/// <summary>A stable id, a path of names, a handle, or null for the script's own entity.</summary>
public readonly struct EntityName {
    internal readonly string? Text;
    internal readonly long? Handle;

    private EntityName(string? text, long? handle) => (Text, Handle) = (text, handle);

    public static implicit operator EntityName(string? text) => new(text, null);

    public static implicit operator EntityName(long handle) => new(null, handle);

    public override string ToString() => Text ?? $"{Handle}";
}

/// <summary>A point or a colour: an array, a tuple, a Vector3 or the like, or [x, y, z].</summary>
[CollectionBuilder(typeof(Numbers), nameof(Create))]
public readonly struct Numbers : IEnumerable<double> {
    private readonly double x, y, z, w;

    private Numbers(int count, double x, double y, double z = 0, double w = 0) =>
        (Count, this.x, this.y, this.z, this.w) = (count, x, y, z, w);

    internal int Count { get; }

    // No service takes more than four, so of a longer list only the length matters.
    internal double this[int index] => index switch { 0 => x, 1 => y, 2 => z, 3 => w, _ => 0 };

    public static Numbers Create(ReadOnlySpan<double> numbers) => From(numbers);

    public static implicit operator Numbers(double[] numbers) => From<double>(numbers);

    public static implicit operator Numbers(float[] numbers) => From<float>(numbers);

    public static implicit operator Numbers(int[] numbers) => From<int>(numbers);

    public static implicit operator Numbers((double X, double Y) at) => new(2, at.X, at.Y);

    public static implicit operator Numbers((double X, double Y, double Z) at) =>
        new(3, at.X, at.Y, at.Z);

    public static implicit operator Numbers((double X, double Y, double Z, double W) at) =>
        new(4, at.X, at.Y, at.Z, at.W);

    public static implicit operator Numbers(Vector2 at) => new(2, at.X, at.Y);

    public static implicit operator Numbers(Vector3 at) => new(3, at.X, at.Y, at.Z);

    public static implicit operator Numbers(Vector4 at) => new(4, at.X, at.Y, at.Z, at.W);

    public IEnumerator<double> GetEnumerator() {
        for (int index = 0; index < Count; index++) {
            yield return this[index];
        }
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    private static Numbers From<T>(ReadOnlySpan<T> numbers) where T : INumberBase<T> {
        static double At(ReadOnlySpan<T> all, int index) =>
            index < all.Length ? double.CreateTruncating(all[index]) : 0;

        return new(numbers.Length, At(numbers, 0), At(numbers, 1), At(numbers, 2), At(numbers, 3));
    }
}

/// <summary>A timer or a listener. It also ends with the script that made it.</summary>
public readonly struct Subscription {
    internal readonly long Number;

    internal Subscription(long number) => Number = number;

    /// <summary>Ends it, and says whether it was still active.</summary>
    public bool cancel() => Session.Cancel(Number);
}
