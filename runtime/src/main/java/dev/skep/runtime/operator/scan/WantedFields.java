package dev.skep.runtime.operator.scan;

import dev.skep.runtime.expression.Expression;
import dev.skep.runtime.plan.ScanColumn;
import dev.skep.runtime.plan.Source;
import dev.skep.runtime.plan.Step;
import dev.skep.runtime.type.Column;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the fields of structs that a pipeline reads, where a projection takes the structs apart straight after the scan. */
final class WantedFields {
    /** For each of the scan's columns, the paths of field numbers that are read. An empty path is the whole value. */
    private final List<List<List<Integer>>> paths;

    private WantedFields(int columns) {
        paths = Stream.<List<List<Integer>>>generate(ArrayList::new)
                .limit(columns)
                .toList();
    }

    /** The type of each of the scan's columns, with VOID in place of each field that nothing reads. */
    static List<DataType> types(Source.Scan scan, List<Step> steps) {
        List<DataType> whole = scan.columns().stream().map(ScanColumn::type).toList();
        if (steps.isEmpty()
                || !(steps.get(0) instanceof Step.Project project)
                || whole.stream().noneMatch(type -> type.kind() == Kind.STRUCT)) {
            return whole;
        }
        WantedFields wanted = new WantedFields(whole.size());
        scan.filters().forEach(filter -> wanted.note(filter, List.of(), column -> column));
        scan.joinFilters().forEach(keys -> wanted.paths.get(keys.column()).add(List.of()));
        project.columns().forEach(column -> wanted.note(column, List.of(), scan.outputs()::get));
        return IntStream.range(0, whole.size())
                .mapToObj(column -> narrowed(whole.get(column), wanted.paths.get(column)))
                .toList();
    }

    private void note(Expression expression, List<Integer> path, IntUnaryOperator scanColumn) {
        if (expression instanceof Expression.Input input) {
            paths.get(scanColumn.applyAsInt(input.index())).add(path);
        } else if (expression instanceof Expression.Field field) {
            note(
                    field.struct(),
                    Stream.concat(Stream.of(field.index()), path.stream()).toList(),
                    scanColumn);
        } else {
            expression.operands().forEach(operand -> note(operand, List.of(), scanColumn));
        }
    }

    private static DataType narrowed(DataType type, List<List<Integer>> paths) {
        if (type.kind() != Kind.STRUCT || paths.stream().anyMatch(List::isEmpty)) {
            return type;
        }
        List<Column> fields = new ArrayList<>();
        for (Column field : type.children()) {
            List<List<Integer>> within = paths.stream()
                    .filter(path -> path.get(0) == fields.size())
                    .map(path -> path.subList(1, path.size()))
                    .toList();
            fields.add(new Column(field.name(), within.isEmpty() ? DataType.VOID : narrowed(field.type(), within)));
        }
        return DataType.struct(fields);
    }
}
