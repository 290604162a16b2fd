package dev.skep.benchmark.kernel;

import dev.skep.runtime.expression.Evaluator;
import dev.skep.runtime.expression.Expression;
import dev.skep.runtime.expression.Expression.Call;
import dev.skep.runtime.expression.Expression.Cast;
import dev.skep.runtime.expression.Expression.Constant;
import dev.skep.runtime.expression.ExpressionCompiler;
import dev.skep.runtime.function.Argument;
import dev.skep.runtime.function.BoundScalar;
import dev.skep.runtime.function.Invocation;
import dev.skep.runtime.function.registry.Scalars;
import dev.skep.runtime.settings.Settings;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.vector.Batch;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** Evaluates an expression through its generated loops. */
public class Expressions extends KernelBenchmark {
    @Param({"arithmetic", "decimal", "like", "upper", "year", "doubleToText"})
    public String expression = "";

    private final List<Batch> batches = batches();
    private Evaluator evaluator = batch -> batch.column(0);

    @Setup
    public void compile() {
        Expression chosen = switch (expression) {
            case "arithmetic" -> call("+", call("*", column("ratio"), column("ratio")), column("ratio"));
            case "decimal" -> call("*", column("price"), column("price"));
            case "like" -> call("like", column("note"), new Constant("%ab%ro%", DataType.STRING));
            case "upper" -> call("upper", column("note"));
            case "year" -> call("year", column("shipped"));
            case "doubleToText" -> new Cast(column("ratio"), DataType.STRING);
            default -> throw new IllegalArgumentException("there is no expression named " + expression);
        };
        evaluator = new ExpressionCompiler(Settings.DEFAULTS, SEED).evaluator(chosen);
    }

    @Benchmark
    public void evaluate(Blackhole sink) {
        batches.forEach(batch -> sink.consume(evaluator.evaluate(batch)));
    }

    private static Expression call(String name, Expression... operands) {
        List<Argument> arguments =
                Stream.of(operands).map(operand -> Argument.of(operand.type())).toList();
        BoundScalar bound = Scalars.bind(new Invocation(name, arguments, Settings.DEFAULTS));
        return new Call(name, List.of(operands), bound.signature().result());
    }
}
