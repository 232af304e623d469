package gdlanalyze.analyses.prove;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.certify.Certificate;
import gdlanalyze.analyses.certify.Condition;
import gdlanalyze.analyses.certify.Ranking;
import gdlanalyze.analyses.circuit.Gates;
import gdlanalyze.analyses.circuit.Lanes;
import gdlanalyze.analyses.sat.Frame;
import gdlanalyze.analyses.sat.Sat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Looks for a {@link Ranking}, layer by layer. A condition that no move makes true cannot change on a cycle, so it is
 * frozen. With fewer moves left, more conditions become one-way. A counter peels off value by value, and pieces that only
 * advance row by row. It succeeds when no few moves in a row leave everything frozen.
 *
 * <p>Known moves, from random play and from the solver, rule out most conditions without a solver call.
 */
final class RankingSearch {
    private static final int MAX_STRIDE = 12;
    private static final int PATIENCE = 4;

    /** What a layer is made of. Earlier choices give plainer arguments and lower bounds. */
    private enum Choice {
        /** Fluents that are seen to end, and never to begin. */
        USED_UP,
        /** Fluents, and places, that are seen to be filled and never emptied. */
        MARKS,
        /** Any condition that is seen to fall, and never to rise. */
        ONE_WAY,
        /** Those not seen to change at all. */
        IDLE
    }

    private final Hypotheses hypotheses;
    private final Sat sat;
    private final int maxStride;
    // Condition 2i + 1 is the negation of condition 2i.
    private final List<Condition> conditions = new ArrayList<>();
    // For each known move that changes nothing frozen, the conditions that it makes true.
    private final Set<BitSet> moves = new LinkedHashSet<>();
    private final List<BitSet> everyMove = new ArrayList<>();
    private final BitSet raised = new BitSet();
    private final BitSet frozen = new BitSet();
    private final BitSet oneWay = new BitSet();
    private final BitSet tooHard = new BitSet();
    private final List<BitSet> layers = new ArrayList<>();
    private final IntArrayList freezes = new IntArrayList();
    private final Set<Candidate> support = new LinkedHashSet<>();
    private final List<int[]> encoded = new ArrayList<>();

    private int observed;
    private int changing;

    RankingSearch(Hypotheses hypotheses, List<int[]> signals, int roles) {
        this.hypotheses = hypotheses;
        this.sat = hypotheses.sat;
        this.maxStride = Math.min(MAX_STRIDE, 2 * roles + 2);
        for (int[] signal : signals) {
            conditions.add(new Condition(signal, true));
            conditions.add(new Condition(signal, false));
        }
    }

    /** The value of each signal in each lane, to be passed to {@link #observe} after a move. */
    long[] values(Lanes lanes) {
        long[] values = new long[conditions.size() / 2 * Lanes.WORDS];
        Arrays.setAll(values, i -> conditions.get(i / Lanes.WORDS * 2).evaluate(lanes, i % Lanes.WORDS));
        return values;
    }

    /** Learns the moves made in the given lanes. */
    void observe(long[] before, long[] after, BitSet moved) {
        BitSet[] ofLane = new BitSet[Lanes.COUNT];
        Arrays.setAll(ofLane, lane -> new BitSet());
        for (int i = 0; i < before.length; i++) {
            for (long bits = before[i] ^ after[i]; bits != 0; bits &= bits - 1) {
                int bit = Long.numberOfTrailingZeros(bits);
                ofLane[i % Lanes.WORDS * 64 + bit].set(i / Lanes.WORDS * 2 + (int) (before[i] >>> bit & 1));
            }
        }
        moved.stream().forEach(lane -> {
            observed++;
            changing += ofLane[lane].isEmpty() ? 0 : 1;
            add(ofLane[lane]);
        });
    }

    /** Whether the known moves leave a chance: by them alone, peeling leaves only moves that change nothing. */
    boolean looksAcyclic() {
        List<BitSet> left = new ArrayList<>(moves);
        boolean any = false;
        for (int size = -1; size != left.size(); ) {
            size = left.size();
            BitSet rising = union(left);
            any |= left.removeIf(move -> move.stream().anyMatch(condition -> !rising.get(condition ^ 1)));
        }
        return any && left.stream().allMatch(BitSet::isEmpty);
    }

    /** The share of the moves observed that change a condition. */
    double pace() {
        return changing / (double) Math.max(1, observed);
    }

    /** Goes on from where a budget stopped it. {@code learn} is told of each state and joint move that the solver proposes. */
    Optional<Certificate> run(BiConsumer<long[], int[]> learn) {
        while (true) {
            if (moves.isEmpty() && !layers.isEmpty()) {
                Hypotheses.Reply reply = ask();
                if (reply instanceof Hypotheses.Refuted) {
                    return Optional.of(certificate(1));
                }
                learnFrom(reply, learn);
            }
            if (!peel(learn, PATIENCE) && !peel(learn, Integer.MAX_VALUE)) {
                return bySeveralMoves();
            }
        }
    }

