package gdlanalyze.analyses.infer.query;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.engine.AlternatingFixpoint;
import gdlanalyze.datalog.engine.Engine;
import gdlanalyze.datalog.engine.Model;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.text.Program;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The part of a well-founded model that was asked for.
 *
 * @param listed whether the atoms are listed, and not just counted
 * @param trace the estimates I0, I1, I2 and so on of the alternating fixpoint, if asked for
 */
public record WfsReport(List<Extent> relations, boolean listed, List<List<String>> trace) {
    /** The atoms of one relation, written as in the program. The name has its arity only if it has several. */
    public record Extent(
            String name, int trueCount, int undefinedCount, List<String> trueAtoms, List<String> undefinedAtoms) {}

    /** What to report. With no {@code queries}, every relation is. */
    public record Request(List<Struct> queries, boolean listed, boolean trace) {}

    /**
     * Evaluates a program.
     *
     * @throws gdlanalyze.datalog.budget.LimitReached if the budget or a size limit stops it
     */
    public static WfsReport of(Program program, Request request, Engine engine, Budget budget) {
        List<Struct> patterns = request.queries().isEmpty()
                ? program.relations().stream().map(Signature::generalAtom).toList()
                : request.queries();
        Map<Signature, List<Struct>> asked = patterns.stream()
                .collect(Collectors.groupingBy(Struct::signature, LinkedHashMap::new, Collectors.toList()));
        List<List<String>> trace = new ArrayList<>();
        Model model = request.trace()
                ? traced(program, asked, engine, budget, trace)
                : engine.evaluate(program.rules(), program.facts(), budget);
        List<Extent> relations = new ArrayList<>();
        asked.forEach((relation, queries) -> {
            boolean overloaded = asked.keySet().stream()
                            .filter(other -> other.name().equals(relation.name()))
                            .count()
                    > 1;
            String name = overloaded ? relation.toString() : relation.name();
            if (!request.listed() && queries.stream().anyMatch(WfsReport::matchesAll)) {
                relations.add(new Extent(
                        name, model.countTrue(relation), model.countUndefined(relation), List.of(), List.of()));
                return;
            }
            List<String> certain = written(queries, model::trueAtoms, program);
            List<String> undefined = written(queries, model::undefinedAtoms, program);
            relations.add(new Extent(name, certain.size(), undefined.size(), certain, undefined));
        });
        return new WfsReport(relations, request.listed(), trace);
    }

    private static Model traced(
            Program program,
            Map<Signature, List<Struct>> asked,
            Engine engine,
            Budget budget,
            List<List<String>> trace) {
        Set<Signature> derived = new DependencyGraph(program.rules()).defined();
        List<Struct> shown = asked.values().stream()
                .flatMap(List::stream)
                .filter(atom -> derived.contains(atom.signature()))
                .toList();
        trace.add(List.of());
        return new AlternatingFixpoint(program.rules(), derived)
                .run(
                        program.facts(),
                        (rules, facts) -> engine.evaluate(rules, facts, budget),
                        estimate -> trace.add(written(shown, new Model(estimate, Map.of())::trueAtoms, program)));
    }

    private static boolean matchesAll(Struct pattern) {
        return pattern.args().stream().allMatch(Variable.class::isInstance)
                && pattern.variables().size() == pattern.arity();
    }

    private static List<String> written(List<Struct> patterns, Function<Struct, List<Struct>> atoms, Program program) {
        Stream<String> all = patterns.stream()
                .flatMap(pattern -> atoms.apply(pattern).stream())
                .map(program.notation()::write);
        return (patterns.size() > 1 ? all.distinct() : all).toList();
    }
}
