package troupe.host;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import troupe.Script.TroupeException;
import troupe.boot.ImageLoader;

/** One loaded copy of some compiled scripts. It is unloaded once nothing refers to it. */
final class Program extends ImageLoader {
    static final String NAME = "scripts";

    /** By key. An SDK has no state. Its handwritten classes give way to the host's own. */
    private static final Map<String, ClassLoader> SDKS = new HashMap<>();

    Program(String sdkKey, byte[] sdkImage, byte[] image) throws IOException {
        super(NAME, sdk(sdkKey, sdkImage), image);
    }

    /** Beside each class, an image has a file that holds the path of its source. */
    static String sourceNoteOf(String className) {
        return pathOf(className) + ".source";
    }

    Class<?> find(String name) throws ClassNotFoundException {
        if (!files.containsKey(pathOf(name))) {
            throw new TroupeException("its hooks belong in a class named " + name
                + ", after the file, and there is none");
        }
        return loadClass(name);
    }

    /** From the project's root; null if the class is not this program's. */
    String sourceOf(String className) {
        byte[] note = files.get(sourceNoteOf(className));
        return note != null ? new String(note, StandardCharsets.UTF_8) : null;
    }

    /** A script may have the name of a class in the SDK, or on the class path. */
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
        if (!files.containsKey(pathOf(name))) {
            return super.loadClass(name, resolve);
        }

        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
    }

    private static synchronized ClassLoader sdk(String key, byte[] image) throws IOException {
        if (!SDKS.containsKey(key)) {
            SDKS.put(key, new ImageLoader("sdk", Program.class.getClassLoader(), image));
        }
        return SDKS.get(key);
    }
}
