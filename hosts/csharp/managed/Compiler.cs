using System.Globalization;
using System.IO;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Emit;

namespace TroupeHost;

/// <summary>Runs the SDK's compiler in this process, where only its first run is slow.</summary>
internal static class Compiler {
    private const string Usings = "global using System; global using System.Collections.Generic; " +
        "global using System.Linq; global using TroupeSdk;";

    // Scripts are compiled as for debugging, which keeps a method's last call from replacing it on
    // the stack, where an error must find its line. This has the JIT optimise them all the same.
    private const string Optimised = "[assembly: System.Diagnostics.Debuggable(true, false)]";

    private static readonly MetadataReference[] Libraries = [
        .. Directory.GetFiles(Toolchain.ReferenceFolder, "*.dll").Order(StringComparer.Ordinal)
            .Append(typeof(Compiler).Assembly.Location)
            .Select(file => MetadataReference.CreateFromFile(file)),
    ];

    // Warnings are an editor's business.
    private static readonly CSharpCompilationOptions Options =
        new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary)
            .WithNullableContextOptions(NullableContextOptions.Annotations)
            .WithAllowUnsafe(true)
            .WithWarningLevel(0);

    /// <summary>The handwritten files, under Support, are already in this assembly.</summary>
    public static (byte[], List<object?>) CompileSdk(Dictionary<string, string> files) =>
        Emit(Prepare(Program.SdkName, Usings, files.Where(
                file => !file.Key.StartsWith("Support/", StringComparison.Ordinal)))
            .WithOptions(Options.WithOptimizationLevel(OptimizationLevel.Release)));

    public static (byte[], List<object?>) CompileScripts(Dictionary<string, string> files,
                                                         byte[] sdk) {
        string preamble = Toolchain.Optimises ? Usings + Optimised : Usings;
        CSharpCompilation written = Prepare("Scripts", preamble, files)
            .AddReferences(MetadataReference.CreateFromImage(sdk));
        if (ErrorsIn(written.GetParseDiagnostics()) is [_, ..] errors) {
            return ([], errors);
        }
        return Emit(Safeguards.AddTo(written));
    }

    private static CSharpCompilation Prepare(string name, string preamble,
                                             IEnumerable<KeyValuePair<string, string>> files) =>
        CSharpCompilation.Create(name, null, Libraries, Options)
            .AddSyntaxTrees(Parse("", preamble))
            .AddSyntaxTrees(files.Select(file => Parse(file.Key, file.Value)));

    private static SyntaxTree Parse(string path, string text) =>
        CSharpSyntaxTree.ParseText(text, CSharpParseOptions.Default, path, Encoding.UTF8);

    private static (byte[], List<object?>) Emit(CSharpCompilation compilation) {
        using var image = new MemoryStream();
        var lines = new EmitOptions().WithDebugInformationFormat(DebugInformationFormat.Embedded);
        EmitResult result = compilation.Emit(image, options: lines);
        return result.Success ? (image.ToArray(), []) : ([], ErrorsIn(result.Diagnostics));
    }

    private static List<object?> ErrorsIn(IEnumerable<Diagnostic> diagnostics) => [
        .. from diagnostic in diagnostics
           where diagnostic.Severity == DiagnosticSeverity.Error
           let place = diagnostic.Location.GetLineSpan()
           let line = place.IsValid ? place.StartLinePosition.Line + 1 : 0
           orderby place.Path, line
           select new object[] {
               place.Path ?? "", line,
               $"{diagnostic.GetMessage(CultureInfo.InvariantCulture)} ({diagnostic.Id})",
               "", place.IsValid ? place.StartLinePosition.Character + 1 : 0,
           },
    ];
}
