package dev.skep.bridge;

import dev.skep.runtime.code.Bridge;
import dev.skep.runtime.code.Library;
import dev.skep.runtime.code.RowGenerator;
import dev.skep.runtime.code.UserAggregate;
import dev.skep.runtime.code.UserFunction;
import dev.skep.runtime.error.Causes;
import dev.skep.runtime.error.ErrorKind;
import dev.skep.runtime.format.FileFormat;
import dev.skep.runtime.function.Binding;
import dev.skep.runtime.function.BoundScalar;
import dev.skep.runtime.function.FunctionError;
import dev.skep.runtime.function.Invocation;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDAF;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.exec.UDFArgumentLengthException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentTypeException;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;

/** Tells what kind of function a class is, and fits it to a call. */
@SuppressWarnings("deprecation")
public final class HiveBridge implements Bridge {
    @Override
    public Optional<UserFunction.Kind> kindOf(Class<?> type) {
        if (UDF.class.isAssignableFrom(type) || GenericUDF.class.isAssignableFrom(type)) {
            return Optional.of(UserFunction.Kind.SCALAR);
        }
        if (UDAF.class.isAssignableFrom(type) || GenericUDAFResolver.class.isAssignableFrom(type)) {
            return Optional.of(UserFunction.Kind.AGGREGATE);
        }
        return GenericUDTF.class.isAssignableFrom(type) ? Optional.of(UserFunction.Kind.TABLE) : Optional.empty();
    }

    @Override
    public BoundScalar scalar(Class<?> type, Invocation call) throws Exception {
        GenericUDF function = UDF.class.isAssignableFrom(type)
                ? new GenericUDFBridge(call.name(), false, type.getName())
                : create(type, GenericUDF.class);
        HiveScalar kernel = checkingArguments(call, () -> new HiveScalar(function, new HiveCall(call)));
        UDFType declared = type.getAnnotation(UDFType.class);
        boolean deterministic = declared == null || declared.deterministic() && !declared.stateful();
        Binding binding = call.takes(call.types()).returns(kernel.resultType()).kernel(kernel);
        return new BoundScalar(call.name(), call, binding, deterministic, false, true);
    }

    @Override
    public UserAggregate aggregate(Class<?> type, Invocation call) throws Exception {
        GenericUDAFResolver resolver = UDAF.class.isAssignableFrom(type)
                ? new GenericUDAFBridge(create(type, UDAF.class))
                : create(type, GenericUDAFResolver.class);
        return checkingArguments(call, () -> new HiveAggregate(resolver, new HiveCall(call)));
    }

    @Override
    public RowGenerator table(Class<?> type, Invocation call) throws Exception {
        GenericUDTF function = create(type, GenericUDTF.class);
        return checkingArguments(call, () -> new HiveGenerator(function, new HiveCall(call)));
    }

    @Override
    public List<String> describe(Class<?> type, String name, boolean extended) {
        Description description = type.getAnnotation(Description.class);
        if (description == null) {
            return List.of("There is no documentation for function '" + name + "'");
        }
        return (description.value() + (extended ? "\n" + description.extended() : ""))
                .replace("_FUNC_", name)
                .lines()
                .toList();
    }

    @Override
    public FileFormat format(Library library) {
        return new HiveFormat(library);
    }

    /** An instance made with no arguments. As in Hive, its constructor need not be public. */
    static <T> T create(Class<?> type, Class<T> expected) throws ReflectiveOperationException {
        Constructor<? extends T> constructor = type.asSubclass(expected).getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    /** Arguments that a function refuses are the statement's mistake, under Hive's codes. */
    private static <T> T checkingArguments(Invocation call, Callable<T> fit) throws Exception {
        try {
            return fit.call();
        } catch (SemanticException refused) {
            int code = refused instanceof UDFArgumentTypeException
                    ? 10016
                    : refused instanceof UDFArgumentLengthException ? 10015 : 10014;
            throw ErrorKind.mistake(code, FunctionError.BAD_ARGUMENTS.template())
                    .of(call.name(), Causes.describe(refused).strip().replaceFirst("\\.$", ""))
                    .causedBy(refused);
        }
    }
}
