package gdlanalyze.analyses.play.machine;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.model.machine.Position;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.samples.RandomGames;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackedMachineTest {
    private static final Budget FREE = Budget.unlimited();
    private static final String WALK = """
            (role r) (init (at 0)) (link 0 1) (link 1 2) (link 2 3) (legal r stay) (legal r go) (goal r 70) (<= terminal (true (at 3)))
            (<= (next (at ?x)) (true (at ?x)) (does r stay)) (<= (next (at ?y)) (true (at ?x)) (link ?x ?y) (does r go))
            """;

    private static PackedGame packed(String text, boolean onCircuit) {
        return onCircuit ? PackedGame.on(Games.circuit(text), Games.load(text)) : PackedGame.onRules(Games.load(text));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void everyStateOfRandomGamesIsAsTheRulesSay(boolean onCircuit) {
        int moves = 0;
        for (int seed = 0; seed < 25; seed++) {
            PackedGame game = packed(RandomGames.generate(seed), onCircuit);
            PackedMachine machine = game.newMachine(seed);
            RuleMachine rules = Games.rules(RandomGames.generate(seed));
            for (Set<Struct> state : Games.states(rules)) {
                Node node = machine.inspect(game.pack(state), FREE);
                Position position = rules.inspect(state);
                assertThat(node.terminal()).isEqualTo(position.terminal());
                for (int role = 0; role < game.roles() && node.terminal(); role++) {
                    assertThat(node.scores()[role])
                            .isEqualTo(Scores.clear(position.goals().get(role)).orElse(Node.UNCLEAR));
                }
                for (int role = 0; role < game.roles() && !node.terminal(); role++) {
                    assertThat(Arrays.stream(node.legal()[role])
                                    .mapToObj(
                                            move -> game.numbering().move(move).term()))
                            .containsExactlyElementsOf(position.legal().get(role));
                }
                for (List<Struct> joint : position.jointMoves()) {
                    int[] numbers = IntStream.range(0, joint.size())
                            .map(role -> game.numbering()
                                    .findMove(role, joint.get(role))
                                    .orElseThrow())
                            .toArray();
                    assertThat(game.numbering()
                                    .unpack(machine.next(node.state(), numbers, FREE)
                                            .state()))
                            .isEqualTo(rules.next(state, joint));
                    moves++;
                }
            }
        }
        assertThat(moves).isGreaterThan(200);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void eachPlayoutStartsFromItsOwnStateEvenAfterABudgetHasStoppedOthers(boolean onCircuit) {
        PackedGame game = packed(WALK, onCircuit);
        PackedMachine machine = game.newMachine(1);
        List<long[]> starts = IntStream.range(0, 700)
                .mapToObj(at -> game.pack(Set.of(Struct.of("at", Struct.of(String.valueOf(at % 4))))))
                .toList();
        assertThat(Attempt.of(() -> machine.playOut(starts, machine.uniform(), 100, Budget.ofWork(1)))
                        .failure())
                .isPresent();
        Endings going = machine.playOut(starts, (playout, options) -> options.move(0), 2, FREE);
        for (int at = 0; at < starts.size(); at++) {
            assertThat(going.length(at)).isEqualTo(Math.min(2, 3 - at % 4));
            assertThat(going.score(at, 0)).isEqualTo(at % 4 == 0 ? Node.UNCLEAR : 70);
        }
    }
}
