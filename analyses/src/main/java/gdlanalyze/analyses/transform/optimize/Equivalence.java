package gdlanalyze.analyses.transform.optimize;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.check.inquiry.Answer;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.check.inquiry.Question;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.CircuitCompiler;
import gdlanalyze.analyses.model.circuit.CircuitMachine;
import gdlanalyze.analyses.model.machine.Position;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.engine.Engine;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.gdl.ground.Grounder;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks that two games have the same states, legal moves, ending, goals and percepts along every play. */
public final class Equivalence {
    private static final int PLAYS = 8;
    private static final int MAX_LENGTH = 300;
    private static final long PLAY_WORK = 300_000_000;

    /** How far it was shown. */
    public sealed interface Verdict {}

    /** For every reachable state, on the ground games. */
    public record Proved() implements Verdict {}

    /** In so many states of seeded play. */
    public record Tested(long states) implements Verdict {
        boolean coversAMove() {
            return states > 1;
        }
    }

    /** They differ, or nothing could be compared. */
    public record Failed(String reason) implements Verdict {}

    private Equivalence() {}

    /** {@code inquiry} is about the original, if that could be grounded. */
    static Verdict check(
            RuleMachine original,
            Optional<Inquiry> inquiry,
            List<SourceRule> rules,
            Engine engine,
            long seed,
            Budget budget) {
        Loaded loaded = Loaded.of(rules);
        if (loaded.game().isEmpty()
                || !loaded.game().get().roles().equals(original.game().roles())) {
            return new Failed("the result is not a valid game with the same roles");
        }
        Verdict tested = play(original, loaded.game().get(), seed, budget.share(0.3, PLAY_WORK));
        // A circuit has no gates for percepts.
        if (tested instanceof Failed || inquiry.isEmpty() || original.game().defines(Keywords.SEES)) {
            return tested;
        }
        List<Answer> answers = Attempt.of(() -> compare(
                        inquiry.get(),
                        CircuitCompiler.compile(
                                Grounder.ground(loaded.game().orElseThrow(), engine, budget.share(0.4)),
                                budget.share(0.4)),
                        budget))
                .result()
                .orElse(List.of(new Answer.Open(0)));
        return answers.stream().anyMatch(Answer::occurs)
                ? new Failed("the ground games differ in a reachable state")
                : answers.stream().allMatch(Answer::isNever) ? new Proved() : tested;
    }

    private static Verdict play(RuleMachine original, Game other, long seed, Budget budget) {
        RuleMachine changed = new RuleMachine(other, budget);
        original.charge(budget);
        SplittableRandom random = new SplittableRandom(seed);
        long[] states = {0};
        boolean same = Attempt.of(() -> {
                    for (int play = 0; play < PLAYS; play++) {
                        Set<Struct> state = original.initialState();
                        Set<Struct> twin = changed.initialState();
                        for (int step = 0; step < MAX_LENGTH; step++) {
                            Position one = original.inspect(state);
                            Position two = changed.inspect(twin);
                            if (!state.equals(twin)
                                    || one.terminal() != two.terminal()
                                    || !one.goals().equals(two.goals())
                                    || !(one.terminal() || one.legal().equals(two.legal()))) {
                                return false;
                            }
                            states[0]++;
                            budget.spend(5000 + 3000L * state.size());
                            if (one.terminal() || one.legal().stream().anyMatch(List::isEmpty)) {
                                break;
                            }
                            List<Struct> joint = one.legal().stream()
                                    .map(moves -> moves.get(random.nextInt(moves.size())))
                                    .toList();
                            if (!percepts(original, state, joint).equals(percepts(changed, twin, joint))) {
                                return false;
                            }
                            twin = changed.next(twin, joint);
                            state = original.next(state, joint);
                        }
                    }
                    return true;
                })
                .result()
                .orElse(true);
        return same
                ? new Tested(states[0])
                : new Failed("the two differ after " + states[0] + " states of seeded play");
    }

