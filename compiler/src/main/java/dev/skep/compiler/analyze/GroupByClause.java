package dev.skep.compiler.analyze;

import dev.skep.compiler.algebra.Assignment;
import dev.skep.compiler.algebra.Expressions;
import dev.skep.compiler.algebra.Parts;
import dev.skep.compiler.algebra.Plan;
import dev.skep.compiler.syntax.Expr;
import dev.skep.compiler.syntax.Identifier;
import dev.skep.compiler.syntax.Node;
import dev.skep.compiler.syntax.Select;
import dev.skep.runtime.expression.Expression;
import dev.skep.runtime.expression.Expression.Constant;
import dev.skep.runtime.expression.Expression.Input;
import dev.skep.runtime.settings.Setting;
import dev.skep.runtime.type.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The keys that a query groups by, and the aggregates that its other clauses ask for. */
final class GroupByClause {
    static final Setting<Boolean> POSITIONS = Setting.flag(
            "hive.groupby.position.alias", false, "Whether a number in GROUP BY is the position of a select item.");

    static final Setting<Boolean> ALL_POSITIONS = Setting.flag(
            "hive.groupby.orderby.position.alias", false, "Whether a number in GROUP BY or ORDER BY is a position.");

    private static final int MAX_KEYS_IN_SETS = Long.SIZE;
    private static final int MAX_CUBE_KEYS = 12;

    private final Environment environment;
    private final Scope scope;
    private final SelectList list;
    private final Layer beneath;
    private final ExpressionAnalyzer rows;
    private final Aggregations aggregations;

    /** Each key's value, and the column that holds it once the rows are grouped. */
    private final Map<Expression, Input> keys = new LinkedHashMap<>();

    private final List<List<Integer>> sets;
    private final @Nullable Input groupingId;

    /** With no clause, all the rows are one group. */
    GroupByClause(Environment environment, Scope scope, Select.@Nullable GroupBy clause, SelectList list) {
        this.environment = environment;
        this.scope = scope;
        this.list = list;
        this.beneath = new Layer(environment.columns());
        this.rows = new ExpressionAnalyzer(environment, Place.rows(scope, beneath));
        this.aggregations = new Aggregations(rows);
        if (clause == null || clause.kind() == Select.GroupBy.Kind.PLAIN) {
            for (Expr key : clause == null ? List.<Expr>of() : clause.keys()) {
                keys.computeIfAbsent(value(key), value -> beneath.hold("key", value));
            }
            this.sets = List.of();
            this.groupingId = null;
        } else {
            this.sets = sets(clause).stream().distinct().toList();
            this.groupingId = environment.columns().create("grouping__id", DataType.BIGINT);
        }
    }

    private Expression value(Expr key) {
        OptionalLong position = OrderByClause.position(key);
        if (position.isEmpty() || !(environment.setting(POSITIONS) || environment.setting(ALL_POSITIONS))) {
            return rows.analyze(key);
        }
        if (position.getAsLong() < 1 || position.getAsLong() > list.size()) {
            throw SemanticError.BAD_GROUP_POSITION.at(key.position(), position.getAsLong(), list.size());
        }
        return list.operand((int) position.getAsLong() - 1, rows);
    }

    private List<List<Integer>> sets(Select.GroupBy clause) {
        List<Integer> listed = Parts.each(clause.keys(), key -> index(key, true));
        List<List<Integer>> all = new ArrayList<>();
        switch (clause.kind()) {
            case ROLLUP -> {
                for (int size = listed.size(); size >= 0; size--) {
                    all.add(listed.subList(0, size));
                }
            }
            case CUBE -> {
                if (listed.size() > MAX_CUBE_KEYS) {
                    throw SemanticError.TOO_MANY.at(clause.position(), MAX_CUBE_KEYS, "keys in a CUBE");
                }
                all.add(List.of());
                for (int key : listed) {
                    all.addAll(0, Parts.each(all, set -> Expressions.concat(set, List.of(key))));
                }
            }
            default -> clause.sets().forEach(set -> all.add(Parts.each(set, key -> index(key, listed.isEmpty()))));
        }
        return Parts.each(all, set -> List.copyOf(new TreeSet<>(set)));
    }

