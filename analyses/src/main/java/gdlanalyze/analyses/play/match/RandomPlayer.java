package gdlanalyze.analyses.play.match;

import gdlanalyze.analyses.play.machine.PackedGame;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.lang.Struct;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/** Makes each legal move equally often. */
public final class RandomPlayer implements Player {
    private final Follower follower;
    private final SplittableRandom random;
    private int role;

    public RandomPlayer(PackedGame game, long seed) {
        this.follower = new Follower(game);
        this.random = new SplittableRandom(seed);
    }

    @Override
    public boolean start(int own) {
        role = own;
        follower.restart();
        return true;
    }

    @Override
    public Optional<Struct> play(Optional<List<Struct>> last) {
        int[] legal = follower.after(last, Budget.unlimited()).legal()[role];
        return Optional.of(follower.term(legal[random.nextInt(legal.length)]));
    }
}
