package gdlanalyze.analyses.check.symbolic;

import gdlanalyze.analyses.check.constraint.Addend;
import gdlanalyze.analyses.check.constraint.Constraint;
import gdlanalyze.analyses.check.constraint.Count;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Guesses about numbers that are no equations: that one or two never gain on another, and {@link Congruences}. */
final class CountingGuesses {
    private static final int FAMILY_BASE = 1 << 25;
    private static final int MAX_CONDITIONS = 600;
    private static final int FEW_MEASURES = 12;
    private static final int NONE = -1;

    private final List<Addend> measures = new ArrayList<>();
    private final int[] start;
    private final List<Lead> leads = new ArrayList<>();
    private final Congruences congruences;
    private final Set<Lead> refuted = new HashSet<>();

    /** That the first two measures together never gain on the third. Any may be {@link #NONE}, which is always 0. */
    private record Lead(int one, int other, int less) {}

    CountingGuesses(StateMeasures found, BitParallelEvaluator initial) {
        measures.addAll(found.kinds);
        if (found.kinds.size() > 1 && found.kinds.size() + found.counters.size() < FEW_MEASURES) {
            measures.add(found.together(found.kinds));
        }
        int tallies = measures.size();
        measures.addAll(found.counters);
        this.start = measures.stream()
                .mapToInt(measure -> measure.values(initial, 0)[0])
                .toArray();
        for (int one = 0; one < start.length; one++) {
            leads.add(new Lead(NONE, NONE, one));
            for (int less = NONE; less < start.length; less++) {
                leads.add(new Lead(one, NONE, less));
                // Pieces that are still to be counted, with the count so far.
                for (int other = tallies;
                        one < tallies && less >= tallies && other < start.length && start.length <= FEW_MEASURES;
                        other++) {
                    leads.add(new Lead(one, other, less));
                }
            }
        }
        this.congruences = new Congruences(found, measures, initial);
    }

    /** Gives up what one word of lanes refutes, and gives the work that it took. */
    long observe(BitParallelEvaluator lanes, int word) {
        long work = 100L * leads.size()
                + measures.stream().mapToLong(measure -> 3L * measure.size()).sum();
        // The gains since the start, after a row of zeros for NONE.
        int[][] gains = new int[start.length + 1][Long.SIZE];
        for (int i = 0; i < start.length; i++) {
            int first = start[i];
            int[] now = measures.get(i).values(lanes, word);
            Arrays.setAll(gains[i + 1], lane -> now[lane] - first);
        }
        leads.removeIf(lead ->
                gains(gains[lead.one() + 1], gains[lead.other() + 1], gains[lead.less() + 1]) && refuted.add(lead));
        return work + congruences.observe(lanes, word, Arrays.copyOfRange(gains, 1, gains.length));
    }

    private static boolean gains(int[] one, int[] other, int[] less) {
        for (int lane = 0; lane < Long.SIZE; lane++) {
            if (one[lane] + other[lane] > less[lane]) {
                return true;
            }
        }
        return false;
    }

    /** Each is a family of its own. */
    List<Candidate> standing() {
        List<Constraint> guesses = new ArrayList<>(congruences.standing());
        leads.stream()
                .filter(this::isNews)
                .map(this::constraint)
                .filter(limit -> limit.count().size() <= MAX_CONDITIONS)
                .forEach(guesses::add);
        return IntStream.range(0, guesses.size())
                .mapToObj(at -> new Candidate(guesses.get(at), kind(guesses.get(at)), FAMILY_BASE + at))
                .toList();
    }

    /** One that follows from the others, or from an equation, is not. */
    private boolean isNews(Lead lead) {
        if (lead.other() != NONE) {
            return lead.other() != lead.less() && rose(lead.one()) && rose(lead.other());
        }
        return lead.one() != NONE
                && gained(lead.less(), lead.one())
                && (lead.less() == NONE || rose(lead.one()) || fell(lead.less()));
    }

    private boolean rose(int measure) {
        return gained(measure, NONE);
    }

    private boolean fell(int measure) {
        return gained(NONE, measure);
    }

    private boolean gained(int measure, int on) {
        return refuted.contains(new Lead(measure, NONE, on));
    }

    private Constraint.AtMost constraint(Lead lead) {
        List<Addend> addends = new ArrayList<>();
        int bound = 0;
        for (int measure : IntStream.of(lead.one(), lead.other())
                .filter(one -> one != NONE)
                .toArray()) {
            addends.add(measures.get(measure));
            bound += start[measure];
        }
        if (lead.less() != NONE) {
            addends.add(measures.get(lead.less()).negated());
            bound += measures.get(lead.less()).size() - start[lead.less()];
        }
        return new Constraint.AtMost(new Count(addends, StateMeasures.REACH), bound);
    }

    private static Candidate.Kind kind(Constraint guess) {
        return guess instanceof Constraint.AtMost limit
                        && limit.count().addends().stream().allMatch(Addend.Level.class::isInstance)
                ? Candidate.Kind.LEAD
                : Candidate.Kind.COUNTING;
    }
}
