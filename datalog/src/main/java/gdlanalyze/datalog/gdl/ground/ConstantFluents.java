package gdlanalyze.datalog.gdl.ground;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.engine.GroundProgram;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.store.Relation;
import gdlanalyze.datalog.wellfounded.GroundRules;
import gdlanalyze.datalog.wellfounded.Grouping;
import gdlanalyze.datalog.wellfounded.Valuation;
import gdlanalyze.datalog.wellfounded.WellFoundedSolver;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds the fluents that hold for ever. They are a greatest fixpoint, which the well-founded model leaves undefined. So assume
 * that all initial fluents do, and give up each that the model does not then carry into the next state.
 */
final class ConstantFluents {
    private static final int ROUNDS_BEFORE_CHASING = 8;

    private final GroundProgram program;
    private final Budget budget;
    private final BitSet assumed = new BitSet();
    /** For each atom of {@code next} whose fluent is initial, the atom of {@code true}. */
    private final Map<Integer, Integer> carried = new HashMap<>();

    private ConstantFluents(GroundProgram program, Budget budget) {
        this.program = program;
        this.budget = budget;
        Relation fluents = program.database().relation(Keywords.TRUE);
        Relation initial = program.database().relation(Keywords.INIT);
        for (int row = 0; row < fluents.size(); row++) {
            int[] fluent = fluents.tuple(row);
            int next = program.find(Keywords.NEXT, fluent);
            if (initial.find(fluent) >= 0 && next >= 0) {
                assumed.set(program.atom(Keywords.TRUE, row));
                carried.put(next, program.atom(Keywords.TRUE, row));
            }
        }
    }

    /** The well-founded model in which those fluents are true. */
    static Valuation solve(GroundProgram program, Budget budget) {
        return new ConstantFluents(program, budget).solve();
    }

    private Valuation solve() {
        WellFoundedSolver solver = new WellFoundedSolver(program.rules(), budget);
        for (int round = 0; ; round++) {
            Valuation values = solver.approximate(assumed, new BitSet());
            IntArrayList lost = new IntArrayList();
            carried.forEach((next, fluent) -> {
                if (assumed.get(fluent) && !values.isTrue(next)) {
                    assumed.clear(fluent);
                    lost.add(fluent);
                }
            });
            if (lost.isEmpty()) {
                return solver.complete(new BitSet());
            }
            if (round >= ROUNDS_BEFORE_CHASING) {
                chase(lost, values);
            }
        }
    }

    /** Gives up at once what was true only through the lost atoms, since a round for each link of a long chain is slow. */
    private void chase(IntArrayList lost, Valuation values) {
        GroundRules rules = program.rules();
        budget.spend(10L * (rules.count() + rules.starts()[rules.count()]));
        int[] supports = new int[rules.atoms()];
        BitSet broken = new BitSet();
        for (int rule = 0; rule < rules.count(); rule++) {
            broken.set(
                    rule,
                    !Arrays.stream(rules.literals(), rules.starts()[rule], rules.starts()[rule + 1])
                            .allMatch(values::satisfies));
            supports[rules.heads()[rule]] += broken.get(rule) ? 0 : 1;
        }
        Grouping readers = rules.byLiteral();
        for (int i = 0; i < lost.size(); i++) {
            int literal = GroundRules.positive(lost.get(i));
            for (int at = readers.start(literal); at < readers.end(literal); at++) {
                int rule = readers.item(at);
                int head = rules.heads()[rule];
                if (!broken.get(rule) && --supports[head] == 0) {
                    lost.add(head);
                    Integer fluent = carried.get(head);
                    if (fluent != null && assumed.get(fluent)) {
                        assumed.clear(fluent);
                        lost.add(fluent);
                    }
                }
                broken.set(rule);
            }
        }
    }
}
