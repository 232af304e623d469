package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Ordering;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.Collectors;

/**
 * Predicts what a call costs a Prolog-like player, and finds the order of a rule that is cheapest for that call. The order
 * in which the author wrote the conditions only breaks ties.
 */
final class Planner {
    // A guess at how often a recursive rule applies for one call.
    private static final double DEPTH = 10;
    // What an answer costs, since the conditions after it go on with it.
    private static final double FOLLOW_UP = 150;
    private static final int MAX_BEAM = 10;
    private static final double PASSES_TEST = 0.8;

    /** The steps that something takes, and the answers that it gives. */
    record Estimate(double work, double answers) {
        static final Estimate START = new Estimate(0, 1);
        // Far from overflow, even when squared.
        private static final double MOST = 1e100;

        Estimate then(Estimate next) {
            return new Estimate(Math.min(MOST, work + answers * next.work), Math.min(MOST, answers * next.answers));
        }

        Estimate plus(Estimate other) {
            return new Estimate(work + other.work, answers + other.answers);
        }

        double price() {
            return work + FOLLOW_UP * answers;
        }
    }

    /** Some conditions of a rule in order, and the variables that they bind. */
    record Partial(List<Formula> order, BitSet placed, Set<Variable> bound, Estimate estimate) {}

    private final AnswerCounts counts;
    private final Budget budget;
    private final Observed observed;
    private final IdentityHashMap<SourceRule, List<Formula>> settled;
    private final Map<Signature, List<SourceRule>> rules;
    private final Map<Signature, Set<Signature>> components;
    private final Set<Signature> recursive;
    private final Map<Struct, Estimate> calls = new HashMap<>();
    private final Map<Struct, Double> recursiveAnswers = new HashMap<>();
    private final IdentityHashMap<SourceRule, Map<Set<Variable>, Partial>> plans = new IdentityHashMap<>();

    /** A rule that is called has its order in {@code settled}, or else the best one for each call. */
    Planner(
            List<SourceRule> program,
            DependencyGraph graph,
            AnswerCounts counts,
            IdentityHashMap<SourceRule, List<Formula>> settled,
            Observed observed,
            Budget budget) {
        this.observed = observed;
        this.settled = settled;
        this.counts = counts;
        this.budget = budget;
        this.rules = program.stream()
                .filter(rule -> !rule.body().isEmpty())
                .collect(Collectors.groupingBy(SourceRule::relation));
        this.components = graph.componentOfEach();
        this.recursive = graph.recursive();
    }

    /** Those that have conditions. */
    List<SourceRule> rulesOf(Signature relation) {
        return rules.getOrDefault(relation, List.of());
    }

    boolean areRecursive(Set<Signature> relations) {
        return recursive.containsAll(relations);
    }

    /** The rules that a call may use. */
    private List<SourceRule> rules(Struct pattern) {
        return rulesOf(pattern.signature()).stream()
                .filter(rule -> Unifier.mayOverlap(rule.head(), pattern))
                .toList();
    }

    /** A recursion changes its arguments, so there a constant says only that the value is known. */
    Struct pattern(Struct atom, Set<Variable> given) {
        Struct pattern = AnswerCounts.pattern(atom, given);
        return recursive.contains(atom.signature())
                ? pattern.mapArgs(
                        arg -> arg.variables().contains(AnswerCounts.FREE) ? AnswerCounts.FREE : AnswerCounts.GIVEN)
                : pattern;
    }

    /** The variables of a rule that a call gives values to. */
    static Set<Variable> given(SourceRule rule, Struct pattern) {
        return new Struct("given", AnswerCounts.facingGiven(pattern, rule.head())).variables();
    }

    boolean recurses(SourceRule rule, Signature callee) {
        return components.getOrDefault(rule.relation(), Set.of()).contains(callee);
    }

    Partial best(SourceRule rule, Set<Variable> given) {
        Map<Set<Variable>, Partial> known = plans.computeIfAbsent(rule, unused -> new HashMap<>());
        Partial plan = known.get(given);
        if (plan == null) {
            plan = search(rule, given);
            known.put(given, plan);
        }
        return plan;
    }

    /** A beam search, which keeps the cheapest order of each set of conditions. */
    private Partial search(SourceRule rule, Set<Variable> given) {
        List<Formula> body = rule.body();
        List<Set<Variable>> needs = body.stream().map(Ordering::needs).toList();
        List<Set<Variable>> binds = body.stream().map(Formula::binds).toList();
        int width = Math.max(1, Math.min(MAX_BEAM, 1000 / (body.size() * body.size())));
        List<Partial> beam = List.of(new Partial(List.of(), new BitSet(), Set.of(), Estimate.START));
        for (int length = 0; length < body.size(); length++) {
            Map<BitSet, Partial> longer = new LinkedHashMap<>();
            for (Partial plan : beam) {
                Set<Variable> known = union(given, plan.bound());
                for (int at = 0; at < body.size(); at++) {
                    if (!plan.placed().get(at) && plan.bound().containsAll(needs.get(at))) {
                        BitSet placed = (BitSet) plan.placed().clone();
                        placed.set(at);
                        List<Formula> order = new ArrayList<>(plan.order());
                        order.add(body.get(at));
                        Estimate estimate = plan.estimate().then(estimate(rule, body.get(at), known));
                        longer.merge(
                                placed,
                                new Partial(order, placed, union(plan.bound(), binds.get(at)), estimate),
                                (old, other) ->
                                        estimate.price() < old.estimate().price() ? other : old);
                    }
                }
            }
            beam = longer.values().stream()
                    .sorted(Comparator.comparingDouble(plan -> plan.estimate().price()))
                    .limit(width)
                    .toList();
        }
        return beam.isEmpty() ? new Partial(body, new BitSet(), Set.of(), Estimate.START) : beam.get(0);
    }

