package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How many answers the facts and the sampled states give to a call, by which of its arguments are known. */
final class AnswerCounts {
    /** In the pattern of a call: a value that will be known. */
    static final Variable GIVEN = new Variable("+");
    /** In the pattern of a call: a value that is asked for. */
    static final Variable FREE = new Variable("?");

    // What no sample shows may still happen.
    private static final double UNSEEN = 0.3;

    private final Map<Signature, List<Struct>> rows;
    private final int samples;
    private final Budget budget;
    private final Map<Struct, Double> known = new HashMap<>();

    AnswerCounts(List<SourceRule> program, List<Scene> scenes, Budget budget) {
        this.rows = Stream.concat(
                        program.stream().filter(rule -> rule.body().isEmpty()).map(SourceRule::head),
                        scenes.stream().flatMap(scene -> scene.atoms.stream()))
                .collect(Collectors.groupingBy(Struct::signature));
        this.samples = Math.max(1, scenes.size());
        this.budget = budget;
    }

    static Struct pattern(Struct atom, Set<Variable> given) {
        return atom.substitute(variable -> given.contains(variable) ? GIVEN : FREE);
    }

    /** The parts of a term that stand where the pattern has a known value. */
    static List<Term> facingGiven(Term pattern, Term term) {
        if (pattern instanceof Struct wanted && term instanceof Struct found) {
            return IntStream.range(0, wanted.arity())
                    .boxed()
                    .flatMap(at -> facingGiven(wanted.arg(at), found.arg(at)).stream())
                    .toList();
        }
        return pattern.variables().contains(FREE) || (pattern.isGround() && term.isGround())
                ? List.of()
                : List.of(term);
    }

    /** The typical number, if the known values are drawn independently from those that occur in their places. */
    double answers(Struct pattern) {
        return known.computeIfAbsent(pattern, this::count);
    }

    private double count(Struct pattern) {
        List<Struct> all = rows.getOrDefault(pattern.signature(), List.of());
        budget.spend(150L * all.size());
        Struct shape = pattern.mapArgs(arg -> arg.rewrite(part -> isConstant(part) ? FREE : part));
        Map<Integer, Set<Term>> columns = new HashMap<>();
        Map<List<Term>, Integer> groups = new LinkedHashMap<>();
        for (Struct row : all) {
            if (Unifier.mayOverlap(shape, row)) {
                List<Term> key = facingGiven(shape, row);
                IntStream.range(0, key.size())
                        .forEach(at -> columns.computeIfAbsent(at, unused -> new HashSet<>())
                                .add(key.get(at)));
                if (Unifier.mayOverlap(pattern, row)) {
                    groups.merge(key, 1, Integer::sum);
                }
            }
        }
        // The geometric mean, since one very common value, like the mark of an empty place, is seldom the one that is
        // given.
        double matches = groups.size()
                * Math.exp(groups.values().stream()
                        .mapToDouble(Math::log)
                        .average()
                        .orElse(0));
        boolean sampled =
                pattern.signature().equals(Keywords.TRUE) || pattern.signature().equals(Keywords.DOES);
        double answers = sampled ? (matches + UNSEEN) / samples : matches;
        for (Set<Term> column : columns.values()) {
            answers /= column.size();
        }
        return answers;
    }

    private static boolean isConstant(Term term) {
        return term instanceof Struct struct && struct.arity() == 0;
    }
}
