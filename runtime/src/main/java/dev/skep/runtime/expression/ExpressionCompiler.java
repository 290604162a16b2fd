package dev.skep.runtime.expression;

import dev.skep.runtime.error.WorkLimit;
import dev.skep.runtime.function.Argument;
import dev.skep.runtime.function.BoundScalar;
import dev.skep.runtime.function.Invocation;
import dev.skep.runtime.function.Kernel;
import dev.skep.runtime.function.Signature;
import dev.skep.runtime.function.cast.Casts;
import dev.skep.runtime.function.operator.Membership;
import dev.skep.runtime.function.registry.Scalars;
import dev.skep.runtime.settings.Settings;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.vector.Batch;
import dev.skep.runtime.vector.ConstantVector;
import dev.skep.runtime.vector.FlatVector;
import dev.skep.runtime.vector.StructVector;
import dev.skep.runtime.vector.Values;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Compiles expressions for one thread. They run a vector at a time, each node through its function's loop. */
public final class ExpressionCompiler {
    private final Settings settings;
    private final long seed;
    private final Runnable checkpoint;
    private final IdentityHashMap<Expression, Traits> traits = new IdentityHashMap<>();
    private final IdentityHashMap<Expression, BoundScalar> bound = new IdentityHashMap<>();
    private final IdentityHashMap<Expression, FlatVector> folded = new IdentityHashMap<>();
    private final AtomicLong keysGiven = new AtomicLong();
    private final List<Kernel> kernels = new ArrayList<>();
    private int bindings;

    /**
     * The seed is the task's, for functions that draw random numbers: the same for each of its attempts, and different
     * between tasks.
     */
    public ExpressionCompiler(Settings settings, long seed, Runnable checkpoint) {
        this.settings = settings;
        this.seed = seed;
        this.checkpoint = checkpoint;
    }

    /** A compiler for the planner, which has no task whose cancelling could stop it. */
    public ExpressionCompiler(Settings settings, long seed) {
        this(settings, seed, WorkLimit.patient());
    }

    /** The value of an expression that reads no column. It runs as it would over rows, so the two cannot disagree. */
    public static Expression.Constant fold(Expression expression, Settings settings) {
        ExpressionCompiler compiler = new ExpressionCompiler(settings, 0, WorkLimit.brief());
        Expression.Constant value = compiler.valueOf(expression);
        compiler.finish();
        return value;
    }

    /** Tells the functions that have been compiled so far that they will get no more rows. */
    public void finish() {
        kernels.forEach(Kernel::close);
        kernels.clear();
    }

    public Evaluator evaluator(Expression expression) {
        return evaluator(expression, true);
    }

    public Selector selector(Expression condition) {
        return selector(condition, true);
    }

    /** Computes once what several expressions share, and leaves columns that merely pass through ungathered. */
    public Projector projector(List<Expression> expressions) {
        return new Projection(expressions, this);
    }

    public boolean isDeterministic(Expression expression) {
        return traits(expression).isDeterministic();
    }

    Traits traits(Expression expression) {
        Traits known = traits.get(expression);
        if (known == null) {
            known = expression instanceof Expression.Input input ? Traits.reading(input.index()) : Traits.CONSTANT;
            for (Expression operand : expression.operands()) {
                known = known.and(traits(operand));
            }
            if (expression instanceof Expression.Call call) {
                known = known.and(Traits.of(bound.computeIfAbsent(call, key -> bind(call))));
            }
            traits.put(expression, known);
        }
        return known;
    }

    /** No dictionaries are sought below a node that already runs once for each entry of a dictionary. */
    private Evaluator evaluator(Expression expression, boolean seeksDictionaries) {
        if (expression instanceof Expression.Input input) {
            return batch -> batch.column(input.index());
        }
        if (expression instanceof Expression.Constant || traits(expression).isFoldable()) {
            FlatVector value = folded(expression);
            return batch -> new ConstantVector(batch.size(), value);
        }
        return seeksDictionaries && suitsDictionary(expression)
                ? onDictionary(expression)
                : compound(expression, seeksDictionaries);
    }

