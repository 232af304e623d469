package gdlanalyze.analyses.model.circuit;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.engine.EmbeddedEngine;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.gdl.ground.Grounder;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.samples.RandomGames;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Compares games that were grounded with magic sets with their rules. */
class OnDemandTest {
    private static void assertSamePlay(String text, GroundGame ground) {
        RuleMachine rules = Games.rules(text);
        CircuitMachine gates = new CircuitMachine(CircuitCompiler.compile(ground, Budget.unlimited()));
        for (Set<Struct> state : Games.states(rules)) {
            assertThat(gates.inspect(state)).as(text).isEqualTo(rules.inspect(state));
            rules.inspect(state)
                    .jointMoves()
                    .forEach(joint ->
                            assertThat(gates.next(state, joint)).as(text).isEqualTo(rules.next(state, joint)));
        }
    }

    @Test
    void randomGamesPlayTheSameWithEveryRelationOnDemand() {
        for (int seed = 0; seed < 100; seed++) {
            String text = RandomGames.generate(seed);
            Game game = Games.load(text);
            assertSamePlay(
                    text, Grounder.ground(game, game.graph().defined(), new EmbeddedEngine(), Budget.unlimited()));
        }
    }

    @Test
    void aHugeStaticRelationIsNeverListed() {
        String text = """
                (role r) (init (at 0 1)) (legal r go) (goal r 0)
                (<= (apart ?a ?b ?c ?d) (number ?a) (number ?b) (number ?c) (number ?d) (distinct ?a ?c) (distinct ?b ?d))
                (<= (next (at ?y ?x)) (true (at ?x ?y)))
                (<= terminal (true (at ?x ?y)) (apart ?x ?y 0 1))
                """
                + IntStream.range(0, 200).mapToObj(n -> "(number " + n + ")").collect(Collectors.joining());

        assertSamePlay(text, Grounder.ground(Games.load(text), new EmbeddedEngine(), Budget.ofWork(300_000_000)));
    }
}
