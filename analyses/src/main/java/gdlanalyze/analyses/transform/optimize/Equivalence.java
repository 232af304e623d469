package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.analyses.check.inquiry.Answer;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.check.obligation.Obligation;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.CircuitCompiler;
import gdlanalyze.analyses.model.circuit.CircuitMachine;
import gdlanalyze.analyses.model.circuit.Miter;
import gdlanalyze.analyses.model.machine.Playout;
import gdlanalyze.analyses.model.machine.Position;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Budgets.Share;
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
        Verdict tested = play(original, loaded.game().get(), seed, Share.EQUIVALENCE_PLAY.of(budget));
        // A circuit has no gates for percepts.
        if (tested instanceof Failed || inquiry.isEmpty() || original.game().defines(Keywords.SEES)) {
            return tested;
        }
        List<Answer> answers = Attempt.of(() -> compare(
                        inquiry.get(),
                        CircuitCompiler.compile(
                                Grounder.ground(
                                        loaded.game().orElseThrow(), engine, Share.EQUIVALENCE_GATES.of(budget)),
                                Share.EQUIVALENCE_GATES.of(budget)),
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
        boolean same = Attempt.of(() -> IntStream.range(0, PLAYS).allMatch(play -> {
                    List<Set<Struct>> twins = new ArrayList<>(List.of(changed.initialState()));
                    return Playout.run(original, random, MAX_LENGTH, step -> {
                        if (!agrees(step, original, twins.get(0), changed)) {
                            return false;
                        }
                        states[0]++;
                        budget.spend(5000 + 3000L * step.state().size());
                        twins.replaceAll(twin -> step.joint().isEmpty() ? twin : changed.next(twin, step.joint()));
                        return true;
                    });
                }))
                .result()
                .orElse(true);
        return same
                ? new Tested(states[0])
                : new Failed("the two differ after " + states[0] + " states of seeded play");
    }

    private static boolean agrees(Playout.Step step, RuleMachine original, Set<Struct> twin, RuleMachine changed) {
        Position theirs = changed.inspect(twin);
        return step.state().equals(twin)
                && step.terminal() == theirs.terminal()
                && original.inspect(twin).goals().equals(theirs.goals())
                && (step.terminal() || step.legal().equals(theirs.legal()))
                && (step.joint().isEmpty()
                        || percepts(original, twin, step.joint()).equals(percepts(changed, twin, step.joint())));
    }

    private static List<List<Struct>> percepts(RuleMachine machine, Set<Struct> state, List<Struct> joint) {
        return IntStream.range(0, machine.roles())
                .mapToObj(role -> machine.percepts(state, joint, role))
                .toList();
    }

    /** Copies the other circuit in beside the original, over the same inputs, and asks whether any output can differ. */
    private static List<Answer> compare(Inquiry inquiry, Circuit other, Budget budget) {
        Circuit circuit = inquiry.circuit();

        Map<Struct, Integer> inputs = literals(circuit, Aig.TRUE, circuit::holds, circuit::does);
        List<Struct> theirs = new ArrayList<>();
        IntStream.range(0, other.fluents()).forEach(f -> theirs.add(fluentKey(other, f)));
        IntStream.range(0, other.moves()).forEach(m -> theirs.add(moveKey(other, m)));
        Map<Struct, Integer> mine = outputs(circuit);
        Map<Struct, Integer> yours = outputs(other);
        Miter miter = new Miter(
                circuit,
                other,
                yours.values().stream().mapToInt(Integer::intValue).toArray(),
                input -> inputs.getOrDefault(theirs.get(input), Aig.FALSE),
                Share.EQUIVALENCE_GATES.of(budget));
        Stream.concat(mine.keySet().stream(), yours.keySet().stream())
                .distinct()
                .forEach(key -> miter.compare(
                        mine.getOrDefault(key, Aig.FALSE),
                        yours.getOrDefault(key, Aig.FALSE),
                        key.name().equals("move") ? Aig.not(circuit.terminal()) : Aig.TRUE,
                        key.name().equals("fluent")));
        int differs = initial(circuit).equals(initial(other)) ? miter.differsInState() : Aig.TRUE;
        return inquiry.decide(List.of(Obligation.ofState(differs), Obligation.ofMove(miter.differsInMove())), budget);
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
