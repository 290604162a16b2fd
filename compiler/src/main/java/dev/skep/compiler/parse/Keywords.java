package dev.skep.compiler.parse;

import dev.skep.compiler.grammar.HiveQlLexer;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The words that HiveQL's grammar knows. */
public final class Keywords {
    private Keywords() {}

    /** In upper case and in order, whether or not they are reserved. */
    public static SortedSet<String> all() {
        return IntStream.rangeClosed(1, HiveQlLexer.VOCABULARY.getMaxTokenType())
                .mapToObj(HiveQlLexer.VOCABULARY::getLiteralName)
                .filter(literal -> literal != null && literal.matches("'[A-Z][A-Z_]*'"))
                .map(literal -> literal.substring(1, literal.length() - 1))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
