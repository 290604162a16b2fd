package dev.skep.server.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.runtime.function.Scalar;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Builds jars of the sources under {@code src/test/resources/code}, as a user would. */
public final class ExampleJars {
    public static final Path SOURCES = Path.of("src/test/resources/code").toAbsolutePath();

    private ExampleJars() {}

    /** Compiles a folder of sources against a class path. */
    public static Path build(Path sources, String classPath, Path jar) throws IOException {
        String classes = Files.createTempDirectory(jar.getParent(), "classes").toString();
        try (Stream<Path> files = Files.list(sources)) {
            run(
                    "javac",
                    Stream.concat(
                            Stream.of("-proc:none", "-nowarn", "-parameters", "-cp", classPath, "-d", classes),
                            files.map(Path::toString)));
        }
        run("jar", Stream.of("--create", "--file", jar.toString(), "-C", classes, "."));
        return jar;
    }

    /** Compiles a folder of sources against Skep's runtime. */
    public static Path forSkep(Path sources, Path jar) throws IOException {
        return build(sources, locationOf(Scalar.class), jar);
    }

    /** The jar or folder that a class came from. */
    public static String locationOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation().getPath();
    }

    private static void run(String tool, Stream<String> arguments) {
        StringWriter said = new StringWriter();
        PrintWriter out = new PrintWriter(said, true);
        int status = ToolProvider.findFirst(tool).orElseThrow().run(out, out, arguments.toArray(String[]::new));
        assertThat(status).as(said.toString()).isZero();
    }
}
