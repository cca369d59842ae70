package troupe.boot;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/**
 * Loads classes from an image, which is the bytes of a zip file. The native half defines this one
 * class itself, and with it loads the rest of the host.
 */
public class ImageLoader extends ClassLoader {
    /** What is in the image, by path. */
    public final Map<String, byte[]> files;

    public ImageLoader(String name, ClassLoader parent, byte[] image) throws IOException {
        super(name, parent);
        files = unpack(image);
    }

    public static Map<String, byte[]> unpack(byte[] image) throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(image))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                files.put(entry.getName(), zip.readAllBytes());
            }
        }
        return files;
    }

    public static String pathOf(String className) {
        return className.replace('.', '/').concat(".class");
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] code = files.get(pathOf(name));
        if (code == null) {
            throw new ClassNotFoundException(name);
        }
        return defineClass(name, code, 0, code.length);
    }
}
