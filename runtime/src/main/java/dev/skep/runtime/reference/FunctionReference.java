package dev.skep.runtime.reference;

import dev.skep.runtime.aggregate.Aggregates;
import dev.skep.runtime.code.JavaMethods;
import dev.skep.runtime.function.FunctionDescription;
import dev.skep.runtime.function.ScalarFunction;
import dev.skep.runtime.function.registry.Scalars;
import dev.skep.runtime.function.table.TableFunctions;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The descriptions of every built-in function: scalar, aggregate and table. */
public final class FunctionReference {
    private static final Set<String> FORMS =
            LanguageForms.ALL.stream().flatMap(form -> form.names().stream()).collect(Collectors.toSet());

    private FunctionReference() {}

    /** In the order of their names. */
    public static List<FunctionDescription> all() {
        return Stream.of(
                        Scalars.descriptions(),
                        ScalarFunction.declaredBy(JavaMethods.class).stream()
                                .map(ScalarFunction::description)
                                .toList(),
                        Aggregates.descriptions(),
                        TableFunctions.descriptions(),
                        LanguageForms.ALL)
                .flatMap(List::stream)
                .sorted(Comparator.comparing(FunctionDescription::name))
                .toList();
    }

    /** Whether the runtime or the language has a function of this lower-case name. It loads no more than it must. */
    public static boolean isBuiltIn(String name) {
        return Aggregates.exists(name) || FORMS.contains(name) || TableFunctions.exists(name) || Scalars.exists(name);
    }

    /** The function with this lower-case name or synonym. */
    public static Optional<FunctionDescription> find(String name) {
        return all().stream()
                .filter(function -> function.names().contains(name))
                .findFirst();
    }
}
