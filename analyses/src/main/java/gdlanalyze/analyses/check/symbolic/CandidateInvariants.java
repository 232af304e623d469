package gdlanalyze.analyses.check.symbolic;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.analyses.check.constraint.Constraint;
import gdlanalyze.analyses.check.constraint.Count;
import gdlanalyze.analyses.check.constraint.Lemma;
import gdlanalyze.analyses.check.explicit.Sampler;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.analyses.sat.encoding.TimeFrame;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Game;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The candidate invariants that are not yet refuted, and the playouts that refute most wrong ones without a solver. */
final class CandidateInvariants {
    private static final int FOLLOW_UP_STEPS = 24;

    final SampledStates specimens;

    private final Circuit circuit;
    private final Vocabulary vocabulary;
    private final List<long[]> landmarks;

    private final Sampler sampler;
    private final Consumer<Candidate> recall;
    private final List<Candidate> untried;
    private final CandidateFilter firstTrial;
    private final CandidateFilter secondTrial;
    private final CandidateCoverage census;
    private final Map<Candidate.Kind, List<Candidate>> byKind = new EnumMap<>(Candidate.Kind.class);
    private final Map<Integer, List<Candidate>> byFamily = new HashMap<>();
    private final Map<Integer, List<Candidate>> byNode = new HashMap<>();
    private final IdentityHashMap<Constraint, Candidate> byConstraint = new IdentityHashMap<>();
    private final Set<int[]> functions = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Lazy<StateMeasures> measures;
    // Guesses about numbers are costly to try, and most proofs need none.
    private @Nullable LinearInvariants balances;
    private final Lazy<CountingGuesses> counting = new Lazy<>(this::newCounting);
    private boolean hasNumbers;
    private int ranks;

    /** Guesses are tried by play from the {@code landmarks}, which are reachable states. {@code recall} marks those that are proved already. */
    CandidateInvariants(
            Game game,
            Circuit circuit,
            Vocabulary vocabulary,
            Sampler sampler,
            List<long[]> landmarks,
            int steps,
            Consumer<Candidate> recall,
            Budget budget) {
        this.recall = recall;
        this.circuit = circuit;
        this.vocabulary = vocabulary;
        this.landmarks = landmarks;
        this.sampler = sampler;
        this.specimens = new SampledStates(circuit.fluents());
        this.untried = InvariantTemplates.of(vocabulary, budget);
        this.census = new CandidateCoverage(untried);
        this.firstTrial = new CandidateFilter(sampler, landmarks, steps);
        this.secondTrial = new CandidateFilter(sampler, landmarks, steps);
        this.measures = new Lazy<>(() -> new StateMeasures(
                vocabulary, alive(Candidate.Kind.GROUP).toList(), game, BitParallelEvaluator.inInitialState(circuit)));
    }

    /** Tries the first guesses against play. It must have ended before anything else is asked. */
    void settle(Budget budget) {
        firstTrial.run(circuit.initialState(), budget, (lanes, word) -> {
            dropRefuted(untried, lanes, budget);
            specimens.add(circuit, lanes, word);
            budget.spend(census.observe(lanes, word));
        });
        functions.addAll(InvariantTemplates.keepFunctions(untried));
        census.noteStanding(untried);
        untried.stream()
                .filter(guess -> guess.kind == Candidate.Kind.GROUP)
                .forEach(guess -> add(census.isTested(guess) ? guess : guess.doubted()));
        IntHashSet unreached = IntHashSet.from(IntStream.concat(
                        measures().counterValues.stream().flatMapToInt(census::beyondReach),
                        vocabulary.fluents.stream()
                                .flatMapToInt(shape -> census.unexhausted(
                                        shape.groups(-1).values().iterator().next())))
                .toArray());
        for (Candidate guess : untried) {
            switch (guess.kind) {
                case GROUP -> {}
                case CONSTANT ->
                    add(unreached.contains(Aig.not(guess.constraint.literals()[0])) ? guess.doubted() : guess);
                case LOCAL -> Optional.of(guess).filter(census::isTested).ifPresent(this::add);
                case CLAUSE -> add(census.isTested(guess) ? guess : guess.doubted());
                default ->
                    add(
                            functions.contains(guess.constraint.literals()) || census.standsWhole(guess)
                                    ? guess
                                    : guess.doubted());
            }
        }
        untried.clear();
    }

