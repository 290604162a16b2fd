package org.apache.hadoop.hive.common;

import java.net.URI;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/**
 * Stands before Hive's class of this name, which saves memory by reaching into {@link URI} and so cannot be loaded on
 * Java 17 without a flag on every JVM of the cluster. Equal strings are as good as shared ones, so this does nothing.
 */
public final class StringInternUtils {
    private StringInternUtils() {}

    public static URI internStringsInUri(URI uri) {
        return uri;
    }

    public static Path internUriStringsInPath(Path path) {
        return path;
    }

    public static Path[] internUriStringsInPathArray(Path[] paths) {
        return paths;
    }

    public static List<String> internStringsInList(List<String> strings) {
        return strings;
    }

    public static String[] internStringsInArray(String[] strings) {
        return strings;
    }

    public static <K> Map<K, String> internValuesInMap(Map<K, String> map) {
        return map;
    }

    public static String internIfNotNull(String string) {
        return string;
    }
}