    private Evaluator compound(Expression expression, boolean seeks) {
        List<Expression> operands = expression.operands();
        if (expression instanceof Expression.And || expression instanceof Expression.Or) {
            return new Connective(expression instanceof Expression.Or, evaluators(operands, seeks));
        }
        if (expression instanceof Expression.Case) {
            List<Selector> conditions = new ArrayList<>();
            List<Evaluator> results = new ArrayList<>();
            for (int i = 0; i < operands.size(); i++) {
                if (i % 2 == 0 && i + 1 < operands.size()) {
                    conditions.add(selector(operands.get(i), seeks));
                } else {
                    results.add(evaluator(coerce(operands.get(i), expression.type()), seeks));
                }
            }
            return new CaseEvaluator(conditions, results, expression.type());
        }
        if (expression instanceof Expression.Coalesce) {
            List<Expression> choices = operands.stream()
                    .map(operand -> coerce(operand, expression.type()))
                    .toList();
            return new CoalesceEvaluator(evaluators(choices, seeks), expression.type());
        }
        if (expression instanceof Expression.In in) {
            return membership(in, seeks);
        }
        if (expression instanceof Expression.Field field) {
            Kernel kernel = (structs, size) -> ((StructVector) structs[0].flat()).field(field.index());
            return new KernelCall(kernel, evaluators(operands, seeks), field.type(), true);
        }
        if (expression instanceof Expression.Call call) {
            return call(call, seeks);
        }
        return cast(evaluator(operands.get(0), seeks), operands.get(0).type(), expression.type());
    }

    private Selector selector(Expression condition, boolean seeks) {
        if (seeks && suitsDictionary(condition)) {
            return new DictionarySelector(onDictionary(condition), selector(condition, false));
        }
        if (condition instanceof Expression.And || condition instanceof Expression.Or) {
            List<Selector> parts = condition.operands().stream()
                    .map(part -> selector(part, seeks))
                    .toList();
            return condition instanceof Expression.And ? new AllSelector(parts) : new AnySelector(parts);
        }
        Evaluator truth = evaluator(coerce(condition, DataType.BOOLEAN), seeks);
        return truth instanceof KernelCall call
                ? call
                : new KernelCall((arguments, size) -> arguments[0], List.of(truth), DataType.BOOLEAN, true);
    }

    private Evaluator call(Expression.Call call, boolean seeks) {
        // A binding holds state, so a node that is compiled twice is bound twice.
        BoundScalar function = Objects.requireNonNullElseGet(bound.remove(call), () -> bind(call));
        Signature signature = function.signature();
        List<Expression> arguments = IntStream.range(0, call.operands().size())
                .mapToObj(i ->
                        coerce(call.operands().get(i), signature.parameters().get(i)))
                .toList();
        Kernel kernel = function.kernel();
        kernels.add(kernel);
        Evaluator result =
                new KernelCall(kernel, evaluators(arguments, seeks), signature.result(), function.isDeterministic());
        // Constants that were folded after the call was typed can narrow what it resolves to.
        return cast(result, signature.result(), call.type());
    }

    private BoundScalar bind(Expression.Call call) {
        List<Argument> arguments = call.operands().stream()
                .map(operand -> traits(operand).isFoldable()
                        ? Argument.constant(valueOf(operand).value(), operand.type())
                        : Argument.of(operand.type()))
                .toList();
        // Two calls of rand() in one task must not draw the same numbers.
        return Scalars.bind(new Invocation(
                call.name(), arguments, settings, seed + ((long) bindings++ << 32), keysGiven, checkpoint));
    }

    private Evaluator membership(Expression.In in, boolean seeks) {
        Kernel kernel = Membership.of(in.operand().type(), in.values(), settings);
        return new KernelCall(kernel, evaluators(in.operands(), seeks), DataType.BOOLEAN, true);
    }

    private Evaluator cast(Evaluator operand, DataType from, DataType to) {
        return Casts.keepsValues(from, to)
                ? operand
                : new KernelCall(Casts.kernel(from, to, settings), List.of(operand), to, true);
    }

    private Expression.Constant valueOf(Expression expression) {
        if (expression instanceof Expression.Constant constant) {
            return constant;
        }
        return new Expression.Constant(Values.get(expression.type(), folded(expression), 0), expression.type());
    }

    private FlatVector folded(Expression expression) {
        FlatVector value = folded.get(expression);
        if (value == null) {
            value = expression instanceof Expression.Constant constant
                    ? Values.constant(constant.type(), constant.value(), 1).value()
                    : compound(expression, false).evaluate(Batch.of(1)).flat();
            folded.put(expression, value);
        }
        return value;
    }

    private boolean suitsDictionary(Expression expression) {
        return !(expression instanceof Expression.Input) && traits(expression).isPureFunctionOfOneColumn();
    }

    private DictionaryEvaluator onDictionary(Expression expression) {
        return new DictionaryEvaluator(
                traits(expression).column(), expression.type(), () -> compound(expression, false));
    }

    private List<Evaluator> evaluators(List<Expression> expressions, boolean seeks) {
        return expressions.stream()
                .map(expression -> evaluator(expression, seeks))
                .toList();
    }

    private static Expression coerce(Expression expression, DataType type) {
        return expression.type().equals(type) ? expression : new Expression.Cast(expression, type);
    }
}
