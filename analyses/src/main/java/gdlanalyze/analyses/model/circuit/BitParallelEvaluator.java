package gdlanalyze.analyses.model.circuit;

import java.util.Arrays;

/** Evaluates a circuit for many positions at once, one in each bit of a few machine words. It belongs to one thread. */
public final class BitParallelEvaluator {
    public static final int WORDS = 4;
    public static final int LANES = 64 * WORDS;

    private final Circuit circuit;
    private final long[] values;
    private final long[] block = new long[64];

    /** Has room for the gates that the circuit has now. */
    public BitParallelEvaluator(Circuit circuit) {
        this.circuit = circuit;
        this.values = new long[circuit.gates().nodes() * WORDS];
    }

    /** Lanes of which the first has the initial state, with the literals evaluated. */
    public static BitParallelEvaluator inInitialState(Circuit circuit, int... literals) {
        return in(circuit, circuit.initialState(), literals);
    }

    /** The same for any state. */
    public static BitParallelEvaluator in(Circuit circuit, long[] state, int... literals) {
        BitParallelEvaluator lanes = new BitParallelEvaluator(circuit);
        lanes.loadStates(Arrays.copyOf(state, 64 * circuit.stateWords()), 1);
        lanes.run(Schedule.of(circuit.gates(), literals));
        return lanes;
    }

    /** The value of a literal in 64 lanes. */
    public long get(int literal, int word) {
        return values[Aig.node(literal) * WORDS + word] ^ -(literal & 1);
    }

    public boolean isTrue(int literal, int lane) {
        return (get(literal, lane >> 6) >>> lane & 1) != 0;
    }

    /** Sets a fluent in 64 lanes. */
    public void setFluent(int fluent, int word, long bits) {
        values[(1 + fluent) * WORDS + word] = bits;
    }

    /** Says in which of 64 lanes a move is made. */
    public void setMove(int move, int word, long bits) {
        setFluent(circuit.fluents() + move, word, bits);
    }

    /** Makes the fluents of a packed state true in one lane, and leaves the others as they are. */
    public void addState(long[] state, int lane) {
        for (int part = 0; part < state.length; part++) {
            for (long bits = state[part]; bits != 0; bits &= bits - 1) {
                values[(1 + part * 64 + Long.numberOfTrailingZeros(bits)) * WORDS + (lane >> 6)] |= 1L << lane;
            }
        }
    }

    public void clearMoves() {
        int first = (1 + circuit.fluents()) * WORDS;
        Arrays.fill(values, first, first + circuit.moves() * WORDS, 0);
    }

    public void makeMove(int move, int lane) {
        values[(1 + circuit.fluents() + move) * WORDS + (lane >> 6)] |= 1L << lane;
    }

    /** Loads packed states, which stand one after another, into the first {@code count} lanes. */
    public void loadStates(long[] states, int count) {
        int length = circuit.stateWords();
        for (int word = 0; word * 64 < count; word++) {
            for (int part = 0; part < length; part++) {
                for (int i = 0; i < 64; i++) {
                    block[i] = states[(word * 64 + i) * length + part];
                }
                transpose(block);
                for (int i = 0; i < Math.min(64, circuit.fluents() - part * 64); i++) {
                    setFluent(part * 64 + i, word, block[i]);
                }
            }
        }
    }

    /** Packs the value of each literal, for each of the first {@code count} lanes, as {@link #loadStates} reads them. */
    public void pack(int[] literals, long[] packed, int count) {
        int length = Math.max(1, (literals.length + 63) / 64);
        for (int word = 0; word * 64 < count; word++) {
            for (int part = 0; part < length; part++) {
                for (int i = 0; i < 64; i++) {
                    block[i] = part * 64 + i < literals.length ? get(literals[part * 64 + i], word) : 0;
                }
                transpose(block);
                for (int i = 0; i < 64; i++) {
                    packed[(word * 64 + i) * length + part] = block[i];
                }
            }
        }
    }

    /** Runs a schedule in all lanes, and gives the work that it took. */
    public long run(Schedule schedule) {
        long work = 0;
        for (Schedule.Segment segment : schedule.segments()) {
            int[] feedback = segment.feedback();
            for (int i = 0; i < feedback.length; i += 2) {
                Arrays.fill(values, feedback[i] * WORDS, (feedback[i] + 1) * WORDS, 0);
            }
            do {
                run(segment.code());
                work += 2L * (segment.code().length + feedback.length);
            } while (feedBack(feedback));
        }
        return work;
    }

    private boolean feedBack(int[] feedback) {
        long changed = 0;
        for (int i = 0; i < feedback.length; i += 2) {
            for (int word = 0; word < WORDS; word++) {
                long value = get(feedback[i + 1], word);
                changed |= value & ~values[feedback[i] * WORDS + word];
                values[feedback[i] * WORDS + word] |= value;
            }
        }
        return changed != 0;
    }

    private void run(int[] code) {
        int at = 0;
        while (at < code.length) {
            at = runGates(values, code, at + 3, code[at], code[at + 1], code[at + 2]);
        }
    }

    private static int runGates(long[] v, int[] code, int start, int count, int plain, int negated) {
        int at = start;
        for (int gate = 0; gate < count; gate++) {
            int target = code[at++];
            long a = -1;
            long b = -1;
            long c = -1;
            long d = -1;
            for (int end = at + plain; at < end; at++) {
                int from = code[at];
                a &= v[from];
                b &= v[from + 1];
                c &= v[from + 2];
                d &= v[from + 3];
            }
            for (int end = at + negated; at < end; at++) {
                int from = code[at];
                a &= ~v[from];
                b &= ~v[from + 1];
                c &= ~v[from + 2];
                d &= ~v[from + 3];
            }
            v[target] = a;
            v[target + 1] = b;
            v[target + 2] = c;
            v[target + 3] = d;
        }
        return at;
    }

    /** Transposes a 64 by 64 matrix of bits, by swapping ever smaller blocks. */
    private static void transpose(long[] rows) {
        long mask = 0xFFFFFFFFL;
        for (int width = 32; width > 0; width >>= 1, mask ^= mask << width) {
            for (int row = 0; row < 64; row = (row + width + 1) & ~width) {
                long swapped = (rows[row] >>> width ^ rows[row + width]) & mask;
                rows[row] ^= swapped << width;
                rows[row + width] ^= swapped;
            }
        }
    }
}
