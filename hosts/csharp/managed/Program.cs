using System.IO;
using System.Reflection;
using System.Runtime.Loader;
using System.Threading;

namespace TroupeHost;

/// <summary>One loaded copy of some compiled scripts, which can be unloaded.</summary>
internal sealed class Program : AssemblyLoadContext {
    public const string SdkName = "Troupe.Services";

    // Loaded code is not on the heap, so nothing else would prompt the collection that frees it.
    private const int UnloadsPerCollection = 32;

    /// <summary>By key. An SDK has no state, and runs faster if it cannot be unloaded.</summary>
    private static readonly Dictionary<string, Assembly> Sdks = [];
    private static int unloads;

    private readonly Assembly sdk;
    private Assembly? scripts;

    public Program(string sdkKey, ReadOnlySpan<byte> sdkImage, ReadOnlySpan<byte> image)
        : base("scripts", isCollectible: true) {
        lock (Sdks) {
            if (!Sdks.TryGetValue(sdkKey, out Assembly? loaded)) {
                loaded = Sdks[sdkKey] = LoadImage(new AssemblyLoadContext(sdkKey), sdkImage);
            }
            sdk = loaded;
        }
        scripts = LoadImage(this, image);
    }

    public Type Find(string name) => scripts!.GetType(name) ?? throw new TroupeException(
        $"its hooks belong in a class named {name}, after the file, and there is none");

    public void LetGo() {
        // The runtime holds this object until the assembly has gone.
        scripts = null;
        Unload();

        if (Interlocked.Increment(ref unloads) % UnloadsPerCollection == 0) {
            GC.Collect();
        }
    }

    protected override Assembly? Load(AssemblyName assemblyName) =>
        assemblyName.Name == SdkName ? sdk : null;

    private static Assembly LoadImage(AssemblyLoadContext context, ReadOnlySpan<byte> image) {
        using var stream = new MemoryStream(image.ToArray());
        return context.LoadFromStream(stream);
    }
}
