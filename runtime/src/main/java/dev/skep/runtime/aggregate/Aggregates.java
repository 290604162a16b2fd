package dev.skep.runtime.aggregate;

import dev.skep.runtime.code.UserFunction;
import dev.skep.runtime.expression.Expression;
import dev.skep.runtime.function.FunctionDescription;
import dev.skep.runtime.settings.Settings;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The aggregate functions, by their names in lower case. */
public final class Aggregates {
    private static final SortedMap<String, Method> DECLARED = declaredIn(
            BasicAggregates.class,
            StatisticalAggregates.class,
            DistributionAggregates.class,
            CollectingAggregates.class);

    private Aggregates() {}

    public static boolean exists(String name) {
        return DECLARED.containsKey(name);
    }

    public static Set<String> names() {
        return DECLARED.keySet();
    }

    /**
     * Resolves a call of a function that {@link #exists}, or throws an {@link AggregateError}. It looks only at the
     * arguments' types and, where the function needs a constant, at an {@link Expression.Constant}'s value.
     * {@code count(*)} has no arguments.
     */
    public static BoundAggregate bind(String name, List<Expression> arguments) {
        return bind(name, arguments, Settings.DEFAULTS);
    }

    /** As the other, for a task: a {@link UserFunction} may read the statement's settings. */
    public static BoundAggregate bind(String name, List<Expression> arguments, Settings settings) {
        if (UserFunction.isNamedBy(name)) {
            return UserAccumulator.bind(UserFunction.inPlan(name), arguments, settings);
        }
        Method declaration = DECLARED.get(name);
        if (declaration == null) {
            throw new IllegalArgumentException("No aggregate is named " + name);
        }
        try {
            return (BoundAggregate) declaration.invoke(null, new Call(name, arguments));
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException refusal ? refusal : new IllegalStateException(e);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    public static List<FunctionDescription> descriptions() {
        return DECLARED.values().stream().distinct().map(Aggregates::describe).toList();
    }

    private static FunctionDescription describe(Method declaration) {
        Aggregate aggregate = declaration.getAnnotation(Aggregate.class);
        return new FunctionDescription(
                List.of(aggregate.names()),
                "Aggregates",
                List.of(aggregate.names()[0] + "(" + aggregate.parameters() + ")"),
                aggregate.doc(),
                FunctionDescription.Sample.on(declaration));
    }

    private static SortedMap<String, Method> declaredIn(Class<?>... families) {
        SortedMap<String, Method> declared = new TreeMap<>();
        for (Class<?> family : families) {
            for (Method method : family.getDeclaredMethods()) {
                Aggregate aggregate = method.getAnnotation(Aggregate.class);
                for (String name : aggregate == null ? new String[0] : aggregate.names()) {
                    declared.put(name, method);
                }
            }
        }
        return Collections.unmodifiableSortedMap(declared);
    }
}
