package gdlanalyze.analyses.check.inquiry;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.check.explicit.Exploration;
import gdlanalyze.analyses.check.explicit.GameGraph;
import gdlanalyze.analyses.check.explicit.GuidedSimulation;
import gdlanalyze.analyses.check.explicit.Observer;
import gdlanalyze.analyses.check.explicit.Sampler;
import gdlanalyze.analyses.check.explicit.WitnessShortener;
import gdlanalyze.analyses.check.symbolic.Argument;
import gdlanalyze.analyses.check.symbolic.ProofSearch;
import gdlanalyze.analyses.check.target.Signals;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.Schedule;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Game;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Answers questions about reachable states that are not among the fixed properties: by random play first, then by a look
 * at all states if they are known, and otherwise by induction. Callers add the gates for their questions to the circuit.
 */
public final class Inquiry {
    private static final int SAMPLE_STEPS = 300;
    private static final long SAMPLE_WORK = 80_000_000;
    private static final int GUESS_STEPS = 150;
    private static final int MAX_NODES = 700_000;
    private static final long SHORTENING = 30_000_000;

    private final Game game;
    private final Exploration known;
    private final long seed;
    private final GuidedSimulation.Shared plain;

    public Inquiry(Game game, Exploration known, long seed) {
        this.game = game;
        this.known = known;
        this.seed = seed;
        this.plain = new GuidedSimulation.Shared(known.signals().probing());
    }

    public Circuit circuit() {
        return known.signals().circuit();
    }

    public Signals signals() {
        return known.signals();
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
            Sampler sampler = new Sampler(plain, seed);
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
    public BitSet seen(List<Question> questions, Budget budget) {
        BitSet seen = new BitSet();
        if (!questions.isEmpty()) {
            sample(watcher(questions, seen), budget);
        }
        return seen;
    }

    /** An answer for each question. What the budget does not cover stays open. */
    public List<Answer> decide(List<Question> questions, Budget budget) {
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
                    budget.share(0.3));
        }
        List<Answer> answers = new ArrayList<>();
        IntArrayList open = new IntArrayList();
        for (Question question : questions) {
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
        List<Question> left =
                Arrays.stream(open.toArray()).mapToObj(questions::get).toList();
        if (left.isEmpty()) {
            return answers;
        }
        BitSet met = new BitSet();
        boolean swept = known.graph().isPresent()
                && Attempt.run(() -> known.graph()
                                .orElseThrow()
                                .sweep(watcher(left, met), left.stream().anyMatch(Question::inMove), budget.share(0.8)))
                        .isEmpty();
        if (swept) {
            IntStream.range(0, left.size()).forEach(i -> answers.set(open.get(i), new Answer.Never(Optional.empty())));
        } else {
            prove(left, budget)
                    .forEach((i, argument) -> answers.set(open.get(i), new Answer.Never(Optional.of(argument))));
        }
        met.stream().forEach(i -> answers.set(open.get(i), new Answer.Occurs()));
        return answers;
    }

    /** The solver's argument that it never happens, for each position of a question where it finds one. */
    public Map<Integer, Argument> prove(List<Question> questions, Budget budget) {
        if (questions.isEmpty() || circuit().gates().nodes() > MAX_NODES) {
            return Map.of();
        }
        int[] ofStates = questions.stream()
                .filter(question -> !question.inMove())
                .mapToInt(Question::literal)
                .toArray();
        return Attempt.of(() -> new ProofSearch(
                                game,
                                new GuidedSimulation.Shared(known.signals().probing(ofStates)),
                                known.landmarks(),
                                Set.of(),
                                GUESS_STEPS,
                                seed,
                                budget)
                        .excluded(
                                questions.stream().mapToInt(Question::literal).toArray(),
                                i -> questions.get(i).inMove(),
                                budget))
                .result()
                .orElse(Map.of());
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
        GuidedSimulation.Shared shared =
                new GuidedSimulation.Shared(known.signals().probing(literals));
        GuidedSimulation simulation = new GuidedSimulation(shared, seed);
        simulation.run(shared.signals().literals().keySet(), budget.share(0.7));
        simulation
                .sightings()
                .plays()
                .forEach((target, play) -> plays.put(
                        target.role(),
                        WitnessShortener.shorten(shared, target, play, seed, budget.share(0.5, SHORTENING))));
    }

    private void first(GameGraph graph, int[] literals, Map<Integer, Play> plays, Budget budget) {
        Schedule schedule = Schedule.of(circuit().gates(), literals);
        int[] passed = {0};
        graph.sweep(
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
    private Observer watcher(List<Question> questions, BitSet seen) {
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
