package gdlanalyze.datalog.wellfounded;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.lang.Components;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * The well-founded model of ground rules: the alternating fixpoint, made incremental.
 *
 * <p>The under-estimate grows by propagation: an atom is true once a body is true, and false once all its bodies are
 * false. When that stalls, the over-estimate is computed afresh, but only within one strongly connected component at a
 * time, and what it leaves out is false. So a chain of n positions costs one pass, not n.
 */
public final class WellFoundedSolver {
    private static final int DEAD = -1;

    private final GroundRules rules;
    private final Budget budget;
    private final Grouping byHead;
    private final Grouping byLiteral;
    // For each rule, how many of its literals are not yet true; DEAD once one is false.
    private final int[] waiting;
    // For each atom, how many of its rules are not dead.
    private final int[] support;
    private final IntArrayList queue = new IntArrayList();
    private byte[] values = new byte[0];

    public WellFoundedSolver(GroundRules rules, Budget budget) {
        this.rules = rules;
        this.budget = budget;
        budget.spend(10L * (rules.count() + rules.starts()[rules.count()]));
        this.byHead = rules.byHead();
        this.byLiteral = rules.byLiteral();
        this.waiting = new int[rules.count()];
        this.support = new int[rules.atoms()];
    }

    /** The model when some atoms are given as true, and some, which have no rules, as undefined. */
    public Valuation solve(BitSet givenTrue, BitSet givenUndefined) {
        approximate(givenTrue, givenUndefined);
        return complete(givenUndefined);
    }

    /** Extends the last approximation to the model. */
    public Valuation complete(BitSet givenUndefined) {
        removeUnfounded(givenUndefined);
        return new Valuation(values);
    }

    /** What propagation alone decides. It agrees with the model, but leaves unfounded atoms undefined. */
    public Valuation approximate(BitSet givenTrue, BitSet givenUndefined) {
        budget.spend(20L * (rules.atoms() + rules.count() + rules.starts()[rules.count()]));
        values = new byte[rules.atoms()];
        for (int atom = 0; atom < values.length; atom++) {
            support[atom] = byHead.end(atom) - byHead.start(atom);
            if (givenTrue.get(atom)) {
                assign(atom, Valuation.TRUE);
            } else if (support[atom] == 0 && !givenUndefined.get(atom)) {
                assign(atom, Valuation.FALSE);
            }
        }
        for (int rule = 0; rule < waiting.length; rule++) {
            waiting[rule] = rules.starts()[rule + 1] - rules.starts()[rule];
            if (waiting[rule] == 0) {
                assign(rules.heads()[rule], Valuation.TRUE);
            }
        }
        propagate();
        return new Valuation(values);
    }

    private void assign(int atom, byte value) {
        if (values[atom] == Valuation.UNDEFINED) {
            values[atom] = value;
            queue.add(value == Valuation.TRUE ? GroundRules.positive(atom) : GroundRules.negative(atom));
        }
    }

    private void propagate() {
        while (!queue.isEmpty()) {
            int literal = queue.removeLast();
            for (int i = byLiteral.start(literal); i < byLiteral.end(literal); i++) {
                int rule = byLiteral.item(i);
                if (waiting[rule] != DEAD && --waiting[rule] == 0) {
                    assign(rules.heads()[rule], Valuation.TRUE);
                }
            }
            for (int i = byLiteral.start(literal ^ 1); i < byLiteral.end(literal ^ 1); i++) {
                int rule = byLiteral.item(i);
                if (waiting[rule] != DEAD) {
                    waiting[rule] = DEAD;
                    if (--support[rules.heads()[rule]] == 0) {
                        assign(rules.heads()[rule], Valuation.FALSE);
                    }
                }
            }
        }
    }

    private boolean isLive(int rule) {
        return waiting[rule] != DEAD && values[rules.heads()[rule]] == Valuation.UNDEFINED;
    }

    private void removeUnfounded(BitSet givenUndefined) {
        OverEstimate estimate = new OverEstimate();
        int[] everything = new int[values.length];
        Arrays.setAll(everything, atom -> givenUndefined.get(atom) ? 1 : 0);
        int[] undecided = IntStream.range(0, values.length)
                .filter(atom -> values[atom] == Valuation.UNDEFINED && !givenUndefined.get(atom))
                .toArray();
        // Most programs are finished here, and are spared the search for components.
        for (int pass = 0; pass < 2; pass++) {
            if (!estimate.falsifyUnfounded(undecided, everything, 0)) {
                return;
            }
        }

        Components components = rules.components(byHead, this::isLive);
        for (int c = 0; c < components.count(); c++) {
            int first = components.order()[components.starts()[c]];
            boolean changed = !givenUndefined.get(first);
            while (changed) {
                changed = estimate.falsifyUnfounded(components.members(c), components.of(), c);
            }
        }
    }

    /** Finds which atoms of a set could still be derived if every undecided literal outside it, or negated, held. */
    private final class OverEstimate {
        private final int[] missing = new int[rules.count()];
        private final boolean[] derived = new boolean[rules.atoms()];
        private final IntArrayList fresh = new IntArrayList();

        /** Makes the others false. The set is the undecided atoms among {@code members}, whose {@code part} is {@code id}. */
        boolean falsifyUnfounded(int[] members, int[] part, int id) {
            for (int atom : members) {
                derived[atom] = false;
                if (values[atom] == Valuation.UNDEFINED) {
                    countMissing(atom, part, id);
                }
            }
            while (!fresh.isEmpty()) {
                int literal = GroundRules.positive(fresh.removeLast());
                for (int i = byLiteral.start(literal); i < byLiteral.end(literal); i++) {
                    int rule = byLiteral.item(i);
                    if (part[rules.heads()[rule]] == id && isLive(rule) && --missing[rule] == 0) {
                        derive(rules.heads()[rule]);
                    }
                }
            }
            for (int atom : members) {
                if (!derived[atom]) {
                    assign(atom, Valuation.FALSE);
                }
            }
            boolean changed = !queue.isEmpty();
            propagate();
            return changed;
        }

        private void countMissing(int atom, int[] part, int id) {
            budget.spend(10L * (1 + byHead.end(atom) - byHead.start(atom)));
            for (int i = byHead.start(atom); i < byHead.end(atom); i++) {
                int rule = byHead.item(i);
                if (waiting[rule] == DEAD) {
                    continue;
                }
                int count = 0;
                for (int at = rules.starts()[rule]; at < rules.starts()[rule + 1]; at++) {
                    int literal = rules.literals()[at];
                    int read = GroundRules.atomOf(literal);
                    if (!GroundRules.isNegative(literal) && values[read] == Valuation.UNDEFINED && part[read] == id) {
                        count++;
                    }
                }
                missing[rule] = count;
                if (count == 0) {
                    derive(atom);
                }
            }
        }

        private void derive(int atom) {
            if (!derived[atom]) {
                derived[atom] = true;
                fresh.add(atom);
            }
        }
    }
}
