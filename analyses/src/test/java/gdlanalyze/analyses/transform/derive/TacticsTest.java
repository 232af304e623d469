package gdlanalyze.analyses.transform.derive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gdlanalyze.analyses.model.circuit.CircuitMachine;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.analyses.model.machine.StateMachine;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.samples.Samples;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TacticsTest {
    /** Plain search on the circuit. */
    private record Search(StateMachine machine, Map<Query, Boolean> known) {
        record Query(Set<Struct> state, int role, int steps) {}

        boolean forces(Set<Struct> state, int role, int steps) {
            Boolean forced = known.get(new Query(state, role, steps));
            if (forced == null) {
                forced = machine.isTerminal(state)
                        ? machine.goals(state, role).contains(Scores.WIN)
                        : steps > 0
                                && !moves(state, role, next -> forces(next, role, steps - 1))
                                        .isEmpty();
                known.put(new Query(state, role, steps), forced);
            }
            return forced;
        }

        /** The moves after which the test holds, whatever the other role does. */
        Set<Struct> moves(Set<Struct> state, int role, Predicate<Set<Struct>> test) {
            List<List<Struct>> joints = machine.inspect(state).jointMoves();
            Set<Struct> moves =
                    joints.stream().map(joint -> joint.get(role)).collect(Collectors.toCollection(HashSet::new));
            joints.stream()
                    .filter(joint -> !test.test(machine.next(state, joint)))
                    .forEach(joint -> moves.remove(joint.get(role)));
            return moves;
        }
    }

    private static void assertAgreement(String text, int steps, List<Set<Struct>> states) {
        RuleMachine rules = Games.rules(text);
        RuleMachine tactics = new RuleMachine(
                Loaded.of(Tactics.unfold(rules, steps, Budget.unlimited()).rules())
                        .game()
                        .orElseThrow(),
                Budget.unlimited());
        Search search = new Search(new CircuitMachine(Games.circuit(text)), new HashMap<>());
        int found = 0;
        for (Set<Struct> state : states) {
            for (int role = 0; role < 2; role++) {
                int own = role;
                Function<String, Set<Term>> ask =
                        relation -> tactics
                                .in(state)
                                .answers(
                                        Struct.of(relation, rules.game().roles().get(own), new Variable("?m")))
                                .stream()
                                .map(atom -> atom.arg(1))
                                .collect(Collectors.toSet());
                Set<Struct> safe = search.moves(state, role, next -> !search.forces(next, 1 - own, steps));
                assertThat(ask.apply("wins"))
                        .isEqualTo(search.moves(state, role, next -> search.forces(next, own, steps - 1)));
                assertThat(ask.apply("defends"))
                        .isEqualTo(safe.equals(search.moves(state, role, next -> true)) ? Set.of() : safe);
                found += ask.apply("wins").size() * ask.apply("defends").size();
            }
        }
        assertThat(found).isPositive();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void agreesWithSearchInEveryFortiethStateOfTicTacToe(int steps) {
        List<Set<Struct>> all = Games.states(Games.rules(Samples.read("tictactoe.kif")));
        assertAgreement(
                Samples.read("tictactoe.kif"),
                steps,
                IntStream.range(0, all.size() / 40)
                        .mapToObj(i -> all.get(40 * i))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void agreesWithSearchInSampledStatesOfAGameWithGravity(int steps) {
        RuleMachine machine = Games.rules(Samples.read("drop.kif"));
        Random random = new Random(1);
        List<Set<Struct>> states = new ArrayList<>(List.of(machine.initialState()));
        while (states.size() < 40) {
            Set<Struct> last = states.get(states.size() - 1);
            List<List<Struct>> joints = machine.inspect(last).jointMoves();
            states.add(
                    joints.isEmpty() ? states.get(0) : machine.next(last, joints.get(random.nextInt(joints.size()))));
        }
        assertAgreement(Samples.read("drop.kif"), steps, states);
    }

    @Test
    void tooDeepALookIsRefused() {
        assertThatThrownBy(() -> Tactics.unfold(Games.rules(Samples.read("drop.kif")), 30, Budget.unlimited()))
                .isInstanceOf(LimitReached.class)
                .hasMessageContaining("limit");
    }
}
