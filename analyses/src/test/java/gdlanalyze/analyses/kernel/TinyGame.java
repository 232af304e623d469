package gdlanalyze.analyses.kernel;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.Schedule;
import gdlanalyze.analyses.support.Games;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A random game with so few fluents that every state, reachable or not, can be listed with every joint move. */
final class TinyGame {
    private static final int FLUENTS = 5;

    final String text;
    final Circuit circuit;
    /** By the number whose bits are the fluents. */
    final List<BitSet> states = new ArrayList<>();

    final List<Transition> transitions = new ArrayList<>();
    final BitSet reachable = new BitSet();
    final int initial;
    /** The literals that read no move: those of the fluents, and then those of some gates. */
    final IntArrayList ofStates = new IntArrayList();

    private final Random random;

    /** A legal joint move from a state that is not terminal, with the literals that are true during it. */
    record Transition(int from, BitSet during, int to) {}

    TinyGame(Random random) {
        this.random = random;
        this.text = rules();
        this.circuit = Games.circuit(text);
        this.initial = (int) circuit.initialState()[0];
        IntStream.range(0, circuit.fluents()).map(circuit::holds).forEach(ofStates::add);
        circuit.gates().cone(circuit.stateOutputs(circuit.goals())).stream()
                .filter(node -> !circuit.gates().isLeaf(node))
                .map(Aig::literal)
                .forEach(ofStates::add);
        for (int state = 0; state < 1 << circuit.fluents(); state++) {
            states.add(evaluate(state));
            addTransitions(state);
        }
        reachable.set(initial);
        for (int round = 0; round < states.size(); round++) {
            transitions.stream().filter(move -> reachable.get(move.from())).forEach(move -> reachable.set(move.to()));
        }
    }

    Stream<Transition> from(int state) {
        return transitions.stream().filter(move -> move.from() == state);
    }

    private void addTransitions(int state) {
        BitSet now = states.get(state);
        for (int one = 0; one < circuit.firstMove()[1] && !now.get(circuit.terminal()); one++) {
            for (int other = circuit.firstMove()[1]; other < circuit.moves(); other++) {
                if (now.get(circuit.legal()[one]) && now.get(circuit.legal()[other])) {
                    BitSet during = evaluate(state, one, other);
                    transitions.add(new Transition(
                            state,
                            during,
                            IntStream.range(0, circuit.fluents())
                                    .filter(f -> during.get(circuit.next()[f]))
                                    .map(f -> 1 << f)
                                    .sum()));
                }
            }
        }
    }

    private BitSet evaluate(int state, int... moves) {
        BitParallelEvaluator lanes = new BitParallelEvaluator(circuit);
        IntStream.range(0, circuit.fluents()).forEach(fluent -> lanes.setFluent(fluent, 0, state >> fluent & 1));
        Arrays.stream(moves).forEach(move -> lanes.makeMove(move, 0));
        int[] all = IntStream.range(0, 2 * circuit.gates().nodes()).toArray();
        lanes.run(Schedule.of(circuit.gates(), all));
        BitSet values = new BitSet();
        Arrays.stream(all).filter(literal -> lanes.isTrue(literal, 0)).forEach(values::set);
        return values;
    }

    private String rules() {
        StringBuilder rules = new StringBuilder("(role a) (role b) (goal a 0) (<= (goal b 0) (r 0))\n");
        boolean turns = random.nextBoolean();
        boolean wanes = random.nextBoolean();
        for (int i = 0; i < 3; i++) {
            rules.append("(<= (r %d) %s %s) (<= (r %d) (r %d) %s)\n"
                    .formatted(i, fluent(), fluent(), i, (i + 1) % 3, fluent()));
            rules.append("(<= (legal a (m %d)) %s %s)\n".formatted(i, turns ? "(true (f 0))" : "", maybe(condition())));
            rules.append("(<= (legal b (m %d)) %s %s)\n"
                    .formatted(i, turns ? "(not (true (f 0)))" : "", maybe(condition())));
        }
        rules.append(
                turns
                        ? "(<= (legal a pass) (not (true (f 0)))) (<= (legal b pass) (true (f 0)))\n"
                        : "(legal a pass) (legal b pass)\n");
        rules.append("(<= terminal %s %s %s)\n".formatted(condition(), maybe(condition()), maybe(condition())));
        for (int f = 0; f < FLUENTS; f++) {
            String holds = "(true (f " + f + "))";
            rules.append(random.nextInt(wanes ? 4 : 2) > 0 ? "(init (f " + f + "))" : "");
            if (turns && f == 0) {
                rules.append("(<= (next (f 0)) (not (true (f 0))))\n");
            } else {
                rules.append("(<= (next (f %d)) %s (not %s) %s)\n"
                        .formatted(f, holds, move(), maybe("(not " + move() + ")")));
                if (!wanes || random.nextInt(3) == 0) {
                    rules.append("(<= (next (f %d)) %s %s)\n".formatted(f, move(), maybe(condition())));
                }
            }
        }
        return rules.toString();
    }

    private String maybe(String condition) {
        return random.nextBoolean() ? condition : "";
    }

    private String move() {
        return "(does " + (random.nextBoolean() ? "a " : "b ")
                + (random.nextInt(5) == 0 ? "pass" : "(m " + random.nextInt(3) + ")") + ")";
    }

    private String fluent() {
        return perhapsNot("(true (f " + random.nextInt(FLUENTS) + "))");
    }

    private String condition() {
        return random.nextInt(4) == 0 ? perhapsNot("(r " + random.nextInt(3) + ")") : fluent();
    }

    private String perhapsNot(String atom) {
        return random.nextBoolean() ? atom : "(not " + atom + ")";
    }
}
