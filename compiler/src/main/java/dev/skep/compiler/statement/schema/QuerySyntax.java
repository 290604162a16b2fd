package dev.skep.compiler.statement.schema;

import dev.skep.compiler.syntax.Expr;
import dev.skep.compiler.syntax.Identifier;
import dev.skep.compiler.syntax.Query;
import dev.skep.compiler.syntax.Relation;
import dev.skep.compiler.syntax.Select;
import dev.skep.compiler.syntax.Span;
import dev.skep.compiler.syntax.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the syntax of queries that a statement runs on its own behalf. All of it points at one place in that statement. */
public record QuerySyntax(Span span) {
    public Identifier name(String name) {
        return new Identifier(name, false, span);
    }

    public TableName tableName(String name) {
        return new TableName(null, name(name));
    }

    public Expr column(Identifier table, String name) {
        return new Expr.Field(new Expr.Name(table), name(name), span);
    }

    public Expr number(int value) {
        return new Expr.Literal(Expr.Literal.Kind.NUMBER, Integer.toString(value), span);
    }

    public Expr truth() {
        return new Expr.Literal(Expr.Literal.Kind.BOOLEAN, "true", span);
    }

    public Expr nothing() {
        return new Expr.Literal(Expr.Literal.Kind.NULL, "null", span);
    }

    public Expr not(Expr condition) {
        return call("not", List.of(condition));
    }

    public Expr call(String function, List<Expr> arguments) {
        return new Expr.Call(function, arguments, span);
    }

    /** The value where the condition holds, and otherwise NULL. */
    public Expr when(Expr condition, Expr value) {
        return call("when", List.of(condition, value, nothing()));
    }

    public Expr countWhere(Expr condition) {
        return call("count", List.of(when(condition, number(1))));
    }

    public Relation join(Relation left, Relation.JoinKind kind, Relation right, Expr on) {
        return new Relation.Joins(left, List.of(new Relation.Join(kind, right, on, List.of())));
    }

    /** A relation's rows with one more column, under an alias. */
    public Relation withColumn(Relation relation, Identifier alias, String column, Expr value) {
        List<Select.Item> items = List.of(
                new Select.Item(new Expr.Star(List.of(), span), List.of()),
                new Select.Item(value, List.of(name(column))));
        return new Relation.Derived(
                Query.of(new Select(false, items, null, relation, null, null, null, List.of(), null, span)),
                alias,
                List.of());
    }

    public Query select(List<Expr> values, Relation from, @Nullable Expr where, List<Expr> groupBy) {
        List<Select.Item> items =
                values.stream().map(value -> new Select.Item(value, List.of())).toList();
        Select.GroupBy grouping =
                groupBy.isEmpty() ? null : new Select.GroupBy(Select.GroupBy.Kind.PLAIN, groupBy, List.of(), span);
        return Query.of(new Select(false, items, null, from, where, grouping, null, List.of(), null, span));
    }
}