    /** Which key of the grouping sets this is, adding it if that is allowed. */
    private int index(Expr key, boolean mayAdd) {
        Expression value = value(key);
        if (!keys.containsKey(value)) {
            if (!mayAdd) {
                throw SemanticError.SET_NOT_GROUPED.at(key.position(), key.text());
            }
            if (keys.size() == MAX_KEYS_IN_SETS) {
                throw SemanticError.TOO_MANY.at(key.position(), MAX_KEYS_IN_SETS, "keys in its grouping sets");
            }
            String name = value instanceof Input column ? environment.columns().name(column) : "key";
            keys.put(value, environment.columns().create(name, value.type()));
        }
        return List.copyOf(keys.keySet()).indexOf(value);
    }

    boolean isKey(Input column) {
        return keys.containsKey(column);
    }

    Expression aggregate(Expr.Call call) {
        return aggregations.analyze(call);
    }

    /** An expression as it is computed from the groups. Throws if it needs a column that they do not keep. */
    Expression overKeys(Expression value, Node written) {
        Expression grouped = replace(value, keys);
        for (Input column : Expressions.columnsOf(List.of(grouped))) {
            if (scope.has(column) && !keys.containsKey(column)) {
                String name = scope.entries().stream()
                        .filter(entry -> entry.column().equals(column))
                        .findFirst()
                        .orElseThrow()
                        .name();
                throw SemanticError.NOT_GROUPED.at(mention(written, name).position(), name);
            }
        }
        return grouped;
    }

    /** Where a column is first named outside any aggregate. */
    private Node mention(Node written, String name) {
        if (written instanceof Expr expression && !Calls.isAggregate(expression, environment)) {
            for (Expr child : expression.children()) {
                if (!Calls.isAggregate(child, environment) && child.contains(part -> names(part, name))) {
                    return mention(child, name);
                }
            }
        }
        return written;
    }

    private static boolean names(Expr expression, String name) {
        return (expression instanceof Expr.Name column
                        && column.identifier().name().equals(name))
                || (expression instanceof Expr.Field field
                        && field.name().name().equals(name));
    }

    /** Replaces the largest parts that have columns. Constants stay, since a function may need them to be constant. */
    static Expression replace(Expression value, Map<Expression, Input> columns) {
        Input column = value instanceof Constant ? null : columns.get(value);
        return column != null ? column : Expressions.mapOperands(value, operand -> replace(operand, columns));
    }

    Input groupingId(Identifier name) {
        if (groupingId == null) {
            throw SemanticError.NOT_GROUPED.at(name.position(), name);
        }
        return groupingId;
    }

    /** {@code grouping(a, b)}: a bit for each argument, the last one's lowest, that is 1 where it is left out. */
    Expression grouping(Expr.Call call) {
        Calls.expectArguments(call, 1, MAX_KEYS_IN_SETS);
        Functions functions = environment.functions();
        List<Expression> values = List.copyOf(keys.keySet());
        Expression bits = null;
        for (Expr argument : call.arguments()) {
            int index = values.indexOf(rows.analyze(argument));
            if (index < 0) {
                throw SemanticError.NOT_A_GROUPING_KEY.at(argument.position(), argument.text());
            }
            Expression id = groupingId == null ? Expressions.bigint(0) : groupingId;
            Expression shifted = functions.call("shiftright", id, Literals.integer(values.size() - 1 - index));
            Expression bit = functions.call("&", shifted, Expressions.bigint(1));
            bits = bits == null
                    ? bit
                    : functions.call("|", functions.call("shiftleft", bits, Literals.integer(1)), bit);
        }
        return Objects.requireNonNull(bits);
    }

    Plan over(Plan input) {
        Plan plan = beneath.over(input);
        List<Input> columns = List.copyOf(keys.values());
        return groupingId == null
                ? new Plan.Aggregate(plan, columns, aggregations.calls())
                : new Plan.GroupingSets(
                        plan,
                        Assignment.zip(columns, List.copyOf(keys.keySet())),
                        sets,
                        groupingId,
                        aggregations.calls());
    }
}
