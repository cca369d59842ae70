using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Operations;
using Microsoft.CodeAnalysis.Text;

namespace TroupeHost;

/// <summary>
/// .NET lets no host survive Environment.Exit or a stack overflow. So scripts are edited before
/// they are compiled, with every line left where it is: the first becomes an exception, and each
/// method that may reach itself checks for room before it goes on.
/// </summary>
internal sealed class Safeguards {
    private const string Guard = "global::TroupeHost.Guard";
    private const string Descend = $"{{ using ({Guard}.Descend()) ";

    private readonly Dictionary<SyntaxTree, List<TextChange>> edits = [];
    private readonly List<(IMethodSymbol Method, SyntaxNode Body)> bodies = [];

    /// <summary>Methods are told apart by name alone, which takes in every override.</summary>
    private readonly Dictionary<string, HashSet<string>> callees = [];

    public static CSharpCompilation AddTo(CSharpCompilation compilation) {
        var safeguards = new Safeguards();
        foreach (SyntaxTree tree in compilation.SyntaxTrees) {
            safeguards.edits[tree] = [];
            safeguards.Read(compilation.GetSemanticModel(tree));
        }

        foreach ((IMethodSymbol method, SyntaxNode body) in safeguards.bodies) {
            if (safeguards.ReachesItself(NameOf(method))) {
                safeguards.CheckStackIn(method, body);
            }
        }

        foreach ((SyntaxTree tree, List<TextChange> changes) in safeguards.edits) {
            if (changes.Count != 0) {
                SourceText text = tree.GetText().WithChanges(changes.OrderBy(each => each.Span));
                compilation = compilation.ReplaceSyntaxTree(tree, tree.WithChangedText(text));
            }
        }
        return compilation;
    }

    private void Read(SemanticModel model) {
        foreach (SyntaxNode node in model.SyntaxTree.GetRoot().DescendantNodes()) {
            if (node is IdentifierNameSyntax { Identifier.ValueText: "Exit" or "FailFast" } name &&
                model.GetSymbolInfo(name).Symbol is IMethodSymbol { ContainingType: var owner } &&
                owner.ToDisplayString() == "System.Environment") {
                RedirectToGuard(name);
            } else if (node is BlockSyntax or ArrowExpressionClauseSyntax &&
                       MethodOf(model, node.Parent) is IMethodSymbol method) {
                bodies.Add((method, node));
                callees.TryAdd(NameOf(method), []);
                callees[NameOf(method)].UnionWith(
                    model.GetOperation(node).DescendantsAndSelf().SelectMany(MethodsCalledBy)
                        .OfType<IMethodSymbol>().Where(MayBeScripts).Select(NameOf));
            }
        }
    }

    private static IMethodSymbol? MethodOf(SemanticModel model, SyntaxNode? owner) => owner switch {
        BaseMethodDeclarationSyntax or AccessorDeclarationSyntax or LocalFunctionStatementSyntax =>
            model.GetDeclaredSymbol(owner) as IMethodSymbol,
        BasePropertyDeclarationSyntax property =>
            (model.GetDeclaredSymbol(property) as IPropertySymbol)?.GetMethod,
        _ => null,
    };

    private static IMethodSymbol?[] MethodsCalledBy(IOperation operation) => operation switch {
        IInvocationOperation call => [call.TargetMethod],
        IMethodReferenceOperation reference => [reference.Method],
        IObjectCreationOperation creation => [creation.Constructor],
        IPropertyReferenceOperation use => [use.Property.GetMethod, use.Property.SetMethod],
        IBinaryOperation binary => [binary.OperatorMethod],
        IUnaryOperation unary => [unary.OperatorMethod],
        IConversionOperation conversion => [conversion.OperatorMethod],
        _ => [],
    };

    private static bool MayBeScripts(IMethodSymbol method) =>
        method.IsVirtual || method.IsAbstract || method.Locations.Any(place => place.IsInSource);

    private static string NameOf(IMethodSymbol method) =>
        method.MethodKind == MethodKind.Constructor
            ? method.ContainingType.Name
            : method.Name[(method.Name.LastIndexOf('.') + 1)..];

    private bool ReachesItself(string start) {
        HashSet<string> reached = [];
        for (Stack<string> waiting = new([start]); waiting.TryPop(out string? caller);) {
            foreach (string callee in callees.GetValueOrDefault(caller) ?? []) {
                if (reached.Add(callee)) {
                    waiting.Push(callee);
                }
            }
        }
        return reached.Contains(start);
    }

    private void RedirectToGuard(IdentifierNameSyntax name) {
        if (name.Parent is MemberAccessExpressionSyntax { Expression: var type }) {
            string lineEnds = new('\n', type.ToString().Count(letter => letter == '\n'));
            Edit(type, type.Span, Guard + lineEnds);
        } else {
            Edit(name, new(name.SpanStart, 0), $"{Guard}.");
        }
    }

    private void CheckStackIn(IMethodSymbol method, SyntaxNode body) {
        if (body is not ArrowExpressionClauseSyntax arrow) {
            Edit(body, new(body.SpanStart, 0), Descend);
            Edit(body, new(body.Span.End, 0), "}");
            return;
        }

        bool gives = !method.ReturnsVoid && arrow.Expression is not ThrowExpressionSyntax &&
            !(method.IsAsync && method.ReturnType is INamedTypeSymbol { Arity: 0 });
        bool property = body.Parent is BasePropertyDeclarationSyntax;

        Edit(body, arrow.ArrowToken.Span,
             (property ? "{ get " : "") + Descend + (gives ? "return " : ""));
        Edit(body, new(body.Parent!.Span.End, 0), property ? "}}" : "}");
    }

    private void Edit(SyntaxNode near, TextSpan span, string text) =>
        edits[near.SyntaxTree].Add(new(span, text));
}
