package dev.skep.compiler.analyze;

import dev.skep.compiler.syntax.Query;
import dev.skep.compiler.syntax.QueryBody;
import dev.skep.compiler.syntax.Select;
import java.util.List;

/** Analyzes a query of any form. */
final class QueryAnalyzer {
    private final Environment environment;
    private final List<Analyzer.Slot> slots;

    QueryAnalyzer(Environment environment) {
        this(environment, List.of());
    }

    /** For the query of an INSERT, which fills these slots. */
    QueryAnalyzer(Environment environment, List<Analyzer.Slot> slots) {
        this.environment = environment;
        this.slots = slots;
    }

    Result analyze(QueryBody body) {
        return environment
                .analysis()
                .nested(
                        body,
                        () -> body instanceof Query query
                                ? organized(environment.with(query.with()), query.body(), query.organization())
                                : organized(environment, body, Query.Organization.NONE));
    }

    private Result organized(Environment inner, QueryBody body, Query.Organization organization) {
        if (body instanceof Select select && select.transform() == null) {
            return new SelectAnalyzer(inner, select, organization, slots).analyze();
        }
        Result rows;
        if (body instanceof Select select && select.transform() != null) {
            rows = new TransformClause(inner, select.transform())
                    .over(new SelectAnalyzer(inner, select, Query.Organization.NONE, List.of()).analyze());
        } else if (body instanceof QueryBody.SetOperation operation) {
            rows = new SetOperations(inner).analyze(operation);
        } else if (body instanceof QueryBody.Values values) {
            rows = new ValuesClause(inner, slots).analyze(values);
        } else {
            rows = new QueryAnalyzer(inner, slots).analyze(body);
        }
        return organization.equals(Query.Organization.NONE) ? rows : OrderByClause.organize(inner, rows, organization);
    }
}
