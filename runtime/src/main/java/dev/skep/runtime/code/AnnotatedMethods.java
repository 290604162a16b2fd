package dev.skep.runtime.code;

import dev.skep.runtime.function.Binding;
import dev.skep.runtime.function.Invocation;
import dev.skep.runtime.function.Prepared;
import dev.skep.runtime.function.Scalar;
import dev.skep.runtime.function.ScalarFunction;
import dev.skep.runtime.value.Moment;
import dev.skep.runtime.value.Slice;
import dev.skep.runtime.vector.VectorBuilder;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a function among the {@link Scalar} methods of a user's class, and says what is wrong with one that cannot run. */
final class AnnotatedMethods {
    private static final Set<Class<?>> VALUES = Set.of(
            boolean.class,
            byte.class,
            short.class,
            int.class,
            long.class,
            float.class,
            double.class,
            String.class,
            Slice.class,
            Moment.class);

    private AnnotatedMethods() {}

    /** The function of a name or, if the user has not chosen that name, the class's only one. */
    static ScalarFunction find(Class<?> owner, String name, boolean chosen) {
        List<ScalarFunction> declared = ScalarFunction.declaredBy(owner);
        return declared.stream()
                .filter(function -> function.names().contains(name) || !chosen && declared.size() == 1)
                .findFirst()
                .orElseThrow(() -> CodeError.WHICH_FUNCTION.of(
                        owner.getName(),
                        declared.stream()
                                .map(function -> function.names().get(0))
                                .collect(Collectors.joining(", ")),
                        name));
    }

    static void check(Class<?> owner) {
        for (Method method : owner.getDeclaredMethods()) {
            String fault = method.isAnnotationPresent(Scalar.class) ? faultOf(method) : null;
            if (fault != null) {
                throw CodeError.BAD_METHOD.of(method.getName(), owner.getName(), fault);
            }
        }
    }

    private static @Nullable String faultOf(Method method) {
        int modifiers = method.getModifiers();
        if (!Modifier.isStatic(modifiers)
                || !Modifier.isPublic(modifiers & method.getDeclaringClass().getModifiers())) {
            return "it must be public and static, in a public class";
        }
        Class<?> result = method.getReturnType();
        if (result == Binding.class) {
            return List.of(method.getParameterTypes()).equals(List.of(Invocation.class))
                    ? null
                    : "one that returns a Binding must take just an Invocation";
        }
        boolean builds = Stream.of(method.getParameterTypes()).anyMatch(VectorBuilder.class::isAssignableFrom);
        if (builds ? result != void.class && result != boolean.class : !VALUES.contains(result)) {
            return "it cannot return " + result.getSimpleName();
        }
        return Stream.of(method.getParameters())
                .dropWhile(parameter ->
                        VALUES.contains(parameter.getType()) || parameter.isAnnotationPresent(Prepared.class))
                .map(Parameter::getType)
                .filter(type -> !canSupply(type))
                .findFirst()
                .map(type -> "it cannot take " + type.getSimpleName()
                        + " there. Its arguments come first, as primitives, String, Slice or Moment")
                .orElse(null);
    }

    /** Whether a loop can give a parameter of this type after the arguments. */
    private static boolean canSupply(Class<?> type) {
        return VectorBuilder.class.isAssignableFrom(type)
                || type == ZoneId.class
                || !VALUES.contains(type)
                        && Stream.of(type.getConstructors())
                                .map(constructor -> List.of(constructor.getParameterTypes()))
                                .anyMatch(taken -> taken.isEmpty() || taken.equals(List.of(Invocation.class)));
    }
}
