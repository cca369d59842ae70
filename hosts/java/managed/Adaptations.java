package troupe.host;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;
import troupe.host.MemoryFiles.Source;
import troupe.internal.Guard;

/**
 * Edits scripts before they are compiled, with every line left where it is. Each function says
 * whether it changed anything.
 */
final class Adaptations extends TreePathScanner<Void, Void> {
    private static final String GUARD = Guard.class.getName();
    private static final Set<String> REDIRECTED = Set.of(
        "java.lang.System.exit", "java.lang.Runtime.exit", "java.lang.Runtime.halt",
        "java.lang.Math.random");
    private static final Set<String> REDIRECTED_NAMES = Set.of("exit", "halt", "random");

    private final Trees trees;
    private final CompilationUnitTree unit;
    private final StringBuilder text;

    /** By where each starts. They apply from the last, so that no place moves before its turn. */
    private final Map<Integer, Edit> edits = new TreeMap<>(Comparator.reverseOrder());

    private record Edit(int length, String text) {
    }

    private Adaptations(JavacTask task, CompilationUnitTree unit, Map<String, Source> sources) {
        trees = Trees.instance(task);
        this.unit = unit;
        text = sources.get(unit.getSourceFile().getName()).text;
    }

    /** A class in a package cannot see the SDK's classes in none, so it is shown the others. */
    static boolean importSdk(JavacTask task, Iterable<? extends CompilationUnitTree> units,
                             Map<String, Source> sources) {
        boolean changed = false;
        for (CompilationUnitTree unit : units) {
            Adaptations file = new Adaptations(task, unit, sources);
            if (unit.getPackage() != null
                && Pattern.compile("(?<![.\\w])(Troupe|Rustic)\\b").matcher(file.text).find()) {
                file.text.insert(file.endOf(unit.getPackage()), " import troupe.*;");
                changed = true;
            }
        }
        return changed;
    }

    /** Sends to {@link Guard} the calls that would end the process, or ignore the world's seed. */
    static boolean redirectCalls(JavacTask task, Iterable<? extends CompilationUnitTree> units,
                                 Map<String, Source> sources) {
        boolean changed = false;
        for (CompilationUnitTree unit : units) {
            Adaptations file = new Adaptations(task, unit, sources);
            file.scan(unit, null);

            for (Map.Entry<Integer, Edit> each : file.edits.entrySet()) {
                int start = each.getKey();
                file.text.replace(start, start + each.getValue().length(), each.getValue().text());
                changed = true;
            }
        }
        return changed;
    }

    @Override
    public Void visitImport(ImportTree tree, Void nothing) {
        return null;
    }

    @Override
    public Void visitIdentifier(IdentifierTree tree, Void nothing) {
        if (redirected(tree.getName()) != null) {
            insert(startOf(tree), GUARD + ".");
        }
        return null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree tree, Void nothing) {
        redirect(tree.getIdentifier(), tree.getExpression());
        return super.visitMemberSelect(tree, nothing);
    }

    @Override
    public Void visitMemberReference(MemberReferenceTree tree, Void nothing) {
        redirect(tree.getName(), tree.getQualifierExpression());
        return super.visitMemberReference(tree, nothing);
    }

    /** The method that the current tree names, if it is one to redirect. */
    private ExecutableElement redirected(Name name) {
        return REDIRECTED_NAMES.contains(name.toString())
            && trees.getElement(getCurrentPath()) instanceof ExecutableElement method
            && REDIRECTED.contains(method.getEnclosingElement() + "." + name)
            ? method
            : null;
    }

    private void redirect(Name name, Tree owner) {
        ExecutableElement method = redirected(name);
        if (method == null) {
            return;
        }

        String written = text.substring(startOf(owner), endOf(owner));
        if (method.getModifiers().contains(Modifier.STATIC)
            || written.matches("(java.lang.)?Runtime")) {
            String lineEnds = written.replaceAll(".", "");
            edits.put(startOf(owner), new Edit(written.length(), GUARD + lineEnds));
        } else {
            insert(startOf(owner), GUARD + ".around(");
            insert(endOf(owner), ")");
        }
    }

    private void insert(int at, String addition) {
        edits.put(at, new Edit(0, addition));
    }

    private int startOf(Tree tree) {
        return (int) trees.getSourcePositions().getStartPosition(unit, tree);
    }

    private int endOf(Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }
}
