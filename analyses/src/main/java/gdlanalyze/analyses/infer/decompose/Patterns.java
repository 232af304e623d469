package gdlanalyze.analyses.infer.decompose;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.check.inquiry.Snapshot;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.Schedule;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Components;
import gdlanalyze.datalog.lang.Partition;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.wellfounded.GroundRules;
import gdlanalyze.datalog.wellfounded.Grouping;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Joins the pieces that the goals and the ending read as one pattern. By their dynamics alone, the cells of tic-tac-toe are
 * nine games; a line names three of them in one rule. Three kinds of conjunction join nothing: one of pieces that are not
 * alike, one of relations that each sum up a pattern, and one that only says that each piece is played out, as in Nim.
 */
final class Patterns {
    private static final int MAX_NAMES = 200_000;

    private final Circuit circuit;
    private final GroundRules rules;
    private final List<BitSet> pieces;
    private final Experiments experiments;
    private final Budget budget;
    // For each atom, the pieces that it reads, and those of them that it still stands for singly.
    private final BitSet[] reads;
    private final BitSet[] bare;
    private final Map<Integer, Boolean> playedOut = new HashMap<>();

    private Patterns(Circuit circuit, List<BitSet> pieces, Experiments experiments, Budget budget) {
        this.circuit = circuit;
        this.rules = circuit.game().rules();
        this.pieces = pieces;
        this.experiments = experiments;
        this.budget = budget;
        this.reads = new BitSet[rules.atoms()];
        this.bare = new BitSet[rules.atoms()];
        BitSet none = new BitSet();
        Arrays.fill(reads, none);
        Arrays.fill(bare, none);
        for (int p = 0; p < pieces.size(); p++) {
            BitSet one = new BitSet();
            one.set(p);
            pieces.get(p).stream().map(circuit.game()::fluentAtom).forEach(atom -> reads[atom] = bare[atom] = one);
        }
    }

    static void join(
            Circuit circuit, List<BitSet> pieces, Experiments experiments, Partition partition, Budget budget) {
        new Patterns(circuit, pieces, experiments, budget).run(partition);
    }

    private void run(Partition partition) {
        GroundGame game = circuit.game();
        Grouping byHead = rules.byHead();
        Components components = rules.components(byHead, rule -> true);
        BitSet needed = needed(byHead);
        Set<Integer> named = game.names().all(MAX_NAMES).keySet();
        List<Set<Signature>> kinds = pieces.stream()
                .map(piece -> piece.stream()
                        .mapToObj(f -> game.fluents().get(f).term().signature())
                        .collect(Collectors.toSet()))
                .toList();
        for (int atom : Arrays.stream(components.order())
                .filter(atom -> needed.get(atom) && byHead.start(atom) < byHead.end(atom))
                .toArray()) {
            BitSet read = new BitSet();
            BitSet loose = new BitSet();
            boolean plain = true;
            for (int i = byHead.start(atom); i < byHead.end(atom); i++) {
                int[] body = Arrays.copyOfRange(
                        rules.literals(), rules.starts()[byHead.item(i)], rules.starts()[byHead.item(i) + 1]);
                budget.spend(100L * body.length);
                Arrays.stream(body).forEach(literal -> read.or(reads[GroundRules.atomOf(literal)]));
                int[] singles = Arrays.stream(body)
                        .filter(literal -> !bare[GroundRules.atomOf(literal)].isEmpty())
                        .toArray();
                BitSet joined = new BitSet();
                Arrays.stream(singles).forEach(literal -> joined.or(bare[GroundRules.atomOf(literal)]));
                loose.or(joined);
                plain &= singles.length
                                == Arrays.stream(body)
                                        .filter(literal -> !reads[GroundRules.atomOf(literal)].isEmpty())
                                        .count()
                        && singles.length < 2;
                if (singles.length > 1
                        && joined.cardinality() > 1
                        && !Arrays.stream(singles).allMatch(this::saysPlayedOut)) {
                    Map<Set<Signature>, Integer> first = new HashMap<>();
                    joined.stream()
                            .forEach(p -> partition.join(
                                    pieces.get(p).nextSetBit(0),
                                    first.computeIfAbsent(
                                            kinds.get(p),
                                            unused -> pieces.get(p).nextSetBit(0))));
                }
            }
            reads[atom] = read;
            bare[atom] = named.contains(atom) && !(plain && read.cardinality() == 1) ? new BitSet() : loose;
        }
    }

    private BitSet needed(Grouping byHead) {
        BitSet needed = new BitSet();
        IntArrayList pending = IntArrayList.from(circuit.game().terminal());
        circuit.game().goals().forEach(goal -> pending.add(goal.atom()));
        while (!pending.isEmpty()) {
            int atom = pending.removeLast();
            for (int i = byHead.start(atom); !needed.get(atom) && i < byHead.end(atom); i++) {
                for (int at = rules.starts()[byHead.item(i)]; at < rules.starts()[byHead.item(i) + 1]; at++) {
                    pending.add(GroundRules.atomOf(rules.literals()[at]));
                }
            }
            needed.set(atom);
        }
        return needed;
    }

    /** Whether, in the samples, the literal holds exactly where no legal move changes its pieces. */
    private boolean saysPlayedOut(int literal) {
        return playedOut.computeIfAbsent(literal, unused -> {
            BitSet fluents = new BitSet();
            reads[GroundRules.atomOf(literal)].stream().forEach(p -> fluents.or(pieces.get(p)));
            int holds = circuit.atoms()[GroundRules.atomOf(literal)] ^ (GroundRules.isNegative(literal) ? 1 : 0);
            int[] legal = IntStream.range(0, circuit.moves())
                    .filter(move -> experiments.effects[move].intersects(fluents))
                    .map(move -> circuit.legal()[move])
                    .toArray();
            Schedule schedule = Schedule.of(circuit.gates(), holds);
            boolean met = false;
            for (Snapshot sample : experiments.samples) {
                BitParallelEvaluator lanes = experiments.enter(sample);
                lanes.run(schedule);
                for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
                    long open = 0;
                    for (int one : legal) {
                        open |= lanes.get(one, word);
                    }
                    if (lanes.get(holds, word) != ~open) {
                        return false;
                    }
                    met |= open != -1;
                }
            }
            return met;
        });
    }
}
