package gdlanalyze.analyses.lint.edit;

import com.carrotsearch.hppc.LongIntHashMap;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** How often each trait occurs in a file, and so how odd a rule is among the others. */
final class Habits {
    private static final Clue[] CLUES = Clue.values();
    private static final Set<Clue> GRADED =
            EnumSet.of(Clue.RARE_SHAPE, Clue.RARE_OUTLINE, Clue.RARE_SKELETON, Clue.RARE_STEP);
    private static final int LEAST_ROWS = 2;
    private static final int MANY = 8;

    private final List<Traits> traits = new ArrayList<>();
    private final LongIntHashMap counts = new LongIntHashMap();
    private final LongIntHashMap identities = new LongIntHashMap();
    // The rules of one shape are the rows of a table, whose columns are their constants.
    private final LongIntHashMap rows = new LongIntHashMap();
    private final LongIntHashMap cells = new LongIntHashMap();
    private final LongIntHashMap variety = new LongIntHashMap();

    Habits(List<WrittenRule> rules, Budget budget) {
        for (WrittenRule rule : rules) {
            Traits own = new Traits(rule.term(), WrittenRule.leaves(rule.term()));
            budget.spend(cost(own));
            traits.add(own);
            count(own, 1);
        }
    }

    /** The work of finding and judging the traits of a rule. */
    static long cost(Traits traits) {
        return 3000 + (long) traits.keys.size() * (300 + traits.keys.size());
    }

    Traits of(WrittenRule rule) {
        return traits.get(rule.index());
    }

    boolean has(long identity) {
        return identities.get(identity) > 0;
    }

    /** Runs a job as if the file did not have a rule. */
    void without(WrittenRule rule, Runnable job) {
        count(of(rule), -1);
        try {
            job.run();
        } finally {
            count(of(rule), 1);
        }
    }

    private void count(Traits rule, int change) {
        for (int i = 0; i < rule.keys.size(); i++) {
            counts.addTo(rule.keys.get(i), change);
        }
        identities.addTo(rule.identity, change);
        rows.addTo(rule.shape, change);
        for (int i = 0; i < rule.constants.size(); i++) {
            if (cells.addTo(cell(rule, i), change) == Math.max(change, 0)) {
                variety.addTo(Traits.mix(rule.shape, i), change);
            }
        }
    }

    private static long cell(Traits rule, int column) {
        return Traits.mix(
                Traits.mix(rule.shape, column), rule.constants.get(column).hashCode());
    }

    /** What is odd about a rule that the file does not have. */
    Clues oddness(Traits rule) {
        Clues clues = new Clues().add(rule.flaws, 1).add(Clue.DUPLICATE, has(rule.identity));
        for (int i = 0; i < rule.keys.size(); i++) {
            long key = rule.keys.get(i);
            Clue clue = CLUES[(int) (key & ((1 << Traits.CLUE_BITS) - 1))];
            int others = counts.get(key);
            clues.add(
                    clue,
                    GRADED.contains(clue)
                            ? 1 - StrictMath.log1p(Math.min(others, MANY)) / StrictMath.log1p(MANY)
                            : others == 0 ? 1 : 0);
        }
        int others = rows.get(rule.shape);
        for (int i = 0; others >= LEAST_ROWS && i < rule.constants.size(); i++) {
            int values = variety.get(Traits.mix(rule.shape, i));
            int same = cells.get(cell(rule, i));
            clues.add(Clue.REPEATED_KEY, values == others && same > 0);
            clues.add(Clue.UNEVEN_COLUMN, values < others && (long) same * values > others);
            clues.add(Clue.ODD_IN_COLUMN, 2 * values <= others && same == 0);
        }
        return clues;
    }
}
