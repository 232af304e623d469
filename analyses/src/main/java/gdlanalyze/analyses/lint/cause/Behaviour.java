package gdlanalyze.analyses.lint.cause;

import gdlanalyze.analyses.lint.edit.Clue;
import gdlanalyze.analyses.lint.edit.Clues;
import gdlanalyze.analyses.model.machine.Playout;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.lang.Struct;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The figures of some runs by which two versions are compared. */
final class Behaviour {
    final BitSet fired = new BitSet();
    final Set<Fault> faults = new HashSet<>();
    final Set<Struct> moves = new HashSet<>();
    final Set<Struct> fluents = new HashSet<>();
    final Set<List<List<Struct>>> outcomes = new HashSet<>();
    final BitSet winners = new BitSet();
    final Set<Integer> sums = new HashSet<>();
    final double meanLength;
    final int longest;
    // The names of which some state has more fluents than the start, fewer, or none.
    final Set<String> growing = new HashSet<>();
    final Set<String> shrinking = new HashSet<>();
    final Set<String> vanishing = new HashSet<>();

    Behaviour(List<Run> runs) {
        int length = 0;
        for (Run run : runs) {
            fired.or(run.fired());
            faults.addAll(run.faults());
            length += run.transcript().length();
            Map<String, Integer> start = census(run.transcript().steps().get(0).state());
            for (Playout.Step step : run.transcript().steps()) {
                step.legal().forEach(moves::addAll);
                fluents.addAll(step.state());
                compare(start, census(step.state()));
            }
            if (!run.goals().isEmpty() && !run.fails()) {
                score(run.goals());
            }
        }
        this.longest =
                runs.stream().mapToInt(run -> run.transcript().length()).max().orElse(0);
        this.meanLength = length / Math.max(1.0, runs.size());
    }

    private static Map<String, Integer> census(Set<Struct> state) {
        Map<String, Integer> counts = new HashMap<>();
        for (Struct fluent : state) {
            counts.put(fluent.name(), counts.getOrDefault(fluent.name(), 0) + 1);
        }
        return counts;
    }

    private void compare(Map<String, Integer> start, Map<String, Integer> now) {
        for (Map.Entry<String, Integer> entry : start.entrySet()) {
            int count = now.getOrDefault(entry.getKey(), 0);
            if (count != entry.getValue()) {
                (count > entry.getValue() ? growing : shrinking).add(entry.getKey());
            }
            if (count == 0) {
                vanishing.add(entry.getKey());
            }
        }
    }

    private void score(List<List<Struct>> goals) {
        outcomes.add(goals);
        int sum = 0;
        for (int role = 0; role < goals.size(); role++) {
            for (Struct goal : goals.get(role)) {
                sum += Scores.number(goal).orElse(0);
                winners.set(role, winners.get(role) || goal.equals(Scores.WIN));
            }
        }
        sums.add(goals.size() > 1 ? sum : 0);
    }

    /** What speaks for and against an edit that turns another's behaviour into this. */
    void compareWith(Behaviour old, Clues clues) {
        clues.add(Clue.REVIVES_RULES, StrictMath.log1p(beyond(fired, old.fired)))
                .add(Clue.SILENCES_RULES, StrictMath.log1p(beyond(old.fired, fired)))
                .add(Clue.NEW_WINNER, beyond(winners, old.winners) > 0)
                .add(Clue.LOST_WINNER, beyond(old.winners, winners) > 0)
                .add(Clue.SHORTER_PLAY, Math.max(0, growth(meanLength, old.meanLength)))
                .add(Clue.MORE_MOVES, Math.max(0, growth(old.moves.size(), moves.size())))
                .add(Clue.FEWER_MOVES, Math.max(0, growth(moves.size(), old.moves.size())))
                .add(Clue.MORE_FLUENTS, growth(old.fluents.size(), fluents.size()))
                .add(Clue.MORE_OUTCOMES, growth(old.outcomes.size(), outcomes.size()))
                .add(Clue.VARIED_SUM, sums.size() > 1)
                .add(Clue.FEWER_GROWING, old.growing.size() - growing.size())
                .add(Clue.FEWER_SHRINKING, old.shrinking.size() - shrinking.size())
                .add(Clue.FEWER_VANISHING, old.vanishing.size() - vanishing.size())
                .add(Clue.FEWER_UNDECLARED, old.undeclared() - undeclared());
    }

    private int undeclared() {
        return (int) faults.stream()
                .filter(fault -> Fault.isOfDeclarations(fault.check()))
                .count();
    }

    private static int beyond(BitSet some, BitSet others) {
        BitSet rest = (BitSet) some.clone();
        rest.andNot(others);
        return rest.cardinality();
    }

    private static double growth(double from, double to) {
        return Math.max(-2, Math.min(2, StrictMath.log((to + 1) / (from + 1))));
    }
}