    StateMeasures measures() {
        return measures.get();
    }

    /** Adds something that is to be proved, as a family of its own. Those with the same {@code topic}, from 0 on, are alike. */
    Candidate claim(Constraint constraint, int topic) {
        Candidate candidate = new Candidate(constraint, Candidate.Kind.GOAL, -1 - ranks);
        candidate.topic = Integer.MIN_VALUE + topic;
        return add(candidate);
    }

    /** A clause that IC3 has found to be inductive. It is for one proof, and is never assumed in another. */
    Candidate learned(Constraint clause) {
        Candidate candidate = new Candidate(clause, Candidate.Kind.CLAUSE, -1 - ranks);
        candidate.rank = ++ranks;
        return candidate;
    }

    Stream<Candidate> alive(Candidate.Kind kind) {
        return byKind.getOrDefault(kind, List.of()).stream().filter(Candidate::isAlive);
    }

    Stream<Candidate> alive() {
        return Arrays.stream(Candidate.Kind.values()).flatMap(this::alive);
    }

    List<Candidate> family(int family) {
        return byFamily.getOrDefault(family, List.of()).stream()
                .filter(Candidate::isAlive)
                .toList();
    }

    /** The pairs of candidates, "at most one" and "at least one", that together say "exactly one". */
    Stream<List<Candidate>> exactlyOne() {
        return alive()
                .collect(Collectors.groupingBy(
                        one -> one.constraint.literals(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(halves -> halves.size() == 2);
    }

    /** The groups with more than one member among some nodes of a frame, of which at most one is true. */
    Stream<Candidate> exclusionsOf(int[] nodes, TimeFrame now) {
        IntHashSet read = IntHashSet.from(nodes);
        return alive(Candidate.Kind.GROUP)
                .filter(group -> group.constraint instanceof Constraint.AtMostOne
                        && Arrays.stream(now.literals(group.constraint.literals()))
                                        .filter(one -> read.contains(Aig.node(one)))
                                        .count()
                                > 1);
    }

    boolean isOfCounters(Candidate candidate) {
        return candidate.kind == Candidate.Kind.LEAD || measures().isCounter(candidate.constraint.literals());
    }

    boolean isTerminal(long[] state, Budget budget) {
        budget.spend(sampler.start(List.of(state)));
        return sampler.lanes().isTrue(circuit.terminal(), 0);
    }

    /** Of some candidates, those of the earliest kind, up to the last given, that a state violates. */
    List<Candidate> violatedBy(long[] state, Candidate.Kind last, Predicate<Candidate> among, Budget budget) {
        budget.spend(sampler.start(List.of(state)));
        for (Candidate.Kind kind : EnumSet.range(Candidate.Kind.GROUP, last)) {
            if (kind.isSum() && !hasNumbers) {
                guessNumbers(budget);
                budget.spend(sampler.start(List.of(state)));
            }
            budget.spend(40L * byKind.getOrDefault(kind, List.of()).size());
            List<Candidate> violated = alive(kind)
                    .filter(candidate ->
                            candidate.constraint.violations(sampler.lanes(), 0) != 0 && among.test(candidate))
                    .toList();
            if (!violated.isEmpty()) {
                return violated;
            }
        }
        return List.of();
    }

    /**
     * Learns from the counterexample to a candidate. A state that satisfies all guesses satisfies any inductive part of
     * them, and so must every state after it.
     */
    void followUp(Candidate failed, SolverAnswer.Possible counterexample, Budget budget) {
        List<long[]> start = List.of(counterexample.state());
        long work = sampler.start(start) + sampler.step(counterexample.joint(), start);
        if (failed.constraint instanceof Constraint.AtMost limited
                && (limited.violations(sampler.lanes(), 0) & 1) == 0) {
            // The move may have changed too much for the solver to compare.
            limited.count()
                    .further()
                    .ifPresent(count -> add(requireNonNull(balances).candidate(count, limited.bound())));
        }
        budget.spend(work);
        LinearInvariants equations = requireNonNull(balances);
        try {
            for (int quiet = 0; quiet < FOLLOW_UP_STEPS; quiet++) {
                budget.spend(equations.observe(sampler.lanes(), 0));
                for (List<Candidate> candidates : byKind.values()) {
                    quiet = dropRefuted(candidates, sampler.lanes(), budget) ? quiet / 2 : quiet;
                }
                budget.spend(sampler.step(start));
            }
        } finally {
            addEquations(equations, budget);
        }
    }

    /** Tries to derive a candidate from earlier functions alone, without looking at the rules behind those. */
    boolean deriveLocally(Candidate candidate, long maxWork, Budget budget) {
        IntHashSet own = IntHashSet.from(
                Arrays.stream(candidate.constraint.literals()).map(Aig::node).toArray());
        IntFunction<Stream<Constraint>> premises = node -> byNode.getOrDefault(node, List.of()).stream()
                .filter(other -> other.isAlive() && other.rank < candidate.rank)
                .map(other -> other.constraint);
        IntArrayList cuts = new IntArrayList();
        IntPredicate isCut = node -> {
            boolean cut = !own.contains(node) && premises.apply(node).findAny().isPresent();
            if (cut) {
                cuts.add(Aig.literal(node));
            }
            return cut;
        };
        Optional<Lemma> used = Lemma.derive(circuit, candidate.constraint, isCut, premises, maxWork, budget);
        used.ifPresent(lemma -> candidate.support = new Support.Derived(
                lemma.premises().stream().map(byConstraint::get).toList(),
                cuts.toArray(),
                lemma.group().map(byConstraint::get)));
        return used.isPresent();
    }

    boolean hasFunctions() {
        return !functions.isEmpty();
    }

    private CountingGuesses newCounting() {
        return new CountingGuesses(measures(), BitParallelEvaluator.inInitialState(circuit));
    }

    private void guessNumbers(Budget budget) {
        if (balances == null) {
            balances = new LinearInvariants(measures(), BitParallelEvaluator.inInitialState(circuit));
            untried.addAll(InvariantTemplates.counterPairs(measures().counterValues));
        }
        LinearInvariants equations = balances;
        secondTrial.run(circuit.initialState(), budget, (lanes, word) -> {
            budget.spend(equations.observe(lanes, word) + counting.get().observe(lanes, word));
            dropRefuted(untried, lanes, budget);
        });
        untried.forEach(this::add);
        addEquations(equations, budget);
        counting.get().standing().forEach(this::add);
        hasNumbers = true;
    }

    /** Adds the new ones, each compared over changes as large as a little play shows. */
    private void addEquations(LinearInvariants equations, Budget budget) {
        List<Constraint.AtMost> fresh = equations.fresh();
        if (!fresh.isEmpty()) {
            StepBounds reaches =
                    StepBounds.of(fresh.stream().map(Constraint.AtMost::count).toList(), sampler, landmarks);
            for (int i = 0; i < fresh.size(); i++) {
                add(equations.candidate(
                        new Count(fresh.get(i).count().addends(), reaches.most(i)),
                        fresh.get(i).bound()));
            }
            // Charged last, so that no equation is lost when the budget ends.
            budget.spend(reaches.work());
        }
    }

    private Candidate add(Candidate candidate) {
        // These are never lemmas, so any lemma may rest on them, however late they were guessed.
        boolean late = candidate.kind.isSum() || candidate.kind == Candidate.Kind.PACE;
        candidate.rank = late ? - ++ranks : ++ranks;
        recall.accept(candidate);
        byKind.computeIfAbsent(candidate.kind, unused -> new ArrayList<>()).add(candidate);
        byFamily.computeIfAbsent(candidate.family, unused -> new ArrayList<>()).add(candidate);
        if (candidate.kind == Candidate.Kind.GROUP || functions.contains(candidate.constraint.literals())) {
            byConstraint.put(candidate.constraint, candidate);
            for (int literal : candidate.constraint.literals()) {
                byNode.computeIfAbsent(Aig.node(literal), unused -> new ArrayList<>())
                        .add(candidate);
            }
        }
        return candidate;
    }

    /** Drops the candidates that some lane violates, and says whether there was one. */
    private static boolean dropRefuted(List<Candidate> candidates, BitParallelEvaluator lanes, Budget budget) {
        long work = 0;
        boolean any = false;
        for (Candidate candidate : candidates) {
            work += 20 + 5L * candidate.constraint.literals().length;
            if (candidate.isAlive() && !candidate.isProved && !candidate.constraint.holdsInAll(lanes)) {
                candidate.drop();
                any = true;
            }
        }
        if (any) {
            candidates.removeIf(candidate -> !candidate.isAlive());
        }
        budget.spend(work);
        return any;
    }
}