    /** A rule in a given order. It tells {@code calls} each call that it makes, and how many times. */
    Estimate walk(SourceRule rule, List<Formula> order, Set<Variable> given, ObjDoubleConsumer<Struct> calls) {
        Set<Variable> known = new HashSet<>(given);
        Estimate total = Estimate.START;
        for (Formula formula : order) {
            double times = total.answers();
            formula.forEachLiteral(true, literal -> {
                if (literal instanceof Literal.Atom call) {
                    calls.accept(pattern(call.atom(), known), times);
                }
            });
            total = total.then(estimate(rule, formula, known));
            known.addAll(formula.binds());
        }
        return total;
    }

    private Estimate called(SourceRule rule, Struct pattern) {
        List<Formula> order = settled.get(rule);
        Set<Variable> given = given(rule, pattern);
        return order == null ? best(rule, given).estimate() : walk(rule, order, given, (call, times) -> {});
    }

    /** One condition of a rule, when some of its variables have values. */
    private Estimate estimate(SourceRule rule, Formula formula, Set<Variable> known) {
        budget.spend(1500);
        if (formula instanceof Formula.Not not) {
            Estimate inner = estimate(rule, not.operand(), known);
            return new Estimate(PrologCostModel.ANSWER + inner.work(), Math.max(1 - PASSES_TEST, 1 - inner.answers()));
        }
        if (formula instanceof Formula.Junction junction) {
            return junction.operands().stream()
                    .map(operand -> estimate(rule, operand, known))
                    .reduce(new Estimate(0, 0), Estimate::plus);
        }
        if (!(formula instanceof Formula.Sentence sentence)) {
            return new Estimate(PrologCostModel.ANSWER, PASSES_TEST);
        }
        Struct exact = AnswerCounts.pattern(sentence.atom(), known);
        if (recurses(rule, exact.signature())) {
            double answers = observed.correct(exact, new Estimate(0, recursiveAnswers(pattern(sentence.atom(), known))))
                    .answers();
            return new Estimate(PrologCostModel.NEW_TABLE + PrologCostModel.TABLE_ANSWER * answers, answers);
        }
        Estimate estimate = calls.get(exact);
        if (estimate == null) {
            estimate = observed.correct(exact, call(pattern(sentence.atom(), known)));
            calls.put(exact, estimate);
        }
        return estimate;
    }

    private Estimate call(Struct pattern) {
        double stored = counts.answers(pattern);
        double lookup = pattern.signature().equals(Keywords.TRUE) ? PrologCostModel.LOOKUP : 0;
        Estimate total = new Estimate(PrologCostModel.CALL + lookup + PrologCostModel.ANSWER * stored, stored);
        List<SourceRule> usable = rules(pattern);
        double oneOfHeads = 1.0
                / Math.max(
                        2,
                        usable.stream()
                                .map(rule ->
                                        AnswerCounts.facingGiven(pattern, AnswerCounts.pattern(rule.head(), Set.of())))
                                .distinct()
                                .count());
        for (SourceRule rule : usable) {
            total = total.plus(new Estimate(PrologCostModel.CLAUSE, headTests(rule, pattern) ? oneOfHeads : 1)
                    .then(called(rule, pattern)));
        }
        return recursive.contains(pattern.signature())
                ? new Estimate(DEPTH * (PrologCostModel.NEW_TABLE + total.work()), recursiveAnswers(pattern))
                : total;
    }

    /** Each step of a recursion adds as many answers as the rules that end it, but only one step fits a head that tests the call. */
    private double recursiveAnswers(Struct pattern) {
        Double known = recursiveAnswers.get(pattern);
        if (known != null) {
            return known;
        }
        double answers = counts.answers(pattern) * (pattern.variables().contains(AnswerCounts.GIVEN) ? 1 : DEPTH);
        for (SourceRule rule : rules(pattern)) {
            if (rule.atoms().stream().noneMatch(atom -> recurses(rule, atom.relation()))) {
                answers += called(rule, pattern).answers() * (headTests(rule, pattern) ? 1 : DEPTH);
            }
        }
        long free = pattern.args().stream().filter(AnswerCounts.FREE::equals).count();
        // For a relation whose every rule recurses: the more of a call is open, the more answers.
        double least = 1 + Math.pow(DEPTH, free * free / (double) pattern.arity() - 1);
        answers = free == 0 ? PASSES_TEST : Math.max(answers, least);
        recursiveAnswers.put(pattern, answers);
        return answers;
    }

    /** Whether the head accepts only some of the known values: by a constant, or by a variable that stands twice. */
    private static boolean headTests(SourceRule rule, Struct pattern) {
        List<Term> facing = AnswerCounts.facingGiven(pattern, rule.head());
        return facing.stream().filter(Variable.class::isInstance).distinct().count() < facing.size();
    }

    private static Set<Variable> union(Set<Variable> one, Set<Variable> other) {
        Set<Variable> both = new HashSet<>(one);
        both.addAll(other);
        return both;
    }
}
