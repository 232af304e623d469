package gdlanalyze.analyses.check;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.check.explicit.RulePlayouts;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.infer.types.Types;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.lang.Struct;
import java.math.BigInteger;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Games with far too many states to list. */
class VerifierTest {
    private static String successors(int last) {
        return IntStream.range(0, last)
                .mapToObj(n -> "(succ " + n + " " + (n + 1) + ")")
                .collect(Collectors.joining());
    }

    /** A score counts the taken coins, and its table ends at {@code table}. */
    private static String coins(int table) {
        return successors(table)
                + IntStream.range(0, 40)
                        .mapToObj(n -> "(init (coin c" + n + "))")
                        .collect(Collectors.joining()) + """
                (role r) (init (taken 0))
                (<= (legal r (take ?c)) (true (coin ?c)))
                (<= (next (coin ?c)) (true (coin ?c)) (not (does r (take ?c))))
                (<= (next (taken ?m)) (true (taken ?n)) (succ ?n ?m))
                (<= left (true (coin ?c)))
                (<= terminal (not left))
                (<= (goal r ?n) (true (taken ?n)))
                """;
    }

    private static Verdict.Decided decided(GameReport report, Property property) {
        assertThat(report.stateSpace().orElseThrow().complete()).isFalse();
        return (Verdict.Decided) Games.verdict(report, property);
    }

    @Test
    void aCounterIsKeptOnItsTableByCountingThePieces() {
        GameReport report = Games.report(coins(45), Section.PROPERTIES, Section.TYPES);

        assertThat(decided(report, Property.GOALS).holds()).isTrue();
        assertThat(decided(report, Property.TERMINATION)
                        .arguments()
                        .get(0)
                        .maxMoves()
                        .orElseThrow())
                .isBetween(BigInteger.valueOf(40), BigInteger.valueOf(46));
        Types types = report.types().flatMap(Attempt::result).orElseThrow();
        assertThat(types.fluents()).map(Struct::toString).contains("(taken 40)").doesNotContain("(taken 41)");
        assertThat(types.exact()).isTrue();
    }

    @Test
    void aTableThatIsOneTooShortIsCaught() {
        Verdict.Decided goals = decided(Games.report(coins(39), 0.3, 2, Section.PROPERTIES), Property.GOALS);

        assertThat(goals.holds()).isFalse();
        assertThat(goals.witness().orElseThrow().play().length()).isEqualTo(40);
    }

    @Test
    void piecesThatMoveAboutAreRankedByTheirNumber() {
        String ring = successors(23) + """
                (succ 23 0) (role r) (goal r 100)
                (<= (legal r (put ?x)) (succ ?x ?y) (not (true (stone ?x))))
                (<= (next (stone ?y)) (succ ?x ?y) (or (true (stone ?x)) (does r (put ?x))))
                (<= room (legal r ?move))
                (<= terminal (not room))
                """;

        assertThat(decided(Games.report(ring, Section.PROPERTIES), Property.TERMINATION)
                        .arguments()
                        .get(0)
                        .maxMoves())
                .contains(BigInteger.valueOf(24));
    }

    @Test
    void randomPlayOnTheRulesTriesEachOtherLastMove() {
        String keys = IntStream.range(0, 30)
                .mapToObj(key -> "(legal r (press " + key + "))")
                .collect(Collectors.joining());
        RulePlayouts playouts = new RulePlayouts(
                Games.rules("(role r) (<= (next (pressed ?k)) (does r (press ?k))) (<= terminal (true (pressed ?k)))"
                        + "(<= (goal r 0) (not (true (pressed 17))))" + keys),
                1);
        playouts.run(Budget.unlimited(), Set.of(Target.GOAL_MISSING), () -> playouts.states() > 0);
        assertThat(playouts.sightings().plays().get(Target.GOAL_MISSING).moves())
                .hasToString("[[(press 17)]]");
    }
}
