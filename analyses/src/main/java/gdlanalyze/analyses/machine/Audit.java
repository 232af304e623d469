package gdlanalyze.analyses.machine;

import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.epilog.Stuck;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;

/** Tries the translation of an Epilog game on random plays, since a proof is about that translation alone. */
public final class Audit {
    private static final int PLAYS = 8;
    private static final int MAX_MOVES = 60;

    private Audit() {}

    /** Why the translation cannot be trusted, if some play within the budget shows that. */
    public static Optional<String> doubt(Game game, long seed, Budget budget) {
        if (game.sheet().dialect() != Dialect.EPILOG) {
            return Optional.empty();
        }
        RuleMachine machine = new RuleMachine(game, budget);
        SplittableRandom random = new SplittableRandom(seed);
        return Attempt.of(() -> {
                    try {
                        // The empty play comes first, so that the smallest budget checks something.
                        for (int play = 0; play <= PLAYS; play++) {
                            machine.statesOf(randomPlay(machine, play == 0 ? 0 : MAX_MOVES, random));
                        }
                        return Optional.<String>empty();
                    } catch (Stuck stuck) {
                        return Optional.ofNullable(stuck.getMessage());
                    }
                })
                .result()
                .flatMap(found -> found);
    }

    private static Play randomPlay(RuleMachine machine, int most, SplittableRandom random) {
        List<List<Struct>> moves = new ArrayList<>();
        Set<Struct> state = machine.initialState();
        while (moves.size() < most) {
            Optional<List<Struct>> joint = machine.randomMove(state, random);
            if (joint.isEmpty()) {
                break;
            }
            moves.add(joint.get());
            state = machine.next(state, joint.get());
        }
        return Play.of(moves);
    }
}
