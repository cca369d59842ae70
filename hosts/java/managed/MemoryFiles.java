package troupe.host;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;
import troupe.boot.ImageLoader;

/** The compiler's files. The class path is an image, and so is what it writes. */
final class MemoryFiles extends ForwardingJavaFileManager<JavaFileManager> {
    private final Map<String, byte[]> library;
    private final Map<String, byte[]> written = new TreeMap<>();

    MemoryFiles(JavaFileManager jdk, Map<String, byte[]> library) {
        super(jdk);
        this.library = library;
    }

    /** A source file, whose text {@link Adaptations} may change. */
    static final class Source extends SimpleJavaFileObject {
        final StringBuilder text;
        private final String path;

        Source(String path, String text) {
            super(uriOf(path), Kind.SOURCE);
            this.path = path;
            this.text = new StringBuilder(text);
        }

        @Override
        public String getName() {
            return path;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text.toString();
        }

        /** A public class need not have the file's very name, but only a package has that name. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind wanted) {
            return !simpleName.endsWith("-info") || super.isNameCompatible(simpleName, wanted);
        }
    }

    private final class ClassFile extends SimpleJavaFileObject {
        private final String path;

        ClassFile(String path) {
            super(uriOf(path), Kind.CLASS);
            this.path = path;
        }

        @Override
        public InputStream openInputStream() {
            return new ByteArrayInputStream(library.get(path));
        }

        @Override
        public OutputStream openOutputStream() {
            return new ByteArrayOutputStream() {
                @Override
                public void close() {
                    written.put(path, toByteArray());
                }
            };
        }
    }

    byte[] image() throws IOException {
        ByteArrayOutputStream image = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(image)) {
            for (Map.Entry<String, byte[]> file : written.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue());
            }
        }
        return image.toByteArray();
    }

    @Override
    public Iterable<JavaFileObject> list(Location location, String packageName, Set<Kind> kinds,
                                         boolean recurse) throws IOException {
        if (location != StandardLocation.CLASS_PATH) {
            return super.list(location, packageName, kinds, recurse);
        }

        String folder = packageName.isEmpty() ? "" : packageName.replace('.', '/') + "/";
        List<JavaFileObject> found = new ArrayList<>();
        for (String path : library.keySet()) {
            if (path.startsWith(folder) && path.indexOf('/', folder.length()) < 0
                && path.endsWith(Kind.CLASS.extension) && kinds.contains(Kind.CLASS)) {
                found.add(new ClassFile(path));
            }
        }
        return found;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof ClassFile held
            ? held.path.substring(0, held.path.lastIndexOf('.')).replace('/', '.')
            : super.inferBinaryName(location, file);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(Location location, String className, Kind kind,
                                               FileObject source) {
        written.put(Program.sourceNoteOf(className),
                    source.getName().getBytes(StandardCharsets.UTF_8));
        return new ClassFile(ImageLoader.pathOf(className));
    }

    private static URI uriOf(String path) {
        String encoded = URLEncoder.encode(path, StandardCharsets.UTF_8);
        return URI.create("memory:/" + encoded.replace("%2F", "/"));
    }
}
