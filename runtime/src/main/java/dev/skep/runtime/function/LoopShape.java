package dev.skep.runtime.function;

import dev.skep.runtime.type.Layout;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.SimpleCompiler;

/**
 * All that a generated loop depends on. No value of a query is part of it, so loops are few, shared between queries,
 * and hot when they are next needed.
 *
 * @param constants a bit for each argument that is constant
 * @param masked whether there is a null mask
 * @param selects whether it lists the true rows, rather than storing results
 */
record LoopShape(
        RowMethod body, List<Layout> arguments, Layout result, long constants, boolean masked, boolean selects) {
    /** By the class that declares the method, so that a user's loops go when that class does. */
    private static final ClassValue<Map<LoopShape, Loop>> LOOPS = new ClassValue<>() {
        @Override
        protected Map<LoopShape, Loop> computeValue(Class<?> owner) {
            return new ConcurrentHashMap<>();
        }
    };

    boolean isConstant(int argument) {
        return (constants >> argument & 1) != 0;
    }

    Loop loop() {
        return LOOPS.get(body.method().getDeclaringClass()).computeIfAbsent(this, LoopShape::compile);
    }

    private Loop compile() {
        String source = new LoopSource(this).text();
        try {
            SimpleCompiler compiler = new SimpleCompiler();
            compiler.setParentClassLoader(body.method().getDeclaringClass().getClassLoader());
            compiler.cook(source);
            return (Loop) compiler.getClassLoader()
                    .loadClass(LoopSource.className(this))
                    .getConstructor()
                    .newInstance();
        } catch (CompileException | ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot compile\n" + source, e);
        }
    }
}
