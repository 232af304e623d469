package gdlanalyze.analyses.check.explicit;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the earliest state seen with each feature, and hands out those whose feature is rare. Features are each fluent,
 * the number of legal moves of each role, and the number of fluents of each kind, such as white pieces.
 */
final class NoveltyArchive {
    private static final int MAX_KINDS = 48;
    private static final int FEW_VALUES = 16;
    private static final int MAX_COUNT = 255;
    private static final int TOURNAMENT = 3;

    /** Fluents with the same functor, and perhaps the same value at one argument. */
    private record Kind(Signature functor, int argument, Term value) {}

    private final int fluents;
    private final int roles;
    private final int words;
    private final long[][] kinds;
    private final int[] earliest;
    private final int[] visits;
    private final RecordedPlayouts.@Nullable Start[] starts;
    private final IntArrayList seenFluents = new IntArrayList();
    private final IntArrayList seenCounts = new IntArrayList();
    private RecordedPlayouts.@Nullable Start latest;

    NoveltyArchive(Circuit circuit) {
        this.fluents = circuit.fluents();
        this.roles = circuit.roles();
        this.words = circuit.stateWords();
        this.kinds = kinds(circuit);
        int features = fluents + (roles + kinds.length) * (MAX_COUNT + 1);
        this.earliest = new int[features];
        this.visits = new int[features];
        this.starts = new RecordedPlayouts.Start[features];
        Arrays.fill(earliest, Integer.MAX_VALUE);
    }

    /** Looks at the live lanes, and gives the work that it took. */
    long observe(RecordedPlayouts trails) {
        for (int lane = 0; lane < BitParallelEvaluator.LANES; lane++) {
            if (trails.walkers.isLive(lane)) {
                latest = null;
                observe(trails, lane, trails.depth(lane));
            }
        }
        return BitParallelEvaluator.LANES * (20L + 6L * roles + kinds.length * (4L + words));
    }

    Stream<RecordedPlayouts.Start> all() {
        return Arrays.stream(starts).filter(Objects::nonNull).distinct();
    }

    RecordedPlayouts.Start pick(RecordedPlayouts trails) {
        IntArrayList family = seenFluents.isEmpty() || trails.walkers.below(3) > 0 ? seenCounts : seenFluents;
        int best = -1;
        for (int i = 0; i < TOURNAMENT && !family.isEmpty(); i++) {
            int feature = family.get(trails.walkers.below(family.size()));
            best = best < 0 || visits[feature] < visits[best] ? feature : best;
        }
        return best < 0 ? trails.origin() : requireNonNull(starts[best]);
    }

    private void observe(RecordedPlayouts trails, int lane, int depth) {
        int offset = lane * words;
        for (int word = 0; word < words; word++) {
            for (long bits = trails.states[offset + word] & ~trails.previous[offset + word];
                    bits != 0;
                    bits &= bits - 1) {
                offer(word * 64 + Long.numberOfTrailingZeros(bits), trails, lane, depth);
            }
        }
        int feature = fluents;
        for (int role = 0; role < roles; role++, feature += MAX_COUNT + 1) {
            offer(
                    feature
                            + Math.min(
                                    MAX_COUNT,
                                    trails.walkers.legal(lane >> 6, role).count(lane & 63)),
                    trails,
                    lane,
                    depth);
        }
        for (long[] kind : kinds) {
            int count = 0;
            for (int word = 0; word < kind.length; word++) {
                count += Long.bitCount(trails.states[offset + word] & kind[word]);
            }
            offer(feature + Math.min(MAX_COUNT, count), trails, lane, depth);
            feature += MAX_COUNT + 1;
        }
    }

    private void offer(int feature, RecordedPlayouts trails, int lane, int depth) {
        int seen = Math.min(visits[feature] + 1, Integer.MAX_VALUE - 1);
        visits[feature] = seen;
        // Now and then a tie wins too, so that the search does not stay with one dead end.
        if (depth < earliest[feature] || (depth == earliest[feature] && seen % 64 == 0)) {
            if (starts[feature] == null) {
                (feature < fluents ? seenFluents : seenCounts).add(feature);
            }
            latest = latest == null ? trails.snapshot(lane) : latest;
            earliest[feature] = depth;
            starts[feature] = latest;
        }
    }

    /** Masks over packed states: all fluents, then the largest kinds. */
    private static long[][] kinds(Circuit circuit) {
        Map<Kind, BitSet> members = new LinkedHashMap<>();
        Map<Kind, Set<Term>> values = new HashMap<>();
        Term any = new Variable("?");
        for (int fluent = 0; fluent < circuit.fluents(); fluent++) {
            Struct term = circuit.game().fluents().get(fluent).term();
            members.computeIfAbsent(new Kind(term.signature(), -1, any), unused -> new BitSet())
                    .set(fluent);
            for (int i = 0; i < term.arity(); i++) {
                members.computeIfAbsent(new Kind(term.signature(), i, term.arg(i)), unused -> new BitSet())
                        .set(fluent);
                values.computeIfAbsent(new Kind(term.signature(), i, any), unused -> new HashSet<>())
                        .add(term.arg(i));
            }
        }
        BitSet all = new BitSet();
        all.set(0, circuit.fluents());
        Stream<BitSet> chosen = members.entrySet().stream()
                .filter(entry -> entry.getValue().cardinality() > 2)
                .filter(entry -> {
                    Kind place =
                            new Kind(entry.getKey().functor(), entry.getKey().argument(), any);
                    return values.getOrDefault(place, Set.of()).size() <= FEW_VALUES;
                })
                .map(Map.Entry::getValue)
                .sorted(Comparator.comparingInt(BitSet::cardinality).reversed());
        int limit = Math.max(1, Math.min(MAX_KINDS, 160 / circuit.stateWords()));
        return Stream.concat(Stream.of(all), chosen)
                .distinct()
                .limit(limit)
                .map(BitSet::toLongArray)
                .toArray(long[][]::new);
    }
}
