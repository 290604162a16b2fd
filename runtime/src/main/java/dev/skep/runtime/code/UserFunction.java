package dev.skep.runtime.code;

import dev.skep.runtime.error.SkepException;
import dev.skep.runtime.function.Argument;
import dev.skep.runtime.function.Binding;
import dev.skep.runtime.function.BoundScalar;
import dev.skep.runtime.function.Invocation;
import dev.skep.runtime.function.Kernel;
import dev.skep.runtime.function.ScalarFunction;
import dev.skep.runtime.settings.Settings;
import dev.skep.runtime.vector.Vector;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A function that a user has named: {@link dev.skep.runtime.function.Scalar} methods, or a class written for Hive. Plans
 * call it by its {@link #planName}, which says all that a task needs to load it.
 */
public final class UserFunction {
    /** Where in a query a function can stand. */
    public enum Kind {
        SCALAR,
        AGGREGATE,
        TABLE
    }

    private static final Pattern HIVE_CLASS = Pattern.compile("org.apache.(hadoop.)?hive\\W");

    private final String name;
    private final String reference;
    private final Library library;
    private final ClassLoader loader;
    private final String subject;
    private final Class<?> type;
    private final @Nullable Bridge bridge;

    private UserFunction(String name, String reference, Library library) {
        this.name = name;
        this.reference = reference;
        this.library = library;
        this.loader = library.loader();
        this.subject = "Function " + name;
        try {
            this.type = library.load(className(reference));
        } catch (ClassNotFoundException | LinkageError e) {
            throw notLoaded(reference, e);
        }
        boolean bridged = library.resources().stream().anyMatch(resource -> resource.kind() == Resource.Kind.BRIDGE);
        this.bridge = bridged ? library.bridge() : null;
    }

    /**
     * Finds a function's class and checks it, running none of its code. Only a class that is written for Hive gets the bridge.
     *
     * @param reference the class's name, and after {@code #} that of one of its functions if it has several
     */
    public static UserFunction load(String name, String reference, Library jars) {
        Library library = isForHive(reference, jars)
                ? jars.withBridge().orElseThrow(() -> CodeError.NEEDS_BRIDGE.of(reference))
                : jars;
        UserFunction function = new UserFunction(name, reference, library);
        function.kind();
        return function;
    }

    /** The function of a name that passes {@link #isNamedBy}. */
    public static UserFunction inPlan(String planName) {
        String[] parts = planName.split(Library.SEPARATOR, 4);
        return new UserFunction(parts[1], parts[2], Library.parse(parts[3]));
    }

    /** Whether a plan calls a user's function by this name, and not a built-in one. */
    public static boolean isNamedBy(String planName) {
        return planName.startsWith(Library.SEPARATOR);
    }

    /** What users call the function that a plan calls by this name. */
    public static String shown(String planName) {
        return isNamedBy(planName) ? planName.split(Library.SEPARATOR, 3)[1] : planName;
    }

    public String planName() {
        return String.join(Library.SEPARATOR, "", name, reference, library.toString());
    }

    public Library library() {
        return library;
    }

    public Kind kind() {
        if (bridge != null) {
            return bridge.kindOf(type).orElseThrow(() -> CodeError.NOT_A_FUNCTION.of(reference));
        }
        AnnotatedMethods.check(type);
        methods();
        return Kind.SCALAR;
    }

    public BoundScalar scalar(Invocation planned) {
        Invocation call = planned.named(name);
        BoundScalar bound = call(
                () -> bridge != null ? bridge.scalar(type, call) : methods().bind(call));
        return new BoundScalar(
                planName(),
                call,
                new Binding(bound.signature(), (same, strict) -> new Guarded(call(bound::kernel))),
                bound.isDeterministic(),
                bound.isStrict(),
                bound.canFail());
    }

    /** Its methods are to be run through {@link #call} or {@link #run}. */
    public UserAggregate aggregate(List<Argument> arguments, Settings settings) {
        return call(() -> Objects.requireNonNull(bridge).aggregate(type, new Invocation(name, arguments, settings)));
    }

    /** Its methods are to be run through {@link #call} or {@link #run}. */
    public RowGenerator table(List<Argument> arguments, Settings settings) {
        return call(() -> Objects.requireNonNull(bridge).table(type, new Invocation(name, arguments, settings)));
    }

    /** The lines of DESCRIBE FUNCTION. */
    public List<String> describe(boolean extended) {
        return bridge != null
                ? bridge.describe(type, name, extended)
                : methods().description().lines(extended);
    }

    /** Some of the function's code that gives no result. */
    @FunctionalInterface
    public interface Code {
        void run() throws Exception;
    }

    /** Runs some of the function's code. What it throws fails the statement, with the function's name and its own message. */
    public <T> T call(Callable<T> code) {
        return Library.call(loader, subject, code);
    }

    public void run(Code code) {
        call(() -> {
            code.run();
            return true;
        });
    }

    private ScalarFunction methods() {
        boolean chosen = reference.contains("#");
        String wanted =
                chosen ? reference.substring(reference.indexOf('#') + 1) : name.substring(name.indexOf('.') + 1);
        return AnnotatedMethods.find(type, wanted, chosen);
    }

    private static String className(String reference) {
        return reference.split("#", 2)[0];
    }

    private static boolean isForHive(String reference, Library jars) {
        try {
            Class<?> type = jars.load(className(reference));
            if (!ScalarFunction.declaredBy(type).isEmpty()) {
                return false;
            }
            // It can have been loaded if its jar brings Hive's classes along.
            if (extendsHive(type)) {
                return true;
            }
            throw CodeError.NOT_A_FUNCTION.of(reference);
        } catch (ClassNotFoundException | LinkageError e) {
            if (HIVE_CLASS.matcher(String.valueOf(e.getMessage())).lookingAt()) {
                return true;
            }
            throw notLoaded(reference, e);
        }
    }

    private static boolean extendsHive(@Nullable Class<?> type) {
        return type != null
                && (HIVE_CLASS.matcher(type.getName()).lookingAt()
                        || extendsHive(type.getSuperclass())
                        || Stream.of(type.getInterfaces()).anyMatch(UserFunction::extendsHive));
    }

    private static SkepException notLoaded(String reference, Throwable cause) {
        return (cause instanceof ClassNotFoundException
                        ? CodeError.NO_SUCH_CLASS.of(className(reference))
                        : CodeError.CANNOT_LOAD.of(className(reference), cause))
                .causedBy(cause);
    }

    /** Enters the function's code once for each batch. */
    private final class Guarded implements Kernel {
        private final Kernel kernel;

        Guarded(Kernel kernel) {
            this.kernel = kernel;
        }

        @Override
        public Vector apply(Vector[] arguments, int size) {
            return call(() -> kernel.apply(arguments, size));
        }

        @Override
        public int select(Vector[] arguments, int size, int[] rows) {
            return call(() -> kernel.select(arguments, size, rows));
        }

        @Override
        public void close() {
            run(kernel::close);
        }
    }
}
