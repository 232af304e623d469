package gdlanalyze.analyses.prove;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.analyses.certify.Constraint;
import gdlanalyze.analyses.certify.Lemma;
import gdlanalyze.analyses.circuit.Circuit;
import gdlanalyze.analyses.circuit.Gates;
import gdlanalyze.analyses.circuit.Lanes;
import gdlanalyze.analyses.explore.Sampler;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Game;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The guessed invariants that are still standing, and the random play that knocks them down. */
final class Pool {

    private static final long SAMPLE_WORK = 100_000_000;
    private static final int FOLLOW_UP_STEPS = 24;

    final Measures measures;
    final Specimens specimens;

    private final Circuit circuit;
    private final Sampler sampler;
    private final List<Candidate> alive = new ArrayList<>();
    private final Balances balances;
    private final Map<Integer, List<Candidate>> byNode = new HashMap<>();
    private final IdentityHashMap<Constraint, Candidate> byConstraint = new IdentityHashMap<>();
    private final Set<int[]> functions = Collections.newSetFromMap(new IdentityHashMap<>());
    private int ranks;

    /** Guesses by play from the {@code landmarks}, which are reachable states. */
    Pool(
            Game game,
            Circuit circuit,
            Vocabulary vocabulary,
            Sampler sampler,
            List<long[]> landmarks,
            int steps,
            Budget budget) {
        this.circuit = circuit;
        this.sampler = sampler;
        this.specimens = new Specimens(circuit.fluents());
        List<Candidate> guesses = Guesses.of(vocabulary, budget);
        play(sampler, circuit, landmarks, steps, budget, (lanes, word) -> {
            dropRefuted(guesses, lanes, budget);
            specimens.add(circuit, lanes, word);
        });
        functions.addAll(Guesses.keepFunctions(guesses));
        this.measures = new Measures(vocabulary, guesses, game);
        this.balances = new Balances(measures, Lanes.inInitialState(circuit));
        List<Candidate> pairs = Guesses.counterPairs(measures.counterValues);
        play(sampler, circuit, landmarks, steps, budget, (lanes, word) -> {
            budget.spend(balances.observe(lanes, word));
            dropRefuted(pairs, lanes, budget);
        });

        Stream.concat(guesses.stream(), pairs.stream()).forEach(this::add);
        balances.fresh().forEach(this::add);
    }

    private static void play(
            Sampler sampler,
            Circuit circuit,
            List<long[]> landmarks,
            int steps,
            Budget budget,
            ObjIntConsumer<Lanes> observer) {
        long before = budget.used();
        budget.spend(sampler.start(List.of(circuit.initialState())));
        for (int step = 0; step < steps && (step < 4 || budget.used() - before < SAMPLE_WORK); step++) {
            observer.accept(sampler.lanes(), step % Lanes.WORDS);
            budget.spend(step % 25 == 0 ? sampler.start(landmarks) : sampler.step(landmarks));
        }
    }

    Candidate add(Candidate candidate) {
        // An equation is never a lemma, so any lemma may rest on it, however late it was guessed.
        candidate.rank = candidate.kind == Candidate.Kind.BALANCE ? - ++ranks : ++ranks;
        alive.add(candidate);
        if (candidate.kind == Candidate.Kind.GROUP || functions.contains(candidate.constraint.literals())) {
            byConstraint.put(candidate.constraint, candidate);
            for (int literal : candidate.constraint.literals()) {
                byNode.computeIfAbsent(Gates.node(literal), unused -> new ArrayList<>())
                        .add(candidate);
            }
        }
        return candidate;
    }

    Stream<Candidate> alive() {
        return alive.stream().filter(candidate -> candidate.status != Candidate.Status.DROPPED);
    }

    /** Those of some candidates that a state violates. */
    List<Candidate> violatedBy(long[] state, Predicate<Candidate> among, Budget budget) {
        budget.spend(sampler.start(List.of(state)) + 60L * alive.size());
        return alive().filter(among)
                .filter(candidate -> candidate.constraint.violations(sampler.lanes(), 0) != 0)
                .toList();
    }

    /** A state that satisfies all guesses satisfies any inductive part of them, and so must every state after it. */
    void followUp(long[] state, int[] joint, Budget budget) {
        List<long[]> start = List.of(state);
        budget.spend(sampler.start(start) + sampler.step(joint, start));
        try {
            for (int quiet = 0; quiet < FOLLOW_UP_STEPS; quiet++) {
                budget.spend(balances.observe(sampler.lanes(), 0));
                quiet = dropRefuted(alive, sampler.lanes(), budget) ? quiet / 2 : quiet;
                budget.spend(sampler.step(start));
            }
        } finally {
            balances.fresh().forEach(this::add);
        }
    }

    /** Tries to derive a candidate from earlier functions alone, without looking at the rules behind those. */
    boolean deriveLocally(Candidate candidate, long maxWork, Budget budget) {
        IntHashSet own = IntHashSet.from(
                Arrays.stream(candidate.constraint.literals()).map(Gates::node).toArray());
        IntFunction<Stream<Constraint>> premises = node -> byNode.getOrDefault(node, List.of()).stream()
                .filter(other -> other.status != Candidate.Status.DROPPED && other.rank < candidate.rank)
                .map(other -> other.constraint);
        IntArrayList cuts = new IntArrayList();
        IntPredicate isCut = node -> {
            boolean cut = !own.contains(node) && premises.apply(node).findAny().isPresent();
            if (cut) {
                cuts.add(node);
            }
            return cut;
        };
        Optional<List<Constraint>> used = Lemma.derive(circuit, candidate.constraint, isCut, premises, maxWork, budget);
        used.ifPresent(constraints -> {
            candidate.support = constraints.stream().map(byConstraint::get).toList();
            candidate.lemma = new Lemma(candidate.constraint, cuts.toArray());
        });
        return used.isPresent();
    }

    boolean hasFunctions() {
        return !functions.isEmpty();
    }

    /** Drops the candidates that some lane violates, and says whether there was one. */
    private static boolean dropRefuted(List<Candidate> candidates, Lanes lanes, Budget budget) {
        long work = 0;
        boolean any = false;
        for (Candidate candidate : candidates) {
            work += 20 + 5L * candidate.constraint.literals().length;
            boolean open = candidate.status != Candidate.Status.DROPPED && !candidate.isProved;
            if (open && !candidate.constraint.holdsInAll(lanes)) {
                candidate.status = Candidate.Status.DROPPED;
                any = true;
            }
        }
        candidates.removeIf(candidate -> candidate.status == Candidate.Status.DROPPED);
        budget.spend(work);
        return any;
    }
}
