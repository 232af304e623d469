package gdlanalyze.analyses.check.symbolic;

import static org.assertj.core.api.Assertions.assertThat;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.check.explicit.GuidedSimulation;
import gdlanalyze.analyses.check.explicit.Sampler;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.sat.cases.Branch;
import gdlanalyze.analyses.sat.cases.Branches;
import gdlanalyze.analyses.sat.encoding.FormulaStore;
import gdlanalyze.analyses.sat.encoding.TimeFrame;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CegarLoopTest {
    private static final int HOLES = 11;

    @Test
    void aPartThatIsAsHardAsTheWholeIsNotTakenForRefuted() {
        String text = "(role r) (legal r go) (goal r 0) (next done) (<= terminal (true done))";
        Signals signals = Games.signals(text);
        Budget budget = Budget.unlimited();
        CandidateInvariants pool = new CandidateInvariants(
                Games.load(text),
                signals.circuit(),
                new Vocabulary(signals, budget),
                new Sampler(new GuidedSimulation.Shared(signals), 1),
                List.of(signals.circuit().initialState()),
                1,
                guess -> {},
                budget);
        pool.settle(budget);
        TimeFrame now = TimeFrame.any(new FormulaStore(), signals.circuit());
        int hard = pigeonholes(now.logic());
        List<Branch> parts = Branches.whole(hard).all();
        Branch whole = new Branch(
                new Branch.Place(-1),
                Aig.TRUE,
                () -> hard,
                () -> hard,
                model -> new int[0],
                Optional.empty(),
                () -> parts);

        SolverAnswer answer = new CegarLoop(now, pool)
                .refute(
                        new Branches(new int[0], List.of(whole)),
                        new NeededFamilies(pool, now),
                        new CegarLoop.Scope(Integer.MAX_VALUE, Candidate.Kind.PLAIN, false),
                        budget);

        assertThat(answer instanceof SolverAnswer.Refuted refuted
                        && refuted.cores().isEmpty())
                .isFalse();
    }

    private static int pigeonholes(FormulaStore logic) {
        int[][] sits = Stream.generate(() -> IntStream.generate(() -> logic.variable(false))
                        .limit(HOLES)
                        .toArray())
                .limit(HOLES + 1)
                .toArray(int[][]::new);
        IntArrayList all =
                IntArrayList.from(Arrays.stream(sits).mapToInt(logic::or).toArray());
        for (int pigeon = 0; pigeon <= HOLES; pigeon++) {
            for (int other = 0; other < pigeon; other++) {
                for (int hole = 0; hole < HOLES; hole++) {
                    all.add(Aig.not(logic.and(sits[pigeon][hole], sits[other][hole])));
                }
            }
        }
        return logic.and(all.toArray());
    }
}