    private Optional<Certificate> bySeveralMoves() {

        Frame frame = hypotheses.now;
        int on = sat.newLiteral();
        for (int stride = 1; stride <= maxStride; stride++) {
            sat.add(Gates.not(on), frame.stepping());
            frame = Ranking.freeze(
                    layers.stream().flatMap(layer -> named(layer).stream()).toList(), on, sat, frame);
            Hypotheses.Reply reply = ask(on);
            if (!(reply instanceof Hypotheses.Possible)) {
                return reply instanceof Hypotheses.Refuted ? Optional.of(certificate(stride)) : Optional.empty();
            }
        }
        return Optional.empty();
    }

    /** Adds a layer, and says whether there was one. It leaves a choice after so many failures before any success. */
    private boolean peel(BiConsumer<long[], int[]> learn, int patience) {
        for (Choice choice : Choice.values()) {
            int failures = 0;
            for (int c = 0; c < conditions.size() && (failures < patience || !oneWay.isEmpty()); c++) {
                if (isUntested(c, choice)) {
                    Hypotheses.Reply reply = ask(Gates.not(literal(c, 0)), literal(c, 1));
                    if (learnFrom(reply, learn)) {
                        failures++;
                    } else {
                        (reply instanceof Hypotheses.Refuted ? oneWay : tooHard).set(c);
                    }
                }
            }

            if (!oneWay.isEmpty()) {
                freeze((BitSet) oneWay.clone());
                return true;
            }
        }
        return false;
    }

    private boolean isUntested(int c, Choice choice) {
        boolean open = !raised.get(c) && !frozen.get(c) && !tooHard.get(c) && !oneWay.get(c) && !oneWay.get(c ^ 1);
        return open
                && switch (choice) {
                    case USED_UP ->
                        raised.get(c ^ 1) && c % 2 == 0 && conditions.get(c).anyOf().length == 1;
                    case MARKS -> raised.get(c ^ 1) && c % 2 == 1;
                    case ONE_WAY -> raised.get(c ^ 1);
                    case IDLE -> true;
                };
    }

    private void add(BitSet move) {
        if (!move.intersects(frozen) && moves.add(move)) {
            raised.or(move);
            everyMove.add(move);
        }
    }

    private boolean learnFrom(Hypotheses.Reply reply, BiConsumer<long[], int[]> learn) {
        if (!(reply instanceof Hypotheses.Possible)) {
            return false;
        }
        BitSet move = new BitSet();
        for (int c = 0; c < conditions.size(); c++) {
            move.set(c, !sat.isTrue(literal(c, 0)) && sat.isTrue(literal(c, 1)));
        }
        add(move);
        learn.accept(hypotheses.now.state(), hypotheses.now.moves(1));
        return true;
    }

    private void freeze(BitSet layer) {
        int on = sat.newLiteral();
        Ranking.freeze(named(layer), on, sat, hypotheses.now);
        layer.stream().forEach(condition -> frozen.set(condition & ~1, (condition | 1) + 1));

        layers.add(layer);
        freezes.add(on);
        oneWay.clear();
        moves.removeIf(move -> move.intersects(frozen));
        raised.clear();
        raised.or(union(moves));
    }

    private List<Condition> named(BitSet layer) {
        return layer.stream().mapToObj(conditions::get).toList();
    }

    /** Asks whether a move that leaves the layers so far unchanged can make the literals true. */
    private Hypotheses.Reply ask(int... literals) {
        IntArrayList question = IntArrayList.from(literals);
        question.add(hypotheses.now.stepping());
        question.addAll(freezes);
        encode();
        Hypotheses.Reply reply = hypotheses.ask(question.toArray());

        if (reply instanceof Hypotheses.Refuted refuted) {
            support.addAll(refuted.by());
        }
        return reply;
    }

    private Certificate certificate(int stride) {
        int[] all =
                layers.stream().flatMapToInt(BitSet::stream).map(this::rises).toArray();
        BitSet ranked = union(layers);
        boolean plausible = layers.size() > 1
                && everyMove.stream()
                        .allMatch(move -> move.stream().filter(ranked::get).count() <= 1);
        Hypotheses.Reply several = plausible
                ? hypotheses.ask(hypotheses.now.stepping(), Gates.not(sat.atMostOne(all)))
                : new Hypotheses.TooHard();
        boolean steady = several instanceof Hypotheses.Refuted;
        if (several instanceof Hypotheses.Refuted refuted) {
            support.addAll(refuted.by());
        }

        List<List<Condition>> named = layers.stream().map(this::named).toList();
        return Hypotheses.certificate(support, new Certificate.Ends(new Ranking(named, stride, steady)));
    }

    private int rises(int condition) {
        return sat.and(Gates.not(literal(condition, 0)), literal(condition, 1));
    }

    private int literal(int condition, int step) {
        encode();
        return encoded.get(step)[condition / 2] ^ (condition & 1);
    }

    /** A model is read for both frames, so they must be in the solver before it runs. */
    private void encode() {
        while (encoded.size() < 2) {
            Frame frame = hypotheses.now.after(encoded.size());
            encoded.add(IntStream.range(0, conditions.size() / 2)
                    .map(i -> conditions.get(2 * i).encode(sat, frame))
                    .toArray());
        }
    }

    private static BitSet union(Collection<BitSet> sets) {
        BitSet union = new BitSet();
        sets.forEach(union::or);
        return union;
    }
}
