package troupe.host;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import troupe.boot.ImageLoader;
import troupe.host.MemoryFiles.Source;
import troupe.internal.Outgoing.Bytes;

/** Runs the JDK's compiler in this process, where only its first run is slow. */
final class Compiler {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final StandardJavaFileManager JDK_FILES =
        JAVAC.getStandardFileManager(null, Locale.ROOT, null);

    // Warnings are an editor's business. Variables' names go into NullPointerException's message.
    private static final List<String> OPTIONS =
        List.of("-g", "-proc:none", "-nowarn", "-Xlint:none", "-XDstringConcat=inline");

    private final DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    private final MemoryFiles files;
    private final JavacTask task;

    private Compiler(Map<String, byte[]> library, Map<String, Source> sources) {
        files = new MemoryFiles(JDK_FILES, library);
        task = (JavacTask) JAVAC.getTask(Writer.nullWriter(), files, diagnostics, OPTIONS, null,
                                         sources.values());
    }

    /**
     * Gives the image, and then a place and a message for each error. Each file is a path and a
     * text. With no SDK to compile against, they are the SDK.
     */
    static synchronized List<Object> compile(byte[] sdk, List<Object[]> named) throws IOException {
        Map<String, Source> sources = new TreeMap<>();
        for (Object[] file : named) {
            sources.put((String) file[0], new Source((String) file[0], (String) file[1]));
        }
        if (sdk == null) {
            return new Compiler(Map.of(), sources).finish();
        }

        Map<String, byte[]> library = ImageLoader.unpack(sdk);
        Compiler compiler = new Compiler(library, sources);
        Iterable<? extends CompilationUnitTree> units = compiler.task.parse();

        if (compiler.errors().isEmpty() && Adaptations.importSdk(compiler.task, units, sources)) {
            compiler = new Compiler(library, sources);
            units = compiler.task.parse();
        }
        if (compiler.errors().isEmpty()) {
            compiler.task.analyze();
        }
        if (compiler.errors().isEmpty()
            && Adaptations.redirectCalls(compiler.task, units, sources)) {
            compiler = new Compiler(library, sources);
        }
        return compiler.finish();
    }

    private List<Object> finish() throws IOException {
        if (errors().isEmpty()) {
            task.generate();
        }

        List<Object> answer = errors();
        answer.add(0, new Bytes(answer.isEmpty() ? files.image() : new byte[0]));
        return answer;
    }

    private List<Object> errors() {
        List<Object> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> each : diagnostics.getDiagnostics()) {
            if (each.getKind() == Diagnostic.Kind.ERROR) {
                String message =
                    each.getMessage(Locale.ROOT).replaceAll("\n *", "; ").replaceAll(" +", " ");
                errors.add(List.of(each.getSource() != null ? each.getSource().getName() : "",
                                   Math.max(each.getLineNumber(), 0), message, "", columnOf(each)));
            }
        }
        return errors;
    }

    /** The compiler's own count would widen each tab. */
    private static int columnOf(Diagnostic<? extends JavaFileObject> error) {
        if (!(error.getSource() instanceof Source source) || error.getPosition() < 0) {
            return 0;
        }
        int position = (int) Math.min(error.getPosition(), source.text.length());
        int start = source.text.lastIndexOf("\n", position - 1) + 1;
        return source.text.codePointCount(start, position) + 1;
    }
}
