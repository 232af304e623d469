package gdlanalyze.analyses.play.search;

import gdlanalyze.analyses.play.machine.PackedGame;
import gdlanalyze.analyses.play.machine.PlayoutPolicy;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;

/** The mean score that each move has given its role, wherever it was made. Playouts mostly take the best: this is known as MAST. */
final class MoveAverages {
    private static final int RANDOM_PERCENT = 40;
    // Each move starts as if it had won this often, so that all get tried.
    private static final float HOPE = 2;
    private static final float DECAY = 0.3f;

    private final PackedGame game;
    private final SplittableRandom random;
    private int[] role = new int[0];
    private float[] count = new float[0];
    private float[] total = new float[0];
    private float[] mean = new float[0];
    private final BitSet ofChance = new BitSet();

    MoveAverages(PackedGame game, SplittableRandom random) {
        this.game = game;
        this.random = random;
    }

    float mean(int move) {
        know(move);
        return mean[move];
    }

    int choose(PlayoutPolicy.Options options) {
        int size = options.count();
        int at = random.nextInt(size);
        int best = options.move(at);
        float highest = mean(best);
        if (random.nextInt(100) < RANDOM_PERCENT || ofChance.get(best)) {
            return best;
        }
        for (int i = 0; i < size; i++) {
            int move = options.move(i);
            float value = mean(move);
            if (value > highest) {
                best = move;
                highest = value;
            }
        }
        return best;
    }

    void learn(int move, float[] scores) {
        know(move);
        total[move] += scores[role[move]];
        mean[move] = (total[move] + HOPE) / (++count[move] + HOPE);
    }

    /** What was learned in earlier positions counts less. */
    void fade() {
        for (int move = 0; move < count.length; move++) {
            count[move] *= DECAY;
            total[move] *= DECAY;
        }
    }

    private void know(int move) {
        if (move >= role.length) {
            grow();
        }
    }

    private void grow() {
        int known = role.length;
        int size = game.numbering().moves();
        role = Arrays.copyOf(role, size);
        count = Arrays.copyOf(count, size);
        total = Arrays.copyOf(total, size);
        mean = Arrays.copyOf(mean, size);
        for (int move = known; move < size; move++) {
            role[move] = game.numbering().move(move).role();
            mean[move] = 1;
            ofChance.set(move, !game.game().isPlayer(role[move]));
        }
    }
}
