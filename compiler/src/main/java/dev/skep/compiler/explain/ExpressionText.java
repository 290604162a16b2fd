package dev.skep.compiler.explain;

import dev.skep.compiler.algebra.Parts;
import dev.skep.runtime.code.UserFunction;
import dev.skep.runtime.expression.Expression;
import dev.skep.runtime.expression.Expression.And;
import dev.skep.runtime.expression.Expression.Call;
import dev.skep.runtime.expression.Expression.Case;
import dev.skep.runtime.expression.Expression.Cast;
import dev.skep.runtime.expression.Expression.Constant;
import dev.skep.runtime.expression.Expression.Field;
import dev.skep.runtime.expression.Expression.In;
import dev.skep.runtime.expression.Expression.Input;
import dev.skep.runtime.expression.Expression.Or;
import dev.skep.runtime.plan.SortKey;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes expressions much as SQL would, with names for the columns at each position. */
record ExpressionText(List<String> names) {
    private static final int MAX_LISTED_VALUES = 10;

    String column(int position) {
        return position < names.size() ? names.get(position) : "#" + position;
    }

    String columns(List<Integer> positions) {
        return String.join(", ", Parts.each(positions, this::column));
    }

    String order(List<SortKey> keys) {
        return String.join(
                ", ",
                Parts.each(
                        keys,
                        key -> column(key.column())
                                + (key.descending() ? " desc" : "")
                                + (key.nullsFirst() == key.descending()
                                        ? ""
                                        : key.nullsFirst() ? " nulls first" : " nulls last")));
    }

    String call(String function, List<Expression> arguments) {
        return UserFunction.shown(function) + "(" + String.join(", ", Parts.each(arguments, this::of)) + ")";
    }

    String of(Expression expression) {
        List<Expression> operands = expression.operands();
        if (expression instanceof Input input) {
            return column(input.index());
        } else if (expression instanceof Constant constant) {
            return value(constant.value());
        } else if (expression instanceof Cast cast) {
            return "cast(" + of(cast.operand()) + " as " + cast.type() + ")";
        } else if (expression instanceof And || expression instanceof Or) {
            return String.join(
                    expression instanceof And ? " and " : " or ",
                    Parts.each(operands, operand -> operand instanceof Call ? of(operand) : nested(operand)));
        } else if (expression instanceof Case) {
            StringBuilder text = new StringBuilder("case");
            for (int i = 0; i < operands.size(); i++) {
                text.append(i % 2 == 1 ? " then " : i == operands.size() - 1 ? " else " : " when ")
                        .append(of(operands.get(i)));
            }
            return text + " end";
        } else if (expression instanceof In in) {
            String listed = in.values().stream()
                    .limit(MAX_LISTED_VALUES)
                    .map(ExpressionText::value)
                    .collect(Collectors.joining(", "));
            return nested(in.operand()) + " in (" + listed
                    + (in.values().size() > MAX_LISTED_VALUES
                            ? ", ... " + in.values().size() + " values)"
                            : ")");
        } else if (expression instanceof Field field) {
            return of(field.struct()) + "."
                    + field.struct().type().children().get(field.index()).name();
        } else if (expression instanceof Call call) {
            return isInfix(call)
                    ? nested(operands.get(0)) + " " + call.name() + " " + nested(operands.get(1))
                    : call(call.name(), operands);
        }
        return call("coalesce", operands);
    }

    private String nested(Expression operand) {
        return operand instanceof And || operand instanceof Or || operand instanceof Call call && isInfix(call)
                ? "(" + of(operand) + ")"
                : of(operand);
    }

    private static boolean isInfix(Call call) {
        return call.operands().size() == 2
                && !UserFunction.isNamedBy(call.name())
                && (!Character.isLetter(call.name().charAt(0)) || call.name().equals("like"));
    }

    private static String value(@Nullable Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        return value == null || value instanceof Number || value instanceof Boolean || value instanceof List
                ? String.valueOf(value)
                : "'" + value.toString().replace("\n", "\\n") + "'";
    }
}
