package gdlanalyze.analyses.check.inquiry;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.check.Occurrence;
import gdlanalyze.analyses.check.Portfolio;
import gdlanalyze.analyses.check.Subject;
import gdlanalyze.analyses.check.explicit.Exploration;
import gdlanalyze.analyses.check.explicit.GameGraph;
import gdlanalyze.analyses.check.explicit.GuidedSimulation;
import gdlanalyze.analyses.check.explicit.Observer;
import gdlanalyze.analyses.check.explicit.Sampler;
import gdlanalyze.analyses.check.explicit.WitnessShortener;
import gdlanalyze.analyses.check.obligation.Obligation;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.check.symbolic.Argument;
import gdlanalyze.analyses.check.symbolic.Technique;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.Schedule;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Puts questions other than the fixed properties to the {@link Portfolio}, once random play and any complete list of the
 * states have had their say. Callers add the gates for their questions to its circuit, which is an overlay.
 */
public final class Inquiry {
    private static final int SAMPLE_STEPS = 300;
    private static final long SAMPLE_WORK = 80_000_000;

    private final Subject subject;
    private final Exploration known;
    private final Signals signals;
    private final long seed;
    private final Lazy<GuidedSimulation.Shared> plain;

    public Inquiry(Subject subject, Exploration known) {
        this(subject, known, known.signals());
    }

    private Inquiry(Subject subject, Exploration known, Signals base) {
        this.subject = subject;
        this.known = known;
        this.signals = base.overlay();
        this.seed = subject.context().seed();
        this.plain = new Lazy<>(() -> new GuidedSimulation.Shared(signals.probing()));
    }

    /** An inquiry that has the gates of this one, and whose own gates stay out of it. */
    public Inquiry overlay() {
        return new Inquiry(subject, known, signals);
    }

    public Circuit circuit() {
        return signals.circuit();
    }

    public Signals signals() {
        return signals;
    }

    public Optional<GameGraph> graph() {
        return known.graph();
    }

    /** Shows an observer some random play: from the start, and then from the landmarks. */
    public void sample(Observer observer, Budget budget) {
        long allowed =
                Math.max(SAMPLE_WORK, (long) SAMPLE_STEPS * 100 * circuit().fluents());
        Budget share = budget.share(1, allowed);
        Attempt.run(() -> {
            Sampler sampler = new Sampler(plain.get(), seed);
            List<long[]> start = List.of(circuit().initialState());
            long work = sampler.start(start);
            for (int step = 0; step < SAMPLE_STEPS; step++) {
                boolean late = 2 * step > SAMPLE_STEPS || share.used() > allowed / 2;
                work += late && step % 16 == 0 ? sampler.start(known.landmarks()) : 0;
                share.spend(work + sampler.step(late ? known.landmarks() : start, observer));
                work = 0;
            }
        });
    }

    /** The positions of the questions that random play answers with yes. */
    public BitSet seen(List<Obligation.Never> questions, Budget budget) {
        BitSet seen = new BitSet();
        if (!questions.isEmpty()) {
            sample(watcher(questions, seen), budget);
        }
        return seen;
    }

    /** An answer for each question. What the budget does not cover stays open. */
    public List<Answer> decide(List<Obligation.Never> questions, Budget budget) {
        BitSet seen = new BitSet();
        Observer watcher = watcher(questions, seen);
        long[] sampled = new long[2];
        if (!questions.isEmpty()) {
            sample(
                    (lanes, states, moves) -> {
                        sampled[0] += Observer.count(states);
                        sampled[1] += Observer.count(moves);
                        return watcher.observe(lanes, states, moves);
                    },
                    Share.SAMPLING.of(budget));
        }
        List<Answer> answers = new ArrayList<>();
        IntArrayList open = new IntArrayList();
        for (Obligation.Never question : questions) {
            boolean never = question.literal() == Aig.FALSE;
            if (!never && !seen.get(answers.size())) {
                open.add(answers.size());
            }
            answers.add(
                    never
                            ? new Answer.Never(Optional.empty())
                            : seen.get(answers.size())
                                    ? new Answer.Occurs()
                                    : new Answer.Open(sampled[question.inMove() ? 1 : 0]));
        }
        List<Obligation.Never> left =
                Arrays.stream(open.toArray()).mapToObj(questions::get).toList();
        if (left.isEmpty()) {
            return answers;
        }
        Answers found = new Answers(left.size());
        if (!sweep(left, found, Share.SWEEP.of(budget))) {
            Attempt.run(
                    () -> portfolio(left, EnumSet.allOf(Technique.class), found).decide(budget));
        }
        found.found.forEach((i, answer) -> answers.set(open.get(i), answer));
        return answers;
    }

    /** The argument that it never happens, for each position of a question where induction finds one. */
    public Map<Integer, Supplier<Argument>> prove(List<Obligation.Never> questions, Budget budget) {
        Answers found = new Answers(questions.size());
        if (!questions.isEmpty()) {
            Attempt.run(() ->
                    portfolio(questions, EnumSet.of(Technique.INDUCTION), found).prove(budget));
        }
        Map<Integer, Supplier<Argument>> arguments = new TreeMap<>();
        found.found.forEach((i, answer) ->
                arguments.put(i, ((Answer.Never) answer).argument().orElseThrow()));
        return arguments;
    }

    private Portfolio portfolio(List<Obligation.Never> questions, Set<Technique> techniques, Answers found) {
        return new Portfolio(subject, signals.probing(questions), known.landmarks(), techniques, found);
    }

