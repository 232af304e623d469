package gdlanalyze.analyses.check.explicit;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** One random play to its end, for a game whose plays are too long for {@link GuidedSimulation} to finish. */
public final class LongPlay {
    private static final int MAX_LENGTH = 200_000;

    private LongPlay() {}

    /** The targets that its last state shows, each with the play; none if the budget ends first. */
    public static Map<Target, Play> run(GuidedSimulation.Shared shared, Set<Target> wanted, long seed, Budget budget) {
        PlayoutBatch walkers = new PlayoutBatch(shared.code, seed);
        long[] one = Observer.first(1);
        IntArrayList moves = new IntArrayList();
        Map<Target, Play> found = new LinkedHashMap<>();
        Attempt.run(() -> {
            budget.spend(walkers.inspect(one));
            for (int length = 0; walkers.isLive(0) && length < MAX_LENGTH; length++) {

                long work = walkers.move((lane, role, options) -> {
                    moves.add(walkers.randomMove(lane, options));
                    return moves.get(moves.size() - 1);
                });
                walkers.advance();
                budget.spend(work + walkers.inspect(one));
            }
            shared.signals.literals().forEach((target, literal) -> {
                if (wanted.contains(target) && walkers.lanes.isTrue(literal, 0)) {
                    found.put(target, shared.signals.circuit().play(moves.toArray(), OptionalInt.empty()));
                }
            });
        });
        return found;
    }
}
