package gdlanalyze.analyses.model.circuit;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.model.machine.StateMachine;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.analyses.support.Reference;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.samples.RandomGames;
import gdlanalyze.samples.Samples;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CircuitMachineTest {
    private static void assertAgrees(String text) {
        Reference reference = new Reference(text);
        StateMachine circuit = new CircuitMachine(Games.circuit(text));
        assertThat(circuit.initialState())
                .as(text)
                .isEqualTo(reference.machine().initialState());
        for (Set<Struct> state : reference.states()) {
            assertThat(circuit.inspect(state))
                    .as(text)
                    .isEqualTo(reference.machine().inspect(state));
            reference
                    .successors(state)
                    .forEach((joint, next) ->
                            assertThat(circuit.next(state, joint)).as(text).isEqualTo(next));
        }
    }

    @Test
    void agreesWithTheRulesInEveryStateOfRandomGames() {
        int recursive = 0;
        for (int seed = 0; seed < 400; seed++) {
            String text = RandomGames.generate(seed);
            assertAgrees(text);
            recursive += Games.circuit(text).gates().loops().isEmpty() ? 0 : 1;
        }
        assertThat(recursive).isGreaterThan(20);
    }

    @ParameterizedTest
    @MethodSource("gdlanalyze.samples.Samples#games")
    void agreesWithTheRulesOnTheSamples(String name) {
        assertAgrees(Samples.read(name));
    }

    @Test
    void aPositiveCycleDoesNotKeepItselfTrue() {
        StateMachine machine = new CircuitMachine(Games.circuit("""
                (role r) (legal r wait) (goal r 0) (init spark) (<= (next cold) (true spark))
                (<= a b) (<= b a) (<= a (true spark))
                (<= terminal (not b))
                """));
        Set<Struct> start = machine.initialState();

        assertThat(machine.isTerminal(start)).isFalse();
        assertThat(machine.isTerminal(machine.next(start, List.of(Struct.of("wait")))))
                .isTrue();
    }
}
