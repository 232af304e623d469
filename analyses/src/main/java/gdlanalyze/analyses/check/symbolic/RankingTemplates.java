package gdlanalyze.analyses.check.symbolic;

import gdlanalyze.analyses.check.constraint.Addend;
import gdlanalyze.analyses.check.constraint.Condition;
import gdlanalyze.analyses.check.constraint.Constraint;
import gdlanalyze.analyses.check.constraint.Count;
import gdlanalyze.analyses.check.explicit.Sampler;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses what a ranking may be made of: one counter if there is one, then all fluents, occupied places and counts. */
final class RankingTemplates {
    private static final int MAX_COUNTERS = 12;
    private static final int MAX_SIGNALS = 12_000;
    private static final int SAMPLE_STEPS = 120;
    private static final long SAMPLE_WORK = 60_000_000;
    private static final int FOLLOW_UP_STEPS = 3;

    private final Circuit circuit;
    private final LazyHoudini houdini;
    private final Sampler sampler;
    private final List<long[]> landmarks;
    private final Deque<RankingSearch> searches = new ArrayDeque<>();
    // The searches are made with plain guesses, and then again with all.
    private int stage;

    RankingTemplates(Circuit circuit, LazyHoudini houdini, Sampler sampler, List<long[]> landmarks) {
        this.circuit = circuit;
        this.houdini = houdini;
        this.sampler = sampler;
        this.landmarks = landmarks;
    }

    /** Goes on from where a budget stopped it. */
    Optional<ProofDraft> run(Budget budget) {
        while (!searches.isEmpty() || stage < 2) {
            if (searches.isEmpty()) {
                List<RankingSearch> counters = counters(budget);
                // A counter that can stand still needs questions about several moves, which are slow.
                searches.addAll(Stream.of(
                                counters.stream().filter(RankingSearch::neverStalls),
                                Stream.of(everything()),
                                counters.stream().filter(search -> !search.neverStalls()))
                        .flatMap(part -> part)
                        .toList());
                stage++;
                continue;
            }
            RankingSearch search = searches.element();
            if (!search.hasObserved()) {
                sample(List.of(search), landmarks, new int[0], SAMPLE_STEPS, budget);
            }
            Optional<ProofDraft> found = search.run(
                    move -> sample(List.of(search), List.of(move.state()), move.joint(), FOLLOW_UP_STEPS, budget),
                    budget);
            searches.remove();
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    private List<RankingSearch> counters(Budget budget) {
        List<RankingSearch> counters = groups(Constraint.AtMostOne.class)
                .sorted(Comparator.comparingInt(group -> -group.length))
                .limit(MAX_COUNTERS)
                .map(group ->
                        search(Arrays.stream(group).mapToObj(literal -> new int[] {literal}), List.of(), List.of()))
                .toList();
        sample(counters, landmarks, new int[0], SAMPLE_STEPS, budget);
        return counters.stream()
                .filter(search -> search.pace() * (circuit.roles() + 1) > 1 && search.looksAcyclic())
                .sorted(Comparator.comparingDouble(search -> -search.pace()))
                .limit(1)
                .toList();
    }

    private RankingSearch everything() {
        Set<int[]> full = groups(Constraint.AtLeastOne.class).collect(Collectors.toSet());
        Stream<int[]> places = groups(Constraint.AtMostOne.class).filter(group -> !full.contains(group));
        Stream<int[]> fluents =
                IntStream.range(0, circuit.fluents()).mapToObj(fluent -> new int[] {circuit.holds(fluent)});
        return search(
                Stream.concat(fluents, places).limit(MAX_SIGNALS),
                houdini.pool.measures().tallies(),
                houdini.pool.measures().addends());
    }

    private Stream<int[]> groups(Class<? extends Constraint> type) {
        return houdini.pool
                .alive(Candidate.Kind.GROUP)
                .filter(candidate -> type.isInstance(candidate.constraint))
                .map(candidate -> candidate.constraint.literals());
    }

    private RankingSearch search(Stream<int[]> signals, List<Count> counts, List<Addend> addends) {
        return new RankingSearch(
                houdini,
                new RankingTerms(signals.map(Condition::of).toList(), counts, addends),
                stage == 0 ? CegarLoop.Scope.PLAIN : CegarLoop.Scope.ALL);
    }

    /** Shows the searches some random play. A joint move that is not empty is the first of lane 0. */
    private void sample(List<RankingSearch> observers, List<long[]> starts, int[] joint, int steps, Budget budget) {
        long work = sampler.start(starts);
        observers.forEach(RankingSearch::restart);
        List<RankingTerms.Reading> before = observers.stream()
                .map(search -> search.gauges.read(sampler.lanes()))
                .toList();
        for (int step = 0; step < steps && work < SAMPLE_WORK && !observers.isEmpty(); step++) {
            BitSet moved = new BitSet();
            IntStream.range(0, BitParallelEvaluator.LANES)
                    .filter(sampler::isLive)
                    .forEach(moved::set);
            work += step == 0 && joint.length > 0 ? sampler.step(joint, starts) : sampler.step(starts);
            List<RankingTerms.Reading> after = observers.stream()
                    .map(search -> search.gauges.read(sampler.lanes()))
                    .toList();
            for (int i = 0; i < observers.size(); i++) {
                observers.get(i).observe(before.get(i), after.get(i), moved);
                work += 200L * BitParallelEvaluator.LANES
                        + observers.get(i).gauges.cost();
            }
            before = after;
        }
        budget.spend(work);
    }
}
