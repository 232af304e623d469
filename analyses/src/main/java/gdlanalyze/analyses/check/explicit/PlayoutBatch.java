package gdlanalyze.analyses.check.explicit;

import com.carrotsearch.hppc.BitMixer;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.LegalMoves;
import gdlanalyze.analyses.model.circuit.Schedule;

/** Plays in every lane of a circuit at once. Callers repeat: inspect, move, then advance or load other states. */
public final class PlayoutBatch {
    /** A play is given up at this length, so that an endless one does not hold its lane for ever. */
    public static final int MAX_LENGTH = 20_000;

    private static final long[] ALL = Observer.first(BitParallelEvaluator.LANES);

    /** Picks one of the legal moves that {@code options} lists for {@code lane % 64}. */
    @FunctionalInterface
    public interface Policy {
        int choose(int lane, int role, LegalMoves options);
    }

    /** The code for playing a circuit, which threads can share. */
    public record Code(Circuit circuit, Schedule inspection, Schedule transition) {
        public static Code of(Circuit circuit, int[] stateOutputs) {
            Schedule inspection = Schedule.of(circuit.gates(), stateOutputs);
            return new Code(circuit, inspection, inspection.then(circuit.next()));
        }
    }

    final BitParallelEvaluator lanes;
    /** The lanes in which play goes on. Callers may clear more before moving. */
    final long[] live = new long[BitParallelEvaluator.WORDS];

    private final Code code;
    private final Circuit circuit;
    private final LegalMoves[][] legal;
    private final long[] initial;
    private final long[] following;
    private long random;

    PlayoutBatch(Code code, long seed) {
        this(code, seed, code.circuit().initialState());
    }

    /** A lane in which play stops goes back to the given state. */
    public PlayoutBatch(Code code, long seed, long[] initial) {
        this.code = code;
        this.circuit = code.circuit();
        this.lanes = new BitParallelEvaluator(circuit);
        this.legal = LegalMoves.forAllLanes(circuit);
        this.initial = initial;
        this.following = new long[circuit.fluents()];
        this.random = BitMixer.mix64(seed);
        advance();
    }

    public BitParallelEvaluator lanes() {
        return lanes;
    }

    /** The lanes of one word in which play goes on. */
    public long live(int word) {
        return live[word];
    }

    /** Evaluates the states, and gives the work that it took. */
    long inspect() {
        return inspect(ALL);
    }

    /** The same, where play goes on in only some of the lanes. */
    public long inspect(long[] used) {
        long work = lanes.run(code.inspection());
        for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
            long going = ~lanes.get(circuit.terminal(), word) & used[word];
            live[word] = going;
            for (LegalMoves moves : legal[word]) {
                work += moves.collect(lanes, word, going);
                live[word] &= moves.able();
            }
        }
        return work;
    }

    boolean isLive(int lane) {
        return (live[lane >> 6] >>> lane & 1) != 0;
    }

    public void stop(int lane) {
        live[lane >> 6] &= ~(1L << lane);
    }

    LegalMoves legal(int word, int role) {
        return legal[word][role];
    }

    /** Makes a joint move in each live lane and evaluates {@code next}. Gives the work that it took. */
    public long move(Policy policy) {
        lanes.clearMoves();
        for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
            for (int role = 0; role < legal[word].length; role++) {
                LegalMoves options = legal[word][role];
                for (long bits = live[word]; bits != 0; bits &= bits - 1) {
                    int lane = word * 64 + Long.numberOfTrailingZeros(bits);
                    lanes.makeMove(policy.choose(lane, role, options), lane);
                }
            }
        }
        return lanes.run(code.transition())
                + circuit.moves()
                + 4L * circuit.fluents()
                + 4L * BitParallelEvaluator.LANES * circuit.roles();
    }

    /** Takes each live lane to its next state, and each other back to the initial one. */
    public void advance() {
        int[] next = circuit.next();
        for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
            // Read all before writing any: the literal for a next fluent may be a fluent itself.
            for (int fluent = 0; fluent < next.length; fluent++) {
                following[fluent] = lanes.get(next[fluent], word);
            }
            for (int fluent = 0; fluent < next.length; fluent++) {
                long fresh = -(initial[fluent >> 6] >>> fluent & 1);
                lanes.setFluent(fluent, word, (following[fluent] & live[word]) | (fresh & ~live[word]));
            }
        }
    }

    int randomMove(int lane, LegalMoves options) {
        return options.move(lane & 63, below(options.count(lane & 63)));
    }

    /** A seeded random number. The high bits of a linear congruential generator are good enough, and cost one multiply. */
    public int below(int bound) {
        random = random * 6364136223846793005L + 1442695040888963407L;
        return (int) (((random >>> 32) * bound) >>> 32);
    }
}
