package dev.skep.runtime.code;

import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Loads classes from some jars. Their own versions of libraries win over the parent's, so that what Skep and the cluster
 * happen to use does not matter; only the types that cross between the two come from the parent.
 */
final class LibraryLoader extends URLClassLoader {
    private static final String PLATFORM = "javax?|jdk|sun|org\\.(w3c|xml|slf4j)|dev\\.skep\\.runtime";

    /** Skep has a few of Hive's generated classes, of another version than the bridge's. */
    private static final Pattern SHARED_WITH_BRIDGE =
            Pattern.compile("(" + PLATFORM + "|org\\.apache\\.hadoop(?!\\.hive))\\.");

    private static final Pattern SHARED_WITH_USERS =
            Pattern.compile("(" + PLATFORM + "|org\\.apache\\.(hadoop|hive))\\.");

    static {
        registerAsParallelCapable();
    }

    private final Pattern shared;
    private final Map<String, URL> files = new HashMap<>();

    private LibraryLoader(List<Resource> resources, Pattern shared, ClassLoader parent) {
        super(new URL[0], parent);
        this.shared = shared;
        for (Resource resource : resources) {
            if (resource.kind() == Resource.Kind.FILE) {
                files.put(resource.name(), url(resource));
            } else if (resource.kind() != Resource.Kind.ARCHIVE) {
                addURL(url(resource));
            }
        }
    }

    static LibraryLoader ofBridge(List<Resource> jars) {
        return new LibraryLoader(jars, SHARED_WITH_BRIDGE, LibraryLoader.class.getClassLoader());
    }

    /** Added files can be read as resources, by their names. */
    static LibraryLoader ofUsers(List<Resource> resources, ClassLoader parent) {
        return new LibraryLoader(resources, SHARED_WITH_USERS, parent);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (shared.matcher(name).lookingAt() || !holds(name)) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
    }

    @Override
    public @Nullable URL getResource(String name) {
        URL own = files.containsKey(name) ? files.get(name) : findResource(name);
        return own != null ? own : super.getResource(name);
    }

    /** Whether a class is in this loader's own jars. */
    boolean holds(String className) {
        return findResource(fileOf(className)) != null;
    }

    static String fileOf(String className) {
        return className.replace('.', '/') + ".class";
    }

    private static URL url(Resource resource) {
        try {
            return resource.locate().toUri().toURL();
        } catch (MalformedURLException e) {
            throw new IllegalStateException(e);
        }
    }
}