    /** Looks at all states, if they are known, and says whether that has answered every question. */
    private boolean sweep(List<Obligation.Never> questions, Answers found, Budget budget) {
        // Evaluation gives a free node one value, so it cannot rule out what the other would do.
        if (known.graph().isEmpty()
                || circuit()
                        .gates()
                        .readsFree(questions.stream()
                                .mapToInt(Obligation.Never::literal)
                                .toArray())) {
            return false;
        }
        BitSet met = new BitSet();
        boolean complete = Attempt.run(() -> known.graph()
                        .orElseThrow()
                        .sweep(
                                circuit(),
                                watcher(questions, met),
                                questions.stream().anyMatch(Obligation.Never::inMove),
                                budget))
                .isEmpty();
        for (int i = 0; i < questions.size(); i++) {
            if (met.get(i) || complete) {
                found.found.put(i, met.get(i) ? new Answer.Occurs() : new Answer.Never(Optional.empty()));
            }
        }
        return complete;
    }

    /** Decides what it can about the fluents and moves that play has not met. */
    public Occurrence tighten(Occurrence met, Budget budget) {
        Circuit circuit = circuit();
        int[] fluents = met.fluents().stream()
                .filter(fluent -> !met.seenFluents().get(fluent))
                .toArray();
        int[] moves =
                met.moves().stream().filter(move -> !met.seenMoves().get(move)).toArray();
        List<Answer> answers = decide(
                IntStream.concat(
                                Arrays.stream(fluents).map(circuit::holds),
                                Arrays.stream(moves)
                                        .map(move -> circuit.gates()
                                                .and(circuit.legal()[move], Aig.not(circuit.terminal()))))
                        .mapToObj(Obligation::ofState)
                        .toList(),
                budget);
        List<Answer> ofMoves = answers.subList(fluents.length, answers.size());
        return new Occurrence(
                flipped(met.fluents(), fluents, answers, Answer::isNever),
                        flipped(met.moves(), moves, ofMoves, Answer::isNever),
                flipped(met.seenFluents(), fluents, answers, Answer::occurs),
                        flipped(met.seenMoves(), moves, ofMoves, Answer::occurs));
    }

    private static BitSet flipped(BitSet set, int[] asked, List<Answer> answers, Predicate<Answer> flips) {
        BitSet result = (BitSet) set.clone();
        IntStream.range(0, asked.length).filter(i -> flips.test(answers.get(i))).forEach(i -> result.flip(asked[i]));
        return result;
    }

    /** A short play to a state in which the literal is true, for each position where guided play finds one. Not yet replayed. */
    public Map<Integer, Play> find(int[] literals, Budget budget) {
        Map<Integer, Play> plays = new TreeMap<>();
        if (literals.length > 0) {
            Attempt.run(() -> known.graph()
                    .ifPresentOrElse(
                            graph -> first(graph, literals, plays, budget), () -> hunt(literals, plays, budget)));
        }
        return plays;
    }

    private void hunt(int[] literals, Map<Integer, Play> plays, Budget budget) {
        GuidedSimulation.Shared shared = new GuidedSimulation.Shared(signals.probing(literals));
        GuidedSimulation simulation = new GuidedSimulation(shared, seed);
        simulation.run(shared.signals().literals().keySet(), Share.WITNESS_HUNT.of(budget));
        simulation
                .sightings()
                .plays()
                .forEach((target, play) -> plays.put(
                        target.role(),
                        WitnessShortener.shorten(shared, target, play, seed, Share.WITNESS_SHORTENING.of(budget))));
    }

    private void first(GameGraph graph, int[] literals, Map<Integer, Play> plays, Budget budget) {
        Schedule schedule = Schedule.of(circuit().gates(), literals);
        int[] passed = {0};
        graph.sweep(
                circuit(),
                (lanes, states, moves) -> {
                    long work = lanes.run(schedule);
                    for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
                        for (int i = 0; i < literals.length; i++) {
                            long hits = lanes.get(literals[i], word) & states[word];
                            if (hits != 0 && !plays.containsKey(i)) {
                                plays.put(i, graph.playTo(passed[0] + Long.numberOfTrailingZeros(hits)));
                            }
                        }
                        passed[0] += Long.bitCount(states[word]);
                    }
                    return work;
                },
                false,
                budget);
    }

    /** It leaves out the gates of questions that are answered, once those are half. */
    private Observer watcher(List<Obligation.Never> questions, BitSet seen) {
        return new Observer() {
            private int[] open = unseen();
            private Schedule schedule = schedule();

            @Override
            public long observe(BitParallelEvaluator lanes, long[] states, long[] moves) {
                long work = lanes.run(schedule) + 10L * open.length;
                for (int i : open) {
                    long[] mask = questions.get(i).inMove() ? moves : states;
                    for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
                        if ((lanes.get(questions.get(i).literal(), word) & mask[word]) != 0) {
                            seen.set(i);
                        }
                    }
                }
                if (2 * (questions.size() - seen.cardinality()) < open.length) {
                    open = unseen();
                    schedule = schedule();
                }
                return work;
            }

            private int[] unseen() {
                return IntStream.range(0, questions.size())
                        .filter(i -> !seen.get(i))
                        .toArray();
            }

            private Schedule schedule() {
                return Schedule.of(
                        circuit().gates(),
                        Arrays.stream(open).map(i -> questions.get(i).literal()).toArray());
            }
        };
    }
}
