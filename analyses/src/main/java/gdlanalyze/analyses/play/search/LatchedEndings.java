package gdlanalyze.analyses.play.search;

import gdlanalyze.analyses.infer.structure.Structure;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.analyses.play.machine.Node;
import gdlanalyze.analyses.play.machine.PackedGame;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Ends play as soon as proved latches leave each player a single score. Fluents and moves keep their numbers. */
public final class LatchedEndings {
    private LatchedEndings() {}

    public static Circuit of(PackedGame game, List<Structure.GoalLatch> latches) {
        Circuit circuit = game.circuit().orElseThrow();
        Aig gates = circuit.overlay().gates();
        // A fluent that the circuit has dropped is false, whatever it is in the game.
        IntPredicate followed = fluent -> circuit.next()[fluent] != Aig.FALSE;
        int[] fixed = new int[circuit.goals().length];
        for (Structure.GoalLatch latch : latches) {
            OptionalInt fluent = game.numbering().findFluent(latch.fluent());
            if (latch.evidence().isProved()
                    && latch.least() == latch.most()
                    && fluent.stream().anyMatch(followed)) {
                int holds = circuit.holds(fluent.getAsInt()) ^ (latch.value() ? 0 : 1);
                Arrays.stream(circuit.goalsOf(latch.role()))
                        .filter(goal -> score(circuit, goal) == latch.least())
                        .limit(1)
                        .forEach(goal -> fixed[goal] = gates.or(fixed[goal], holds));
            }
        }
        int decided = gates.and(IntStream.range(0, circuit.roles())
                .filter(game.game()::isPlayer)
                .map(role -> gates.or(Arrays.stream(circuit.goalsOf(role))
                        .map(goal -> fixed[goal])
                        .toArray()))
                .toArray());
        int[] goals = new int[fixed.length];
        Arrays.setAll(
                goals,
                goal -> gates.or(gates.and(decided, fixed[goal]), gates.and(Aig.not(decided), circuit.goals()[goal])));
        return new Circuit(
                circuit.game(),
                gates,
                circuit.firstMove(),
                circuit.next(),
                circuit.legal(),
                goals,
                gates.or(circuit.terminal(), decided),
                circuit.atoms());
    }

    private static int score(Circuit circuit, int goal) {
        return Scores.number(circuit.game().goals().get(goal).value()).orElse(Node.UNCLEAR);
    }
}
