package dev.skep.runtime.expression;

import dev.skep.runtime.function.Argument;
import dev.skep.runtime.type.DataType;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A typed scalar expression over a batch's columns. Every implicit cast is spelt out, so a call's arguments have just
 * the types that its function resolved to.
 */
public sealed interface Expression extends Serializable {
    DataType type();

    /** The expressions directly inside this one. */
    List<Expression> operands();

    /** The first operands, which are computed for every row that this one is. */
    default List<Expression> unconditionalOperands() {
        boolean conditional =
                this instanceof Case || this instanceof Coalesce || this instanceof And || this instanceof Or;
        return conditional ? operands().subList(0, 1) : operands();
    }

    /** What a function can know of this as its argument. */
    default Argument asArgument() {
        return this instanceof Constant constant ? Argument.constant(constant.value(), type()) : Argument.of(type());
    }

    /** The same node over other operands. */
    default Expression withOperands(List<Expression> operands) {
        DataType type = type();
        if (this instanceof Call call) {
            return new Call(call.name(), operands, type);
        } else if (this instanceof Cast) {
            return new Cast(operands.get(0), type);
        } else if (this instanceof And) {
            return new And(operands);
        } else if (this instanceof Or) {
            return new Or(operands);
        } else if (this instanceof Case) {
            return new Case(operands, type);
        } else if (this instanceof Coalesce) {
            return new Coalesce(operands, type);
        } else if (this instanceof In in) {
            return new In(operands.get(0), in.values());
        }
        return this instanceof Field field ? new Field(operands.get(0), field.index()) : this;
    }

    /** The column of the input at an index. */
    record Input(int index, DataType type) implements Expression {
        @Override
        public List<Expression> operands() {
            return List.of();
        }
    }

    /** A value, boxed as {@link dev.skep.runtime.vector.Values} describes. */
    record Constant(@Nullable Object value, DataType type) implements Expression {
        @Override
        public List<Expression> operands() {
            return List.of();
        }
    }

    /** A function or operator, by its name in lower case: {@code upper}, {@code +}, {@code <=}, {@code isnull}, {@code not}. */
    record Call(String name, List<Expression> operands, DataType type) implements Expression {}

    record Cast(Expression operand, DataType type) implements Expression {
        @Override
        public List<Expression> operands() {
            return List.of(operand);
        }
    }

    /** Later operands see only the rows that earlier ones left undecided. */
    record And(List<Expression> operands) implements Expression {
        @Override
        public DataType type() {
            return DataType.BOOLEAN;
        }
    }

    /** Later operands see only the rows that earlier ones left undecided. */
    record Or(List<Expression> operands) implements Expression {
        @Override
        public DataType type() {
            return DataType.BOOLEAN;
        }
    }

    /** The operands are condition, result, condition, result, and last the ELSE. Each sees only its own rows. */
    record Case(List<Expression> operands, DataType type) implements Expression {}

    /** The first operand that is not NULL. Each sees only the rows that are NULL so far. */
    record Coalesce(List<Expression> operands, DataType type) implements Expression {}

    /** SQL's IN over boxed constants of the operand's type, which may include NULL. */
    record In(Expression operand, List<@Nullable Object> values) implements Expression {
        @Override
        public DataType type() {
            return DataType.BOOLEAN;
        }

        @Override
        public List<Expression> operands() {
            return List.of(operand);
        }
    }

    /** A field of a struct. */
    record Field(Expression struct, int index) implements Expression {
        @Override
        public DataType type() {
            return struct.type().child(index);
        }

        @Override
        public List<Expression> operands() {
            return List.of(struct);
        }
    }
}