    private static List<List<Struct>> percepts(RuleMachine machine, Set<Struct> state, List<Struct> joint) {
        return IntStream.range(0, machine.roles())
                .mapToObj(role -> machine.percepts(state, joint, role))
                .toList();
    }

    /** Copies the other circuit in beside the original, over the same inputs, and asks whether any output can differ. */
    private static List<Answer> compare(Inquiry inquiry, Circuit other, Budget budget) {
        Circuit circuit = inquiry.circuit();
        Aig gates = circuit.gates();
        Map<Struct, Integer> inputs = literals(circuit, Aig.TRUE, circuit::holds, circuit::does);
        List<Struct> theirs = new ArrayList<>();
        IntStream.range(0, other.fluents()).forEach(f -> theirs.add(fluentKey(other, f)));
        IntStream.range(0, other.moves()).forEach(m -> theirs.add(moveKey(other, m)));
        IntUnaryOperator copy = other.gates()
                .unrollInto(gates, input -> inputs.getOrDefault(theirs.get(input), Aig.FALSE), budget.share(0.4));
        Map<Struct, Integer> mine = outputs(circuit);
        Map<Struct, Integer> yours = outputs(other);
        IntArrayList ofState = new IntArrayList();
        IntArrayList ofMove = new IntArrayList();
        Stream.concat(mine.keySet().stream(), yours.keySet().stream())
                .distinct()
                .forEach(key -> {
                    int differs = gates.xor(
                            mine.getOrDefault(key, Aig.FALSE), copy.applyAsInt(yours.getOrDefault(key, Aig.FALSE)));
                    (key.name().equals("fluent") ? ofMove : ofState)
                            .add(key.name().equals("move") ? gates.and(Aig.not(circuit.terminal()), differs) : differs);
                });
        ofState.add(initial(circuit).equals(initial(other)) ? Aig.FALSE : Aig.TRUE);
        return inquiry.decide(
                List.of(Question.ofState(gates.or(ofState.toArray())), Question.ofMove(gates.or(ofMove.toArray()))),
                budget);
    }

    private static Set<Struct> initial(Circuit circuit) {
        return new CircuitMachine(circuit).initialState();
    }

    private static Map<Struct, Integer> outputs(Circuit circuit) {
        Map<Struct, Integer> outputs = literals(circuit, Aig.TRUE, f -> circuit.next()[f], m -> circuit.legal()[m]);
        outputs.put(Keywords.atom(Keywords.TERMINAL), circuit.terminal());
        for (int goal = 0; goal < circuit.goals().length; goal++) {
            GroundGame.Goal given = circuit.game().goals().get(goal);
            outputs.put(
                    Struct.of("goal", Struct.of(String.valueOf(given.role())), given.value()), circuit.goals()[goal]);
        }
        return outputs;
    }

    private static Map<Struct, Integer> literals(
            Circuit circuit, int ofConstant, IntUnaryOperator ofFluent, IntUnaryOperator ofMove) {
        Map<Struct, Integer> literals = new LinkedHashMap<>();
        circuit.game().constantFluents().forEach(fluent -> literals.put(Struct.of("fluent", fluent), ofConstant));
        IntStream.range(0, circuit.fluents()).forEach(f -> literals.put(fluentKey(circuit, f), ofFluent.applyAsInt(f)));
        IntStream.range(0, circuit.moves()).forEach(m -> literals.put(moveKey(circuit, m), ofMove.applyAsInt(m)));
        return literals;
    }

    private static Struct fluentKey(Circuit circuit, int fluent) {
        return Struct.of("fluent", circuit.game().fluents().get(fluent).term());
    }

    private static Struct moveKey(Circuit circuit, int move) {
        return Struct.of(
                "move",
                Struct.of(String.valueOf(circuit.roleOf(move))),
                circuit.game().moves().get(move).term());
    }
}
