package gdlanalyze.datalog.gdl.ground;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.engine.EmbeddedEngine;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Struct;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GrounderTest {
    private static GroundGame ground(String text) {
        return Grounder.ground(
                Loaded.from(text).game().orElseThrow(), new EmbeddedEngine(), Budget.ofWork(2_000_000_000));
    }

    @Test
    void fluentsThatHoldForEverAreFoundAndFedBack() {
        GroundGame game = ground("""
                (role r) (init wall) (init door) (goal r 0)
                (<= (next wall) (true wall) (true door))
                (<= (next door) (true wall))
                (<= (legal r through) (not (true wall)))
                (legal r round)
                (<= (next out) (does r round))
                (<= terminal (true out))
                """);

        assertThat(game.constantFluents()).map(Struct::toString).containsExactly("door", "wall");
        assertThat(game.moves()).map(move -> move.term().toString()).containsExactly("round");
        assertThat(IntStream.range(0, 20).filter(game.firings()::isDead)).hasSize(1);
    }

    @Test
    void aFluentThatOnlyItsOwnFrameRuleSupportsIsDropped() {
        GroundGame game = ground("""
                (role r) (init wall) (goal r 0) (legal r m) (<= terminal (true ghost))
                (<= (next wall) (true wall))
                (<= (next ghost) (or (true ghost) (not (true wall))))
                """);

        assertThat(game.fluents()).isEmpty();
        assertThat(game.terminal()).isEqualTo(GroundGame.FALSE);
    }

    @Test
    void aLongJoinIsSplitInsteadOfMultipliedOut() {
        StringBuilder text = new StringBuilder("(role r) (goal r 0) (<= (legal r (set ?k ?n)) (key ?k) (digit ?n))");
        text.append("(<= (next (is ?k ?n)) (does r (set ?k ?n)))");
        StringBuilder body = new StringBuilder();
        for (int n = 0; n < 20; n++) {
            text.append("(digit " + n + ") (key " + n + ")");
            body.append("(true (is " + n + " ?x" + n + ")) (distinct ?x" + n + " ?x" + (n + 1) % 20 + ")");
        }

        assertThat(ground(text + "(<= terminal " + body + ")").ruleCount()).isLessThan(200_000);
    }

    @Test
    void stopsWhereTheRelaxedProgramBuildsEverLargerTerms() {
        String counter =
                "(role r) (goal r 0) (legal r m) (init (n 0)) (<= (next (n (s ?x))) (true (n ?x))) (<= terminal (true (n (s 0))))";

        assertThatThrownBy(() -> ground(counter))
                .isInstanceOf(LimitReached.class)
                .hasMessageContaining("ever larger");
    }

    @Test
    void aLongChainOfRulesTakesWorkInProportion() {
        IntToLongFunction work = length -> {
            String chain = IntStream.range(0, length)
                    .mapToObj(i -> "(init (kept " + i + ")) (<= (next (kept " + (i + 1) + ")) (true (kept " + i
                            + "))) (<= (next (at " + (i + 1) + " ?x)) (true (at " + i + " ?x)))")
                    .collect(Collectors.joining("\n"));
            Budget budget = Budget.unlimited();
            GroundGame ground = Grounder.ground(
                    Loaded.from(
                                    "(role r) (legal r go) (goal r 0) (init (at 0 a)) (init fixed) (<= (next fixed) (true fixed)) (<= terminal (true (kept 1)))"
                                            + chain)
                            .game()
                            .orElseThrow(),
                    new EmbeddedEngine(),
                    budget);
            assertThat(ground.fluents()).hasSize(2 * length + 2);
            assertThat(ground.constantFluents()).containsExactly(Struct.of("fixed"));
            return budget.used();
        };
        assertThat(work.applyAsLong(3000)).isLessThan(11 * work.applyAsLong(300));
    }
}
