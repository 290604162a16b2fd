package dev.skep.bridge;

import dev.skep.runtime.code.Library;
import dev.skep.runtime.function.Argument;
import dev.skep.runtime.function.Invocation;
import dev.skep.runtime.type.Kind;
import dev.skep.runtime.vector.FlatVector;
import dev.skep.runtime.vector.Values;
import java.time.ZoneId;
import java.util.function.Consumer;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** A call's arguments and settings, as Hive's functions expect to be told of them. */
final class HiveCall {
    private final Invocation call;
    private final ObjectInspector[] inspectors;
    private final ToHive[] arguments;

    HiveCall(Invocation call) {
        this.call = call;
        inspectors = new ObjectInspector[call.count()];
        arguments = new ToHive[call.count()];
        for (int i = 0; i < arguments.length; i++) {
            Argument argument = call.arguments().get(i);
            inspectors[i] = HiveTypes.inspector(argument.type(), call.zone());
            arguments[i] = ToHive.of(argument.type(), call.zone());
            if (argument.isConstant() && argument.type().kind() != Kind.UNION) {
                Object value = arguments[i].get(
                        Values.constant(argument.type(), argument.value(), 1).value(), 0);
                inspectors[i] = ObjectInspectorUtils.getConstantObjectInspector(inspectors[i], value);
            }
        }
    }

    ObjectInspector[] inspectors() {
        return inspectors.clone();
    }

    ZoneId zone() {
        return call.zone();
    }

    /** One row's arguments. */
    @Nullable
    Object[] values(FlatVector[] columns, int row) {
        @Nullable Object[] values = new Object[arguments.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = arguments[i].get(columns[i], row);
        }
        return values;
    }

    /** Gives a function the statement's settings, if it has its own way to take them: making a JobConf is slow. */
    void configure(Object function, Class<?> base, Consumer<MapredContext> configure) throws NoSuchMethodException {
        if (function.getClass().getMethod("configure", MapredContext.class).getDeclaringClass() != base) {
            JobConf job = new JobConf();
            call.settings().values().forEach(job::set);
            job.unset(Library.SHIPPED.key());
            MapredContext context = new MapredContext(true, job) {};
            context.setReporter(Reporter.NULL);
            configure.accept(context);
        }
    }
}
