using System.IO;
using System.Runtime.Loader;
using TroupeSdk.Interop;

namespace TroupeHost;

/// <summary>Names none of Roslyn's types, so that only a run that compiles loads it.</summary>
internal static class Toolchain {
    public static string ReferenceFolder { get; private set; } = "";

    public static bool Optimises { get; private set; }

    public static void Use(string compilerFolder, string referenceFolder, bool optimises) {
        Optimises = optimises;
        ReferenceFolder = referenceFolder;
        AssemblyLoadContext.Default.Resolving += (context, name) => {
            string file = Path.Combine(compilerFolder, $"{name.Name}.dll");
            return File.Exists(file) ? context.LoadFromAssemblyPath(file) : null;
        };
    }

    /// <summary>Each error is a path, a line and a message.</summary>
    public static (byte[] Image, List<object?> Errors) Compile(ReadOnlySpan<Value> request) {
        Dictionary<string, string> files = [];
        foreach (Value file in request[1..]) {
            files[file.Items[0].ToText()] = file.Items[1].ToText();
        }

        return request[0].IsNil
            ? Compiler.CompileSdk(files)
            : Compiler.CompileScripts(files, request[0].Bytes.ToArray());
    }
}
