package dev.skep.compiler.statement.session;

import dev.skep.runtime.settings.Setting;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Every setting that Skep declares. Each is a constant beside the code that reads it, so they are
 * found by looking through its modules' classes, once, when first asked for.
 */
public final class SettingReference {
    private static final String ROOT = "dev/skep";
    private static final String MENTION = Setting.class.descriptorString();
    private static final NavigableMap<String, Setting<?>> ALL = findAll();

    private SettingReference() {}

    /** In the order of their keys. */
    public static List<Setting<?>> all() {
        return List.copyOf(ALL.values());
    }

    public static Optional<Setting<?>> find(String key) {
        return Optional.ofNullable(ALL.get(key));
    }

    /** A setting's default as SET would take it. */
    public static String defaultText(Setting<?> setting) {
        if (setting.defaultValue() instanceof Duration time) {
            return time.toSeconds() + "s";
        }
        String text = setting.defaultValue().toString();
        return setting.defaultValue() instanceof Enum ? text.toLowerCase(Locale.ROOT) : text;
    }

    private static NavigableMap<String, Setting<?>> findAll() {
        NavigableMap<String, Setting<?>> found = new TreeMap<>();
        try {
            for (URL root :
                    Collections.list(SettingReference.class.getClassLoader().getResources(ROOT))) {
                if (root.openConnection() instanceof JarURLConnection entry) {
                    try (java.nio.file.FileSystem jar = java.nio.file.FileSystems.newFileSystem(
                            java.nio.file.Path.of(entry.getJarFileURL().toURI()))) {
                        collect(jar.getPath("/"), found);
                    }
                } else {
                    collect(java.nio.file.Path.of(root.toURI()).resolve("../..").normalize(), found);
                }
            }
        } catch (IOException | URISyntaxException | ReflectiveOperationException failure) {
            throw new IllegalStateException("Skep cannot read its own classes", failure);
        }
        return found;
    }

    private static void collect(java.nio.file.Path root, Map<String, Setting<?>> found)
            throws IOException, ReflectiveOperationException {
        try (Stream<java.nio.file.Path> walk = Files.walk(root.resolve(ROOT))) {
            for (java.nio.file.Path file : walk.filter(path -> path.toString().matches("[^$]*\\.class"))
                    .toList()) {
                // Reading a class is far cheaper than loading it.
                if (Files.readString(file, StandardCharsets.ISO_8859_1).contains(MENTION)) {
                    String name = root.relativize(file)
                            .toString()
                            .replaceFirst("\\.class$", "")
                            .replace('/', '.');
                    for (Field field : Class.forName(name, false, SettingReference.class.getClassLoader())
                            .getDeclaredFields()) {
                        if (field.getType() == Setting.class
                                && Modifier.isStatic(field.getModifiers())
                                && field.trySetAccessible()) {
                            Setting<?> setting = (Setting<?>) field.get(null);
                            found.put(setting.key(), setting);
                        }
                    }
                }
            }
        }
    }
}
